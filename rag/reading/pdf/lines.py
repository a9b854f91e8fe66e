"""A page's words as lines, each divided into cells where a gap or a column shows one."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Protocol, TypeVar

from rag.content import NOTE_MARK, is_figure, note_marks

# Gaps, in heights of the type. A space is about 0.28.
_TOUCHING = 0.12
_ALIGNED_GAP = 0.45
_NARROW_GAP = 0.7
_CELL_GAP = 1.1
_WIDEST_SPACE = 4
_BULLET = re.compile(r"[-–—•·▪■□◦●○►▶➢➤✓✔❖\uf020-\uf0ff]")
_NUMBERING = re.compile(r"\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})\)|(?:\d{1,2}|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})\.")
# These number a paragraph only before a tab, and with no other gap in the line.
_BARE_NUMBERING = re.compile(r"o|\d{1,2}(?:\.\d{1,2})*\.?")
# A note's mark hangs before its text, and in accounts a currency's sign stands far from its amount.
_LEADS = re.compile(rf"[$£€₹]|[*†‡]+|{NOTE_MARK.pattern}")
_OPEN_ENDING = re.compile(
    r"(?:[,/&(–-]|\b(?:an?|and|any|at|by|for|from|in|is|of|on|or|our|per|than|the|to|with|your))$"
)
HYPHEN_BREAK = "-\v"
"""A hyphen that ends a line. Whether it is part of the word is settled when all the words are known."""


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Box") -> bool:
        """Whether it is around the other's centre, and no smaller."""
        is_around = self.left <= other.centre < self.right and self.top <= other.middle < self.bottom
        return is_around and other.height <= self.height + 1

    def overlap(self, other: "Box") -> float:
        """Side to side. Negative for the distance between two that don't."""
        return min(self.right, other.right) - max(self.left, other.left)


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*((b.left, b.top, b.right, b.bottom) for b in boxes), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(frozen=True)
class Word(Box):
    """Its height is the size of its type."""

    text: str
    order: int
    """Its place in the file, which is mostly the order that it was written in."""
    bold: bool
    follows_leader: bool
    """Whether a row of dots leads to it."""


@dataclass(frozen=True)
class Cell(Box):
    text: str


@dataclass(frozen=True)
class Line(Box):
    words: list[Word]
    cells: list[Cell]
    size: float
    bold: bool
    bullet: str
    """Or its number. It is no part of the cells."""
    band: int
    """How many horizontal rules lie above it."""

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)

    @property
    def has_figure(self) -> bool:
        return any(is_figure(cell.text) for cell in self.cells)

    @property
    def opens_note(self) -> bool:
        return self.text[:1] in "*†‡" or NOTE_MARK.match(self.text) is not None

    def gap_to(self, below: "Line") -> float:
        """In heights of the type."""
        return (below.top - self.bottom) / min(self.size, below.size)

    def has_room_for(self, below: "Line", width: float) -> bool:
        """Whether the next line's first word would have fitted, so that the break between them was meant."""
        return self.width + below.words[0].width + self.size < width


def lines_of(words: Sequence[Word], rules: Sequence[float] = ()) -> list[Line]:
    rows = [(row, [_gap(*pair) for pair in pairwise(row)]) for row in _rows(words)]
    starts = Counter(
        round(word.left) + nudge
        for row, gaps in rows
        for word, gap in zip(row[1:], gaps, strict=True)
        if gap > _NARROW_GAP and not _is_justified(row, gaps)
        for nudge in (-1, 0, 1)
    )
    heights = sorted(rules)
    return [_line(row, gaps, starts, heights) for row, gaps in rows]


def joined(start: str, rest: str) -> str:
    """Two lines of one paragraph or cell."""
    if re.search(r"\w-$", start[-2:]):
        return start[:-1] + HYPHEN_BREAK + rest
    return start + rest if re.search(r"\w[–/]$", start[-2:]) else f"{start} {rest}".strip(" ")


def ends_openly(text: str) -> bool:
    """Whether it stops where no name or sentence would."""
    return _OPEN_ENDING.search(text[-8:]) is not None


class _HasWords(Protocol):
    @property
    def words(self) -> list[Word]: ...


_Part = TypeVar("_Part", bound=_HasWords)


def written_together(parts: Sequence[_Part]) -> list[list[_Part]]:
    """Divides a stack of lines wherever all that is above was written before all that is below.

    Programs write a table row by row and text column by column, so rows and columns each stay whole.
    """
    firsts = list(accumulate((min(word.order for word in part.words) for part in reversed(parts)), min))[::-1]
    groups: list[list[_Part]] = []
    last = -1
    for part, first in zip(parts, firsts, strict=True):
        if first > last:
            groups.append([])
        groups[-1].append(part)
        last = max(last, *(word.order for word in part.words))
    return groups


