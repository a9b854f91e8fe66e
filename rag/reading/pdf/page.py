"""What PDFium finds on a page: words, rules and pictures, in points from the top left of the upright text."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from ctypes import c_double, c_float, c_int, create_string_buffer
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix, PdfObject, PdfPage, PdfTextPage

from rag.content import clean
from rag.reading.pdf.lines import Box, Word

_SLANT = 0.1
_THICKEST_RULE = 3
_MOST_SEGMENTS = 5000
_MOST_SHADES = 500
_MOST_DOTS = 200
_LEADER = re.compile(r"(?:[._·] ?){4,}|(?:… ?){2,}[. ]*")
_BOLD = re.compile(rb"bold|black|heavy|demi", re.IGNORECASE)
# PDFium writes a hyphen that ends a line as a control character.
_HYPHENS = {2: "-", 0xAD: "-", 0xFFFE: "-"}


@dataclass
class Page:
    width: float
    height: float
    words: list[Word] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    """Each has no height, or no width."""
    edges: list[Box] = field(default_factory=list)
    """The tops and bottoms of what is shaded."""
    pictures: list[Box] = field(default_factory=list)
    stamp: str = ""
    """The text that doesn't run the way the rest does, such as a watermark."""
    dots: list[Box] = field(default_factory=list)
    """Small shapes, such as the bullets that a browser draws."""
    curves: int = 0
    """How many curved shapes are drawn: many, where the letters are outlines."""
    unmapped: int = 0
    """How many words are in a font that doesn't say which letters it draws."""


class _Glyph(NamedTuple):
    text: str
    left: float
    right: float


@dataclass
class _Run:
    """Glyphs that touch, on one baseline."""

    glyphs: list[_Glyph]
    order: int
    baseline: float
    size: float
    bold: bool
    follows_leader: bool


def read_page(source: PdfPage) -> Page:
    text = source.get_textpage()
    view = _upright(source, text)
    *_, width, height = view.on_rect(*source.get_bbox())
    page = Page(width, height)
    _read_drawing(source, view, page)
    runs = sorted(_runs(text, view, page), key=lambda run: run.baseline)
    page.rules = [rule for rule in page.rules if not _decorates(rule, runs)]
    for strike in _strike_out_annotations(source, view):
        _decorates(strike, runs)
    # Some programs make bold by printing twice.
    words = _words(sorted(runs, key=lambda run: run.order))
    page.words = list({(word.text, round(word.left), round(word.top)): word for word in words}.values())
    if len(page.dots) < _MOST_DOTS:
        page.words += _drawn_bullets(page)
    return page


def _drawn_bullets(page: Page) -> Iterator[Word]:
    for dot in dict.fromkeys(page.dots):
        level = [word for word in page.words if word.top < dot.top and dot.bottom < word.bottom]
        near = [
            word
            for word in level
            if word.right > dot.left - word.height and word.left < dot.right + 2 * word.height
        ]
        if near and (first := min(near, key=lambda word: word.left)).left > dot.right + 2:
            yield replace(first, left=dot.left, right=dot.right, text="•")


