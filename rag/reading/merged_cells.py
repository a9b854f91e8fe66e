"""A table as its cells were drawn, in any format, becomes plain rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from rag.content import Table, is_figure

_MOST_HEADER_ROWS = 3


@dataclass(eq=False)
class MergedCell:
    """A cell, and the rows and columns that it covers."""

    text: str
    """A paragraph a line."""
    rows: range
    columns: range


_Row = dict[int, MergedCell]


def table_of(spans: Iterable[MergedCell], header_rows: int = 0) -> Table:
    """A merged cell is repeated in each place that it covers, and stacked header rows become one.

    `header_rows` is how many of the first rows the file itself calls a header.
    """
    places: dict[int, _Row] = {}
    for span in spans:
        for number in span.rows if span.text else ():
            places.setdefault(number, {}).update(dict.fromkeys(span.columns, span))
    numbers = [n for n in sorted(places) if any(span.rows.start == n for span in places[n].values())]
    grid = [places[number] for number in numbers]
    width = max((max(row) + 1 for row in grid), default=0)
    start = next((place for place, row in enumerate(grid) if not _is_banner(row)), len(grid))
    end = max(sum(number < header_rows for number in numbers), start + 1)
    while end < min(len(grid) - 1, start + _MOST_HEADER_ROWS) and _subdivides(grid[end - 1], grid[end]):
        end += 1
    has_header = start < len(grid) and (end > start + 1 or numbers[start] < header_rows)
    if not has_header:
        return Table([line for row in grid for line in _lines(row, width)])
    stacks = ([row[column].text for row in grid[start:end] if column in row] for column in range(width))
    header = [" ".join(dict.fromkeys(stack)).replace("\n", " ") for stack in stacks]
    above, below = (
        [line for row in part for line in _lines(row, width)] for part in (grid[:start], grid[end:])
    )
    return Table([*above, header, *below], has_header=True)


def lists_figures(name: str, figures: str) -> bool:
    """Whether two cells of a row hold a list of names and the list of their figures."""
    lines = figures.split("\n")
    return len(lines) > 1 and all(map(is_figure, lines)) and name.count("\n") + 1 - len(lines) in (0, 1)


def _is_banner(row: _Row) -> bool:
    """A title or a heading. A lone cell further right heads the columns beneath it."""
    spans = set(row.values())
    return len(spans) == 1 and (min(row) == 0 or len(row) == 1)


def _subdivides(above: _Row, row: _Row) -> bool:
    """Whether a row names the columns that lie under one cell of the header."""
    is_divided = any(
        len({row[column] for column in span.columns if column in row} - {span}) > 1
        for span in set(above.values())
    )
    first = min(*above, *row)
    if first in above and first in row and above[first] is not row[first]:
        return False
    has_no_name = first not in row or first in above
    return is_divided and not any(
        is_figure(span.text) for span in (*above.values(), *(() if has_no_name else row.values()))
    )


def _lines(row: _Row, width: int) -> Iterator[list[str]]:
    spans = [span for span, _ in groupby(row[column] for column in sorted(row))]
    if len(spans) == 1:
        yield [""] * min(row) + [_whole(spans[0].text)]
        return
    name, *values = spans
    lists = [span for span in values if len(span.rows) == 1 and lists_figures(name.text, span.text)]
    if not lists:
        yield [_whole(row[column].text) if column in row else "" for column in range(width)]
        return
    count = lists[0].text.count("\n") + 1
    names = name.text.split("\n")
    lead = f"{names[0].rstrip(':')}, " if len(names) > count else ""
    parts = {span: span.text.split("\n") for span in values if span.text.count("\n") + 1 == count}
    parts[name] = [lead + line for line in names[-count:]]
    for number in range(count):
        texts = {span: parts[span][number] if span in parts else _whole(span.text) for span in spans}
        yield [texts[row[column]] if column in row else "" for column in range(width)]


def _whole(text: str) -> str:
    lines = text.split("\n")
    return (", " if all(map(is_figure, lines)) else " ").join(lines)
