"""Word and Excel files with what the libraries that write them have no method for."""

import re
import zipfile
from io import BytesIO

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn

from tests.rag.files import saved, workbook

_NAMESPACES = (
    f'{nsdecls("w", "wp", "a")} xmlns:v="urn:schemas-microsoft-com:vml"'
    ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    ' xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"'
)


def run(text, formatting=""):
    return f'<w:r><w:rPr>{formatting}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*parts):
    return f"<w:p>{''.join(part if part.startswith('<') else run(part) for part in parts)}</w:p>"


def cell(*parts, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(*parts)}</w:tc>"


def row(*cells, properties=""):
    written = "".join(own if own.startswith("<") else cell(own) for own in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{written}</w:tr>"


def table(*rows):
    return f"<w:tbl>{''.join(rows)}</w:tbl>"


def control(content, properties=""):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def text_box(*lines, drawn=True, for_old_readers=True):
    content = f"<w:txbxContent>{''.join(map(paragraph, lines))}</w:txbxContent>"
    new = (
        f"<w:drawing><wp:anchor><a:graphic><wps:txbx>{content}</wps:txbx></a:graphic></wp:anchor></w:drawing>"
    )
    old = f"<w:pict><v:shape><v:textbox>{content}</v:textbox></v:shape></w:pict>"
    both = f"<mc:Choice>{new}</mc:Choice><mc:Fallback>{old}</mc:Fallback>"
    inner = f"<mc:AlternateContent>{both}</mc:AlternateContent>" if drawn and for_old_readers else ""
    return paragraph(f"<w:r>{inner or (new if drawn else old)}</w:r>")


def note(number):
    return f'<w:r><w:footnoteReference w:id="{number}"/></w:r>'


def plain_document():
    """Without the 164 styles of python-docx's template, which take longer to read than all the rest."""
    document = docx.Document()
    for style in list(document.styles.element):
        if style.get(qn("w:styleId")) != "Normal":
            document.styles.element.remove(style)
    return document


def word_file(*blocks, notes=(), document=None):
    document = document or plain_document()
    for block in list(parse_xml(f"<w:body {_NAMESPACES}>{''.join(blocks)}</w:body>")):
        document.element.body.sectPr.addprevious(block)
    file = BytesIO(saved(document))
    written = (f'<w:footnote w:id="{n}">{paragraph(text)}</w:footnote>' for n, text in enumerate(notes, 1))
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("word/footnotes.xml", f"<w:footnotes {_NAMESPACES}>{''.join(written)}</w:footnotes>")
    return file.getvalue()


def as_strict(content):
    file = BytesIO()
    usual = rb"schemas\.openxmlformats\.org/(wordprocessingml|spreadsheetml|drawingml|officeDocument)/2006/"
    with zipfile.ZipFile(BytesIO(content)) as archive, zipfile.ZipFile(file, "w") as strict:
        for name in archive.namelist():
            strict.writestr(name, re.sub(usual, rb"purl.oclc.org/ooxml/\1/", archive.read(name)))
    return file.getvalue()


def excel_file(rows, merged=(), hidden=(), formats=None):
    """`hidden` holds rows' numbers and columns' letters."""
    book = workbook(rows)
    for cells in merged:
        book.active.merge_cells(cells)
    for place in hidden:
        (book.active.row_dimensions if isinstance(place, int) else book.active.column_dimensions)[
            place
        ].hidden = True
    for column, number_format in (formats or {}).items():
        for own in book.active[column]:
            own.number_format = number_format
    return saved(book)
