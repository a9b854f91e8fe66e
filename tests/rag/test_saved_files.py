"""A made-up bank's documents, as LibreOffice and Chromium save them.

Each PDF was exported from the same source as the Word or HTML file of its name, and must read the same.
"""

import re
from pathlib import Path

import pytest

from tests.rag.files import pieces

SAVED = Path(__file__).with_name("saved")
MARGINS = ("Quillon Savings Bank | Effective March 1, 2026\nMember FDIC", "Harbor Credit Union")


def read(name):
    found = pieces(name, (SAVED / name).read_bytes())
    return [(re.sub(r"^\d\. ", "", piece.section), piece.text) for piece in found]


def section(name, heading):
    return [text for own, text in read(name) if own == heading]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("agreement.pdf", "agreement.docx"),
        ("schedule.pdf", "schedule.docx"),
        ("schedule-short-pages.pdf", "schedule.docx"),
        ("fee-list.pdf", "fee-list.docx"),
        ("membership.pdf", "membership.html"),
    ],
)
def test_a_pdf_reads_like_its_source_with_its_margins_said_once(name, source):
    found = read(name)
    assert [piece for piece in found if piece[1] not in MARGINS] == read(source)
    assert len(found) == len(read(source)) + 1


def test_a_list_goes_on_in_the_next_column():
    (text,) = section("agreement.pdf", "Funds availability")
    assert text.split("\n")[1:] == [
        "we believe that a check you deposited will not be paid;",
        "you deposit checks that total more than $6,725 on one day;",
        "you have overdrawn your account repeatedly in the last six months.",
    ]


def test_a_sentence_goes_on_past_a_footnote_a_footer_and_a_header():
    (text,) = section("agreement.pdf", "Dormant accounts")
    assert text.startswith(
        "An account becomes dormant when you have made no deposit or withdrawal for 24 months."
    )


@pytest.mark.parametrize("name", ["agreement.pdf", "agreement.docx"])
def test_a_footnote_follows_its_sentence_and_struck_and_hidden_words_are_gone(name):
    (text,) = section(name, "Stop payments")
    assert (
        "order costs $28 and lasts for six months. An order given by telephone lapses after 14 days" in text
    )
    assert text.endswith("by the name of its payee.")


@pytest.mark.parametrize("name", ["schedule.pdf", "schedule.docx"])
def test_a_merged_limit_belongs_to_each_of_its_rows_and_columns(name):
    assert section(name, "Transfer limits") == [
        f"Method: {method}. Daily limit Personal: {own}. Daily limit Business: {firm}. Cutoff: 8 p.m."
        for method, own, firm in [
            ("Zelle", "$1,000", "$25,000"),
            ("Bill pay", "$9,000", "$25,000"),
            ("External transfer", "$15,000", "$15,000"),
        ]
    ]


@pytest.mark.parametrize("name", ["schedule.pdf", "schedule-short-pages.pdf"])
def test_rows_keep_their_header_heading_and_footnote_across_pages(name):
    rows = {text.partition(". ")[0].removeprefix("Service: "): (own, text) for own, text in read(name)}
    assert rows["Cashier’s check"][1].endswith(
        "$9. Details: Payable to anyone. Free for customers aged 62 and over."
    )
    assert rows["Counter checks"][1].endswith("printed while you wait at any of our branches.")
    assert "Fee: $16." in rows["Incoming wire, International"][1]
    assert rows["Levy or garnishment"] == (
        "Service fees › Other services",
        "Service: Levy or garnishment. Fee: $95. Details: For each order.",
    )


def test_lists_of_fees_side_by_side_stay_apart():
    assert section("fee-list.pdf", "Wires") == [
        "Outgoing wire, Domestic: $22.",
        "Outgoing wire, International: $47.",
        "Incoming wire: $12.",
    ]


def test_a_workbook_is_read_as_it_is_shown():
    tiers = "Account: {}. APY Under $10,000: {}. APY $10,000 and up: {}. Minimum: {}."
    assert read("rates.xlsx") == [
        ("Savings rates", tiers.format("Kids Saver", "1.25%", "1.75%", "$25")),
        ("Savings rates", tiers.format("Rainy Day", "2.00%", "2.35%", "$25")),
        ("Savings rates", tiers.format("Money Market", "3.10%", "3.10%", "$2,500")),
        ("Other fees", "Service: Coin wrapping. Fee: $2 a roll."),
        ("Other fees", "Service: Fax. Fee: $6.00 a page."),
        ("Other fees", "Service: Signature card. Fee: Free."),
        ("", "Rates may change after you open an account."),
    ]
