"""The order that a page is read in: down each column of text in turn, but across a table."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from rag.content import is_figure
from rag.reading.pdf.grids import Grid
from rag.reading.pdf.lines import Line, Word, around, lines_of, written_together

# In heights of the type.
_NARROWEST_GUTTER = 0.8
_NARROWEST_COLUMN = 8
_TALL = 10
_SAMPLE = 30  # so much of two sides shows what they are

_PROSE_WORDS = 3.5
_MOST_SPLITS = 12

Item = Word | Grid


@dataclass
class _Strip:
    """What lies between two blank bands that cross the whole width."""

    items: list[Item]
    bottom: float
    ink: int = 0
    """A bit for each point of the width that is covered."""

    @property
    def words(self) -> list[Word]:
        return _words(self.items)


@dataclass(frozen=True)
class _Columns:
    strips: list[_Strip]
    gutter: int
    """Where the right side starts."""

    @property
    def sides(self) -> tuple[list[Item], list[Item]]:
        items = [item for strip in self.strips for item in strip.items]
        return [i for i in items if i.centre < self.gutter], [i for i in items if i.centre >= self.gutter]


def frames_of(items: list[Item], splits: int = _MOST_SPLITS) -> list[list[Item]]:
    """The parts of a page that are each read from top to bottom, in order."""
    if not items:
        return []
    strips = _strips(items)
    size = median(word.height for word in _words(items))
    found = sorted(_candidates(strips, size), key=lambda pair: -sum(len(s.items) for s in pair[0].strips))
    for columns, is_written_so in found if splits else ():
        if _are_columns(columns, size, is_written_so):
            start = next(place for place, strip in enumerate(strips) if strip is columns.strips[0])
            above, below = strips[:start], strips[start + len(columns.strips) :]
            parts = (_items(above), *columns.sides, _items(below))
            return [frame for part in parts for frame in frames_of(part, splits - 1)]
    return [items]


def _words(items: list[Item]) -> list[Word]:
    return [word for item in items for word in (item.words if isinstance(item, Grid) else [item])]


def _items(strips: list[_Strip]) -> list[Item]:
    return [item for strip in strips for item in strip.items]


def _strips(items: list[Item]) -> list[_Strip]:
    strips: list[_Strip] = []
    for item in sorted(items, key=lambda item: item.top):
        if not strips or item.top > strips[-1].bottom - 1:
            strips.append(_Strip([], item.bottom))
        strips[-1].items.append(item)
        strips[-1].bottom = max(strips[-1].bottom, item.bottom)
        strips[-1].ink |= _bits(round(item.left), round(item.right))
    return strips


def _bits(left: int, right: int) -> int:
    return (1 << max(right - max(left, 0), 0)) - 1 << max(left, 0)


def _candidates(strips: list[_Strip], size: float) -> Iterator[tuple[_Columns, bool]]:
    """The stretches that a blank gutter runs down, each with whether its sides were written one by one."""
    width = max(round(_NARROWEST_GUTTER * size), 4)
    margin = min(item.left for item in _items(strips)) + _NARROWEST_COLUMN * size
    starts = {
        left
        for strip in strips
        for item in strip.items
        if (left := round(item.left)) > margin and not strip.ink & _bits(left - width, left)
    }
    for gutter in sorted(starts):
        blank = _bits(gutter - width, gutter)
        for is_crossed, group in groupby(strips, key=lambda strip: bool(strip.ink & blank)):
            if not is_crossed:
                yield from _stretches(list(group), gutter)


def _stretches(run: list[_Strip], gutter: int) -> Iterator[tuple[_Columns, bool]]:
    def is_left(strip: _Strip) -> bool:
        return not strip.ink >> gutter

    def is_right(strip: _Strip) -> bool:
        return not strip.ink & _bits(0, gutter)

    if all(map(is_left, run)) or all(map(is_right, run)):
        return
    end, parts = 0, written_together(run)
    for part in parts:
        start, end = end, end + len(part)
        words = sorted(_words(_items(part)), key=lambda word: word.order)
        crossings = sum(
            (first.centre < gutter) != (second.centre < gutter) for first, second in pairwise(words)
        )
        if crossings and len(words) > 3:
            longer = next((place for place in range(end, len(run)) if not is_right(run[place])), len(run))
            yield _Columns(run[start:longer], gutter), crossings <= max(3, len(part) // 6)
    # Some programs write across the columns, a line at a time.
    for is_row, group in groupby(run, key=lambda strip: _is_only_figures(strip, gutter)):
        strips = list(group)
        if not is_row and len(strips) > 2 and 4 * len(parts) > 3 * len(run):
            yield _Columns(strips, gutter), False


def _is_only_figures(strip: _Strip, gutter: int) -> bool:
    right = [item for item in strip.items if isinstance(item, Word) and item.centre >= gutter]
    return 0 < len(right) < 4 and is_figure(min(right, key=lambda word: word.left).text)


def _are_columns(columns: _Columns, size: float, is_written_so: bool) -> bool:
    """A table has gutters too. There the right side is figures, or the left is short names."""
    sides = columns.sides
    if not all(sides):
        return False
    reach = min(item.top for item in sides[1]) + _SAMPLE * size
    left, right = (
        lines_of([item for item in side if isinstance(item, Word) and item.top < reach]) for side in sides
    )
    left_box, right_box = map(around, sides)
    if 2 * sum(is_figure(line.cells[0].text) and len(line.cells[0].text.split()) < 5 for line in right) > len(
        right
    ):
        return False
    if not is_written_so:
        return _is_prose(left) and _is_prose(right) and left_box.width > 0.5 * right_box.width
    if any(isinstance(item, Grid) for side in sides for item in side):
        return True
    if left_box.height > _TALL * size:
        return not _are_level_names_and_values(left, right)
    is_text = _is_wordy(left) and (_is_wordy(right) or right[0].text[0].islower())
    is_text = is_text and not _lists_fees(left) and not _lists_fees(right)
    is_alike = is_text or all(sum(map(_is_fee, lines)) > 1 for lines in (left, right))
    return is_alike and len(left) > 1 and left_box.height > 0.6 * right_box.height


def _is_wordy(lines: list[Line]) -> bool:
    return sum(len(line.words) for line in lines) >= _PROSE_WORDS * len(lines) > 0


def _is_prose(lines: list[Line]) -> bool:
    """Its sentences run on over lines, or it is a list, or each line is a sentence."""
    flowing = sum(bool(line.bullet or line.text[0].islower() or line.text[-1] in ".:") for line in lines)
    rows = sum(len(line.cells) > 1 for line in lines)
    return len(lines) > 1 and _is_wordy(lines) and 3 * flowing >= len(lines) > 3 * rows


def _lists_fees(lines: list[Line]) -> bool:
    return 3 * sum(len(line.cells) > 1 and line.has_figure for line in lines) >= len(lines) > 0


def _is_fee(line: Line) -> bool:
    return line.has_figure and not is_figure(line.cells[0].text)


def _are_level_names_and_values(left: list[Line], right: list[Line]) -> bool:
    """A table that was set a column at a time."""
    is_level = len(left) == len(right) and all(
        abs(a.bottom - b.bottom) < 1 for a, b in zip(left, right, strict=True)
    )
    has_shape = any(line.bullet or len(line.cells) > 1 or line.text[0].islower() for line in left)
    return is_level and not has_shape and not _is_wordy(left)
