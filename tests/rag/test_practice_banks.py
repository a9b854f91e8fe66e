"""Files by a writer who had seen nothing of the readers."""

from pathlib import Path

from rag.chunking.splitting import split
from rag.reading.files import read_articles

BANK = Path(__file__).parents[2] / "benchmarks" / "practice_banks" / "nettle"


def pieces(name):
    return [piece for article in read_articles(name, (BANK / name).read_bytes()) for piece in split(article)]


async def test_a_tables_header_at_the_top_of_a_page_is_no_staff_only_banner(library, tenant):
    name = "Schedule_of_Member_Charges.pdf"
    document = (await library.ingest(tenant.id, name, (BANK / name).read_bytes())).document
    assert (document.held_back, document.passages) == ([], len(pieces(name)))
    assert "anonymous" not in document.title


def test_a_header_may_name_an_amount_that_its_figures_are_for():
    rows = [piece.text for piece in pieces("Visa_Cardholder_Agreement.pdf")]
    assert "Category: Travel. Purchase: Airlines and hotels. Points per $1: 4." in rows
