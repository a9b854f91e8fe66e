"""Columns, page breaks, margins and pages that can't be read."""

from io import BytesIO

import pypdfium2
import pytest
from fpdf import FPDF
from PIL import Image
from pypdf import PdfWriter

from rag.reading.packed import read_packed
from tests.rag.files import new_pdf, pdf_of, pieces, texts

LEFT = [
    "We may hold a check for longer",
    "than usual in these cases:",
    "- it is for more than $5,000",
    "- it was returned once before",
    "- your account is a new one",
]
RIGHT = [
    "To dispute a card payment, send",
    "us all of the following:",
    "1. your name and card number",
    "2. the date of the payment",
    "3. why you think it is wrong",
]


def column(x, lines, top=120, step=12):
    return [(x, top + step * number, line) for number, line in enumerate(lines)]


def rows_of(rows, columns=(50, 250, 350), top=120):
    return [
        (x, top + 16 * n, text)
        for n, row in enumerate(rows)
        for x, text in zip(columns, row, strict=False)
        if text
    ]


def across(*columns):
    return sorted((item for own in columns for item in own), key=lambda item: (item[1], item[0]))


def ruled(pdf, rows, top):
    """None goes on with the cell above, and "" is an empty cell."""
    for number, row in enumerate(rows):
        for place, text in enumerate(row):
            if text is not None:
                below = [*(later[place] for later in rows[number + 1 :]), ""]
                height = 18 * (1 + next(count for count, own in enumerate(below) if own is not None))
                pdf.set_xy(50 + 150 * place, top + 18 * number)
                pdf.cell(150, height, text, border=1)


@pytest.mark.parametrize(
    "arrange", [lambda left, right: left + right, lambda left, right: right + left, across]
)
@pytest.mark.parametrize("offset", [0, 5])
def test_columns_that_hold_lists_are_not_spliced_in_whatever_order_they_were_written(arrange, offset):
    (text,) = texts("a.pdf", pdf_of(arrange(column(50, LEFT), column(300, RIGHT, 120 + offset))))
    assert text.split("\n") == [
        line
        for own in (LEFT, RIGHT)
        for line in (" ".join(own[:2]), *(item.split(" ", 1)[1] for item in own[2:]))
    ]


def test_a_table_under_two_columns_is_read_across():
    table = rows_of([["Wire", "$25"], ["Fax", "$5"], ["Levy", "$85"]], (50, 300), top=190)
    text, *rows = texts("a.pdf", pdf_of(column(50, LEFT) + column(300, RIGHT) + table))
    assert (text.split("\n")[-1], rows) == (
        "why you think it is wrong",
        ["Wire: $25.", "Fax: $5.", "Levy: $85."],
    )


@pytest.mark.parametrize("values", [["$5"] * 12, ["At cost"] * 12])
def test_a_table_that_was_set_a_column_at_a_time_is_read_across(values):
    names = [f"Service {letter}" for letter in "ABCDEFGHIJKL"]
    found = texts("a.pdf", pdf_of(column(50, ["Service", *names]) + column(300, ["Fee", *values])))
    assert found == [f"Service: {name}. Fee: {values[0]}." for name in names]


def test_fees_in_two_halves_keep_their_own_names():
    rows = [["Wire", "$25", "Fax", "$5"], ["Levy", "$85", "Notary", "$7"]]
    found = texts("a.pdf", pdf_of(rows_of(rows, (50, 200, 300, 450))))
    assert found == ["Wire: $25.", "Levy: $85.", "Fax: $5.", "Notary: $7."]


@pytest.mark.parametrize("repeated", [[], [["Card", "Limit", "Fee"]]])
def test_a_merged_cell_goes_on_over_the_page(repeated):
    pdf = new_pdf()
    ruled(pdf, [["Card", "Limit", "Fee"], ["Classic", "$500", "$1"], ["Student", None, "$2"]], 700)
    pdf.add_page()
    ruled(pdf, [*repeated, ["Teen", "", "$3"], ["Gold", "$900", "$4"]], 40)
    assert texts("a.pdf", bytes(pdf.output()))[1:] == [
        "Card: Student. Limit: $500. Fee: $2.",
        "Card: Teen. Limit: $500. Fee: $3.",
        "Card: Gold. Limit: $900. Fee: $4.",
    ]


