"""Word documents, which mammoth turns into HTML."""

import re
from dataclasses import replace

import mammoth
from bs4 import BeautifulSoup, Tag

from rag.content import NOTE_MARK, Article, clean, titled
from rag.reading.html import page_blocks, tidied
from rag.reading.office import office_properties
from rag.reading.word_markup import WordMarkup

_STYLE_MAP = """
p[style-name='Title'] => h0:fresh
p[style-name='Heading 7'] => h7:fresh
p[style-name='Heading 8'] => h8:fresh
p[style-name='Heading 9'] => h9:fresh
p[style-name^='toc '] => !
p[style-name^='Contents '] => !
"""
_BOLD_HEADING = "h10"
_LONGEST_HEADING_WORDS = 16
_PARENT = re.compile(r"\w[^.$\t]{0,60}")
_NUMBERING = re.compile(r".{0,3}|[\d.]+")


def read_word(content: bytes) -> Article:
    markup = WordMarkup(content)
    converted = mammoth.convert_to_html(
        markup.file, style_map=_STYLE_MAP, include_embedded_style_map=False, convert_image=lambda _: []
    )
    page = BeautifulSoup(f"<body>{converted.value}</body>", "lxml")
    _put_notes_in_place(page)
    tidied(page)
    for paragraph in page.select("body > p, body > ul > li, body > ol > li"):
        _recognise(paragraph, page)
    properties = office_properties(content)
    article = titled(page_blocks(page), properties.get("title", ""), properties)
    count = markup.large_pictures
    unread = f"it has {count} large pictures" if count > 1 else "it has a large picture"
    return replace(article, unread=[unread] if count else [])


def _put_notes_in_place(page: BeautifulSoup) -> None:
    """Each follows what refers to it, since at the end it would belong to the last section."""
    notes = {f"#{note['id']}": note.extract() for note in page.select("body > ol > li[id]")}
    for number, reference in enumerate(reversed(page.select("sup > a[href]"))):
        if (note := notes.get(str(reference["href"]))) and not reference.find_parent("s"):
            *_, outermost, _, _, _ = reference.parents
            note.name = "p"
            outermost.insert_after(note)
            # Not its own number, which a raised figure that was typed in may have too.
            reference.string = str(999 - number % 900)


def _recognise(paragraph: Tag, page: BeautifulSoup) -> None:
    """People set headings in bold, and tables with tabs."""
    written = "".join(
        "\n" if isinstance(part, Tag) and part.name == "br" else part.get_text() for part in paragraph
    )
    text = clean(written)
    if not text or NOTE_MARK.match(text) or paragraph.find(["ul", "ol"]):
        return
    rows = [[cell for cell in map(clean, line.split("\t")) if cell] for line in written.strip().split("\n")]
    bold = clean("".join(part.get_text() for part in paragraph.find_all("strong")))
    is_bold = NOTE_MARK.sub("", bold).replace(" ", "") == NOTE_MARK.sub("", text).replace(" ", "")
    if any(len(row) > 1 and not _NUMBERING.fullmatch(row[0]) for row in rows):
        _make_rows(paragraph, rows, page, is_indented=written.startswith("\t"))
    elif is_bold and len(text.split()) <= _LONGEST_HEADING_WORDS and not re.search(r"[$%]|\.$", text):
        paragraph.name = _BOLD_HEADING


def _make_rows(paragraph: Tag, rows: list[list[str]], page: BeautifulSoup, is_indented: bool) -> None:
    """They join the rows above, if those are as wide. An indented row is named after its parent line."""
    width = str(max(map(len, rows)))
    table = paragraph.find_previous_sibling()
    parent = str(table.get("data-parent", "")) if table and is_indented else ""
    if table and table.name == "p" and is_indented and _PARENT.fullmatch(table.get_text()):
        parent = clean(table.extract().get_text()).rstrip(":")
        table = paragraph.find_previous_sibling()
    if table and table.get("data-tabs") == width:
        paragraph.extract()
    else:
        table = page.new_tag("table", attrs={"data-tabs": width})
        paragraph.replace_with(table)
    table["data-parent"] = parent
    for name, *values in filter(None, rows):
        cells = [f"{parent}, {name}" if parent else name, *values]
        table.append(row := page.new_tag("tr"))
        row.extend([page.new_tag("td", string=cell) for cell in cells])
