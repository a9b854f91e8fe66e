"""Makes files as other programs save them, and reads them as a library would."""

from io import BytesIO

import openpyxl
from fpdf import FPDF

from rag.chunking.splitting import split
from rag.reading.files import read_articles
from rag.reading.packed import read_packed
from rag.screening.staff_only import screen_by_grammar


def pieces(name, content):
    """Packed formats are read in this process, which is quicker."""
    content = content.encode() if isinstance(content, str) else content
    suffix = name[name.rindex(".") :]
    is_packed = suffix in (".pdf", ".docx", ".xlsx")
    articles = read_packed(suffix, content) if is_packed else read_articles(name, content)
    screened = (screen_by_grammar(article).public for article in articles)
    return [piece for public in screened if public for piece in split(public)]


def texts(name, content):
    return [piece.text for piece in pieces(name, content)]


def saved(document):
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def new_pdf():
    pdf = FPDF(unit="pt")
    pdf.add_page()
    pdf.set_font("Helvetica", size=10)
    return pdf


def pdf_of(*pages):
    """Each page is a list of (x, y, text) or (x, y, text, size)."""
    pdf = new_pdf()
    for number, page in enumerate(pages):
        if number:
            pdf.add_page()
        for x, y, text, *size in page:
            pdf.set_font_size(size[0] if size else 10)
            pdf.text(x, y, text)
    return bytes(pdf.output())
