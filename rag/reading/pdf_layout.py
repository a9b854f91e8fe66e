"""A page's lines as headings, paragraphs and the tables that have no grid."""

import re
from collections.abc import Iterator

from rag.reading.content import Block, Heading, Table, is_figure
from rag.reading.pdf_lines import Cell, Line

# Gaps between lines, in heights of the type.
_WRAPPED_GAP = 0.65
_ROW_GAP = 3
_LONGEST_HEADING_WORDS = 18
_PROSE_WORDS = 4.5


def lay_out(lines: list[Line], body_size: int) -> list[Block]:
    blocks: list[Block] = []
    prose: list[Line] = []
    place = 0
    while place < len(lines):
        if len(lines[place].cells) == 1:
            prose.append(lines[place])
            place += 1
            continue
        run = _aligned_run(lines[place:])
        place += len(run)
        while prose and _starts_first_cell(prose[-1], run[0]):
            run.insert(0, prose.pop())
        blocks += _paragraphs(prose, body_size)
        blocks += _columns_of_prose(run, body_size) or [_table(run)]
        prose = []
    return [*blocks, *_paragraphs(prose, body_size)]


def _gap(above: Line, below: Line) -> float:
    return (below.top - above.bottom) / max(min(above.size, below.size), 0.1)


def _starts_first_cell(above: Line, row: Line) -> bool:
    """Whether a line is the start of a name that wraps before its figure."""
    is_narrow = above.cells[0].right < row.cells[-1].left and above.band == row.band
    goes_on = not row.cells[0].text[:1].isupper() and not is_figure(row.cells[0].text)
    return is_narrow and goes_on and _gap(above, row) < _WRAPPED_GAP


def _aligned_run(lines: list[Line]) -> list[Line]:
    """The lines from the first on that keep to the same columns."""
    run = lines[:1]
    for line in lines[1:]:
        columns = _columns(run)
        straddles = any(sum(cell.overlap(column) > 1 for column in columns) > 1 for cell in line.cells)
        if straddles or _gap(run[-1], line) > _ROW_GAP:
            break
        is_strip = len(run) > 1 and not run[0].has_figure and all(is_figure(c.text) for c in run[1].cells)
        if is_strip and len(run[1].cells) > 1 and not is_figure(line.cells[0].text) and len(line.cells) > 1:
            break
        run.append(line)
    while len(run[-1].cells) == 1 and not _wraps(run[-2], run[-1], _columns(run)):
        run.pop()
    return run


def _columns(run: list[Line]) -> list[Cell]:
    """The extent of each column, from the lines that fill them all."""
    width = max(len(line.cells) for line in run)
    full = [line.cells for line in run if len(line.cells) == width]
    return [
        Cell("", min(cell.left for cell in column), max(cell.right for cell in column))
        for column in zip(*full, strict=True)
    ]


def _column_of(cell: Cell, columns: list[Cell]) -> int:
    return max(range(len(columns)), key=lambda number: cell.overlap(columns[number]))


def _wraps(above: Line, line: Line, columns: list[Cell]) -> bool:
    """Whether a line carries on the row above."""
    if line.band != above.band:
        return False
    if _column_of(line.cells[0], columns) > 0:
        return True
    goes_on = not line.cells[0].text[:1].isupper() and line.cells[0].text[:1] not in "*†‡"
    adds_figure = line.has_figure and above.has_figure
    return (
        goes_on and not adds_figure and not is_figure(line.cells[0].text) and _gap(above, line) < _WRAPPED_GAP
    )


def _table(run: list[Line]) -> Table:
    columns = _columns(run)
    rows: list[list[str]] = []
    for above, line in zip([None, *run], run, strict=False):
        if above is None or not _wraps(above, line, columns):
            rows.append([""] * len(columns))
        for cell in line.cells:
            number = _column_of(cell, columns)
            so_far = rows[-1][number]
            is_another = is_figure(so_far) and is_figure(cell.text)
            rows[-1][number] = f"{so_far}, {cell.text}" if is_another else _joined(so_far, cell.text)
    return Table(rows)


def _columns_of_prose(run: list[Line], body_size: int) -> list[Block]:
    """Text set in columns is read down each in turn. Nothing, if the lines are a table's."""
    columns = _columns(run)
    parts: list[list[Line]] = [[] for _ in columns]
    for line in run:
        for cell in line.cells:
            part = Line([cell], line.top, line.bottom, line.size, line.bold, False, line.band)
            parts[_column_of(cell, columns)].append(part)
    for lines in parts:
        is_wordy = sum(len(line.text.split()) for line in lines) >= _PROSE_WORDS * len(lines)
        if not is_wordy or 3 * sum(line.text[:1].islower() for line in lines) < len(lines):
            return []
    return [block for lines in parts for block in _paragraphs(lines, body_size)]


def _paragraphs(lines: list[Line], body_size: int) -> Iterator[Block]:
    groups: list[list[Line]] = []
    for line in lines:
        if groups and _continues(groups[-1][-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    for group in groups:
        text = ""
        for line in group:
            text = _joined(text, line.text)
        first = group[0]
        stands_out = first.size > 1.12 * body_size or all(line.bold for line in group)
        is_phrase = len(text.split()) <= _LONGEST_HEADING_WORDS and not re.search(r"[$%]|\.$", text)
        yield Heading(1000 - round(first.size), text) if stands_out and is_phrase else text


def _continues(above: Line, line: Line) -> bool:
    if line.is_item or line.text[:1] in "*†‡" or abs(line.size - above.size) > 0.15 * above.size:
        return False
    if line.text[:1].islower():
        return _gap(above, line) < _ROW_GAP
    return above.bold == line.bold and _gap(above, line) < _WRAPPED_GAP


def _joined(start: str, rest: str) -> str:
    return start + rest if not start or re.search(r"\w-$", start) else f"{start} {rest}"
