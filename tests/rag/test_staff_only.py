import json

import docx
import pytest

from rag.screening.staff_only import is_staff_only_path
from tests.rag.files import saved, texts

SECRET = "The override code is HERON."


def record(**fields):
    return "a.jsonl", json.dumps({"title": "Overrides", "content": SECRET} | fields)


def word_with_header():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "STAFF ONLY"
    document.add_paragraph(SECRET)
    return "a.docx", saved(document)


MARKED = [
    *(record(title=title) for title in ("Internal: Codes", "Codes (Internal)", "[INTERNAL] Codes")),
    *(record(title=title) for title in ("Codes - Internal", "Internal procedures", "Staff-only codes")),
    record(audience="Staff"),
    record(staffOnly=True),
    record(public=False),
    record(tags=["codes", "internal"]),
    record(metadata={"visibility": "internal"}),
    ("a.md", f"---\nstaff_only: true\n---\n# Codes\n{SECRET}"),
    ("a.md", f"# Codes\n\n{SECRET}\n\n**Do not share with customers.**"),
    ("a.md", f"# Internal: Codes\n\nSome.\n\n# More\n\n{SECRET}"),
    ("a.txt", f"INTERNAL USE ONLY\n\n{SECRET}"),
    ("a.html", f'<meta name="audience" content="employees"><p>{SECRET}'),
    ("a.html", f"<title>Internal: Codes</title><h1>Codes</h1><p>{SECRET}"),
    ("a.csv", f"Question,Answer,Internal?\nWhich code?,{SECRET},yes"),
    ("a.csv", f"For staff only\nQuestion,Answer\nWhich code?,{SECRET}"),
    word_with_header(),
]


@pytest.mark.parametrize(("name", "content"), MARKED, ids=range(len(MARKED)))
def test_a_marked_document_gives_nothing(name, content):
    assert texts(name, content) == []


@pytest.mark.parametrize(
    "fields",
    [
        {"title": "Internal transfers"},
        {"title": "Is the transfer internal?"},
        {"audience": "customers and staff"},
        {"internal": False},
        {"content": "Internal transfers are free. Our staff can help."},
    ],
)
def test_a_word_is_not_a_mark(fields):
    assert len(texts(*record(**fields))) == 1


@pytest.mark.parametrize(
    "marked", ["## Codes (internal)\n\n### Deep", "For support agents:", "Internal note: hush."]
)
def test_a_marked_section_is_left_out_of_a_public_page(marked):
    page = (
        f"# Cards\n\n## Freezing\n\nIt is free.\n\n{marked}\n\n{SECRET}\n\n## Replacing\n\nIt takes a week."
    )
    assert texts("a.md", page) == ["It is free.", "It takes a week."]


def test_marked_rows_and_columns_are_left_out_of_a_table():
    sheet = "Service,Fee,Internal notes,Audience\nWire,$25,Waive if asked,public\nOverride,$0,,staff\n"
    assert texts("a.csv", sheet) == ["Service: Wire. Fee: $25."]


def test_names_and_folders_mark_a_file():
    marked = ["internal/fees.md", "a/Staff Only/b/fees.md", "fees.internal.md", "INTERNAL_codes.pdf"]
    public = ["internal-transfers.md", "international.md", "help/fees.md"]
    assert list(filter(is_staff_only_path, marked + public)) == marked
