import json

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rag.content import Unreadable
from rag.words import sentences
from tests.rag.files import pieces, saved, texts, workbook

QUESTION, ANSWER = "What does a wire cost?", "It’s $25, or €23 at the café; no more."
SHEET = f'question,answer\n{QUESTION},"{ANSWER}"\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", SHEET),
        ("A.CSV", SHEET.replace("\n", "\r\n")),
        *(("a.csv", SHEET.encode(name)) for name in ("utf-8-sig", "utf-16", "cp1252")),
        ("a.csv", f'Our FAQ, 2026;\n;\n Question ;ANSWERS\n\n{QUESTION};"{ANSWER}"\n;\n'),
        ("a.csv", f"sep=|\nQ|A\n{QUESTION}|{ANSWER}"),
        ("a.tsv", f"id\tResponse text\tCustomer Question\n7\t{ANSWER}\t{QUESTION}\n"),
        ("a.csv", f'{QUESTION},"{ANSWER}"\n'),
        ("a.csv", f'Asked,Told\n{QUESTION},"{ANSWER}"\n'),
        ("a.jsonl", "\n" + json.dumps({"id": 1, "Question": QUESTION, "answer": ANSWER}) + "\r\n\n"),
        ("a.jsonl", json.dumps({"title": QUESTION, "content": f"{ANSWER}\0"})),
        ("a.json", json.dumps({"faqs": [{"questionText": QUESTION, "answer_text": ANSWER}]}, indent=2)),
        ("a.xlsx", saved(workbook([["FAQ"], [], [None, "QUESTION", "Answer"], [None, QUESTION, ANSWER]]))),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 8 else "",
)
def test_a_sheet_reads_the_same_however_it_was_saved(name, content):
    assert [(piece.title, piece.text) for piece in pieces(name, content)] == [(QUESTION, ANSWER)]


def test_answers_alone_keep_their_commas():
    assert texts("a.csv", "Answer\nWires cost $1,000, at most.\n") == ["Wires cost $1,000, at most."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", 'question,answer\nWhy?,"Because\nHow?,So.\n', "line 2 opens a quote"),
        ("a.jsonl", '{"text": "Fine."}\n{"text": oops}\n', "line 2 isn't valid JSON"),
        ("a.jsonl", '{"colour": "red"}', "line 1 has no answer, content or text, only colour"),
        ("a.txt", b"%PDF-1.7 ...", "isn't text"),
        ("a.md", bytes(range(256)) * 8, "isn't text"),
    ],
    ids=range(5),
)
def test_a_broken_file_is_refused_with_its_cause(name, content, cause):
    with pytest.raises(Unreadable, match=cause):
        pieces(name, content)


def word_fees():
    document = docx.Document()
    document.add_heading("Fees", 0)
    document.add_heading("Wires", 1)
    table = document.add_table(2, 3)
    for cell, text in zip(table._cells, ["Service", "Basic", "Plus", "Outgoing", "$25", "$0"], strict=True):
        cell.text = text
    return saved(document)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "# Fees\n## Wires\n| Service | Basic | Plus |\n|-|-|-|\n| **Outgoing** | $25 | $0 |"),
        (
            "a.html",
            "<nav>Home</nav><h1>Fees</h1><script>x()</script><table><caption>Wires</caption>"
            "<tr><th>Service<th>Basic<th>Plus<tr><td>Outgoing<td>$25<sup>1</sup><td><s>$5</s>$0</table>",
        ),
        ("a.txt", "Fees\n\nWires\nService     Basic    Plus\nOutgoing    $25      $0\n"),
        ("a.docx", word_fees()),
    ],
    ids=["markdown", "html", "text", "word"],
)
def test_a_row_keeps_its_headers_and_headings(name, content):
    (row,) = pieces(name, content)
    assert (row.title, row.section) == ("Fees", "Wires")
    assert row.text == "Service: Outgoing. Basic: $25. Plus: $0."


def test_a_row_starts_with_its_name_whatever_the_order_of_columns():
    assert texts("a.csv", "Fee;Service\n$25;Wire\n") == ["Service: Wire. Fee: $25."]