def test_another_table_on_the_next_page_has_its_own_header():
    pdf = new_pdf()
    ruled(pdf, [["Service", "Fee"], ["Wire", "$25"]], 700)
    pdf.add_page()
    pdf.set_font(style="B")
    ruled(pdf, [["Certificate", "Return"]], 40)
    pdf.set_font(style="")
    ruled(pdf, [["One year", "3%"]], 58)
    assert texts("a.pdf", bytes(pdf.output()))[1] == "Certificate: One year. Return: 3%."


def test_a_column_that_is_empty_on_the_next_page_keeps_its_place():
    first = rows_of([["Service", "Basic", "Plus"], ["Wire", "$25", "$20"]])
    second = [(50, 100, "Fees (continued)"), *rows_of([["Checks", "", "$4"], ["Fax", "", "$5"]])]
    assert texts("a.pdf", pdf_of(first, second))[1:] == [
        "Service: Checks. Plus: $4.",
        "Service: Fax. Plus: $5.",
    ]


def test_running_headers_and_footers_stay_out_of_a_sentence():
    def page(number, y, line):
        return [(50, 90, "Terms of 1 March 2026"), (50, y, line), (50, 745, f"Form 12 - sheet {number}")]

    pages = page(1, 700, "A wire that you send after three leaves on the"), page(2, 130, "next business day.")
    found = "\n".join(texts("a.pdf", pdf_of(*pages)))
    assert "after three leaves on the next business day." in found
    assert (found.count("March"), found.count("Form 12")) == (1, 1)


def test_fees_at_the_same_place_on_each_page_are_no_footer():
    pages = [[(50, 400, "Our fees follow."), (50, 810, f"A box of size {n} costs ${n}0.")] for n in (1, 2)]
    assert "size 2 costs $20" in texts("a.pdf", pdf_of(*pages))[0]


def test_a_table_of_contents_gives_no_fees():
    contents = [
        f"{name} {'.' * 60} {page}" for name, page in [("Wire fee", 2), ("Limits", 5), ("Errors", 12)]
    ]
    assert texts("a.pdf", pdf_of([*column(50, contents), (50, 300, "A wire costs $25.")])) == [
        "A wire costs $25."
    ]


def test_a_hyphen_at_a_lines_end_stays_only_if_it_is_the_words():
    lines = ["Each withdrawal is free, but a with-", "drawal at a non-", "network machine is not."]
    assert texts("a.pdf", pdf_of(column(50, lines))) == [
        "Each withdrawal is free, but a withdrawal at a non-network machine is not."
    ]


def test_a_fee_struck_by_a_reviewer_is_left_out():
    pdf = new_pdf()
    pdf.text(50, 100, "A bag costs $9$6 a year.")
    left, right = (50 + pdf.get_string_width(text) for text in ("A bag costs ", "A bag costs $9"))
    top, bottom = pdf.h - 92, pdf.h - 102
    pdf.add_text_markup_annotation("StrikeOut", "", [left, top, right, top, left, bottom, right, bottom])
    assert texts("a.pdf", bytes(pdf.output())) == ["A bag costs $6 a year."]


@pytest.mark.parametrize("turn", [0, 90])
def test_a_table_on_its_side_is_read(turn):
    pdf = FPDF(unit="pt")
    pdf.add_page()
    pdf.set_font("Helvetica", size=10)
    with pdf.rotation(90, 300, 300):
        ruled(pdf, [["Card", "Limit"], ["Classic", "$500"], ["Student", None]], 200)
    document = pypdfium2.PdfDocument(bytes(pdf.output()))
    document[0].set_rotation(turn)
    document.save(file := BytesIO())
    assert texts("a.pdf", file.getvalue()) == ["Card: Classic. Limit: $500.", "Card: Student. Limit: $500."]


def test_a_page_placed_inside_another_is_read_with_its_rules():
    pdf = new_pdf()
    ruled(pdf, [["Card", "Limit"], ["Classic", "$500"], ["Student", None]], 200)
    document = pypdfium2.PdfDocument.new()
    form = pypdfium2.PdfDocument(bytes(pdf.output())).page_as_xobject(0, document).as_pageobject()
    form.transform(pypdfium2.PdfMatrix().scale(0.8, 0.8).translate(40, 30))
    page = document.new_page(595, 842)
    page.insert_obj(form)
    page.gen_content()
    document.save(file := BytesIO())
    assert texts("a.pdf", file.getvalue()) == ["Card: Classic. Limit: $500.", "Card: Student. Limit: $500."]


def test_a_heading_gives_its_section():
    page = [(50, 90, "Terms", 18), (50, 130, "WIRES"), (50, 145, "A wire costs $25.")]
    assert [(piece.title, piece.section) for piece in pieces("a.pdf", pdf_of(page))] == [("Terms", "WIRES")]


