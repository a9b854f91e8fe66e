"""A table's rows, each with its headers, so that a fee stays with its name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise, takewhile

from rag.content import Table, field_name, is_figure
from rag.reading.units import describes_figures, is_units_row, with_unit
from rag.words import full_stop

NOTE_JOINT = "\n"
"""Parts a cell's text from its footnotes."""

_NAMES_ROWS = re.compile(r"(?:service|item|account|product|term|card|type|description|tier|transaction)s?")
_NAMES_FIGURES = re.compile(
    r"(?:(?:daily|monthly|annual|interest|minimum) )?"
    r"(?:fee|charge|cost|price|amount|rate|ap[ry]|yield|limit|balance)s?"
)
_RANGE = re.compile(
    r"\d\W* ?(?:[-–—]|to) ?\W?\d|\d\+|\b(?:over|under|up to|and (?:up|above)|or (?:more|less))\b",
    re.IGNORECASE,
)
_ERROR = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)")
_MOST_ROWS_ABOVE = 12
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

    def __init__(self) -> None:
        self._header: list[str] = []

    def end_section(self) -> None:
        """A name and its figure need no header, and one from another section may call a fee a limit."""
        if len(self._header) == 2:
            self._header = []

    def rows(self, table: Table) -> Iterator[Row | str]:
        """A string is a line of the table that is no row."""
        whole = _trimmed(table.rows)
        if table.has_header is None:
            about, whole = _from_header_on(whole)
            yield from about
        for lines in _side_by_side(whole):
            for number, part in enumerate(_one_under_another(lines)):
                yield from self._read(part, True if number else table.has_header)

    def _read(self, lines: list[list[str]], has_header: bool | None) -> Iterator[Row | str]:
        full = [line for line in lines if _is_full(line)]
        has_header = _has_header(full) if has_header is None and full else has_header
        header = full[0] if full and has_header else None
        is_continued = header == self._header
        if header or not full or len(full[0]) != len(self._header):
            self._header = [_own(cell) for cell in header or []]
        is_strip = len(full) == 2 and full[1][0] and all(is_figure(_own(cell)) for cell in full[1] if cell)
        if header and is_strip and not is_continued:
            # Names side by side, each with its figure beneath.
            self._header = []
            yield from (_row("", [("", n), ("", v)]) for n, v in zip(header, full[1], strict=True) if v)
            return
        group, units, asides = "", [""] * len(lines[0]), _notes(header or [])
        for above, line in pairwise([None, *lines]):
            assert line
            name, *others = filter(None, line)
            if header and above is header and (is_units_row(line) or describes_figures(line, full[2:])):
                units = line
            elif others and line != header:
                values = map(with_unit, line, units)
                yield _row(group, list(zip(self._header or [""] * len(line), values, strict=True)))
            elif not others and full and len(_own(name).split()) <= 12 and not re.search("[$%]", _own(name)):
                if group and above and not _is_full(above) and re.search(r"\.$|\b20\d\d$", _own(name)):
                    yield name.replace(NOTE_JOINT, " ")  # a remark or a date under the title
                    continue
                group = _own(name)
                asides += _notes([name])
            elif not others:
                yield name.replace(NOTE_JOINT, " ")
        yield from asides


def _row(group: str, cells: list[tuple[str, str]]) -> Row:
    """Shorthand gives way to words, and a cell that was merged over columns is said once for each header."""
    plain: list[tuple[str, str]] = []
    for header, same in groupby((cell for cell in cells if cell[1]), key=lambda cell: _plain(cell[0])):
        values = [value for value, _ in groupby(_plain(_own(value)) for _, value in same)]
        plain += [(header, ", ".join(values))] if header else [("", value) for value in values]
    plain[1:] = [cell for cell in plain[1:] if cell[1] != plain[0][1] or is_figure(cell[1])]
    plain = _with_ranges(plain)
    plain.sort(key=lambda cell: field_name(cell[0]) not in _NAME_HEADERS)
    return Row(group, plain + [("", note) for note in _notes([value for _, value in cells])])


