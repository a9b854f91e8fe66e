"""Web pages."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PreformattedString

from rag.content import (
    NOTE_MARK,
    Article,
    Block,
    Heading,
    Table,
    Unreadable,
    clean,
    is_figure,
    note_marks,
    titled,
)
from rag.reading.hidden import is_marking, marks_rows
from rag.reading.merged_cells import MergedCell, table_of

_NOT_CONTENT = "head, script, style, noscript, template, svg, iframe, nav, select, [role=navigation]"
_STRUCK = "del, s, strike, [style*=line-through i]"
# Elsewhere a page hides what a click will show, such as an answer under its question.
_HIDDEN_IN_TABLES = re.compile(r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)", re.IGNORECASE)
_HEADING_LEVELS = {f"h{level}": level for level in range(11)} | {"summary": 7, "dt": 7}
_CAPTION_LEVEL = 11
_INLINE = {
    *("a", "abbr", "b", "bdi", "cite", "code", "data", "em", "font", "i", "ins", "kbd", "label", "mark"),
    *("q", "small", "span", "strong", "sub", "sup", "time", "u", "wbr", "del", "s", "strike"),
}
_ENDS_ITS_SECTIONS = {"li", "section", "article", "aside", "details", "dl"}
_WIDEST_SPAN = 50
_COMMENT = re.compile(r"<!--([^<>]{1,200})-->")


def read_html(markup: str) -> Article:
    page = BeautifulSoup(markup, "lxml")
    title = page.title.get_text() if page.title else ""
    properties = comments(markup) | {
        name: str(value)
        for element in page.select("html, body, main, article")
        for name, value in element.attrs.items()
        if name.startswith("data-")
    }
    for number, meta in enumerate(page.select("meta[content]")):
        name = str(meta.get("name") or meta.get("property") or meta.get("itemprop") or meta.get("http-equiv"))
        value = str(meta["content"])
        properties |= {f"line {number}": f"{name}: {value}"} if name in properties else {name: value}
    return titled(page_blocks(tidied(page)), title, properties)


def comments(markup: str) -> dict[str, str]:
    """The short ones, where a writer may have left a marking."""
    return {f"comment {number}": clean(text) for number, text in enumerate(_COMMENT.findall(markup))}


def html_blocks(markup: str) -> list[Block]:
    return page_blocks(tidied(BeautifulSoup(markup, "lxml")))


def tidied(page: BeautifulSoup) -> BeautifulSoup:
    """Without what isn't shown or no longer holds, and with marks for its footnotes' numbers."""
    for element in page.select(_NOT_CONTENT):
        element.extract()
    for struck in page.select(_STRUCK):
        row = struck.find_parent("tr")
        before = _filled_cells(row)
        struck.clear()
        if row and _filled_cells(row) == 1 < before:  # or a name without its fee would head the next rows
            for cell in _cells(row):
                cell.clear()
    targets = {f"#{element['id']}": element for element in page.select("li[id], p[id]")}
    for raised in page.find_all("sup"):
        if marks := note_marks(raised.get_text()):
            note = targets.pop(str(raised.a.get("href")), None) if raised.a else None
            raised.replace_with(marks)
            if note:
                _mark_as_note(note, marks[0])
    return page


def _mark_as_note(note: Tag, mark: str) -> None:
    for back in note.select("a[href^='#'], sup"):
        if len(back.get_text().strip()) < 4:
            back.extract()
    note.string = f"{mark} {clean(NOTE_MARK.sub('', _text(note)))}"


def page_blocks(page: BeautifulSoup) -> list[Block]:
    try:
        return list(_blocks(page))
    except RecursionError:
        raise Unreadable("its elements are nested too deeply") from None


def _blocks(parent: Tag) -> Iterator[Block]:
    run = ""
    for child in parent.children:
        if isinstance(child, Tag) and child.name == "br":
            run += "\n" if re.search(r"[.!?:\d]\W*$", run[-20:]) else " "
        elif isinstance(child, Tag) and not _is_inline(child):
            yield from _lines(run)
            yield from _element(child)
            run = ""
        elif isinstance(child, Tag):
            run += _text(child).replace("\n", " ")
        elif isinstance(child, NavigableString) and not isinstance(child, PreformattedString):
            run += child if parent.name == "pre" else child.replace("\n", " ")
    yield from _lines(run)


def _is_inline(element: Tag) -> bool:
    return element.name in _INLINE and not element.find(["p", "div", "table", "li", *_HEADING_LEVELS])


def _lines(run: str) -> Iterator[str]:
    return filter(None, map(clean, run.split("\n")))


def _element(element: Tag) -> Iterator[Block]:
    if element.name in _HEADING_LEVELS:
        yield Heading(_HEADING_LEVELS[element.name], clean(_text(element)))
    elif element.name == "table" and not _is_layout(element):
        if element.caption:
            yield Heading(_CAPTION_LEVEL, clean(_text(element.caption)))
        yield _table(element)
        if element.caption:
            yield Heading(_CAPTION_LEVEL, "")
    else:
        blocks = list(_blocks(element))
        yield from blocks
        levels = [block.level for block in blocks if isinstance(block, Heading) and block.text]
        if levels and element.name in _ENDS_ITS_SECTIONS:
            yield Heading(min(levels), "")


def _text(element: Tag) -> str:
    """A paragraph a line."""
    parts = []
    for child in element.children:
        if isinstance(child, Tag):
            parts.append(_text(child) if child.name in _INLINE else f"\n{_text(child)}\n")
        elif isinstance(child, NavigableString) and not isinstance(child, PreformattedString):
            parts.append(child.replace("\n", " "))
    return "".join(parts)


def _is_layout(table: Tag) -> bool:
    """Whether it only places the parts of a page, and has no figures of its own."""
    if not table.find(["table", "h1", "h2"]):
        return all(len(_cells(row)) < 2 for row in _rows(table)) and len(table.find_all(["p", "li"])) > 1
    cells = (cell for row in _rows(table) for cell in _cells(row)[1:] if not cell.find("table"))
    return not any(is_figure(clean(cell.get_text())) for cell in cells)


def _rows(table: Tag) -> list[Tag]:
    return [row for row in table.find_all("tr") if row.find_parent("table") is table]


def _cells(row: Tag) -> list[Tag]:
    return row.find_all(["th", "td"], recursive=False)


def _filled_cells(row: Tag | None) -> int:
    return sum(bool(cell.get_text().strip()) for cell in _cells(row)) if row else 0


def _is_hidden(element: Tag) -> bool:
    return element.has_attr("hidden") or _HIDDEN_IN_TABLES.search(str(element.get("style", ""))) is not None


def _table(table: Tag) -> Table:
    rows = _rows(table)
    hidden_rows = {
        number
        for number, row in enumerate(rows)
        if _is_hidden(row) and not is_marking([clean(cell.get_text()) for cell in _cells(row)])
    }
    spans: list[MergedCell] = []
    hidden_cells: dict[int, list[MergedCell]] = {}
    free_from: dict[int, int] = {}  # for each column, the first row that no cell above reaches
    header_rows = 0
    for number, row in enumerate(rows):
        cells = _cells(row)
        is_header = row.find_parent("thead") or all(c.name == "th" or not c.get_text().strip() for c in cells)
        if number == header_rows and is_header and (len(cells) > 1 or row.find_parent("thead")):
            header_rows += 1
        column = 0
        for cell in cells:
            while free_from.get(column, 0) > number:
                column += 1
            columns = range(column, column + min(_span(cell, "colspan") or 1, _WIDEST_SPAN))
            covered = range(number, len(rows))[: _span(cell, "rowspan") or None]
            free_from |= dict.fromkeys(columns, covered.stop)
            shown = [place for place in covered if place not in hidden_rows]
            if shown:
                span = MergedCell("\n".join(_lines(_text(cell))), range(shown[0], covered.stop), columns)
                (hidden_cells.setdefault(column, []) if _is_hidden(cell) else spans).append(span)
    spans += (span for own in hidden_cells.values() if marks_rows(s.text for s in own) for span in own)
    return table_of(spans, header_rows)


def _span(cell: Tag, attribute: str) -> int:
    """Nought means to the table's end."""
    digits = re.match(r"\d{1,4}", str(cell.get(attribute, "")))
    return int(digits[0]) if digits else 1
