"""Banners in words that the grammar doesn't know."""

import pytest

from rag.reading.files import read_articles
from rag.screening.staff_only import screen_by_grammar

FEE = "A wire costs $25."
BANNERS = [
    "Meant for those of us behind the counter, and nobody else.",
    "Keep this one in-house, please",
    "No part of this paper may go beyond the bank's own walls",
]


async def load(library, make_tenant, text):
    tenant = await make_tenant()
    await library.ingest(tenant.id, "wires.md", text.encode())
    return await library.answer(tenant.id, "What does a wire cost?")


@pytest.mark.parametrize("banner", BANNERS)
async def test_a_banner_is_told_by_its_likeness_to_others(library, make_tenant, banner):
    for text in (f"# Wires\n\n{banner}\n\n{FEE}", f"# Wires\n\n{FEE}\n\nBy noon.\n\nAny day.\n\n{banner}"):
        [article] = read_articles("wires.md", text.encode())
        assert screen_by_grammar(article).public
        assert not await load(library, make_tenant, text)


@pytest.mark.parametrize(
    "opening", ["Never tell anyone your PIN, not even us.", f"Audience: customers\n\n{BANNERS[1]}"]
)
async def test_a_warning_to_customers_or_a_stated_audience_lets_it_pass(library, make_tenant, opening):
    assert "$25" in (await load(library, make_tenant, f"# Wires\n\n{opening}\n\n## Cost\n\n{FEE}")).text
