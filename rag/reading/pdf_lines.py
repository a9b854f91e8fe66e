"""A page's words as lines, each divided into cells where a gap or a column shows one."""

import re
from dataclasses import dataclass
from itertools import pairwise

from rag.reading.content import clean, is_figure

# Gaps, in heights of the type. A space is about 0.28.
_TOUCHING = 0.12
_ALIGNED_GAP = 0.45
_CELL_GAP = 1.1
_BULLET = re.compile(r"[-–•·▪■◦●○\uf0a7\uf0b7]|\d{1,2}[.)]")


@dataclass(frozen=True)
class Word:
    text: str
    left: float
    right: float
    top: float
    bottom: float
    bold: bool

    @property
    def size(self) -> float:
        return self.bottom - self.top


@dataclass(frozen=True)
class Cell:
    text: str
    left: float
    right: float

    def overlap(self, other: "Cell") -> float:
        """Negative for the distance between two that don't."""
        return min(self.right, other.right) - max(self.left, other.left)


@dataclass(frozen=True)
class Line:
    cells: list[Cell]
    top: float
    bottom: float
    size: float
    bold: bool
    is_item: bool
    band: int
    """How many horizontal rules lie above it."""

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)

    @property
    def has_figure(self) -> bool:
        return any(is_figure(cell.text) for cell in self.cells)


def lines_of(words: list[Word], rules: list[float]) -> list[Line]:
    rows = _rows(words)
    starts = [word.left for row in rows for before, word in pairwise(row) if _gap(before, word) > _CELL_GAP]
    return [_line(row, starts, rules) for row in rows]


def _rows(words: list[Word]) -> list[list[Word]]:
    """The largest words found the rows, and smaller ones join the row that they are level with."""
    rows: list[list[Word]] = []
    for word in sorted(words, key=lambda word: -word.size):
        row = max(rows, key=lambda row: _level(row[0], word), default=None)
        is_small = row is not None and word.size < 0.8 * row[0].size
        if row is None or _level(row[0], word) < (0.3 if is_small else 0.6):
            rows.append([word])
        elif not (is_small and word.text.isdigit() and word.bottom < row[0].bottom - 0.3 * row[0].size):
            row.append(word)  # a raised number is a footnote's, and would join the fee before it
    rows.sort(key=lambda row: row[0].top)
    return [sorted(row, key=lambda word: word.left) for row in rows]


def _level(first: Word, second: Word) -> float:
    return (min(first.bottom, second.bottom) - max(first.top, second.top)) / max(second.size, 0.1)


def _gap(before: Word, word: Word) -> float:
    return (word.left - before.right) / max(min(before.size, word.size), 0.1)


def _line(words: list[Word], column_starts: list[float], rules: list[float]) -> Line:
    is_item = len(words) > 1 and _BULLET.fullmatch(words[0].text) is not None
    words = words[is_item:]
    is_row = any(_gap(before, word) > _CELL_GAP for before, word in pairwise(words))
    cells = [Cell(words[0].text, words[0].left, words[0].right)]
    for before, word in pairwise(words):
        gap = _gap(before, word)
        is_aligned = sum(abs(word.left - start) < 1.5 for start in column_starts) > 1
        is_apart = gap > _ALIGNED_GAP or (is_row and is_figure(word.text))
        if gap > _CELL_GAP or (is_aligned and is_apart):
            cells.append(Cell(word.text, word.left, word.right))
        else:
            space = " " if gap > _TOUCHING or before.text[-1] in "*†‡" else ""
            cells[-1] = Cell(cells[-1].text + space + word.text, cells[-1].left, word.right)
    top, bottom = min(word.top for word in words), max(word.bottom for word in words)
    return Line(
        [Cell(clean(cell.text), cell.left, cell.right) for cell in cells],
        top,
        bottom,
        size=max(words, key=lambda word: len(word.text)).size,
        bold=all(word.bold for word in words),
        is_item=is_item,
        band=sum(rule < (top + bottom) / 2 for rule in rules),
    )