def _rows(words: Sequence[Word]) -> list[list[Word]]:
    """The largest words found the rows, and smaller ones join the row that they are level with."""
    levels: dict[tuple[float, float], list[Word]] = {}
    for word in words:
        levels.setdefault((round(word.height, 1), round(word.bottom, 1)), []).append(word)
    rows: list[list[Word]] = []
    for _, level in sorted(levels.items(), key=lambda item: (-item[0][0], -len(item[1]))):
        word = level[0]
        row = max(rows, key=lambda row: _level(row[0], word), default=None)
        is_small = row is not None and word.height < 0.85 * row[0].height
        if row is None or _level(row[0], word) < (0.3 if is_small else 0.6):
            rows.append(level)
        elif is_small and word.bottom < row[0].bottom - 0.25 * row[0].height:
            row += [replace(raised, text=note_marks(raised.text) or raised.text) for raised in level]
        else:
            row += level
    rows.sort(key=lambda row: row[0].top)
    return [sorted(row, key=lambda word: word.left) for row in rows]


def _level(first: Word, second: Word) -> float:
    return (min(first.bottom, second.bottom) - max(first.top, second.top)) / second.height


def _gap(before: Word, word: Word) -> float:
    first, second = before.height, word.height
    is_mark = first != second and (NOTE_MARK.match(before.text) or NOTE_MARK.match(word.text))
    return (word.left - before.right) / (max if is_mark else min)(first, second)


def _is_justified(words: list[Word], gaps: list[float]) -> bool:
    """Spaces may be stretched as wide as a gap between cells, but then all of them are."""
    spaces = [
        gap for word, gap in zip(words, gaps, strict=False) if gap > _TOUCHING and word.text[-1] not in ".:"
    ]
    if (
        len(spaces) < 2
        or max(spaces) > min(1.15 * min(spaces), _WIDEST_SPACE)
        or max(gaps) > 2.2 * min(spaces)
    ):
        return False
    is_capitals = len(words) > 4 and all(word.text == word.text.upper() for word in words)
    is_capitals = is_capitals and sum(is_figure(word.text) for word in words) < 2
    return is_capitals or 2 * sum(word.text.islower() for word in words) >= len(words)


def _bullet(words: list[Word], gaps: list[float]) -> str:
    first = words[0].text
    if not gaps or gaps[0] < _TOUCHING:
        return ""
    if _BULLET.fullmatch(first) or _NUMBERING.fullmatch(first):
        return first
    if not _BARE_NUMBERING.fullmatch(first) or max(gaps[1:], default=0) > _CELL_GAP:
        return ""
    is_set_off = gaps[0] > _ALIGNED_GAP and not _is_justified(words, gaps) and not is_figure(words[1].text)
    is_text = len(words) > 3 or words[1].bold or "." in first or first == "o"
    return first if is_set_off and is_text else ""


def _line(words: list[Word], gaps: list[float], column_starts: Counter[int], rules: list[float]) -> Line:
    bullet = _bullet(words, gaps)
    shown, gaps = words[bool(bullet) :], gaps[bool(bullet) :]
    widest = max(gaps, default=0)
    is_prose = widest <= _ALIGNED_GAP or _is_justified(shown, gaps)
    parts, texts = [[shown[0]]], [shown[0].text]
    for word, gap in zip(shown[1:], gaps, strict=True):
        is_next = not is_prose and _starts_cell(word, gap, column_starts[round(word.left)] > 1, widest)
        if word.follows_leader or (is_next and not _LEADS.fullmatch(texts[-1])):
            parts.append([word])
            texts.append(word.text)
        else:
            is_spaced = gap > _TOUCHING and texts[-1] not in "$£€₹" and not NOTE_MARK.match(word.text)
            parts[-1].append(word)
            texts[-1] += " " * (is_spaced or texts[-1][-1] in "*†‡") + word.text
    box = around(words)
    return Line(
        **vars(box),
        words=words,
        cells=[Cell(**vars(around(part)), text=text) for part, text in zip(parts, texts, strict=True)],
        size=max(shown, key=lambda word: len(word.text)).height,
        bold=all(word.bold or NOTE_MARK.match(word.text) for word in shown),
        bullet=bullet,
        band=bisect_left(rules, box.middle),
    )


def _starts_cell(word: Word, gap: float, is_aligned: bool, widest_gap: float) -> bool:
    """A figure, or a word where cells of other lines start, needs less of a gap."""
    if is_figure(word.text):
        return gap > _NARROW_GAP or (
            is_aligned and gap > (_TOUCHING if widest_gap > _CELL_GAP else _ALIGNED_GAP)
        )
    return gap > (_ALIGNED_GAP if is_aligned else _CELL_GAP)
