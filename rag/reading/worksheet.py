"""The cells of one sheet that a person sees."""

from bisect import bisect_left
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.worksheet._reader import WorkSheetParser

from rag.content import note_marks
from rag.reading.hidden import marks_rows
from rag.reading.merged_cells import MergedCell
from rag.reading.number_formats import shown

_TITLE_ROWS = 20
_WIDEST_SPAN = 50

_Rows = dict[int, dict[int, str]]


def read_worksheet(
    part: bytes, sheet: Any, strings: Sequence[Any]
) -> tuple[list[MergedCell], list[list[str]]]:
    """Its cells from top to bottom, and its hidden title rows, where a staff-only marking may be.

    openpyxl's streaming mode drops merges and what is hidden, and its other mode fails at some charts and
    pivot tables. The parser under both has neither fault.
    """
    book = sheet.parent
    parser = WorkSheetParser(
        BytesIO(part), strings, True, book.epoch, book._date_formats, book._timedelta_formats, rich_text=True
    )
    rows: _Rows = {}
    struck_rows = set()
    for number, cells in parser.parse():
        filled = [ReadOnlyCell(sheet, **cell) for cell in cells if cell["value"] is not None]
        rows[number] = {cell.column: text for cell in filled if (text := _text(cell)).strip()}
        # A name that is left without its fee would head the rows below.
        if len(rows[number]) == 1 and any(
            cell.font.strike for cell in filled if cell.column not in rows[number]
        ):
            struck_rows.add(number)
    hidden_rows = {int(number) for number, row in parser.row_dimensions.items() if _is_hidden(row, "ht")}
    hidden_columns = {
        number
        for column in parser.column_dimensions.values()
        if _is_hidden(column, "width")
        for number in range(int(column["min"]), int(column.get("max", column["min"])) + 1)
    }
    merges = {(cell.min_row, cell.min_col): cell for cell in getattr(parser.merged_cells, "mergeCell", ())}
    gone_rows = sorted(hidden_rows | struck_rows)
    marking = {
        column
        for column in hidden_columns & {column for row in rows.values() for column in row}
        if marks_rows(row[column] for row in rows.values() if column in row)
    }
    gone_columns = sorted(hidden_columns - marking)
    last_row = max(rows, default=0)
    header = min((n for n, row in rows.items() if len(row) > 1 and n not in hidden_rows), default=_TITLE_ROWS)
    titles = [
        list(rows[n].values()) for n in sorted(hidden_rows & rows.keys()) if n < header or len(rows[n]) == 1
    ]
    spans = []
    for number in sorted(rows):
        for column, text in list(rows[number].items()):
            bottom, right = number, column
            if merge := merges.get((number, column)):
                bottom, right = min(merge.max_row, last_row), min(merge.max_col, column + _WIDEST_SPAN)
                for covered in range(number, bottom + 1):  # a value may linger under a merged cell
                    rows[covered] = {
                        at: old for at, old in rows.get(covered, {}).items() if not column <= at <= right
                    }
            if merge or column in rows[number]:
                spans.append(
                    MergedCell(
                        text, _without(gone_rows, number, bottom), _without(gone_columns, column, right)
                    )
                )
    spans = sorted((span for span in spans if span.rows and span.columns), key=lambda span: span.rows.start)
    return spans, titles[:_TITLE_ROWS]


def _text(cell: Any) -> str:
    if not isinstance(cell.value, CellRichText):
        return "" if cell.font.strike else shown(cell.value, cell.number_format)
    texts = []
    for run in cell.value:
        font = run.font if isinstance(run, TextBlock) else cell.font
        marks = font.vertAlign == "superscript" and note_marks(str(run))
        texts.append("" if font.strike else marks or str(run))
    return "".join(texts)


def _is_hidden(attributes: dict[str, Any], extent: str) -> bool:
    return attributes.get("hidden") in ("1", "true") or float(attributes.get(extent, 1)) == 0


def _without(gone: list[int], first: int, last: int) -> range:
    """Counted from nought, among those that are left."""
    return range(first - 1 - bisect_left(gone, first), last - bisect_left(gone, last + 1))
