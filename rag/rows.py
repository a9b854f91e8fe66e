"""A table's rows, each with its headers, so that a fee stays with its name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rag.reading.content import Table, field_name, is_figure

_FOOTNOTE_MARK = re.compile(r"\*+|[†‡]+")
_NAME_HEADERS = {"service", "item", "name", "fee name", "fee type", "type of fee"}
_SHORTHAND = {
    r"\bin-net\b\.?": "in-network",
    r"\bout-(?:of-)?net\b\.?": "out-of-network",
    r"(?:\bper |(?<=\d) ?/ ?)mo\b\.?": " per month",
    r"(?:\bper |(?<=\d) ?/ ?)yr\b\.?": " per year",
    r"(?<=\d) mos?\b\.?": " months",
    r"\bw/o\b": "without",
    r"\bw/ ": "with ",
    r"\btrans\.": "transactions",
    r"\b[Ii]nt['’]?l\b\.?": "international",
}


@dataclass(frozen=True)
class Row:
    group: str
    """The heading inside the table that it stands under."""
    cells: list[tuple[str, str]]
    """Each value after its header, which may be empty. The first names the row."""

    @property
    def text(self) -> str:
        if not any(header for header, _ in self.cells):
            name, *values = (value for _, value in self.cells)
            return f"{name}: {' '.join(map(full_stop, values))}"
        return " ".join(full_stop(f"{header}: {value}" if header else value) for header, value in self.cells)


class RowReader:
    """Reads an article's tables in order. One without a header may be the last one's continuation."""

    def __init__(self, paragraphs: list[str]) -> None:
        self._header: list[str] = []
        self._footnotes = {
            mark[0]: text[mark.end() :].strip() for text in paragraphs if (mark := _FOOTNOTE_MARK.match(text))
        }

    def rows(self, table: Table) -> Iterator[Row | str]:
        """A string is a line of the table that is no row."""
        lines = _trimmed(table.rows)
        full = [line for line in lines if sum(map(bool, line)) > 1]
        header = full[0] if full and _has_header(table, full) else None
        if header or not full or len(full[0]) != len(self._header):
            self._header = header or []
        if header and len(full) == 2 and all(map(is_figure, filter(None, full[1]))) and full[1][0]:
            # Names side by side, each with its figure beneath.
            self._header = []
            yield from (self.row("", [("", n), ("", v)]) for n, v in zip(header, full[1], strict=True) if v)
            return
        group = ""
        for line in lines:
            values = list(filter(None, line))
            if len(values) > 1 and line != header:
                yield self.row(group, list(zip(self._header or [""] * len(line), line, strict=True)))
            elif (
                len(values) == 1
                and full
                and len(values[0].split()) <= 12
                and not re.search("[$%]", values[0])
            ):
                group = values[0]
            elif len(values) == 1:
                yield values[0]

    def row(self, group: str, cells: list[tuple[str, str]]) -> Row:
        """Footnote marks give way to their notes, and shorthand to words."""
        marks = dict.fromkeys(mark for _, value in cells for mark in _FOOTNOTE_MARK.findall(value))
        notes = [("", self._footnotes[mark]) for mark in marks if self._footnotes.get(mark)]
        plain = [(_plain(header), _plain(value)) for header, value in cells if value]
        plain.sort(key=lambda cell: field_name(cell[0]) not in _NAME_HEADERS)
        return Row(group, plain + notes)


def full_stop(text: str) -> str:
    return text if re.search(r"[.!?][\"”’)\]]*$", text) else f"{text.rstrip(':;, ')}."


def _trimmed(rows: list[list[str]]) -> list[list[str]]:
    """Of one width, without empty rows and columns."""
    used = sorted({number for row in rows for number, cell in enumerate(row) if cell})
    return [[row[number] if number < len(row) else "" for number in used] for row in rows if any(row)]


def _has_header(table: Table, full: list[list[str]]) -> bool:
    if table.has_header is not None:
        return table.has_header
    first = full[0]
    return len(full) > 1 and not any(
        is_figure(c) or re.search(r"^\d|[$£€₹]\d", c) or len(c) > 60 for c in first
    )


def _plain(cell: str) -> str:
    cell = _FOOTNOTE_MARK.sub(" ", cell)
    for shorthand, words in _SHORTHAND.items():
        cell = re.sub(shorthand, words, cell)
    return re.sub(r" (?=[,.;)](?:\s|$))", "", " ".join(cell.split()))
