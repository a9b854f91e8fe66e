"""Lines as headings, paragraphs, notes and tables, which go on over the ends of columns and pages."""

import re
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from rag.content import NOTE_MARK, Block, Heading, Table, is_figure, note_marks
from rag.reading.merged_cells import table_of
from rag.reading.pdf.columns import Item
from rag.reading.pdf.continued import continued_table
from rag.reading.pdf.grids import Grid
from rag.reading.pdf.lines import Box, Line, Word, around, ends_openly, joined, lines_of
from rag.reading.pdf.tables import (
    ROW_GAP,
    WRAPPED_GAP,
    aligned_run,
    belongs_above,
    grid_of,
    is_table_of_contents,
)

_LONGEST_HEADING_WORDS = 18
_LONGEST_BOX = 6
_SHORTEST_RULE = 30
_ENDED = re.compile(rf"[.!?:;][\"”’)\]*†‡]*{NOTE_MARK.pattern}*$")
_CONTINUED = re.compile(
    r"\((?:continued|cont['’]?d|cont)\b[^)]*\)$|^continued\b[\w ]{0,25}\W*$|[,–-] continued$", re.I
)


@dataclass
class _Last:
    """The latest paragraph or table of the text itself, which the next column or page may go on with."""

    place: int
    """Among the blocks."""
    frame: Box
    line: Line | None = None
    grid: Grid | None = None


