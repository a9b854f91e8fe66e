"""Why text was held back, with the line to blame, so that an admin can find it in the file."""

from collections.abc import Iterator
from typing import Self

from rag.content import SECTION_JOINT, Article, Heading, Table, clean
from rag.words import sentences

_LONGEST_QUOTE = 80
_LONGEST_LINE = 300


class Reason(str):
    """As text it is the reason alone: 'it is marked “Restricted”'."""

    line: str
    place: str

    @classmethod
    def at(cls, wording: str, marking: str, line: str, place: str) -> Self:
        """`wording` has {} for the marking. Only the marking's sentence is kept, and only up to it."""
        reason = cls(wording.format(_quoted(marking)))
        sentence = next((each for each in sentences(line) if marking in each), marking)
        before, _, after = sentence.partition(marking)
        end = " …" if any(map(str.isalnum, after)) else after
        reason.line, reason.place = clean(before + marking + end)[-_LONGEST_LINE:], place[-_LONGEST_LINE:]
        return reason

    @classmethod
    def found_in(cls, article: Article, wording: str, marking: str) -> Self:
        """The shortest line that has the marking is the banner, where a longer one may only mention it."""
        parts = [part.strip() for part in marking.split(":", 1)]
        holders = (held for held in _lines(article) if all(part in held[0] for part in parts))
        line, place = min(holders, key=lambda held: len(held[0]), default=(marking, article.title))
        return cls.at(wording, marking, line, place)


def places(article: Article) -> Iterator[str]:
    """For each block, the headings above it and which paragraph or table it is under them."""
    headings: list[Heading] = []
    paragraphs = tables = 0
    for block in article.blocks:
        if isinstance(block, Heading):
            headings = [*(heading for heading in headings if heading.level < block.level), block]
            paragraphs = tables = 0
            which = "the heading"
        elif isinstance(block, Table):
            which = f"table {(tables := tables + 1)}"
        else:
            which = f"paragraph {(paragraphs := paragraphs + 1)}"
        yield _path(article.title, *(heading.text for heading in headings), which)


def _lines(article: Article) -> Iterator[tuple[str, str]]:
    yield article.title, "the title"
    for name, value in article.properties.items():
        yield f"{name}: {value}", _path(article.title, f"beside the text ({name})")
    for block, place in zip(article.blocks, places(article), strict=True):
        if isinstance(block, Table):
            rows = enumerate(block.rows, 1)
            yield from ((": ".join(filter(None, row)), f"{place}, row {number}") for number, row in rows)
        else:
            yield block if isinstance(block, str) else block.text, place


def _path(*parts: str) -> str:
    return SECTION_JOINT.join(filter(None, parts))


def _quoted(words: str) -> str:
    words = clean(words)
    return f"“{words[:_LONGEST_QUOTE]}{'…' * (len(words) > _LONGEST_QUOTE)}”"
