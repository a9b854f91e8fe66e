"""Articles as the pieces that are searched: along headings, and a table's rows one by one."""

import math
import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from rag.chunking.footnotes import with_footnotes
from rag.chunking.rows import Row, RowReader
from rag.content import SECTION_JOINT, Article, Block, Heading, Table, is_figure
from rag.words import sentences

_PIECE_WORDS = 150
_LONGEST_SENTENCE = 700
_LONGEST_LABEL = 300
_LONGEST_ROW = 3000
_RUN_IN_HEADING = re.compile(
    r"(?:[\d.]{1,8} |\(?\w[.)] )?([A-Z][\w'’&/-]{1,30}(?:,? [\w'’&/-]{1,30}){0,4})\. +[A-Z]"
)
_IS_A_SENTENCE = re.compile(r"\b(?:is|are|you|we|it|can|may|will|do|no|yes|your|the|an?)\b", re.IGNORECASE)
_STEPS_HEADING = re.compile(r"how to\b|steps\b|step[- ]by[- ]step\b", re.IGNORECASE)


@dataclass(frozen=True)
class Piece:
    title: str
    """Empty where the file gives none."""
    section: str
    text: str
    """A paragraph a line."""
    cells: list[tuple[str, str]] | None = None
    """For a table's row: each header and value."""
    lead: str = ""
    """For the later parts of a long section: its opening, which tells what they are about."""

    @property
    def opens_steps(self) -> bool:
        """Whether it starts a section such as "How to apply"."""
        return not self.lead and bool(_STEPS_HEADING.match(self.section.rpartition(SECTION_JOINT)[2]))

    @property
    def in_context(self) -> str:
        """What the models read."""
        return "\n".join(filter(None, (self.title, self.section, self.lead, self.text)))


def split(article: Article) -> Iterator[Piece]:
    reader = RowReader()
    title = article.title[:_LONGEST_LABEL]
    for headings, blocks in _sections(with_footnotes(_figures_as_rows(article.blocks))):
        items: list[Row | str] = []
        for block in blocks:
            items.extend(reader.rows(block) if isinstance(block, Table) else [block])
        reader.end_section()
        for is_row, run in groupby(items, key=lambda item: isinstance(item, Row) and _fits(item)):
            if is_row:
                rows = (row for row in run if isinstance(row, Row))
                yield from (Piece(title, _path([*headings, row.group]), row.text, row.cells) for row in rows)
            else:
                lines = [item if isinstance(item, str) else item.text for item in run]
                for clause in _clauses(lines):
                    lead = ""
                    for text in _even_parts(clause):
                        yield Piece(title, _path(headings), text, lead=lead)
                        lead = lead or " ".join(sentences(text)[:2])[:_LONGEST_LABEL]


def _clauses(paragraphs: list[str]) -> list[list[str]]:
    """An agreement's clauses, such as "5.3 Stop payments. You may…", are each on a subject of their own."""
    headings = [_RUN_IN_HEADING.match(paragraph) for paragraph in paragraphs]
    starts = [place for place, found in enumerate(headings) if found and not _IS_A_SENTENCE.search(found[1])]
    cuts = sorted({0, *starts, len(paragraphs)}) if len(starts) > 1 else [0, len(paragraphs)]
    return [paragraphs[start:end] for start, end in pairwise(cuts)]


def _figures_as_rows(blocks: list[Block]) -> list[Block]:
    """A fee's name may be a heading, with only its figures beneath."""
    starts = [place for place, block in enumerate(blocks) if not place or isinstance(block, Heading)]
    changed: list[Block] = []
    for start, end in pairwise([*starts, len(blocks)]):
        heading, *body = blocks[start:end]
        figures = [
            block for block in body if isinstance(block, str) and is_figure(block) and len(block.split()) < 7
        ]
        if isinstance(heading, Heading) and heading.text and body and figures == body:
            name = Heading(heading.level, "")
            changed += [name, Table([[heading.text, ", ".join(figures)]], has_header=False)]
        else:
            changed += [heading, *body]
    return changed


def _fits(row: Row) -> bool:
    return len(row.text) <= _LONGEST_ROW


def _path(headings: list[str]) -> str:
    return SECTION_JOINT.join(filter(None, headings))[-_LONGEST_LABEL:]


def _sections(blocks: Iterable[Block]) -> Iterator[tuple[list[str], list[Table | str]]]:
    open_headings: list[Heading] = []
    body: list[Table | str] = []
    for block in [*blocks, Heading(-1, "")]:
        if not isinstance(block, Heading):
            body.append(block)
            continue
        if body:
            yield [heading.text for heading in open_headings], body
        open_headings = [heading for heading in open_headings if heading.level < block.level]
        open_headings += [block] if block.text else []
        body = []


def _even_parts(paragraphs: list[str]) -> Iterator[str]:
    """Divides a long section between sentences, into parts of about one length."""
    total = sum(len(paragraph.split()) for paragraph in paragraphs)
    share = total / max(math.ceil(total / _PIECE_WORDS), 1)
    text, parts, words = "", 1, 0
    for paragraph in paragraphs:
        joint = "\n"
        for sentence in _bounded_sentences(paragraph):
            length = len(sentence.split())
            is_due = words + length / 2 > share * parts and not sentence[0].islower()  # not in mid-sentence
            if text and (is_due or len(text) > _LONGEST_ROW):
                yield text
                text, parts = "", parts + 1
            text += joint + sentence if text else sentence
            joint, words = " ", words + length
    if text:
        yield text


def _bounded_sentences(paragraph: str) -> Iterator[str]:
    for sentence in sentences(paragraph):
        yield from (
            textwrap.wrap(sentence, _LONGEST_SENTENCE) if len(sentence) > _LONGEST_SENTENCE else [sentence]
        )
