"""Sheets and records: questions with answers, titles with content, or a plain table."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from io import StringIO
from itertools import chain, islice
from typing import Any

from rag.content import Article, Table, Unreadable, clean, field_name
from rag.reading.files import MAX_FILE_BYTES
from rag.reading.text import cell_blocks
from rag.reading.units import is_units_row
from rag.screening.audiences import is_audience_label

# The earlier a name, the more surely it is the column.
_TITLES = (
    "question",
    "q",
    "query",
    "faq",
    "prompt",
    "title",
    "heading",
    "headline",
    "subject",
    "name",
    "topic",
)
_BODIES = ("answer", "a", "response", "reply", "content", "body", "text", "markdown", "html", "solution")
_QUALIFIERS = {"the", "our", "customer", "bank", "official", "approved", "faq", "frequently", "asked", "page"}
_HEADER_SEARCH_ROWS = 20
_FOOTER_ROWS = 3

csv.field_size_limit(MAX_FILE_BYTES)


@dataclass(frozen=True)
class _Columns:
    title: int | None
    body: int


def read_delimited(text: str) -> Iterator[Article]:
    if declared := re.match(r'"?sep=(.)"?\n', text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max(",;\t|", key=lambda candidate: _fit(text[:65536], candidate))
    yield from read_rows(_delimited_rows(text, delimiter))


def read_json(text: str) -> Iterator[Article]:
    for line, record in _json_records(text):
        if not isinstance(record, dict):
            raise Unreadable(
                f"line {line} isn't an object with a question and answer, or a title and content"
            )
        if not (fields := _flattened(record)):
            continue
        if not (columns := _columns(list(fields))):
            raise Unreadable(
                f"line {line} has no answer, content or text, only {clean(', '.join(fields))[:80]}"
            )
        yield _record(list(fields), [_as_text(value) for value in fields.values()], columns)


def read_rows(cells: Iterable[list[str]], sheet: str = "", table: Table | None = None) -> Iterator[Article]:
    """Passes over empty rows, and title rows above the header. `table` is them with merged cells."""
    filled = [row for row in cells if any(map(str.strip, row))]
    rows = _without_units(filled)
    top = rows[:_HEADER_SEARCH_ROWS]
    found, guess = _header(top), _unnamed_columns(top)
    # A lone "text" beneath the header of a column of questions only says what the cells hold.
    if found and not (guess and found[1].title is None and 0 < guess[0] <= found[0]):
        start, columns = found[0] + 1, found[1]
    elif guess:
        start, columns = guess
    else:
        if filled:
            table = table or Table([[clean(cell) for cell in row] for row in filled])
            yield Article("", [table], {"title": sheet})
        return
    header = top[start - 1] if start else []
    above = top[: max(start - 1, 0)]
    below = [
        row for row in rows[start:][-_FOOTER_ROWS:] if not any(row[1:]) and (columns.body or any(header[1:]))
    ]
    margins = as_lines([*above, *below], "line") | {"title": sheet}
    for row in rows[start:]:
        if row != header:
            article = _record(header, row, columns)
            yield replace(article, properties=article.properties | margins)


def as_lines(rows: list[list[str]], name: str) -> dict[str, str]:
    """Rows that are about a sheet, as its properties: "Audience: staff" for two cells."""
    lines = (": ".join(cell.strip(" :") for cell in row if cell.strip()) for row in rows)
    return {f"{name} {number}": line for number, line in enumerate(lines)}


def _without_units(rows: list[list[str]]) -> list[list[str]]:
    top = rows[:_HEADER_SEARCH_ROWS]
    for number, (above, row, below) in enumerate(zip(top, top[1:], top[2:], strict=False), 1):
        if is_units_row(row) and (_columns(above) or (len(above) > 1 and "?" in "".join(below))):
            return rows[:number] + rows[number + 1 :]
    return rows


def _header(top: list[list[str]]) -> tuple[int, _Columns] | None:
    found = [(number, columns) for number, row in enumerate(top) if (columns := _columns(row))]
    return min(found, key=lambda pair: pair[1].title is None, default=None)


def _columns(header: list[str]) -> _Columns | None:
    names = [_column_kind(label) for label in header]
    title = next((names.index(name) for name in _TITLES if name in names), None)
    body = next((names.index(name) for name in _BODIES if name in names), None)
    return None if body is None else _Columns(title, body)


def _column_kind(label: str) -> str:
    """ "Customer Questions" and "question_text" are both "question"."""
    words = [word.removesuffix("s") for word in field_name(re.sub(r"\(.*\)", "", label)).split()]
    if len(words) > 1:
        words = [word for word in words if word not in {*_QUALIFIERS, "text", "en", "article"}] or words[-1:]
    return " ".join(words)


def _unnamed_columns(top: list[list[str]]) -> tuple[int, _Columns] | None:
    """With no header that is known, a column of questions gives itself away. The longest other answers."""
    full = [row for row in top if sum(1 for cell in row if cell.strip()) > 1]
    width = min(map(len, full), default=0)
    for title in range(width):
        asking = [row for row in full if row[title].strip().endswith("?")]
        if 2 * len(asking) >= len(full):
            others = (column for column in range(width) if column != title)
            body = max(others, key=lambda column: sum(len(row[column]) for row in full))
            has_header = full[0] is not asking[0] and len(full[0][body].split()) < 4
            return top.index(full[0]) + has_header, _Columns(title, body)
    return None


def _record(header: list[str], row: list[str], columns: _Columns) -> Article:
    cells = dict(enumerate(row))
    title = "" if columns.title is None else cells.pop(columns.title, "")
    blocks = cell_blocks(cells.pop(columns.body, ""))
    others = {label: cells[number] for number, label in enumerate(header) if number in cells}
    plain_title = " ".join(block for block in cell_blocks(title) if isinstance(block, str))
    return Article(plain_title or clean(title), blocks, others)


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    """csv.Sniffer is misled by title rows and prose: prefer a known header, then rows of one width."""
    rows = list(islice(csv.reader(StringIO(sample), delimiter=delimiter, skipinitialspace=True), 100))
    found = _header(rows[:_HEADER_SEARCH_ROWS])
    widths = [len(row) for row in rows if len(row) > 1]
    alike = max(map(widths.count, widths), default=0)
    if found and len(rows[found[0]]) == 1:  # answers alone: the best delimiter splits nothing
        return 1, -len(widths)
    return 2 if found else 0, alike


def _delimited_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """An unclosed quote would fold every later row into one cell. It shows by swallowing the end mark."""
    end = "\0end"
    rows = csv.reader(chain(StringIO(text), ["\n", end]), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for row in rows:
        if row == [end]:
            return
        if row and row[-1].endswith(end):
            raise Unreadable(f"line {line} opens a quote that is never closed")
        line = rows.line_num + 1
        yield row


def _json_records(text: str) -> Iterator[tuple[int, Any]]:
    """Values one after another, however they are laid out in lines; a list stands for its items."""
    decoder = json.JSONDecoder(strict=False)
    gap = re.compile(r"[\s,\ufeff\x1a]*")
    line, start, end = 1, 0, 0
    while (found := gap.match(text, end)) and found.end() < len(text):
        line += text.count("\n", start, found.end())
        start = found.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise Unreadable(f"line {line} isn't valid JSON ({getattr(error, 'msg', error)})") from None
        if isinstance(value, dict) and not _columns(list(value)):
            value = _unwrapped(value)
        yield from ((line, record) for record in (value if isinstance(value, list) else [value]))


def _unwrapped(wrapper: dict[str, Any]) -> object:
    """Its list of records, each with what the wrapper says of them all."""
    lists = (inner for inner in wrapper.values() if isinstance(inner, list))
    records = max(lists, key=lambda inner: any(isinstance(item, dict) for item in inner), default=None)
    if records is None:
        return wrapper
    about = _flattened({key: value for key, value in wrapper.items() if value is not records})
    lines = {
        f"line {number}": f"{key}: {_as_text(value)}" for number, (key, value) in enumerate(about.items())
    }
    return [record | lines if isinstance(record, dict) and record else record for record in records]


def _flattened(record: dict[str, Any], depth: int = 4) -> dict[str, Any]:
    """Inner objects' fields count as the record's own, and an object's values as its value."""
    fields = {key: value for key, value in record.items() if not isinstance(value, dict)}
    for key, value in record.items():
        if isinstance(value, dict) and depth:
            inner = _flattened(value, depth - 1)
            whole = {key: list(inner.values())} if is_audience_label(key) else {}
            fields = inner | whole | fields
    return fields


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(str, value))
    return "" if value is None else str(value)