def _upright(source: PdfPage, text: PdfTextPage) -> PdfMatrix:
    """Goes by the text, since a landscape table may lie on its side on an unrotated page."""
    count, matrix = text.count_chars(), pdfium.FS_MATRIX()
    turns = Counter({0: 0})
    for index in range(0, count, count // 100 + 1):
        pdfium.FPDFText_GetMatrix(text, index, matrix)
        is_square = min(abs(matrix.a), abs(matrix.b)) < _SLANT * math.hypot(matrix.a, matrix.b)
        if is_square and not pdfium.FPDFText_IsGenerated(text, index):
            turns[round(math.atan2(matrix.b, matrix.a) / (math.pi / 2))] += 1
    angle = turns.most_common(1)[0][0] * math.pi / 2
    cos, sin = round(math.cos(angle)), round(math.sin(angle))
    view = PdfMatrix(cos, sin, sin, -cos)
    left, top, *_ = view.on_rect(*source.get_bbox())
    return view.translate(-left, -top)


def _runs(text: PdfTextPage, view: PdfMatrix, page: Page) -> Iterator[_Run]:
    handle, box = text.raw, pdfium.FS_RECTF()
    codes = (pdfium.FPDFText_GetUnicode(handle, index) for index in range(text.count_chars()))
    letters = "".join(chr(code) if code < 0x110000 else "\0" for code in codes).translate(_HYPHENS)
    dots = {place for leader in _LEADER.finditer(letters) for place in range(*leader.span())}
    a, b, c, d, e, f = view.get()
    run: _Run | None = None
    follows_leader, is_stamp, last_top, last_bottom = False, False, 0.0, 0.0
    for index, letter in enumerate(letters):
        if letter.isspace() or index in dots:
            run, follows_leader = None, follows_leader or index in dots
            # PDFium may invent a break after each letter of a watermark.
            if is_stamp and (
                letters[index - 2 : index].isalnum() or not pdfium.FPDFText_IsGenerated(handle, index)
            ):
                page.stamp += " | " if letter in "\r\n" else " "
            is_stamp = False
            continue
        pdfium.FPDFText_GetLooseCharBox(handle, index, box)
        left, right = sorted((a * box.left + c * box.top + e, a * box.right + c * box.bottom + e))
        top, bottom = b * box.left + d * box.top + f, b * box.right + d * box.bottom + f
        is_level = abs(top - last_top) + abs(bottom - last_bottom) < 0.5
        last_top, last_bottom = top, bottom
        if run and is_level and run.glyphs[-1].left - 1 < left < run.glyphs[-1].right + 0.15 * run.size:
            run.glyphs.append(_Glyph(letter, left, right))
        elif not (run := _start_run(text, index, view, follows_leader)):
            page.stamp, is_stamp = page.stamp + letter, True
        else:
            run.glyphs.append(_Glyph(letter, left, right))
            follows_leader = False
            if pdfium.FPDFText_HasUnicodeMapError(handle, index) == 1:
                page.unmapped += 1
            elif right > 0 and left < page.width and 0 < run.baseline < page.height + run.size:
                yield run


def _start_run(text: PdfTextPage, index: int, view: PdfMatrix, follows_leader: bool) -> _Run | None:
    """None for a glyph that is slanted or on its side."""
    matrix, x, y, font = pdfium.FS_MATRIX(), c_double(), c_double(), create_string_buffer(128)
    pdfium.FPDFText_GetMatrix(text, index, matrix)
    along, across = matrix.a * view.a + matrix.b * view.c, matrix.a * view.b + matrix.b * view.d
    font_size = pdfium.FPDFText_GetFontSize(text, index)
    if abs(across) > _SLANT * abs(along) or along * font_size < 0:
        return None
    pdfium.FPDFText_GetCharOrigin(text, index, x, y)
    pdfium.FPDFText_GetFontInfo(text, index, font, len(font), None)
    size = max(abs(font_size * (matrix.c * view.b + matrix.d * view.d)), 1)
    baseline = view.on_point(x.value, y.value)[1]
    return _Run([], index, baseline, size, _BOLD.search(font.value) is not None, follows_leader)


def _words(runs: list[_Run]) -> Iterator[Word]:
    """What is struck out leaves no gap, which would look like the one between two cells."""
    whole: list[_Run] = []
    for run in runs:
        last = whole[-1] if whole else None
        is_level = last and abs(run.baseline - last.baseline) + abs(run.size - last.size) < 0.5
        gap = (run.glyphs[0].left - last.glyphs[-1].right) / run.size if last else 0
        is_joined = last and (
            run.order == last.order + len(last.glyphs) and gap < 0.12 and run.bold == last.bold
        )
        is_after_struck = last and gap < 0.8 and not any(glyph.text for glyph in last.glyphs)
        if last and is_level and gap > -0.5 and (is_joined or is_after_struck):
            last.glyphs += run.glyphs
            last.bold = run.bold
        else:
            whole.append(run)
    for run in whole:
        if text := clean("".join(glyph.text for glyph in run.glyphs)):
            top, bottom = run.baseline - 0.8 * run.size, run.baseline + 0.2 * run.size
            left, right = run.glyphs[0].left, run.glyphs[-1].right
            yield Word(left, top, right, bottom, text, run.order, run.bold, run.follows_leader)


def _decorates(rule: Box, runs: list[_Run]) -> bool:
    """Whether a rule underlines text or strikes it out, being no longer than it. Blanks what is struck."""
    if rule.height:
        return False
    start = bisect_left(runs, rule.top - 4, key=lambda run: run.baseline)
    end = bisect_right(runs, rule.top + 20, key=lambda run: run.baseline)
    near = [run for run in runs[start:end] if run.glyphs[0].left < rule.right]
    near = [run for run in near if run.glyphs[-1].right > rule.left]
    struck = [run for run in near if 0.12 < (run.baseline - rule.top) / run.size < 0.55]
    touched = struck or [run for run in near if -0.2 < (run.baseline - rule.top) / run.size <= 0.12]
    if not touched:
        return False
    left, right = min(run.glyphs[0].left for run in touched), max(run.glyphs[-1].right for run in touched)
    if max(left - rule.left, rule.right - right) > (1.5 if struck else 0.3) * touched[0].size:
        return False
    for run in struck:
        run.glyphs = [
            glyph._replace(text="") if rule.left < (glyph.left + glyph.right) / 2 < rule.right else glyph
            for glyph in run.glyphs
        ]
    return True


def _strike_out_annotations(source: PdfPage, view: PdfMatrix) -> Iterator[Box]:
    quad = pdfium.FS_QUADPOINTSF()
    for number in range(pdfium.FPDFPage_GetAnnotCount(source)):
        annotation = pdfium.FPDFPage_GetAnnot(source, number)
        if pdfium.FPDFAnnot_GetSubtype(annotation) == pdfium.FPDF_ANNOT_STRIKEOUT:
            for part in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
                pdfium.FPDFAnnot_GetAttachmentPoints(annotation, part, quad)
                xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
                box = Box(*view.on_rect(min(xs), min(ys), max(xs), max(ys)))
                yield Box(box.left, box.middle, box.right, box.middle)
        pdfium.FPDFPage_CloseAnnot(annotation)


def _read_drawing(source: PdfPage, view: PdfMatrix, page: Page) -> None:
    forms = [view]  # what places the objects at each depth of nested forms
    shades: list[Box] = []
    for item in source.get_objects():
        if item.type == pdfium.FPDF_PAGEOBJ_TEXT:
            continue
        del forms[item.level + 1 :]
        if item.type == pdfium.FPDF_PAGEOBJ_FORM:
            forms.append(item.get_matrix().multiply(forms[-1]))
        elif item.type == pdfium.FPDF_PAGEOBJ_IMAGE:
            page.pictures.append(Box(*forms[-1].on_rect(*item.get_bounds())))
        elif item.type == pdfium.FPDF_PAGEOBJ_PATH:
            shades += _read_path(item, item.get_matrix().multiply(forms[-1]), page)
    # Shading parts rows as rules do, but not where Word shades each line inside a shaded cell again.
    shades = list(dict.fromkeys(shades))[:_MOST_SHADES]
    for shade in shades:
        if not any(
            cell.holds(shade) and cell.width > shade.width + 1 and cell.height < 100 for cell in shades
        ):
            page.edges += [Box(shade.left, y, shade.right, y) for y in (shade.top, shade.bottom)]


def _read_path(path: PdfObject, matrix: PdfMatrix, page: Page) -> Iterator[Box]:
    """Notes its rules and curves, and yields what it shades."""
    fills, strokes, x, y = c_int(), c_int(), c_float(), c_float()
    pdfium.FPDFPath_GetDrawMode(path, fills, strokes)
    figures: list[list[tuple[float, float] | None]] = []
    for number in range(min(pdfium.FPDFPath_CountSegments(path), _MOST_SEGMENTS)):
        segment = pdfium.FPDFPath_GetPathSegment(path, number)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if kind == pdfium.FPDF_SEGMENT_MOVETO or not figures:
            figures.append([])
        figures[-1] += [None] * (kind == pdfium.FPDF_SEGMENT_BEZIERTO) + [matrix.on_point(x.value, y.value)]
    for points in figures:
        corners = [point for point in points if point]
        page.curves += None in points
        box = _around(corners)
        if 1.5 < box.height < 7 and abs(box.width - box.height) < 0.5:
            page.dots.append(box)
        if strokes.value:
            page.rules += filter(None, (_rule(_around([a, b])) for a, b in pairwise(points) if a and b))
        elif fills.value and None not in points and len(corners) > 2:
            if rule := _rule(box):
                page.rules.append(rule)
            elif min(box.width, box.height) > _THICKEST_RULE:
                yield box


def _around(points: list[tuple[float, float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _rule(box: Box) -> Box | None:
    if box.height <= _THICKEST_RULE < box.width:
        return Box(box.left, box.middle, box.right, box.middle)
    return (
        Box(box.centre, box.top, box.centre, box.bottom) if box.width <= _THICKEST_RULE < box.height else None
    )
