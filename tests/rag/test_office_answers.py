"""From a file as an office saves it to the figure that the banker says."""

import asyncio

import pytest
from typer.testing import CliRunner

from cli.main import app
from tests.rag.files import pdf_of
from tests.rag.office_files import cell, control, excel_file, paragraph, row, run, table, text_box, word_file
from tests.rag.test_pdf_pages import across, column, with_scans

COURIER = [
    ["Service", "Fee"],
    *(
        [f"Courier pickup on {day}", fee]
        for day, fee in [("a weekday", 19), ("Saturday", None), ("a holiday", 44)]
    ),
]
CLUBS = [["Account", "APY"], ["Winter Club", 0.015], ["Old Club", 0.09]]
NOTARY = [
    "Every branch has a notary until",
    "noon. We charge $7 for each",
    "notarized signature, and you must",
    "bring a card with your photo.",
]
BANKNOTES = [
    "You can order euros or yen from",
    "any teller. An order costs $14 and",
    "takes three days to arrive, unless",
    "we have the notes in stock.",
]
CHANGE = f"<w:del><w:r><w:delText>$11</w:delText></w:r></w:del><w:ins>{run('$17')}</w:ins>"


@pytest.fixture(scope="module")
async def office(library, make_tenant):
    files = {
        "courier.xlsx": excel_file(COURIER, merged=["B2:B3"], formats={"B": '"$"0'}),
        "clubs.xlsx": excel_file(CLUBS, hidden=[3], formats={"B": "0.00%"}),
        "coins.docx": word_file(text_box("Coin counting costs $4", "10 rolls a month are free")),
        "bags.docx": word_file(paragraph("Each night drop bag costs ", run("$9", "<w:strike/>"), "$6.")),
        "legal.docx": word_file(
            table(
                row("Service", "Fee"),
                control(row("Garnishment", "$85")),
                row("Escheatment notice", control(cell("$13"))),
            )
        ),
        "branch.pdf": pdf_of(across(column(50, NOTARY), column(300, BANKNOTES))),
        "medallion.docx": word_file(paragraph("We charge ", CHANGE, " for a medallion signature guarantee.")),
    }
    tenant = await make_tenant()
    for name, content in files.items():
        await library.ingest(tenant.id, name, content)
    return tenant.id


@pytest.mark.parametrize(
    ("question", "figure"),
    [
        ("What is the fee for a courier pickup on Saturday?", "$19"),
        ("What is the APY on the Winter Club account?", "1.50%"),
        ("How much does coin counting cost?", "$4"),
        ("How much does a night drop bag cost?", "$6"),
        ("What is the garnishment fee?", "$85"),
        ("What is the fee for an escheatment notice?", "$13"),
        ("How much does a notarized signature cost?", "$7"),
        ("How much is a medallion signature guarantee?", "$17"),
    ],
)
async def test_the_right_figure_is_said_and_no_other(library, office, question, figure):
    words = (await library.answer(office, question)).text.split()
    assert [word.rstrip(".,") for word in words if "$" in word or "%" in word] == [figure]


async def test_a_hidden_row_is_never_found(library, office):
    found = await library.search(office, "What is the APY on the Old Club account?")
    assert [passage.text for passage in found if "Club" in passage.text] == [
        "Account: Winter Club. APY: 1.50%."
    ]


async def test_loading_and_listing_name_a_scanned_page_until_it_is_replaced(settings, tenant, tmp_path):
    async def banker(*arguments):
        arguments = [*map(str, arguments), "--tenant", tenant.id, "--data-dir", str(settings.data_dir)]
        return (await asyncio.to_thread(CliRunner().invoke, app, arguments)).stdout

    (path := tmp_path / "a.pdf").write_bytes(with_scans("text", "scan"))
    assert "Added a.pdf: 1 passage. Not read: page 2 is scanned." in await banker("ingest", path)
    assert "scanned" in await banker("documents", "list")
    path.write_bytes(with_scans("text"))
    assert "Replaced a.pdf: 1 passage.\n" in await banker("ingest", path)


async def test_what_earlier_readers_loaded_keeps_its_reasons_and_is_read_again(library, stores, tenant):
    content = b"A wire costs $25.\n\nNote for tellers: waive it."
    await library.ingest(tenant.id, "a.md", content)
    async with stores.database.tenant(tenant.id) as connection:
        await connection.execute("UPDATE documents SET fingerprint = '2:' || substr(fingerprint, 3)")
    (document,) = await library.documents(tenant.id)
    assert (document.is_outdated, document.held_back) == (True, ["a section is marked “Note for tellers”"])
    assert (await library.ingest(tenant.id, "a.md", content)).outcome == "replaced"
