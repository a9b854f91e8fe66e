"""Puts each footnote with the sentence or row that refers to it.

This comes after screening, so that a note is withheld with its own section and with what refers to it.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from rag.chunking.rows import NOTE_JOINT
from rag.content import NOTE_MARK, Block, Heading, Table, clean
from rag.words import full_stop, sentences

_MARK = re.compile(rf"\*+|[†‡]+|(?<!\bm)(?<!\bft)[¹²³⁴-⁹⁰]+|{NOTE_MARK.pattern}")
_AFTER_STOP = re.compile(rf"([.!?][\"”’)]*)((?:{NOTE_MARK.pattern})+)")


def with_footnotes(blocks: list[Block]) -> Iterator[Block]:
    """A cell's notes follow its text, each after `NOTE_JOINT`."""
    blocks = [part for block in blocks for part in _notes_apart(block)]
    notes = _Notes(blocks)
    for place, block in enumerate(blocks):
        if isinstance(block, Table):
            yield replace(block, rows=[[notes.in_cell(cell, place) for cell in row] for row in block.rows])
        elif isinstance(block, Heading):
            yield replace(block, text=_unmarked(block.text))
            yield from notes.referred_to(NOTE_MARK.findall(block.text), place)
        elif not NOTE_MARK.search(block):
            yield block
        elif not _note(block) or not NOTE_MARK.match(block):
            yield from filter(None, [notes.in_paragraph(block, place)])


class _Notes:
    def __init__(self, blocks: list[Block]) -> None:
        self._by_mark: dict[str, list[tuple[int, str]]] = {}
        for place, block in enumerate(blocks):
            if isinstance(block, str) and (note := _note(block)):
                self._by_mark.setdefault(note[0], []).append((place, note[1]))

    def referred_to(self, marks: list[str], place: int) -> list[str]:
        """Pages and tables may use the same marks again, so the next note is meant, or else the last."""
        lists = (self._by_mark[mark] for mark in dict.fromkeys(marks) if mark in self._by_mark)
        return [notes[min(bisect_left(notes, (place, "")), len(notes) - 1)][1] for notes in lists]

    def in_cell(self, cell: str, place: int) -> str:
        if not (marks := _MARK.findall(cell)):
            return cell
        text = clean(_MARK.sub(" ", cell))
        return NOTE_JOINT.join([text, *self.referred_to(marks, place)]) if text else ""

    def in_paragraph(self, paragraph: str, place: int) -> str:
        parts: list[str] = []
        for sentence in sentences(_AFTER_STOP.sub(r"\2\1", paragraph)):
            text, notes = _unmarked(sentence), self.referred_to(NOTE_MARK.findall(sentence), place)
            parts += map(full_stop, filter(None, [text, *notes])) if notes else [text]
        return " ".join(parts)


def _note(paragraph: str) -> tuple[str, str] | None:
    mark = _MARK.match(paragraph)
    text = _unmarked(paragraph[mark.end() :]) if mark else ""
    return (mark[0], text) if mark and text else None


def _notes_apart(block: Block) -> Iterator[Block]:
    """A table may have its notes in its own last rows."""
    if not isinstance(block, Table):
        yield block
        return
    notes = [
        cells[0] if len(cells := [*filter(None, row)]) == 1 and _note(cells[0]) else "" for row in block.rows
    ]
    yield replace(block, rows=[row for row, note in zip(block.rows, notes, strict=True) if not note])
    yield from filter(None, notes)


def _unmarked(text: str) -> str:
    return clean(NOTE_MARK.sub("", text))
