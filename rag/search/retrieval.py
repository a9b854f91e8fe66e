"""Finds candidates by meaning and by words, in a time that hardly grows with the library."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePath
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from core.database import Connection
from rag.chunking.splitting import Piece
from rag.indexing.bm25 import rarity
from rag.indexing.storage import ALL_PASSAGES, as_piece, vector_text
from rag.words import terms

_BY_MEANING = 40
_BY_WORDS = 20
_TERMS = 16
_PASSAGES_A_TERM = 150
_EXACT_UP_TO = 2000

# Statistics span all tenants and lag behind a load, so the planner is left only the plan that stays flat.
_PLAN = """
    SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL enable_sort = off;
    SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off; SET LOCAL jit = off;
    SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL hnsw.ef_search = 100;
    SET LOCAL plan_cache_mode = force_custom_plan
"""
_EXACT = "ORDER BY embedding <#> $1::text::halfvec"
_INDEXED = "WHERE vector_dims(embedding) = {0} ORDER BY embedding::halfvec({0}) <#> $1::text::halfvec({0})"
_CANDIDATES = f"""
    WITH by_meaning AS (
        SELECT passage_id FROM passages {{nearest}} LIMIT {_BY_MEANING}
    ), by_words AS (
        SELECT passage_id FROM unnest($2::text[], $3::real[]) AS asked (term, rarity), LATERAL (
            SELECT passage_id, weight FROM passage_terms WHERE term = asked.term COLLATE "C"
            ORDER BY weight DESC LIMIT {_PASSAGES_A_TERM}
        ) best
        GROUP BY passage_id ORDER BY sum(weight * rarity) DESC, passage_id LIMIT {_BY_WORDS}
    )
    SELECT passage.*, (SELECT count(*) FROM by_meaning) AS by_meaning
    FROM (TABLE by_meaning UNION TABLE by_words) found, LATERAL (
        SELECT passage_id, title, section, lead, text, cells, withheld, halfvec_send(embedding) AS embedding,
            -(embedding <#> $1::text::halfvec) AS similarity, document_id,
            (SELECT name FROM documents WHERE document_id = passages.document_id),
            (SELECT loaded_at FROM documents WHERE document_id = passages.document_id)
        FROM passages WHERE passage_id = found.passage_id OFFSET 0
    ) passage
"""


@dataclass(frozen=True)
class Candidate:
    source: str
    piece: Piece
    similarity: float
    embedding: NDArray[np.float32]
    document_id: int | None = None
    loaded_at: datetime | None = None
    curated_id: UUID | None = None


@dataclass(frozen=True)
class Retrieved:
    embedding: NDArray[np.float32]
    """The question's."""
    candidates: list[Candidate]
    rarities: dict[str, float]
    """For each of the question's terms, the more the fewer passages hold it."""


async def retrieve(connection: Connection, question: str, embedding: NDArray[np.float32]) -> Retrieved:
    await connection.execute(_PLAN)
    asked = list(dict.fromkeys(terms(question)))
    counted = await connection.fetch(
        'SELECT asked, (SELECT passages FROM term_counts WHERE term = asked COLLATE "C") '
        "FROM unnest($1::text[]) asked",
        [ALL_PASSAGES, *asked],
    )
    counts = {row[0]: row[1] or 0 for row in counted}
    total = counts[ALL_PASSAGES]
    rarities = {term: rarity(counts[term], total) for term in asked}
    rarest = sorted((term for term in asked if counts[term]), key=counts.__getitem__)[:_TERMS]
    arguments = (vector_text(embedding), rarest, [rarities[term] for term in rarest])
    rows = []
    if total > _EXACT_UP_TO:
        rows = await connection.fetch(_CANDIDATES.format(nearest=_INDEXED.format(len(embedding))), *arguments)
    # The graph holds every tenant's passages, and a walk may end before it has met enough of this one's.
    if not rows or rows[0]["by_meaning"] < _BY_MEANING:
        rows = await connection.fetch(_CANDIDATES.format(nearest=_EXACT), *arguments)
    in_order = sorted((row for row in rows if not row["withheld"]), key=lambda row: row["passage_id"])
    candidates = [
        Candidate(
            PurePath(row["name"]).name,
            as_piece(row),
            row["similarity"],
            as_vector(row["embedding"]),
            row["document_id"],
            row["loaded_at"],
        )
        for row in in_order
    ]
    return Retrieved(embedding, candidates, rarities)


def as_vector(sent: bytes) -> NDArray[np.float32]:
    """A halfvec's binary form is four bytes of header, then big-endian halves."""
    return np.frombuffer(sent, ">f2", offset=4).astype(np.float32)
