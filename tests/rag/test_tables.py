"""Tables and footnotes in the text formats."""

import pytest

from tests.rag.files import pieces, texts


@pytest.mark.parametrize("header", ["question,answer", "Asked,Told", "Q,A"])
@pytest.mark.parametrize("units", ["text,text", "(string),(free text)", "-,-", ",USD"])
def test_a_row_of_units_leaves_the_questions_with_their_answers(header, units):
    found = pieces(
        "a.csv", f"{header}\n{units}\nWhen do you open?,We open at nine.\nAnd close?,At five on most days."
    )
    assert [(piece.title, piece.text) for piece in found] == [
        ("When do you open?", "We open at nine."),
        ("And close?", "At five on most days."),
    ]


def test_units_join_the_figures_beneath_them():
    assert texts("a.csv", "Service,Fee,Rate,Wait\n,(USD/month),%,days\nWire,25,1.5,2\nFax,Free,0,3") == [
        "Service: Wire. Fee: $25 per month. Rate: 1.5%. Wait: 2 days.",
        "Service: Fax. Fee: Free. Rate: 0%. Wait: 3 days.",
    ]


def test_a_second_table_on_a_sheet_has_its_own_header():
    sheet = "Service,Fee\nWire,$25\nLegal process,At cost\nFax,$5\n\nRates\nAccount,APY\nSaver,2%"
    assert texts("a.csv", sheet)[1:] == [
        "Service: Legal process. Fee: At cost.",
        "Service: Fax. Fee: $5.",
        "Account: Saver. APY: 2%.",
    ]


def test_tiers_may_head_columns():
    sheet = 'Term,"$500-$9,999","$10,000+"\n6 months,3.1%,3.3%\n1 year,3.6%,3.8%'
    assert texts("a.csv", sheet)[1] == "Term: 1 year. $500-$9,999: 3.6%. $10,000+: 3.8%."


def test_a_stacked_header_needs_no_header_cells():
    page = """<table><tr><td rowspan=2>Card<td colspan=2>Limit<tr><td>ATM<td>Shops
        <tr><td>Classic<td rowspan=0>$500<td>$2,000<tr><td>Student<td>$750</table>"""
    assert texts("a.html", page)[1] == "Card: Student. Limit ATM: $500. Limit Shops: $750."


def test_a_name_merged_over_columns_is_said_once():
    page = """<table><tr><th colspan=2>Service<th>Fee<tr><td rowspan=2>Wire<td>in<td>$5<tr><td>out<td>$25
        <tr><td colspan=2>Fax<td>$3</table>"""
    assert texts("a.html", page) == [
        "Service: Wire, in. Fee: $5.",
        "Service: Wire, out. Fee: $25.",
        "Service: Fax. Fee: $3.",
    ]


def test_hidden_rows_and_struck_fees_are_left_out_but_a_folded_answer_is_read():
    page = """<table><tr><th>Service<th>Fee<tr hidden><td>Telex<td>$50
        <tr style="display: none"><td>Cable<td>$9
        <tr><td>Wire<td><span style="text-decoration: line-through">$30</span><strike>$28</strike>$25</table>
        <div hidden>We open at nine.</div>"""
    assert texts("a.html", page) == ["Service: Wire. Fee: $25.", "We open at nine."]


def test_a_star_means_the_next_note():
    table = "| Service | Fee |\n|-|-|\n| {} | $5* |\n\n\\* {}\n\n"
    rows = texts("a.md", table.format("Wire", "Free online.") + table.format("Fax", "For each page."))[::2]
    assert rows == ["Service: Wire. Fee: $5. Free online.", "Service: Fax. Fee: $5. For each page."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "A wire costs $25.[^fee] It takes a day.\n\n[^fee]: Free online."),
        ("a.html", "<p>A wire costs $25<sup>1</sup>. It takes a day.<p><sup>1</sup>Free online."),
        (
            "a.html",
            "<p>A wire costs $25.<sup><a href=#n>1</a></sup> It takes a day.<ol><li id=n>Free online.</ol>",
        ),
    ],
)
def test_a_numbered_note_follows_its_sentence(name, content):
    assert texts(name, content) == ["A wire costs $25. Free online. It takes a day."]


def test_a_note_that_nothing_refers_to_is_kept():
    assert texts("a.html", "<p>A wire costs $25.<p><sup>1</sup>Free online.") == [
        "A wire costs $25.\nFree online."
    ]


def test_a_note_in_a_section_for_staff_stays_there():
    page = "<h1>Fees</h1><p>A wire costs $25.<sup>1</sup><h2>Codes (internal)</h2><p><sup>1</sup>It is HERON."
    assert texts("a.html", page) == ["A wire costs $25."]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (
            "Effective:,1 March 2026\nService,Fee\nWire,$25",
            ["Effective: 1 March 2026", "Service: Wire. Fee: $25."],
        ),
        (
            ",Limit,,Fee\nCard,ATM,Shops,Yearly\nClassic,$500,$900,$5",
            ["Card: Classic. Limit ATM: $500. Limit Shops: $900. Fee Yearly: $5."],
        ),
        (
            ",Basic,Plus\nChecks,At cost,Included\nWire,$25,$0",
            ["Checks. Basic: At cost. Plus: Included.", "Wire. Basic: $25. Plus: $0."],
        ),
    ],
    ids=["a date", "groups of columns", "nothing"],
)
def test_what_stands_above_a_header_is_not_taken_for_it(sheet, expected):
    assert texts("a.csv", sheet) == expected


def test_a_marking_in_a_hidden_row_or_column_still_holds():
    page = """<table><tr><th>Service<th>Fee<th hidden>Audience<tr><td>Wire<td>$25<td hidden>public
        <tr><td>Override<td>$0<td hidden>staff{}</table>"""
    assert texts("a.html", page.format("")) == ["Service: Wire. Fee: $25."]
    assert texts("a.html", page.format("<tr hidden><td colspan=3>Internal use only")) == []
