"""A whole PDF file, and which of its pages can't be read."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from io import BytesIO

from pypdf import PdfReader
from pypdfium2 import PdfDocument, PdfiumError
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from rag.content import Article, Block, Heading, Table, Unreadable, clean, titled
from rag.reading.pdf.columns import frames_of
from rag.reading.pdf.grids import find_grids
from rag.reading.pdf.layout import Layout
from rag.reading.pdf.lines import HYPHEN_BREAK, lines_of
from rag.reading.pdf.margins import take_out_margins
from rag.reading.pdf.page import Page, read_page

_MAX_PAGES = 500
_OPENING_LINES = 5
_LONGEST_BANNER_WORDS = 8
_MAKERS = ("Author", "Creator", "Producer")
_BROKEN_WORD = re.compile(rf"(\w+){HYPHEN_BREAK}(\w*)")
_SUFFIX = re.compile(r"\w{0,2}(?:ing|ed|ly|[st]ions?|ments?|able|ity|ance|al)")
_FEW_WORDS = 20
_OUTLINED_LETTERS = 200
_LARGE_PICTURE = 0.2
_SCANNED = "scanned"


def read_pdf(content: bytes) -> Article:
    pages, about = _pages(content), _information(content)
    sizes: Counter[float] = Counter()
    for word in (word for page in pages for word in page.words):
        sizes[round(word.height, 1)] += len(word.text)
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    # A banner near the top is easily run together with the paragraph below it.
    opening = [line.text for line in lines_of(pages[0].words)[:_OPENING_LINES] if _is_short_line(line.text)]
    margins = take_out_margins(pages, body_size)
    faults = [_why_unread(page) for page in pages]
    if 2 * faults.count(_SCANNED) > len(pages) or not sizes:
        raise Unreadable("it is scanned, or has no text; run it through text recognition (OCR) first")
    layout = Layout(body_size)
    for page, fault in zip(pages, faults, strict=True):
        if fault == _SCANNED:
            layout.break_off()
        grids, words = find_grids(rules := [*page.rules, *page.edges], page.words)
        for frame in frames_of([*words, *grids]):
            layout.add_frame(frame, rules)
    mend = _word_mender(pages)
    blocks = [_mended(block, mend) for block in layout.blocks]
    rows = (row for block in blocks if isinstance(block, Table) for row in block.rows)
    in_tables = {" ".join(filter(None, row)) for row in rows if len(set(filter(None, row))) > 1}
    opening = [line for line in opening if line not in in_tables]  # a table's header is no banner
    apart = dict.fromkeys([*margins.lines, *(clean(page.stamp) for page in pages), *opening])
    properties = {f"line {number}": text for number, text in enumerate(apart)}
    # Writers fill in "untitled" or "(anonymous)" where the author gave none.
    title = about.get("Title", "")
    is_placeholder = title.strip("()").lower() in ("untitled", "anonymous")
    article = titled(blocks, "" if is_placeholder else title, about | properties)
    return replace(
        article, blocks=_with_notices(article.blocks, list(margins.notices)), unread=_named(faults)
    )


def _pages(content: bytes) -> list[Page]:
    try:
        document = PdfDocument(content)
    except PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise Unreadable("it is encrypted; save a copy without a password") from None
        raise
    with closing(document):
        if len(document) > _MAX_PAGES:
            raise Unreadable(f"it has {len(document)} pages: the limit is {_MAX_PAGES}")
        pages = []
        for source in document:
            with closing(source):
                pages.append(read_page(source))
    return pages


def _information(content: bytes) -> dict[str, str]:
    """PDFium can't list the entries that a bank has added, such as a sensitivity label."""
    if not (entries := PdfReader(BytesIO(content)).metadata):
        return {}
    return {name[1:]: clean(str(entries[name])) for name in entries if name[1:] not in _MAKERS}


def _is_short_line(text: str) -> bool:
    return not text[:1].islower() and len(text.split()) <= _LONGEST_BANNER_WORDS


def _why_unread(page: Page) -> str:
    """A scan may have a stamp or a page number in real text. One that has been through OCR is read."""
    covered = sum(
        picture.width * picture.height
        for picture in page.pictures
        if picture.height > 20 and sum(map(picture.holds, page.words)) < _FEW_WORDS
    )
    share = covered / max(page.width * page.height, 1)
    if (not page.words and page.pictures) or (len(page.words) < _FEW_WORDS and share > 0.5):
        return _SCANNED
    if len(page.words) < _FEW_WORDS and page.curves > _OUTLINED_LETTERS:
        return "drawn as outlines, not as text"
    if page.unmapped > max(0.1 * len(page.words), 5):
        return "in a font that doesn't say which letters it draws"
    return "partly a picture" if share > _LARGE_PICTURE else ""


def _named(faults: list[str]) -> list[str]:
    """ "pages 2-4, 9 are scanned"."""
    named = []
    for fault in filter(None, dict.fromkeys(faults)):
        numbers = [number for number, own in enumerate(faults, 1) if own == fault]
        starts = [number for number in numbers if number - 1 not in numbers]
        ends = [number for number in numbers if number + 1 not in numbers]
        listed = ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))
        named.append(f"pages {listed} are {fault}" if len(numbers) > 1 else f"page {listed} is {fault}")
    return named


def _word_mender(pages: list[Page]) -> Callable[[str], str]:
    """At a line's end "with-drawal" loses its hyphen and "third-party" keeps it, going by other words."""
    text = " ".join(word.text for page in pages for word in page.words).lower()
    unbroken = re.sub(r"\b\w+- \w+", " ", text)
    whole = {*re.findall(r"\w+", unbroken), *re.findall(r"\b(?=(\w+-\w+))", unbroken)}
    # Most programs break a word only at a hyphen of its own.
    hyphenates = any(a + b in whole or _SUFFIX.fullmatch(b) for a, b in re.findall(r"\b(\w+)- (\w+)", text))

    def mend(broken: re.Match[str]) -> str:
        start, rest = broken[1].lower(), broken[2].lower()
        is_compound = not hyphenates or start in ("non", "self", "e") or (start in whole and rest in whole)
        is_compound |= (
            "-" in broken.string[broken.start() - 1 : broken.start()] + broken.string[broken.end() :][:1]
        )
        is_name = not (start + rest).isalpha() or (broken[2][:1].isupper() and not broken[1].isupper())
        keeps = f"{start}-{rest}" in whole or (start + rest not in whole and (is_compound or is_name))
        return broken[1] + "-" * keeps + broken[2]

    return lambda text: clean(_BROKEN_WORD.sub(mend, text).replace(HYPHEN_BREAK, "-"))


def _mended(block: Block, mend: Callable[[str], str]) -> Block:
    if isinstance(block, Table):
        return replace(block, rows=[list(map(mend, row)) for row in block.rows])
    return replace(block, text=mend(block.text)) if isinstance(block, Heading) else mend(block)


def _with_notices(blocks: list[Block], notices: list[str]) -> list[Block]:
    """The text of the margins stands once, in a section of its own after the first."""
    for place, block in enumerate(blocks[1:], 1):
        if notices and isinstance(block, Heading) and not isinstance(blocks[place - 1], Heading):
            return [*blocks[:place], Heading(block.level, ""), *notices, *blocks[place:]]
    return [*blocks, *notices]
