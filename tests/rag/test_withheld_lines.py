"""What an admin is shown of a document, and the sentences that only resemble a marking."""

import pytest

from rag.results import WithheldLine

HOURS = "The lobby opens at 9 am."


def pages(line):
    return [
        f"# Our branch\n\n{line}\n\n{HOURS}",
        f"# Our branch\n\n{HOURS}\n\n{line}",
        f"# Our branch\n\n## Visiting\n\nIt is on Main Street. {line}\n\n{HOURS}",
        f"# Our branch\n\n{HOURS}\n\n| Place | Details |\n|-|-|\n| Rear | {line} |\n| Front | Open to all |",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "The rear lot is for employees only.",
        "The elevator is for staff use only.",
        "Spaces along the fence are for employees only.",
        "The second-floor restroom is staff only.",
    ],
)
async def test_a_place_that_is_kept_for_staff_withholds_nothing(library, tenant, line):
    for page in pages(line):
        assert (await library.ingest(tenant.id, "branch.md", page.encode())).document.held_back == [], page


@pytest.mark.parametrize(
    "line",
    [
        "The waiver codes are for employees only.",
        "The refund steps are for staff use only.",
        "Everything below is for tellers only.",
        "Pricing exceptions are for internal use only.",
    ],
)
async def test_information_that_is_kept_for_staff_is_still_withheld(library, tenant, line):
    for page in pages(line):
        assert (await library.ingest(tenant.id, "branch.md", page.encode())).document.held_back, page


async def test_each_part_that_is_withheld_names_its_line_and_not_the_secret(library, tenant):
    page = """# Fees

## Wires

A wire costs $25.

Internal note: waive it with code HERON.

## Checks

| Service | Fee | Audience |
|-|-|-|
| Money order | $3 | customers |
| HERON draft | $1 | tellers |
"""
    await library.ingest(tenant.id, "fees.md", page.encode())
    text = await library.document_text(tenant.id, "fees.md")
    assert [(each.reason, each.line, each.place) for each in text.withheld] == [
        ("a section is marked “Internal note”", "Internal note …", "Fees › Wires › paragraph 2"),
        ("a row is marked “Audience: tellers”", "Audience: tellers", "Fees › Checks › table 1, row 3"),
    ]
    assert [(each.section, each.text, each.is_row) for each in text.passages] == [
        ("Wires", "A wire costs $25.", False),
        ("Checks", "Service: Money order. Fee: $3.", True),
    ]


async def test_a_document_that_is_withheld_whole_names_its_line(library, tenant):
    page = f"# Codes\n\n{HOURS}\n\n## Small print\n\nAsk us. This guide is confidential."
    await library.ingest(tenant.id, "codes.md", page.encode())
    text = await library.document_text(tenant.id, "codes.md")
    assert text.passages == []
    assert [(each.line, each.place) for each in text.withheld] == [
        ("This guide is confidential.", "Codes › Small print › paragraph 1")
    ]


async def test_what_an_earlier_release_stored_shows_its_reasons_alone(library, stores, tenant):
    await library.ingest(tenant.id, "a.md", b"A wire costs $25.\n\nNote for tellers: waive it.")
    async with stores.database.tenant(tenant.id) as connection:
        await connection.execute("UPDATE documents SET withheld_lines = DEFAULT")
    text = await library.document_text(tenant.id, "a.md")
    assert text.withheld == [WithheldLine(reason="a section is marked “Note for tellers”", line="", place="")]


async def test_a_column_of_departments_is_no_marking(library, tenant):
    await library.ingest(tenant.id, "phones.csv", b"Department,Phone\nFraud,555-0191\nLoans,555-0192")
    assert "555-0191" in (await library.answer(tenant.id, "What's the fraud department's phone number?")).text
