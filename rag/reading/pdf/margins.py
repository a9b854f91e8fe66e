"""Page numbers and running headers and footers, which would break into the text at every page."""

import re
from collections import Counter
from dataclasses import dataclass, field

from rag.content import is_figure
from rag.reading.pdf.lines import Line, lines_of
from rag.reading.pdf.page import Page

# In points from the edge: where only margins are, and how far in a line that repeats may be.
_MARGIN = 66
_REACH = 130
_MOST_LINES = 4
_PAGE_NUMBER = re.compile(
    r"\bpage \d+(?: ?(?:of|/) ?\d+)?|^(?:\d{1,3}(?: ?(?:of|/) ?\d+)?|[-–] ?\d+ ?[-–]|[ivx]{1,4})$",
    re.IGNORECASE,
)


@dataclass
class Margins:
    lines: dict[str, None] = field(default_factory=dict)
    """All that stands in a margin, where a staff-only marking may be."""
    notices: dict[str, None] = field(default_factory=dict)
    """What was taken out, once each: a date or a phone number may be nowhere else."""


def take_out_margins(pages: list[Page], body_size: float) -> Margins:
    edges = [_edges(page) for page in pages]
    repeats = Counter(
        form
        for both in edges
        for form in {_form(line, body_size) for edge in both for line in edge[:_MOST_LINES]}
    )
    shares = {form: count / len(pages) for form, count in repeats.items() if count > 1}
    margins = Margins()
    seen: set[str] = set()
    for number, (page, both) in enumerate(zip(pages, edges, strict=True)):
        taken: set[int] = set()
        for edge in both:
            margins.lines |= {_text(line): None for line in edge if _is_outside(line, page)}
            for line in _running(edge, page, shares, body_size):
                form = _form(line, body_size)
                margins.lines[_text(line)] = None
                is_title = line.middle < page.height / 2 and (
                    line.size > 1.12 * body_size or (number == 0 and len(line.cells) == 1)
                )
                if not is_title or form in seen or not _without_page_number(line):
                    taken.update(word.order for word in line.words)
                    if form not in seen and (notice := _without_page_number(line)):
                        margins.notices[notice] = None
                seen.add(form)
        page.words = [word for word in page.words if word.order not in taken]
    return margins


def _edges(page: Page) -> tuple[list[Line], list[Line]]:
    """The lines of the top and of the bottom, each from the edge inward."""
    reach = min(_REACH + 50, page.height / 2)
    top = lines_of([word for word in page.words if word.bottom < reach])
    return top, lines_of([word for word in page.words if word.bottom > page.height - reach])[::-1]


def _running(edge: list[Line], page: Page, shares: dict[str, float], body_size: float) -> list[Line]:
    """The outer lines that repeat or lie in the margin, as far as a gap that sets them off from the text."""
    count = 0
    for number, line in enumerate(edge[:_MOST_LINES]):
        inner = edge[number + 1] if number + 1 < len(edge) else None
        share = 1 if _is_numbered(line) else shares.get(_form(line, body_size), 0)
        is_repeated = share > 0
        is_outside = _is_outside(line, page)
        is_near = not _REACH < line.middle < page.height - _REACH
        is_row = any(is_figure(cell.text) and not cell.text.isdigit() for cell in line.cells)
        heads_table = inner and len(line.cells) > 1 and _heads(line, inner)
        if is_row or heads_table or line.opens_note or not (is_near and (is_repeated or is_outside)):
            break
        is_small = line.size < 0.95 * body_size and not line.bold
        least_gap = -1 if share > 0.4 and is_outside else 0.9 if is_repeated else 1.5
        if (is_repeated or is_small) and (inner is None or _gap(line, inner) > least_gap):
            count = number + 1
    return edge[:count]


def _is_numbered(line: Line) -> bool:
    is_alone = not _without_page_number(line)
    return is_alone or any(
        re.fullmatch(r"(?i)(?:.*[|•·] )?page \d+(?: of \d+)?", cell.text) for cell in line.cells
    )


def _heads(line: Line, row: Line) -> bool:
    """Whether it is a table's header, which is repeated at the top of each page too."""
    is_aligned = all(any(cell.overlap(other) > 0 for other in line.cells) for cell in row.cells[:1])
    is_alike = line.size > 0.9 * row.size and not _is_numbered(line)
    return is_aligned and is_alike and line.top < row.top and line.gap_to(row) < 1.5


def _gap(line: Line, inner: Line) -> float:
    return max(line.gap_to(inner), inner.gap_to(line))


def _is_outside(line: Line, page: Page) -> bool:
    return not _MARGIN < line.top < page.height - _MARGIN


def _text(line: Line) -> str:
    return " | ".join(cell.text for cell in line.cells)


def _form(line: Line, body_size: float) -> str:
    """The same on each page. Headings and fees that differ only in a number aren't."""
    is_exact = line.size > 1.12 * body_size or re.search("[$£€₹%]", line.text)
    cells = (cell.text if is_exact else re.sub(r"\d+", "0", cell.text) for cell in line.cells)
    return f"{round(line.size)} {sorted(cells)}"  # facing pages mirror them


def _without_page_number(line: Line) -> str:
    cells = (_PAGE_NUMBER.sub("", cell.text).strip(" |•·-–") for cell in line.cells)
    return " | ".join(filter(None, cells))
