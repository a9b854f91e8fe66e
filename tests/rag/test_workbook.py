from datetime import date, time

import pytest
from openpyxl.styles import Font

from rag.reading.packed import read_packed
from tests.rag.files import pieces, saved, texts, workbook
from tests.rag.office_files import as_strict, excel_file

FEES = [["Service", "Fee"], ["Weekday", "$19"], ["Saturday", None], ["Holiday", "$44"]]


def read(rows, **options):
    return texts("a.xlsx", excel_file(rows, **options))


@pytest.mark.parametrize("save", [bytes, as_strict])
def test_a_merged_cell_belongs_to_each_of_its_rows(save):
    assert texts("a.xlsx", save(excel_file(FEES, merged=["B2:B3"]))) == [
        "Service: Weekday. Fee: $19.",
        "Service: Saturday. Fee: $19.",
        "Service: Holiday. Fee: $44.",
    ]


def test_a_merged_cell_outlives_its_hidden_first_row():
    assert read(FEES, merged=["B2:B3"], hidden=[2, 4]) == ["Service: Saturday. Fee: $19."]


def test_questions_may_share_a_merged_answer():
    rows = [["Our FAQ"], ["Question", "Answer"], ["Open on Sunday?", "We are closed."], ["Open on holidays?"]]
    found = pieces("a.xlsx", excel_file(rows, merged=["A1:B1", "B3:B4"]))
    assert [(piece.title, piece.text) for piece in found] == [(row[0], "We are closed.") for row in rows[2:]]


def test_a_group_of_hidden_columns_is_left_out():
    book = workbook([["Service", "Cost", "Margin", "Fee"], ["Wire", "$4", "$21", "$25"]])
    book.active.column_dimensions.group("B", "C", hidden=True)
    assert texts("a.xlsx", saved(book)) == ["Service: Wire. Fee: $25."]


def test_a_marking_holds_even_where_it_is_hidden():
    rows = [["Service", "Fee", "Audience"], ["Wire", "$25", "public"], ["Override", "$0", "staff"]]
    assert read(rows, hidden=["C"]) == ["Service: Wire. Fee: $25."]
    assert read([["Internal use only"], *FEES], hidden=[1]) == []


def test_struck_cells_are_left_out_and_head_nothing():
    book = workbook([["Service", "Fee"], ["Fax", "$5"], ["Wire", "$25"]])
    book.active["B2"].font = Font(strike=True)
    assert [(piece.section, piece.text) for piece in pieces("a.xlsx", saved(book))] == [
        ("", "Service: Wire. Fee: $25.")
    ]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (1250.5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$1,250.50"),
        (0, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$0.00"),
        (-5, '"$"0;[Red]("$"0)', "-$5"),
        (0.02675, "0.00%", "2.68%"),
        (0.035, "0.0##%", "3.5%"),
        (1.5, '0.0"%"', "1.5%"),
        (12, "#,##0.00\\ [$€-407]", "12.00 €"),
        (3, '0" days"', "3 days"),
        (250000, '"$"#,##0,"K"', "$250K"),
        (21000021, "000000000", "021000021"),
        (8005550142, "(###) ###-####", "(800) 555-0142"),
        (0.1 + 0.2, "General", "0.3"),
        (2500, "General", "2500"),
        (time(17, 30), "h:mm", "5:30 PM"),
        (date(2026, 3, 1), "mm-dd-yy", "March 1, 2026"),
    ],
)
def test_a_value_is_read_in_its_format(value, number_format, shown):
    assert read([["Service", "Fee"], ["Wire", value]], formats={"B": number_format}) == [
        f"Service: Wire. Fee: {shown}."
    ]


def test_tables_side_by_side_are_read_apart():
    rows = [["Service", "Fee", None, "Service", "Fee"], ["Wire", "$25", None, "Fax", "$5"], ["Levy", "$85"]]
    assert read(rows) == ["Service: Wire. Fee: $25.", "Service: Levy. Fee: $85.", "Service: Fax. Fee: $5."]


def test_formulas_without_results_are_named():
    (article,) = read_packed(".xlsx", excel_file([*FEES, ["Rush", "=B2*2"]]))
    assert article.unread == ["sheet “Sheet” has formulas that were saved without their results"]


def test_a_formula_that_failed_is_named_and_never_quoted():
    content = excel_file([FEES[0], ["Rush", "#REF!"], FEES[1]])
    assert texts("a.xlsx", content) == ["Service: Weekday. Fee: $19."]
    assert read_packed(".xlsx", content)[0].unread == ["sheet “Sheet” has formulas that failed"]
