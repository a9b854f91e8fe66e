"""Lines of fixed-width text as a PDF."""

import unicodedata
from collections.abc import Sequence
from io import BytesIO

from pypdf import PaperSize, PdfWriter
from pypdf.generic import ByteStringObject, ContentStream, DictionaryObject, NameObject, NumberObject

WIDTH = 92
"""In characters."""
_LINES_A_PAGE = 56
_FONT_SIZE, _LEADING, _MARGIN = 9, 13, 48
_COURIER = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Courier", "/Encoding": "/WinAnsiEncoding"}


def text_pdf(title: str, heading: Sequence[str], lines: Sequence[str]) -> bytes:
    """Each page has the title, its number and the heading."""
    writer, room = PdfWriter(), _LINES_A_PAGE - len(heading) - 2
    writer.add_metadata({"/Title": title})
    starts = range(0, len(lines), room)
    for number, start in enumerate(starts, 1):
        top = title + f"Page {number} of {len(starts)}".rjust(WIDTH - len(title))
        _add_page(writer, [top, "", *heading, *lines[start : start + room]])
    writer.write(file := BytesIO())
    return file.getvalue()


def _add_page(writer: PdfWriter, lines: list[str]) -> None:
    page = writer.add_blank_page(*PaperSize.A4)
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in _COURIER.items()})
    fonts = DictionaryObject({NameObject("/F1"): font})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
    content = ContentStream(None, writer)
    content.operations = [
        ([], b"BT"),
        ([NameObject("/F1"), NumberObject(_FONT_SIZE)], b"Tf"),
        ([NumberObject(_LEADING)], b"TL"),
        ([NumberObject(_MARGIN), NumberObject(PaperSize.A4.height - _MARGIN)], b"Td"),
        *(([ByteStringObject(b"".join(map(_in_the_font, line)))], b"'") for line in lines),
        ([], b"ET"),
    ]
    page.replace_contents(content)


def _in_the_font(letter: str) -> bytes:
    """A built-in font has only Western European letters. Others lose their accent, or become "?"."""
    bare = unicodedata.normalize("NFKD", letter)[0]
    return letter.encode("cp1252", "ignore") or bare.encode("cp1252", "replace")