def with_scans(*kinds):
    pdf = FPDF(unit="pt")
    pdf.set_font("Helvetica", size=10)
    for kind in kinds:
        pdf.add_page()
        if kind in ("scan", "stamped", "recognised"):
            pdf.image(Image.new("L", (50, 70), 255), 0, 0, 595, 842)
        if kind in ("half", "logo"):
            pdf.image(Image.new("L", (50, 50)), 50, 400, *[400 if kind == "half" else 60] * 2)
        if kind == "stamped":
            pdf.text(250, 825, "Received 3 March")
        if kind in ("text", "half", "logo", "recognised"):
            for x, y, line in column(50, [*LEFT, "A wire transfer costs $25."], 200):
                pdf.text(x, y, line)
    return bytes(pdf.output())


@pytest.mark.parametrize(
    ("kinds", "unread"),
    [
        (["text", "scan", "text"], ["page 2 is scanned"]),
        (["scan", "stamped", "text", "scan", "text", "text"], ["pages 1-2, 4 are scanned"]),
        (["text", "half"], ["page 2 is partly a picture"]),
        (["logo", "blank", "recognised"], []),
    ],
)
def test_pages_that_were_not_read_are_named(kinds, unread):
    assert read_packed(".pdf", with_scans(*kinds))[0].unread == unread


def test_a_box_beside_the_text_does_not_cut_a_sentence():
    wide = "and for that reason we ask you to check the number of the account with care before you send it."
    beside = ["A wire that has left the bank", "belongs to whoever receives it", "and cannot be called back"]
    box = ["A wire to another country costs", "$45 if you send it online."]
    page = column(50, [*beside, wide]) + column(300, box)
    assert texts("a.pdf", pdf_of(page)) == [f"{' '.join(beside)} {wide}\n{' '.join(box)}"]


def test_a_list_under_another_heading_does_not_borrow_a_header():
    limits, fees = rows_of([["Card", "Limit"], ["Classic", "$500"]]), rows_of([["Wire", "$25"]], top=220)
    page = [(50, 95, "Cards", 14), *limits, (50, 195, "Fees", 14), *fees]
    assert texts("a.pdf", pdf_of(page)) == ["Card: Classic. Limit: $500.", "Wire: $25."]


@pytest.mark.parametrize(("label", "is_public"), [("Confidential", False), ("Public", True)])
@pytest.mark.parametrize("is_locked", [False, True])
def test_a_label_in_the_document_information_is_read(label, is_public, is_locked):
    writer = PdfWriter(clone_from=BytesIO(pdf_of([(50, 100, "The code is 7.")])))
    writer.add_metadata({"/MSIP_Label_87867195-f2b8_Name": label})
    if is_locked:  # against changes: it opens without a password
        writer.encrypt("", "owner", algorithm="AES-256")
    writer.write(file := BytesIO())
    assert texts("a.pdf", file.getvalue()) == ["The code is 7."] * is_public


def test_a_marking_up_the_side_of_a_page_is_read_apart_from_the_form_number():
    pdf = new_pdf()
    for x, y, line in column(50, LEFT):
        pdf.text(x, y, line)
    with pdf.rotation(90, 20, 500):
        pdf.text(20, 500, "Restricted")
        pdf.text(20, 512, "Form 12")
    assert texts("a.pdf", bytes(pdf.output())) == []


@pytest.mark.parametrize("width", [150, 170, 200, 240])
def test_justified_capitals_are_a_paragraph(width):
    text = (
        "WE ARE NOT LIABLE FOR INDIRECT, INCIDENTAL OR CONSEQUENTIAL DAMAGES, NOTWITHSTANDING ANY "
        "REPRESENTATION, AND OUR LIABILITY IS LIMITED TO $1,000."
    )
    pdf = new_pdf()
    pdf.set_xy(50, 100)
    pdf.multi_cell(width, 12, text, align="J")
    assert texts("a.pdf", bytes(pdf.output())) == [text]


def test_cells_are_apart_where_only_some_rows_are_ruled_down():
    pdf = new_pdf()
    ruled(pdf, [["Service", "Fee"], ["Wire", "$25"]], 100)
    pdf.rect(50, 136, 300, 18)
    pdf.text(53, 148, "Fax")
    pdf.text(203, 148, "$5")
    assert texts("a.pdf", bytes(pdf.output())) == ["Service: Wire. Fee: $25.", "Service: Fax. Fee: $5."]