class Layout:
    def __init__(self, body_size: float) -> None:
        self.blocks: list[Block] = []
        self._body_size = body_size
        self._last: _Last | None = None
        self._unfinished: _Last | None = None
        self._heading = ""
        self._frame = Box(0, 0, 0, 0)
        self._awaited_notes: set[str] = set()

    def add_frame(self, items: list[Item], rules: list[Box]) -> None:
        last = self._last
        if last and last.line and not _ENDED.search(last.line.text):
            self._unfinished = last
        elif self._unfinished and len(self.blocks) - self._unfinished.place > _LONGEST_BOX:
            self._unfinished = None
        self._frame = around(items)
        rules = [rule for rule in rules if rule.width > _SHORTEST_RULE and rule.overlap(self._frame) > 10]
        lines = lines_of([item for item in items if isinstance(item, Word)], [rule.top for rule in rules])
        grids = [item for item in items if isinstance(item, Grid)]
        parts: list[Line | Grid] = [*(line for line in lines if not _CONTINUED.search(line.text)), *grids]
        parts.sort(key=lambda part: part.top)
        for place, part in enumerate(parts):
            if isinstance(part, Line):
                parts[place] = self._as_note(part, parts[place - 1] if place else None)
            self._awaited_notes.update(NOTE_MARK.findall(_text(parts[place]), 1))
        for _, group in groupby(parts, key=lambda part: part if isinstance(part, Grid) else None):
            run = list(group)
            if isinstance(run[0], Grid):
                self._add_table(run[0])
            else:
                self._add_lines([line for line in run if isinstance(line, Line)], rules)

    def break_off(self) -> None:
        """Nothing goes on over a page that wasn't read."""
        self._last = self._unfinished = None

    @property
    def _broken_off(self) -> _Last | None:
        """Only until this frame has text of its own."""
        return self._last if self._last and self._last.frame is not self._frame else None

    def _add_lines(self, lines: list[Line], rules: list[Box]) -> None:
        prose: list[Line] = []
        place = 0
        while place < len(lines):
            if len(lines[place].cells) == 1 or (prose and _is_stretched(prose[-1], lines[place])):
                prose.append(lines[place])
                place += 1
                continue
            run = aligned_run(lines[place:])
            if _is_loose_line(run):
                prose.append(run[0])
                place += 1
                continue
            place += len(run)
            first = run[0]
            while prose and belongs_above(
                prose[-1], replace(run[0], cells=[run[0].cells[0], first.cells[-1]])
            ):
                run.insert(0, prose.pop())
            if len(prose) == 1 and self._heads_rows(prose[0], first):
                run.insert(0, prose.pop())
            self._add_prose(prose)
            prose = []
            if not is_table_of_contents(run, self._heading):
                self._add_table(grid_of(run, rules, self._earlier_columns()))
        self._add_prose(prose)

    def _heads_rows(self, line: Line, row: Line) -> bool:
        """Whether a page opens with the next of the headings inside the table that was broken off."""
        table = self.blocks[last.place] if (last := self._broken_off) else None
        has_headings = isinstance(table, Table) and any(sum(map(bool, cells)) == 1 for cells in table.rows)
        return has_headings and line.bold and not row.bold and abs(line.size - row.size) < 0.5

    def _earlier_columns(self) -> list[Box]:
        if not (last := self._broken_off) or not last.grid:
            return []
        shift = self._frame.left - last.frame.left
        return [replace(box, left=box.left + shift, right=box.right + shift) for box in last.grid.columns]

    def _add_table(self, grid: Grid) -> None:
        last, table = self._broken_off, None
        if last and last.grid and isinstance(earlier := self.blocks[last.place], Table):
            table = continued_table(earlier, last.grid, grid)
        self._last = _Last(len(self.blocks), self._frame, grid=grid)
        self.blocks.append(table or table_of(grid.spans))

    def _add_prose(self, lines: list[Line]) -> None:
        groups: list[list[Line]] = []
        for line in lines:
            if groups and self._continues(groups[-1][-1], line):
                groups[-1].append(line)
            else:
                groups.append([line])
        for group in groups:
            self._add_paragraph(group)

    def _as_note(self, line: Line, above: Line | Grid | None) -> Line:
        """A note's number is raised, or the text has referred to it and it can't be a list's."""
        is_foot = isinstance(above, Grid) or (
            above and (above.opens_note or above.text.endswith(("otes", "otes:")))
        )
        label, _, text = f"{line.bullet} {line.text}".strip().partition(" ")
        if NOTE_MARK.match(line.text):
            mark, text = line.text[0], line.text[1:].strip()
        elif (line.size < 0.95 * self._body_size or (is_foot and not line.bold)) and text[:1].isupper():
            mark = note_marks(label.rstrip(".")) or ""
            if mark not in self._awaited_notes:
                return line
        else:
            return line
        self._awaited_notes.discard(mark)
        return replace(
            line, cells=[replace(line.cells[0], right=line.right, text=f"{mark} {text}")], bullet=""
        )

    def _add_paragraph(self, lines: list[Line]) -> None:
        first, text = lines[0], lines[0].text
        for line in lines[1:]:
            text = joined(text, f"{line.bullet} {line.text}".strip())
        is_capitals = text.isupper() and len(lines) == 1 and first.size > 0.95 * self._body_size
        stands_out = first.size > 1.12 * self._body_size or all(line.bold for line in lines) or is_capitals
        is_phrase = len(text.split()) <= _LONGEST_HEADING_WORDS and not re.search(r"[$%]|\.$", text)
        last = self._broken_off
        if last and text[0].islower() and (not last.line or _ENDED.search(last.line.text)):
            # A box or a table beside the text may have come between the halves of a sentence.
            last, self._unfinished = self._unfinished or last, None
        if first.opens_note:
            self.blocks.append(text)
        elif last and last.line and self._goes_on(last.line, last.frame, first):
            self.blocks[last.place] = joined(str(self.blocks[last.place]), text)
            self._last, self._unfinished = _Last(last.place, self._frame, lines[-1]), None
        elif stands_out and is_phrase:
            self.blocks.append(Heading(4000 - 2 * round(2 * first.size + 0.05) - text.isupper(), text))
            self._last, self._heading = None, text
        else:
            self._last = _Last(len(self.blocks), self._frame, lines[-1])
            self.blocks.append(text)

    def _continues(self, above: Line, line: Line) -> bool:
        gap = above.gap_to(line)
        if line.opens_note or abs(line.size - above.size) > 0.15 * above.size:
            return False
        if line.bullet:  # or the number that ends a sentence, wrapped: "December / 31. After that"
            is_wrapped = not _ENDED.search(above.text) and not above.has_room_for(line, self._frame.width)
            is_flush = abs(line.left - above.cells[0].left) < 1 and not above.bullet
            return is_wrapped and is_flush and gap < WRAPPED_GAP and line.bullet[0].isdigit()
        if line.text[0].islower() or ends_openly(above.text):
            return gap < (ROW_GAP if line.text[0].islower() else 2 * WRAPPED_GAP)
        if above.bold != line.bold or gap >= WRAPPED_GAP:
            return False
        if (above.bullet or above.opens_note) and line.left > above.left + 1:  # a hanging indent
            return True
        if above.bullet and above.has_room_for(line, self._frame.width):
            return False
        is_centred = abs(above.centre - line.centre) < 2 < abs(above.left - line.left)
        is_ended = _ENDED.search(above.text) or above.width < 0.5 * self._frame.width
        return is_centred or not above.has_room_for(line, self._frame.width if is_ended else line.width)

    def _goes_on(self, above: Line, frame: Box, line: Line) -> bool:
        """Whether a sentence runs over the end of a column or a page."""
        if line.bullet or abs(line.size - above.size) > 0.15 * above.size:
            return False
        if line.text[0].islower() or ends_openly(above.text):
            return True
        is_full = not above.has_room_for(line, frame.right - above.left)
        return is_full and not above.bullet and above.bold == line.bold and not _ENDED.search(above.text)


def _is_stretched(above: Line, line: Line) -> bool:
    """Whether a line's gaps are the spaces of a justified paragraph, which few long words stretch far."""
    is_flush = abs(above.right - line.right) < 1.5 and abs(above.cells[0].left - line.left) < 1.5
    gaps = [word.left - before.right for before, word in pairwise(line.words) if word.left > before.right + 1]
    is_even = max(gaps, default=0) < 1.2 * min(gaps, default=0) and not any(
        w.follows_leader for w in line.words
    )
    return is_flush and is_even and above.gap_to(line) < WRAPPED_GAP and not is_figure(line.cells[-1].text)


def _is_loose_line(run: list[Line]) -> bool:
    """Whether the only line with cells merely has a wide space in its sentence."""
    first = run[0]
    gaps = (cell.left - before.right for before, cell in pairwise(first.cells))
    is_alone = all(len(line.cells) == 1 for line in run[1:]) and not any(
        w.follows_leader for w in first.words
    )
    return is_alone and len(first.words) > 5 and max(gaps) < 2 * first.size


def _text(part: Line | Grid) -> str:
    return part.text if isinstance(part, Line) else " ".join(span.text for span in part.spans)
