"""A table that goes on in the next column or on the next page."""

from dataclasses import replace

from rag.content import Table, is_figure
from rag.reading.merged_cells import MergedCell, table_of
from rag.reading.pdf.grids import Grid
from rag.reading.pdf.lines import joined


def continued_table(earlier: Table, earlier_grid: Grid, grid: Grid) -> Table | None:
    """The later part under the header and heading of the earlier, whose last row it may take over.

    None if it is another table. The parts stay apart, since each page may have footnotes of its own.
    """
    full = [row for row in earlier.rows if sum(map(bool, row)) > 1]
    if not full or len(grid.columns) != len(earlier_grid.columns):
        return None
    has_header = earlier.has_header or not any(map(is_figure, full[0]))
    header = full[0] if has_header else []
    repeated = _repeated_rows(earlier_grid, grid, header)
    spans = [replace(span) for span in grid.spans if span.rows.start >= repeated]
    first = [span for span in spans if span.rows.start == repeated]
    if not repeated and _is_header(first, grid, header):
        return None
    last = full[-1] if earlier.rows[-1] is full[-1] and full[-1] is not header else []
    headings = [row for row in earlier.rows if sum(map(bool, row)) == 1][-1:]
    if last and _is_rest_of(last, first):
        _take_over(earlier.rows.pop(), first)
        full.pop()
    elif last:
        _carry_merged_cells(last, earlier_grid, first, spans)
    if full == [header]:
        earlier.rows.remove(header)  # it was left alone at the foot of the page
    return Table([*([header] if header else []), *headings, *table_of(spans).rows], has_header=has_header)


def _repeated_rows(earlier: Grid, grid: Grid, header: list[str]) -> int:
    """How many rows at the top say again what the earlier part's header says."""
    known = {span.text for span in earlier.spans if span.rows.start < 3 and not is_figure(span.text)}
    words = set(" ".join(header).split())
    count, repeated = 0, 0
    while texts := {span.text for span in grid.spans if count in span.rows and span.text}:
        count += 1
        if set(" ".join(texts).split()) <= words:
            repeated = count
        elif not (len(texts) == 1 and texts <= known and not repeated):  # a title above the header
            break
    return repeated


def _is_header(first: list[MergedCell], grid: Grid, earlier_header: list[str]) -> bool:
    """Words stand over the figures, and they aren't just a row such as "Legal process, At cost"."""
    texts = [span.text for span in first]
    has_figures = any(is_figure(span.text) for span in grid.spans)
    is_words = len(texts) > 1 and all(text[:1].isupper() and not is_figure(text) for text in texts)
    top = min(word.bottom for word in grid.words)
    is_bold = all(word.bold for word in grid.words if word.top < top)
    is_alike = any(text in earlier_header for text in texts) or len(texts) > 2
    return has_figures and is_words and (is_bold or is_alike)


def _is_rest_of(last: list[str], first: list[MergedCell]) -> bool:
    """Whether the page ended inside a row, so that these cells finish its sentences or bring its figures."""
    written = [span for span in first if span.text and span.columns.start < len(last)]
    if not written or any(is_figure(span.text) and is_figure(last[span.columns.start]) for span in written):
        return False
    name = min(written, key=lambda span: span.columns.start)
    if not name.text[0].isupper() or (name.columns.start > 0 and len(written) == 1):
        return True
    fills = any(is_figure(span.text) and not last[span.columns.start] for span in written)
    return fills and len(written) < len(first) and not any(map(is_figure, last))


def _take_over(last: list[str], first: list[MergedCell]) -> None:
    for span in first:
        if start := "".join(last[span.columns.start :][:1]):
            span.text = f"{start}\n{span.text}" if span.text[:1].isupper() else joined(start, span.text)


def _carry_merged_cells(
    last: list[str], earlier: Grid, first: list[MergedCell], spans: list[MergedCell]
) -> None:
    """The text of a merged cell is printed only on the page where the cell starts."""
    end = max(span.rows.stop for span in earlier.spans)
    for span in first:
        column = span.columns.start
        if span.text or column >= len(last):
            continue
        above = [other for other in (*earlier.spans, *spans) if other is not span and column in other.columns]
        was_merged = any(
            len(other.rows) > 1 and other.rows.stop == end for other in earlier.spans if other in above
        )
        is_only_blank = all(other.text for other in above) and any(len(other.rows) > 1 for other in above)
        if len(span.rows) > 1 or was_merged or is_only_blank or column == 0:
            span.text = last[column]
