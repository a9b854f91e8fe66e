"""Sheets and records: questions with answers, titles with content, or a plain table."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import chain, islice
from typing import Any

from rag.reading.content import Article, Table, Unreadable, clean, field_name
from rag.reading.files import MAX_FILE_BYTES
from rag.reading.text import cell_blocks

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
        nested = {k: v for value in record.values() if isinstance(value, dict) for k, v in value.items()}
        fields = {key: value for key, value in (nested | record).items() if not isinstance(value, dict)}
        if not fields:
            continue
        if not (columns := _columns(list(fields))):
            raise Unreadable(
                f"line {line} has no answer, content or text, only {clean(', '.join(fields))[:80]}"
            )
        yield _record(list(fields), [_as_text(value) for value in fields.values()], columns)


def read_rows(cells: Iterable[list[str]], sheet: str = "") -> Iterator[Article]:
    """Passes over empty rows, and title rows above the header."""
    rows = (row for row in cells if any(map(str.strip, row)))
    top = list(islice(rows, _HEADER_SEARCH_ROWS))
    if found := _header(top):
        start, columns = found
        above = {f"line {number}": " ".join(row) for number, row in enumerate(top[:start])}
        for row in chain(top[start + 1 :], rows):
            if row != top[start]:
                article = _record(top[start], row, columns)
                yield Article(article.title, article.blocks, article.properties | above | {"title": sheet})
    elif columns_guess := _unnamed_columns(top):
        start, columns = columns_guess
        header = top[start - 1] if start else []
        yield from (_record(header, row, columns) for row in chain(top[start:], rows))
    elif top:
        yield Article(
            "", [Table([[clean(cell) for cell in row] for row in chain(top, rows)])], {"title": sheet}
        )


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
            value = next((inner for inner in value.values() if isinstance(inner, list)), value)
        yield from ((line, record) for record in (value if isinstance(value, list) else [value]))


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(str, value))
    return "" if value is None else str(value)
