"""Plans and recall beside a large tenant. Random vectors stand in for thousands of embeddings."""

import numpy as np
import pytest

from rag.chunking.splitting import Piece
from rag.indexing.storage import Writer
from rag.search import retrieval

RANDOM = np.random.default_rng(0)
QUESTION = np.eye(384, dtype=np.float32)[0]


async def fill(stores, tenant, texts, nearness):
    vectors = RANDOM.normal(size=(len(texts), 384)).astype(np.float32) + nearness * QUESTION
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    async with stores.database.tenant(tenant.id) as connection:
        writer = await Writer.lock(connection)
        document = await writer.add_document("a.md", "random")
        for start in range(0, len(texts), 50):
            pieces = [Piece("", "", text) for text in texts[start : start + 50]]
            await writer.count_terms(await writer.add_passages(document, pieces, vectors[start : start + 50]))
    return vectors


@pytest.fixture(scope="module")
async def large(stores, make_tenant):
    tenant = await make_tenant()
    await fill(stores, tenant, [f"large fee n{number}" for number in range(600)], nearness=20)
    yield tenant
    await stores.tenants.remove(tenant.id)


@pytest.mark.parametrize("exact_up_to", [2000, 0], ids=["exact", "after a walk that ends early"])
async def test_a_small_tenant_beside_a_large_one_gets_full_results(
    stores, large, tenant, monkeypatch, exact_up_to
):
    monkeypatch.setattr(retrieval, "_EXACT_UP_TO", exact_up_to)
    vectors = await fill(stores, tenant, [f"small n{number}" for number in range(50)], nearness=0)
    async with stores.database.tenant(tenant.id) as connection:
        await connection.execute("SET LOCAL hnsw.max_scan_tuples = 100")
        found = await retrieval.retrieve(connection, "fee", QUESTION)
    nearest = {f"small n{number}" for number in np.argsort(-vectors[:, 0])[:40]}
    assert {candidate.piece.text for candidate in found.candidates} == nearest


async def test_both_indexes_serve_under_row_level_security(stores, large, monkeypatch):
    monkeypatch.setattr(retrieval, "_EXACT_UP_TO", 0)
    reads = """SELECT pg_stat_get_xact_tuples_returned(name::regclass) FROM unnest(
        ARRAY['passages_nearest_384', 'passage_terms_best', 'passages_of_tenant', 'passages']) name"""
    async with stores.database.tenant(large.id) as connection:
        before = np.array([row[0] for row in await connection.fetch(reads)])
        found = await retrieval.retrieve(connection, "fee n599", QUESTION)
        by_meaning, by_words, by_id, scanned = (
            np.array([row[0] for row in await connection.fetch(reads)]) - before
        )
    assert "large fee n599" in [candidate.piece.text for candidate in found.candidates]
    assert (by_meaning >= 40, by_words, by_id <= 60, scanned) == (True, 151, True, 0)