def test_spanning_cells_reach_every_row_and_column():
    page = """<table><thead><tr><th rowspan=2>Service<th colspan=2>Wire<tr><th>in<th>out</thead>
        <tr><td colspan=3>Business<tr><td>Basic<td rowspan=2>$5<td>$25<tr><td>Plus<td>$10</table>"""
    assert [(piece.section, piece.text) for piece in pieces("a.html", page)] == [
        ("Business", "Service: Basic. Wire in: $5. Wire out: $25."),
        ("Business", "Service: Plus. Wire in: $5. Wire out: $10."),
    ]


def test_a_heading_over_a_figure_is_a_row_with_its_footnote():
    page = "<ul><li><h2>Reload</h2><b>$3*</b> per mo.</li></ul><p>* Free online.</p>"
    row, note = pieces("a.html", f"<h1>Card</h1>{page}")
    assert row.text == "Reload: $3 per month. Free online."
    assert note.section == ""


def test_a_workbook_shows_numbers_as_excel_does_and_hides_hidden_sheets():
    book = workbook([["Service", "Fee"], ["Wire", 1250], ["Abroad", 0.035]])
    book.active["B2"].number_format, book.active["B3"].number_format = '"$"#,##0.00', "0.0%"
    hidden = book.create_sheet()
    hidden.append(["Our margin", "80%"])
    hidden.sheet_state = "hidden"
    assert texts("a.xlsx", saved(book)) == ["Service: Wire. Fee: $1,250.00.", "Service: Abroad. Fee: 3.5%."]


def test_plain_text_is_unwrapped_and_split_at_its_questions():
    text = "Q: When do you open?\nA: We open at\nnine.\nQ: And close?\nA: At five.\n"
    found = [(piece.section, piece.text) for piece in pieces("a.txt", text)]
    assert found == [("When do you open?", "We open at nine."), ("And close?", "At five.")]


def test_sentences_end_only_where_they_end():
    expected = ["Pay $1.50 in the U.S. Virgin Islands by 5 p.m. Eastern.", "Ask Dr. Lee.", "Or don't."]
    assert sentences(f"{expected[0]} {expected[1]}{expected[2]}") == expected


@given(st.lists(st.integers(1, 200), min_size=1, max_size=30))
def test_a_long_section_is_divided_without_losing_a_word(lengths):
    text = " ".join(f"Start{number} {'word ' * length}end." for number, length in enumerate(lengths))
    parts = texts("a.md", text)
    assert " ".join(parts).split() == text.split()
    assert max(len(part.split()) for part in parts) < 300


def test_an_agreements_clauses_are_passages_of_their_own():
    clauses = [
        "5.1 Posting order. Deposits post first.",
        "5.2 Cushion and grace. We charge nothing under $40.",
    ]
    assert texts("a.md", "# Terms\n\n## Overdrafts\n\n" + "\n\n".join(clauses)) == clauses


def test_a_tier_in_two_columns_and_a_row_of_units_are_part_of_each_row():
    sheet = "Term,Balance From,Balance To,APY\nmonths,USD,USD,per year\n"
    sheet += "6,0,and up,3.1%\n12,500,999,3.5%\n12,1000,and up,4%"
    assert texts("rates.csv", sheet) == [
        "Term: 6 months. APY: 3.1%.",
        "Term: 12 months. Balance: $500 to $999. APY: 3.5%.",
        "Term: 12 months. Balance: $1000 and up. APY: 4%.",
    ]


def test_units_in_any_wording_are_no_row_and_a_row_of_words_is_no_units():
    sheet = "Term,APY,Penalty\nmonths,fixed,days of interest\n3,2.9%,45\n6,3.4%,90"
    assert texts("rates.csv", sheet)[0] == "Term: 3 months. APY: 2.9%. Penalty: 45 days of interest."
    fees = "Account,Monthly fee,Overdraft\nBasic,Varies,Not offered\nPlus,$5,$30\nGold,$9,$20"
    assert len(texts("fees.csv", fees)) == 3
