"""Markdown and plain text."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from rag.content import Article, Block, Heading, Table, clean, is_figure, note_mark, titled
from rag.reading.html import comments, html_blocks

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
# A value goes on over deeper lines and list items. It is only looked at, so that inner keys are found too.
_PROPERTY = re.compile(
    r"""^([ \t]*+)["']?(\w[\w .-]*+)["']?[ \t]*[:=](?=[ \t]*[>|]?(.*(?:\n\1(?:[ \t]|- ).*)*))""", re.MULTILINE
)
_MARKUP = re.compile(r"^#{1,6} |^\|.*\|\s*$|\*\*\w|</(?:p|li|div|a|b|strong)>|<br ?/?>", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^([\w-]{1,40})\]:|\[\^([\w-]{1,40})\]", re.MULTILINE)
_ITEM = re.compile(r"(?:[-*•·▪◦]|\d{1,2}[.)])\s+")
_QUESTION = re.compile(r"(?:Q\d*|Question)\s*[:.]\s+", re.IGNORECASE)
_ANSWER = re.compile(r"(?:A\d*|Answer)\s*:\s+", re.IGNORECASE)
_COLUMN_GAP = re.compile(r"(?<!\s)\s*+\.{4,}\s*|(?<!\s)[^\S\t]*+\t\s*| {3,}")
_UNDERLINE = re.compile(r"[-=_*~\s]{3,}")
_LONGEST_HEADING_WORDS = 10


def read_markdown(text: str) -> Article:
    properties, body = _front_matter(text)
    blocks = html_blocks(_MARKDOWN.render(_with_note_marks(body)))
    return titled(blocks, properties.get("title", ""), properties | comments(body))


def read_plain(text: str) -> Article:
    properties, body = _front_matter(text)
    if _MARKUP.search(body):
        return read_markdown(text)
    return titled(_plain_blocks(body), properties.get("title", ""), properties)


def cell_blocks(text: str) -> list[Block]:
    """A record's text, which may be Markdown, HTML or neither."""
    if _MARKUP.search(text):
        return html_blocks(_MARKDOWN.render(text))
    return [line for line in map(_without_bullet, text.splitlines()) if line]


def _with_note_marks(markdown: str) -> str:
    """CommonMark has no footnotes, but its writers use "[^1]" and "[^1]: The note"."""
    numbers: dict[str, int] = {}

    def mark(found: re.Match[str]) -> str:
        own = note_mark(numbers.setdefault(found[1] or found[2], 2000 + len(numbers)))
        return f"\n{own}" if found[1] else own

    return _FOOTNOTE.sub(mark, markdown)


def _front_matter(text: str) -> tuple[dict[str, str], str]:
    if not (match := _FRONT_MATTER.match(text)) or not (pairs := _PROPERTY.findall(match[2])):
        return {}, text
    properties: dict[str, str] = {}
    for number, (_, key, value) in enumerate(pairs):
        name, value = key.strip().lower() if key.istitle() else key.strip(), clean(value).strip("\"'")
        properties |= {f"line {number}": f"{name}: {value}"} if name in properties else {name: value}
    return properties, text[match.end() :]


def _plain_blocks(text: str) -> list[Block]:
    groups = [group.strip().splitlines() for group in re.split(r"\n\s*\n", text) if group.strip()]
    blocks: list[Block] = []
    for number, group in enumerate(groups):
        lines = [line.strip() for line in group if not _UNDERLINE.fullmatch(line)]
        has_more = len(lines) > 1 or number + 1 < len(groups)
        if lines and has_more and _is_heading(lines[0], following=lines[1] if len(lines) > 1 else ""):
            is_title = number == 0 and len(lines) == 1 and not lines[0].endswith("?")
            blocks.append(Heading(1 if is_title else 2, clean(_QUESTION.sub("", lines.pop(0), count=1))))
        blocks.extend(_unwrapped(lines))
    return blocks


def _is_heading(line: str, following: str) -> bool:
    if line.endswith("?") and line[0].isupper() and not following[:1].islower():
        return True
    return (
        len(line.split()) <= _LONGEST_HEADING_WORDS
        and line[0].isupper()
        and not re.search(r"[.,;$%]|: *\d", line)
        and not _COLUMN_GAP.search(line)
        and not (following and (len(line) > 50 or following[0].islower()))
    )


def _unwrapped(lines: list[str]) -> Iterator[Block]:
    """Joins lines that were wrapped, and keeps lists, questions and aligned columns apart."""
    rows = [_COLUMN_GAP.split(_ITEM.sub("", line, count=1) if _ITEM.match(line) else line) for line in lines]
    if rows and all(len(row) > 1 for row in rows) and any(is_figure(cell) for row in rows for cell in row):
        yield Table([[clean(cell) for cell in row] for row in rows])
        return
    paragraph = ""
    for line in lines:
        is_labelled = re.match(r"[A-Z][^:.]{0,40}: ", line)
        if paragraph and (is_labelled or _ITEM.match(line) or _QUESTION.match(line)):
            yield clean(paragraph)
            paragraph = ""
        if question := _QUESTION.match(line):
            yield Heading(2, clean(line[question.end() :]))
        else:
            paragraph += f" {_without_bullet(line)}"
    if clean(paragraph):
        yield clean(paragraph)


def _without_bullet(line: str) -> str:
    line = clean(line)
    mark = _ITEM.match(line) or _ANSWER.match(line)
    return line[mark.end() :] if mark else line
