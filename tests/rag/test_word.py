from io import BytesIO

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Inches
from PIL import Image

from rag.reading.packed import read_packed
from tests.rag.files import pieces, saved, texts
from tests.rag.office_files import (
    as_strict,
    cell,
    control,
    note,
    paragraph,
    row,
    run,
    table,
    text_box,
    word_file,
)

HEADER = row("Service", "Fee")


def read(*blocks, **options):
    return texts("a.docx", word_file(*blocks, **options))


@pytest.mark.parametrize(
    "old",
    [
        run("$9", "<w:strike/>"),
        run("$9", "<w:dstrike/>"),
        run("$9", "<w:vanish/>"),
        run("$9", '<w:rStyle w:val="Withdrawn"/>'),
        "<w:del><w:r><w:delText>$9</w:delText></w:r></w:del>",
        f"<w:moveFrom>{run('$9')}</w:moveFrom>",
        control(run("Click to enter a fee"), "<w:showingPlcHdr/>"),
    ],
    ids=range(7),
)
def test_what_is_struck_hidden_or_deleted_is_left_out(old):
    document = docx.Document()
    document.styles.add_style("Withdrawn", WD_STYLE_TYPE.CHARACTER).font.strike = True
    assert read(paragraph("A bag costs ", old, "$6 a year."), document=document) == ["A bag costs $6 a year."]


@pytest.mark.parametrize(
    "new",
    [
        f"<w:ins>{run('$6')}</w:ins>",
        f"<w:moveTo>{run('$6')}</w:moveTo>",
        f'<w:fldSimple w:instr="REF fee">{run("$6")}</w:fldSimple>',
        control(run("$6")),
        run("$6", '<w:strike w:val="0"/><w:vanish w:val="false"/>'),
        run("$6") + run("2", '<w:vertAlign w:val="superscript"/>'),
    ],
    ids=range(6),
)
def test_what_is_inserted_or_filled_in_is_read(new):
    assert read(paragraph("A bag costs ", new, " a year.")) == ["A bag costs $6 a year."]


@pytest.mark.parametrize("kind", [{}, {"drawn": False}, {"for_old_readers": False}])
def test_a_text_box_is_read_once_with_its_paragraphs_apart(kind):
    assert read(text_box("Sorting costs $4", "10 rolls are free", **kind)) == [
        "Sorting costs $4\n10 rolls are free"
    ]


def test_a_marking_in_a_text_box_holds_the_file_back():
    assert read(text_box("Internal use only"), paragraph("The code is 7.")) == []


def test_content_controls_may_hold_rows_and_cells():
    rows = table(HEADER, control(row("Levy", "$85")), row("Notice", control(cell("$13"))))
    assert read(control(rows)) == ["Service: Levy. Fee: $85.", "Service: Notice. Fee: $13."]


def test_merged_cells_survive_bookmarks_and_rows_that_start_late():
    rows = table(
        row("Service", "Kind", "Fee"),
        row("Courier", "Weekday", cell("$19", properties='<w:vMerge w:val="restart"/>')),
        '<w:bookmarkStart w:id="1" w:name="here"/>',
        row("Saturday", cell(properties="<w:vMerge/>"), properties='<w:gridBefore w:val="1"/>'),
    )
    assert read(rows) == ["Service: Courier. Kind: Weekday. Fee: $19.", "Kind: Saturday. Fee: $19."]


def test_a_withdrawn_row_heads_nothing():
    rows = table(
        HEADER,
        row("Telex", "$50", properties="<w:del/>"),
        row("Fax", cell(run("$5", "<w:strike/>"))),
        row("Wire", "$25"),
    )
    assert [(piece.section, piece.text) for piece in pieces("a.docx", word_file(rows))] == [
        ("", "Service: Wire. Fee: $25.")
    ]


def test_footnotes_join_what_refers_to_them():
    blocks = (
        paragraph("We open at nine.", note(1), " We close at five."),
        table(HEADER, row("Wire", cell("$25", note(2)))),
    )
    assert read(*blocks, notes=["At ten on Saturdays.", "Free online."]) == [
        "We open at nine. At ten on Saturdays. We close at five.",
        "Service: Wire. Fee: $25. Free online.",
    ]


def test_a_footnote_is_withheld_with_what_refers_to_it():
    rows = table(
        row("Service", "Fee", "Audience"),
        row("Wire", "$25", "public"),
        row(cell("Override", note(1)), "$0", "staff"),
    )
    assert read(rows, notes=["The code is HERON."]) == ["Service: Wire. Fee: $25."]


def test_a_footnote_for_staff_is_withheld():
    assert read(paragraph("A wire costs $25.", note(1)), notes=["Internal note: waive it."]) == [
        "A wire costs $25."
    ]


@pytest.mark.parametrize("marking", ["Internal use only", "Audience: tellers", "Restricted"])
def test_a_marking_with_a_footnote_still_marks(marking):
    assert read(paragraph(marking, note(1)), paragraph("The code is 7."), notes=["See the policy."]) == []


def test_strict_open_xml_is_read_with_its_markings():
    assert texts("a.docx", as_strict(word_file(table(HEADER, row("Wire", "$25"))))) == [
        "Service: Wire. Fee: $25."
    ]
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Staff only"
    assert texts("a.docx", as_strict(word_file(paragraph("The code is 7."), document=document))) == []


def test_a_banks_own_heading_style_heads_a_section_and_contents_are_left_out():
    document = docx.Document()
    document.styles.add_style("Clause", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Heading 2"]
    document.styles.add_style("toc 1", WD_STYLE_TYPE.PARAGRAPH)
    document.add_heading("Terms", 0)
    document.add_paragraph("Wire fees\t12", "toc 1")
    document.add_paragraph("Wire fees", "Clause")
    document.add_paragraph("A wire costs $25.")
    (piece,) = pieces("a.docx", saved(document))
    assert (piece.title, piece.section, piece.text) == ("Terms", "Wire fees", "A wire costs $25.")


def test_a_pasted_scan_is_named_and_a_logo_is_not():
    Image.new("L", (50, 50)).save(picture := BytesIO(), "PNG")
    document = docx.Document()
    for inches in (1, 6):
        document.add_picture(picture, width=Inches(inches))
    assert read_packed(".docx", saved(document))[0].unread == ["it has a large picture"]
