"""Tables without a grid, which show only in how their cells line up."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise

from rag.content import is_figure
from rag.reading.merged_cells import MergedCell, lists_figures
from rag.reading.pdf.grids import Grid
from rag.reading.pdf.lines import Box, Cell, Line, around, ends_openly, joined, written_together

# Gaps between lines, in heights of the type.
WRAPPED_GAP = 0.65
ROW_GAP = 3

_LONGEST_NAME_WORDS = 12

_Row = list[Line]


def aligned_run(lines: list[Line]) -> list[Line]:
    """The lines from the first on that keep to the same columns."""
    run = lines[:1]
    columns = _columns(run)
    for line, following in pairwise([*lines[1:], None]):
        assert line
        straddles = any(sum(cell.overlap(column) > 1 for column in columns) > 1 for cell in line.cells)
        stands_out = line.size > 1.05 * run[-1].size or (line.bold and run[0].has_figure and not run[0].bold)
        is_heading = len(line.cells) == 1 and stands_out and not line.has_figure
        if straddles or is_heading or line.opens_note or run[-1].gap_to(line) > ROW_GAP:
            break
        is_strip = len(run) > 1 and not run[0].has_figure and all(is_figure(c.text) for c in run[1].cells)
        if is_strip and len(run[1].cells) > 1 and not is_figure(line.cells[0].text) and len(line.cells) > 1:
            break
        if _is_another_header(run, line, following):
            break
        run.append(line)
        if len(line.cells) >= len(columns):
            columns = _columns(run)
    rows = _rows(run, columns)
    headings = [row[0] for row in rows if not _is_full(row) and row[0].bold]
    # One of the table's own headings may be left at the foot of the page.
    if len(headings) > 1 and headings[-1] is run[-1] and all(line.opens_note for line in lines[len(run) :]):
        return run
    while not _is_full(rows[-1]):
        rows.pop()
    return [line for row in rows for line in row]


def belongs_above(above: Line, row: Line) -> bool:
    """Whether the line before a table is the start of its first name, or what that name is a kind of."""
    if above.gap_to(row) > 1.5 * WRAPPED_GAP or above.opens_note:
        return False
    if above.left > row.cells[0].right:  # the top of a header
        return len(above.words) < 6 and abs(above.size - row.size) < 0.5 and not row.has_figure
    if above.right > row.cells[-1].left:
        return False
    name = row.cells[0].text
    goes_on = (not name[0].isupper() and not is_figure(name)) or ends_openly(above.text)
    is_cell = len(written_together([above, row])) == 1
    return (above.band == row.band and (goes_on or is_cell)) or _is_parent(above, row)


def grid_of(run: list[Line], rules: list[Box], earlier: list[Box]) -> Grid:
    """`earlier` are the columns of the table that this one may go on from."""
    columns = _columns(run)
    fits = all(
        sum(cell.overlap(column) > 0 for column in earlier) == 1 for line in run for cell in line.cells
    )
    if fits and len(earlier) > len(columns):
        columns = earlier
    header = _stacked_header(run, columns)
    rows = [*([header] if header else []), *_rows(run[len(header) :], columns)]
    texts = [_texts(row, columns) for row in rows]
    _name_indented_rows(rows, texts)
    spans: list[MergedCell] = []
    for column, box in enumerate(columns):
        for number, cells in enumerate(texts):
            text = cells[column]
            is_open = number > 0 and _is_unruled_at(box, rows[number - 1], rows[number], rules)
            is_ditto = number > 1 and column == 0 and not text and sum(map(bool, cells)) > 1
            if is_ditto or (is_open and (not text or not spans[-1].text or text[0].islower())):
                spans[-1].text = joined(spans[-1].text, text)
                spans[-1].rows = range(spans[-1].rows.start, number + 1)
            else:
                spans.append(MergedCell(text, range(number, number + 1), range(column, column + 1)))
    box = around(run)
    return Grid(
        box.left, box.top, box.right, box.bottom, spans, columns, [w for line in run for w in line.words]
    )


def is_table_of_contents(run: list[Line], heading: str) -> bool:
    """Its page numbers would be taken for fees."""
    entries = [line for line in run if len(line.cells) > 1]
    pages = [int(line.cells[-1].text) for line in entries if re.fullmatch("[0-9]{1,3}", line.cells[-1].text)]
    has_leaders = sum(line.words[-1].follows_leader for line in entries) > max(2, len(entries) / 2)
    is_named = re.fullmatch("(?:table of )?contents", heading, re.IGNORECASE) is not None
    return len(pages) == len(entries) and (is_named or has_leaders) and pages == sorted(pages)


def _is_another_header(run: list[Line], line: Line, following: Line | None) -> bool:
    if len(line.cells) < 2 or line.has_figure or not (following and following.has_figure):
        return False
    rows = [above for above in run if above.has_figure]
    is_whole = len(line.cells) >= len(following.cells)
    is_set_off = is_whole and run[-1].gap_to(line) > line.gap_to(following) + 1
    return bool(rows) and ((line.bold and not rows[-1].bold) or is_set_off)


def _is_full(row: _Row) -> bool:
    return any(len(line.cells) > 1 or line.overlap(row[0]) < 0 for line in row)


def _columns(run: list[Line]) -> list[Box]:
    """The extent of each column, from the lines that fill them all and the cells that lie between."""
    width = max(len(line.cells) for line in run)
    full = [line.cells for line in run if len(line.cells) == width]
    columns = [around(column) for column in zip(*full, strict=True)]
    for line in run:
        places = [_column_of(cell, columns) for cell in line.cells]
        for cell, place in zip(line.cells, places, strict=True):
            is_between = all(cell.overlap(column) < 0 for column in columns)
            if is_between and (places.count(place) > 1 or cell.right < columns[0].left):
                columns = sorted([*columns, around([cell])], key=lambda column: column.left)
    return columns


def _column_of(cell: Cell, columns: list[Box]) -> int:
    return max(range(len(columns)), key=lambda number: cell.overlap(columns[number]))


def _texts(row: _Row, columns: list[Box]) -> list[str]:
    texts = [""] * len(columns)
    for cell in (cell for line in row for cell in line.cells):
        covered = [number for number, column in enumerate(columns) if cell.overlap(column) > 1]
        for number in covered if len(covered) > 1 and covered[0] else [_column_of(cell, columns)]:
            so_far = texts[number]
            is_another = cell.text[0].isupper() if number == 0 else is_figure(so_far) and is_figure(cell.text)
            is_another = is_another and bool(so_far) and not ends_openly(so_far)
            texts[number] = f"{so_far}\n{cell.text}" if is_another else joined(so_far, cell.text)
    return texts


def _rows(run: list[Line], columns: list[Box]) -> list[_Row]:
    """Lines that were written together are one row, unless a rule or a second name and figure say not."""
    parts: list[_Row] = []
    groups = written_together(run)
    for group in groups:
        for _, lines in groupby(group, key=lambda line: line.band):
            part = list(lines)
            is_by_columns = len(groups) == 1 and len(part) > 4
            parts += [[line] for line in part] if is_by_columns or _are_rows(part, columns) else [part]
    figures = Counter(line.band for line in run if _is_named_figure(line, columns))
    is_ruled = run[-1].band - run[0].band > 1 and set(figures.values()) <= {1}
    rows = parts[:1]
    for part in parts[1:]:
        if _wraps(rows[-1], part, columns, is_ruled):
            rows[-1] = rows[-1] + part
        else:
            rows.append(part)
    return rows


def _are_rows(lines: list[Line], columns: list[Box]) -> bool:
    name, *values = _texts(lines, columns)
    if any(lists_figures(name, value) for value in values if name):
        return "\n" in name and all(value.count("\n") == name.count("\n") for value in values if value)
    is_strip = any(_is_named_figure(line, columns) and is_figure(line.cells[0].text) for line in lines[1:])
    return is_strip or sum(_is_named_figure(line, columns) for line in lines) > 1


def _stacked_header(run: list[Line], columns: list[Box]) -> _Row:
    """Its two lines, with a name that stands over several columns stretched across them. Or nothing."""
    if len(run) < 3 or run[0].has_figure or len(run[1].cells) < 2 or len(written_together(run[:2])) < 2:
        return []
    above, below = ({_column_of(cell, columns): cell for cell in line.cells} for line in run[:2])
    parents = [number for number in above if number in below and number]
    if not parents or (0 in below and (0 in above or run[1].has_figure)):
        return []
    stretched = dict(above)
    for number in below.keys() - above.keys() - {0}:
        is_flush = all(abs(above[own].left - below[own].left) < 1 for own in parents)
        near = [own for own in parents if own < number or not is_flush] or parents
        parent = min(near, key=lambda own: abs(above[own].centre - below[number].centre))
        stretched[number] = replace(below[number], text=above[parent].text)
    cells = [replace(below.get(number, cell), text=cell.text) for number, cell in sorted(stretched.items())]
    return [replace(run[0], cells=cells), run[1]]


def _is_named_figure(line: Line, columns: list[Box]) -> bool:
    return _column_of(line.cells[0], columns) == 0 and any(is_figure(cell.text) for cell in line.cells[1:])


def _wraps(row: _Row, part: _Row, columns: list[Box], is_ruled: bool) -> bool:
    """Whether some lines carry on the row above."""
    above, line = row[-1], part[0]
    if line.band != above.band:
        return False
    so_far, texts = _texts(row, columns), _texts(part, columns)
    adds_figure = any(is_figure(old) and is_figure(new) for old, new in zip(so_far, texts, strict=True))
    if not texts[0]:
        label = next(filter(None, texts))
        return not (adds_figure and not is_figure(label) and not label[0].islower())
    is_close = above.gap_to(line) < WRAPPED_GAP
    if adds_figure or is_figure(texts[0]) or line.bullet or (above.bold and not line.bold):
        return False
    if not any(so_far[1:]) and any(lists_figures(f"{so_far[0]}\n{texts[0]}", text) for text in texts[1:]):
        return is_close and line.band > 0 and abs(above.left - line.left) < 1
    if not so_far[0]:
        return is_close and (above.gap_to(line) < 0 or is_ruled)
    return is_close and (is_ruled or not texts[0][0].isupper() or ends_openly(so_far[0]))


def _is_parent(above: Line, line: Line) -> bool:
    is_name = len(above.cells) == 1 and len(above.words) <= _LONGEST_NAME_WORDS and above.text[-1] != "."
    is_indented = 0.5 < (line.cells[0].left - above.cells[0].left) / line.size < 5
    return is_name and is_indented and not above.bold and line.has_figure


def _name_indented_rows(rows: list[_Row], texts: list[list[str]]) -> None:
    """ "Domestic", indented under "Wires", is "Wires, Domestic"."""
    parent, name = None, ""
    for number, (row, cells) in enumerate(zip(rows, texts, strict=True)):
        line = next((line for line in row if line.has_figure), row[0])
        if parent is not None and cells[0] and _is_parent(rows[parent][0], line):
            cells[0], texts[parent][0] = f"{name}, {cells[0]}".replace("\n", " "), ""
        else:
            parent, name = (None, "") if any(cells[1:]) else (number, cells[0].rstrip(":"))


def _is_unruled_at(column: Box, above: _Row, row: _Row, rules: list[Box]) -> bool:
    """Whether the rule between two rows stops short of a column, as it does at a merged cell."""
    if above[-1].band == row[0].band:
        return False
    between = [rule for rule in rules if above[-1].middle <= rule.top < row[0].middle]
    return not any(rule.left <= column.centre <= rule.right for rule in between)