def _with_ranges(cells: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """A tier in two columns, "From" and "To", is one cell. One that starts at zero and has no end is none."""
    for place, ((first, low), (second, high)) in enumerate(pairwise(cells)):
        name, _, word = first.rpartition(" ")
        if word.lower() == "from" and second.lower() == f"{name} to".strip().lower():
            tier = f"{low} to {high}" if is_figure(high) else f"{low} and up"
            is_all = not (is_figure(high) or re.search("[1-9]", low))
            return [*cells[:place], *([] if is_all else [(name or "Tier", tier)]), *cells[place + 2 :]]
    return cells


def _own(cell: str) -> str:
    return cell.partition(NOTE_JOINT)[0]


def _notes(cells: list[str]) -> list[str]:
    return list(dict.fromkeys(note for cell in cells for note in cell.split(NOTE_JOINT)[1:]))


def _is_full(line: list[str]) -> bool:
    return sum(map(bool, line)) > 1


def _from_header_on(lines: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """Above a header may stand facts about the table, such as its date, and names for groups of columns."""
    full = [number for number, line in enumerate(lines[:_MOST_ROWS_ABOVE]) if _is_full(line)]
    above = list(takewhile(lambda number: not any(map(is_figure, lines[number])), full))
    if not 1 < len(above) < len(full):
        return [], lines
    *above, start = above
    first, header = lines[above[0]], lines[start]
    is_wider = all(header[1:]) and not any(all(lines[number][1:]) for number in above)
    if (first[0] and _is_another_header(first)) or not (is_wider or _is_another_header(header)):
        return [], lines
    facts = [number for number in above if re.search(r"\d|:( |$)", " ".join(lines[number]))]
    for groups in (lines[number] for number in reversed(above) if number not in facts):
        spread = accumulate(groups[1:], _or_left)
        header = [
            header[0] or groups[0],
            *(f"{a} {b}".strip() for a, b in zip(spread, header[1:], strict=True)),
        ]
    about = [": ".join(_own(cell).rstrip(":") for cell in lines[number] if cell) for number in facts]
    return about, [header if n == start else line for n, line in enumerate(lines) if n not in above]


def _or_left(left: str, own: str) -> str:
    return own or left


def _side_by_side(lines: list[list[str]]) -> list[list[list[str]]]:
    """A long list may be set in halves, each under the same header or each a name and a figure."""
    full = [line for line in lines if _is_full(line)]
    width = len(lines[0]) if full else 0
    is_pairs = (
        width == 4
        and len(full) > 1
        and all(
            not is_figure(name) and is_figure(_own(value)) and name
            for line in full
            for name, value in (line[:2], line[2:])
            if name or value
        )
    )
    for step in range(2, width // 2 + 1):
        if is_pairs or (full[0] == full[0][:step] * (width // step) and len(set(full[0])) == step):
            parts = ([line[start : start + step] for line in lines] for start in range(0, width, step))
            return [[line for line in part if any(line)] for part in parts if any(map(any, part))]
    return [lines] if lines else []


def _one_under_another(lines: list[list[str]]) -> Iterator[list[list[str]]]:
    """Divides where a row of columns' names starts another table, above its title if it has one."""
    start, has_figures = 0, False
    for number, (line, below) in enumerate(pairwise(lines)):
        if has_figures and _is_another_header(line) and (any(map(is_figure, below)) or not _is_full(below)):
            first = next(filter(_is_full, lines[start:number]), None)
            end = number - (not _is_full(lines[number - 1]))
            if line != first and end > start:
                yield lines[start:end]
                start, has_figures = end, False
        has_figures = has_figures or any(map(is_figure, line))
    yield lines[start:]


def _is_another_header(line: list[str]) -> bool:
    name, *others = (field_name(_own(cell)) for cell in line if cell)
    if any(is_figure(cell) or len(cell.split()) > 5 for cell in map(_own, line)) or not others:
        return False
    return bool(_NAMES_ROWS.fullmatch(name) or any(map(_NAMES_FIGURES.fullmatch, others)))


def _trimmed(rows: list[list[str]]) -> list[list[str]]:
    """Of one width, without empty rows and columns, and without rows in which a formula failed."""
    rows = [row for row in rows if not any(map(_ERROR.fullmatch, row))]
    used = sorted({number for row in rows for number, cell in enumerate(row) if cell})
    return [[row[number] if number < len(row) else "" for number in used] for row in rows if any(row)]


def _has_header(full: list[list[str]]) -> bool:
    """Its cells are words, or tiers and terms such as "$10,000+" and "12 months" over plain figures."""
    if len(full) < 2:
        return False
    first, second = ([_own(cell) for cell in line] for line in full[:2])
    is_label = [not (is_figure(c) or re.search(r"^\d|(?<!per )[$£€₹]\d", c) or len(c) > 60) for c in first]
    is_tier = [
        is_figure(below)
        and not _RANGE.search(below)
        and bool(_RANGE.search(cell) or re.match(r"\d+[ -]\w", cell))
        for cell, below in zip(first, second, strict=True)
    ]
    return all(is_label) or (is_label[0] and sum(is_tier) > 1 and all(map(max, is_label, is_tier)))


def _plain(cell: str) -> str:
    for shorthand, words in _SHORTHAND.items():
        cell = re.sub(shorthand, words, cell)
    return re.sub(r" (?=[,.;)](?:\s|$))", "", " ".join(cell.split()))
