"""Excel workbooks, as a person sees them: whoever sent the file may not know what is hidden in it."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import fromstring

from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader

from rag.content import Article, Table, Unreadable, clean
from rag.reading.merged_cells import MergedCell, table_of
from rag.reading.office import office_properties, repacked
from rag.reading.sheets import as_lines, read_rows
from rag.reading.worksheet import read_worksheet

_COVER = re.compile(r"\b(?:cover|about|read ?me|info|notice|control|title|start)", re.IGNORECASE)
_COVER_ROWS = 40
_UNCALCULATED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')


def read_workbook(content: bytes) -> Iterator[Article]:
    properties = office_properties(content)
    reader = ExcelReader(repacked(content), read_only=True, data_only=True, keep_links=False, rich_text=True)
    reader.read()
    paths = {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}
    articles: list[Article] = []
    unread: list[str] = []
    for sheet in reader.wb.worksheets:
        if sheet.sheet_state != "visible":
            continue
        part = reader.archive.read(paths[sheet.title])
        spans, hidden_titles = read_worksheet(part, sheet, reader.shared_strings)
        rows, boxes = _rows(spans), list(_text_boxes(reader.archive, paths[sheet.title]))
        beside = as_lines([*hidden_titles, *([line] for line in boxes)], f"margin {len(properties)}")
        own = [
            *read_rows(rows, sheet.title, _table(spans)),
            Article("", [*boxes], {"title": sheet.title}),
        ]
        articles += (replace(one, properties=beside | one.properties) for one in _with_boxes(own))
        if _COVER.search(sheet.title):  # what it says holds for the other sheets
            filled = [row for row in rows if row][:_COVER_ROWS]
            properties |= as_lines(filled, f"cover {len(properties)}") | beside
        if _UNCALCULATED.search(part):
            unread.append(f"sheet “{sheet.title}” has formulas that were saved without their results")
        if b' t="e"' in part:
            unread.append(f"sheet “{sheet.title}” has formulas that failed")
    if unread and not articles:
        raise Unreadable(f"{unread[0]}; open it in a spreadsheet program and save it")
    return (replace(one, properties=properties | one.properties, unread=unread) for one in articles)


def _with_boxes(articles: list[Article]) -> list[Article]:
    """The last holds the sheet's text boxes. What holds back the whole sheet must hold them back."""
    *others, boxes = articles
    if not boxes.blocks:
        return others
    if len(others) == 1 and not others[0].title:
        return [replace(others[0], blocks=[*others[0].blocks, *boxes.blocks])]
    margins = {
        name: line for one in others[:1] for name, line in one.properties.items() if name.startswith("line ")
    }
    return [*others, replace(boxes, properties=boxes.properties | margins)]


def _rows(spans: list[MergedCell]) -> list[list[str]]:
    """For records: a merged cell stands in each of its rows, in its first column."""
    rows: dict[int, list[str]] = {}
    for span in sorted(spans, key=lambda span: span.columns.start):
        for number in span.rows:
            row = rows.setdefault(number, [])
            row += [""] * (span.columns.start - len(row)) + [span.text]
    return [rows[number] for number in sorted(rows)]


def _table(spans: list[MergedCell]) -> Table:
    """Under each empty row another table may start, with a stacked header of its own."""
    margin = min((span.columns.start for span in spans), default=0)
    blocks: list[list[MergedCell]] = [[]]
    end = 0
    for span in spans:
        if span.rows.start > end:
            blocks.append([])
        lines = "\n".join(filter(None, map(clean, span.text.split("\n"))))
        blocks[-1].append(
            MergedCell(lines, span.rows, range(span.columns.start - margin, span.columns.stop - margin))
        )
        end = max(end, span.rows.stop)
    tables = list(map(table_of, blocks))
    first = next((table for table in tables if any(sum(map(bool, row)) > 1 for row in table.rows)), tables[0])
    return Table([row for table in tables for row in table.rows], first.has_header)


def _text_boxes(archive: zipfile.ZipFile, sheet_path: str) -> Iterator[str]:
    """openpyxl reads no shapes."""
    if (path := get_rels_path(sheet_path)) not in archive.namelist():  # type: ignore[no-untyped-call]
        return
    for drawing in (part.target for part in get_dependents(archive, path) if part.Type.endswith("/drawing")):
        for shape in fromstring(archive.read(drawing)).iterfind(".//{*}sp"):
            if shape.find(".//{*}cNvPr[@hidden='1']") is None:
                for paragraph in shape.iterfind(".//{*}p"):
                    runs = (run for run in paragraph if run.find("{*}rPr[@strike='sngStrike']") is None)
                    if text := clean("".join(run.findtext("{*}t", " ") for run in runs)):
                        yield text
