"""Tables whose cells are ruled off from each other."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

from rag.content import is_figure
from rag.reading.merged_cells import MergedCell, lists_figures
from rag.reading.pdf.lines import Box, Line, Word, around, ends_openly, joined, lines_of

_SNAP = 3
_PADDING = 10
_CLEARANCE = 2
_MOST_CELLS = 20_000
_MOST_LINES_SIDE_BY_SIDE = 14


@dataclass(frozen=True)
class Grid(Box):
    spans: list[MergedCell]
    columns: list[Box]
    words: list[Word]


def find_grids(rules: list[Box], words: list[Word]) -> tuple[list[Grid], list[Word]]:
    """The tables, and the words outside them."""
    across = _continuous([(rule.top, rule.left, rule.right) for rule in rules if not rule.height])
    down = _continuous([(rule.left, rule.top, rule.bottom) for rule in rules if rule.height])
    floors = [Box(start, at, end, at) for at, start, end in across]
    walls = [Box(at, start, at, end) for at, start, end in down]
    grids = []
    for network in sorted(_networks(floors, walls), key=lambda network: around(network).height):
        box = around(network)
        if grid := _grid(box, network, [word for word in words if box.holds(word)]):
            grids.append(grid)
            words = [word for word in words if not box.holds(word)]
    return grids, words


def _continuous(pieces: list[tuple[float, float, float]]) -> list[tuple[float, float, float]]:
    """Each is where it lies, its start and its end. Programs draw a rule a cell at a time."""
    places = _distinct([at for at, _, _ in pieces])
    whole: list[tuple[float, float, float]] = []
    for at, start, end in sorted((places[bisect_right(places, at) - 1], *rest) for at, *rest in pieces):
        if whole and whole[-1][0] == at and start <= whole[-1][2] + _SNAP:
            whole[-1] = (at, whole[-1][1], max(end, whole[-1][2]))
        else:
            whole.append((at, start, end))
    return whole


def _distinct(places: list[float]) -> list[float]:
    kept: list[float] = []
    for place in sorted(places):
        if not kept or place - kept[-1] > _SNAP:
            kept.append(place)
    return kept


def _networks(floors: list[Box], walls: list[Box]) -> list[set[Box]]:
    """The sets of rules that meet."""
    networks: list[set[Box]] = []
    for wall in walls:
        met = {
            floor
            for floor in floors
            if floor.overlap(wall) >= -_SNAP and wall.top - _SNAP <= floor.top <= wall.bottom + _SNAP
        }
        if met:
            linked = [network for network in networks if not network.isdisjoint(met)]
            networks = [network for network in networks if network.isdisjoint(met)]
            networks.append({wall}.union(met, *linked))
    return networks


def _grid(box: Box, rules: set[Box], words: list[Word]) -> Grid | None:
    xs = _distinct([box.left, box.right, *(rule.left for rule in rules if rule.height)])
    ys = _distinct([box.top, box.bottom, *(rule.top for rule in rules if not rule.height)])
    if len(xs) < 3 or len(ys) < 2 or len(xs) * len(ys) > _MOST_CELLS:
        return None
    spans = list(_spans(xs, ys, rules))
    owners = {place: span for span in spans for place in product(span.rows, span.columns)}
    inside: dict[MergedCell, list[Word]] = {span: [] for span in spans}
    for word in words:
        row, column = bisect_right(ys[1:-1], word.middle), bisect_right(xs[1:-1], word.centre)
        inside[owners[row, column]].append(word)
    inside = {part: own for span in spans for part, own in _divided(span, inside[span], xs)}
    spans = list(inside)
    lines = {span: lines_of(inside[span]) for span in spans}
    for span in spans:
        span.text = _cell_text(lines[span], xs[span.columns.stop] - xs[span.columns.start] - _PADDING)
    columns = [Box(left, box.top, right, box.bottom) for left, right in pairwise(xs)]
    return Grid(box.left, box.top, box.right, box.bottom, spans, columns, words) if _is_table(lines) else None


def _spans(xs: list[float], ys: list[float], rules: set[Box]) -> Iterator[MergedCell]:
    """A cell reaches right and down until a rule stops it."""
    centres, middles = ([(start + end) / 2 for start, end in pairwise(places)] for places in (xs, ys))
    walls: set[tuple[int, int]] = set()
    floors: set[tuple[int, int]] = set()
    for rule in rules:
        row, column = bisect_right(middles, rule.top), bisect_right(centres, rule.left)
        walls.update((number, column) for number in range(row, bisect_right(middles, rule.bottom)))
        floors.update((row, number) for number in range(column, bisect_right(centres, rule.right)))
    free = set(product(range(len(middles)), range(len(centres))))
    for row, column in sorted(free):
        if (row, column) in free:
            right, bottom = column + 1, row + 1
            while (row, right) in free and (row, right) not in walls:
                right += 1
            while all((bottom, at) in free and (bottom, at) not in floors for at in range(column, right)):
                bottom += 1
            free.difference_update(product(range(row, bottom), range(column, right)))
            yield MergedCell("", range(row, bottom), range(column, right))


def _divided(span: MergedCell, words: list[Word], xs: list[float]) -> Iterator[tuple[MergedCell, list[Word]]]:
    """Some styles rule off the cells of every other row. Text that keeps to the columns isn't merged."""
    walls = xs[span.columns.start + 1 : span.columns.stop]
    places = [bisect_right(walls, word.centre) for word in words]
    is_clear = not any(
        word.left - _CLEARANCE < wall < word.right + _CLEARANCE for word in words for wall in walls
    )
    if not (is_clear and len(set(places)) > 1):
        yield span, words
        return
    for place, column in enumerate(span.columns):
        own = [word for word, at in zip(words, places, strict=True) if at == place]
        yield MergedCell("", span.rows, range(column, column + 1)), own


def _cell_text(lines: list[Line], width: float) -> str:
    paragraphs = [line.text for line in lines[:1]]
    for above, line in pairwise(lines):
        is_meant = line.bullet or (above.has_room_for(line, width) and _may_start(line.text))
        is_another_figure = is_figure(paragraphs[-1]) and is_figure(line.text)
        if (is_meant or is_another_figure) and not ends_openly(above.text):
            paragraphs.append(line.text)
        else:
            paragraphs[-1] = joined(paragraphs[-1], f"{line.bullet} {line.text}".strip())
    return "\n".join(paragraphs)


def _may_start(text: str) -> bool:
    return not text[0].islower() and text[0] != "("


def _is_table(lines: dict[MergedCell, list[Line]]) -> bool:
    """Frames have rules too, and so does a table in which only some rows or columns are ruled off."""
    rows: dict[int, list[MergedCell]] = {}
    for span in lines:
        for number in span.rows if span.text else ():
            rows.setdefault(number, []).append(span)
    filled = [sorted(row, key=lambda span: span.columns.start) for row in rows.values() if len(row) > 1]
    for name, *values in filled:
        if sum(len(lines[span]) > _MOST_LINES_SIDE_BY_SIDE for span in (name, *values)) > 1:
            return False
        for value in values:
            figures = sum(map(is_figure, value.text.split("\n")))
            if figures > 2 and name.text.count("\n") >= 2 and not lists_figures(name.text, value.text):
                return False
    if len(filled) == 1 and all("\n" in span.text for span in filled[0]):
        return False
    undivided = [
        line
        for span, own in lines.items()
        for line in own
        if span.columns.start == 0 and len(line.cells) > 1 and is_figure(line.cells[-1].text)
    ]
    return len(filled) > len(undivided)
