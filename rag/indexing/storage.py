"""Writes documents, their passages and the full-text index, inside the caller's transaction."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Self

import asyncpg
import numpy as np
from numpy.typing import NDArray

from core.database import Connection
from rag.chunking.splitting import Piece
from rag.indexing.bm25 import term_weights
from rag.results import Document, LibraryUnavailable, Revision
from rag.screening.reasons import Reason

ALL_PASSAGES = ""
"""The term that every passage counts as holding."""

READING_VERSION = 3
"""Raise it when files are read, screened or split differently, so that loading them again isn't skipped."""

_MOST_REASONS = 5
_MOST_LINES = 200
_LOCK_SECONDS = 900
_BATCH = 200
_DOCUMENT = ", ".join(field.name for field in fields(Document)).replace(
    "is_outdated", f"fingerprint NOT LIKE '{READING_VERSION}:%'"
)


def vector_text(vector: NDArray[np.float32]) -> str:
    return "[" + ",".join(f"{value:.5f}" for value in vector.tolist()) + "]"


def piece_fingerprint(piece: Piece) -> str:
    return hashlib.sha256(repr(piece).encode()).hexdigest()[:32]


def as_piece(row: asyncpg.Record) -> Piece:
    cells = row["cells"] and [(header, value) for header, value in row["cells"]]
    return Piece(row["title"], row["section"], row["text"], cells, row["lead"])


async def list_documents(connection: Connection) -> list[Document]:
    return [
        Document(*row) for row in await connection.fetch(f"SELECT {_DOCUMENT} FROM documents ORDER BY name")
    ]


async def stored_model(connection: Connection) -> str | None:
    """All of a tenant's documents and curated answers share one embedding model."""
    model: str | None = await connection.fetchval(
        "SELECT embedding_model FROM documents "
        "UNION ALL SELECT embedding_model FROM curated_questions LIMIT 1"
    )
    return model


async def check_model(connection: Connection, tenant_id: str, model: str) -> None:
    if (stored := await stored_model(connection)) not in (None, model):
        raise LibraryUnavailable(
            f"The documents were embedded with {stored}, but the model is now {model}. "
            f"Run: banker documents reindex --tenant {tenant_id}"
        )


async def library_revision(connection: Connection) -> Revision:
    (row,) = await connection.fetch(
        "SELECT count(*), max(at) FROM "
        "(SELECT loaded_at FROM documents UNION ALL SELECT updated_at FROM curated_answers) AS changes (at)"
    )
    return Revision(*row)


async def unchanged_document(connection: Connection, name: str, fingerprint: str) -> Document | None:
    row = await connection.fetchrow(
        f"SELECT {_DOCUMENT} FROM documents WHERE name = $1 AND fingerprint = $2", name, fingerprint
    )
    return Document(*row) if row else None


async def name_of_origin(connection: Connection, origin: str) -> str | None:
    name: str | None = await connection.fetchval("SELECT name FROM documents WHERE origin = $1", origin)
    return name


class Writer:
    """One at a time for a tenant. Searches see none of its work until the transaction ends."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    @classmethod
    async def lock(cls, connection: Connection) -> Self:
        await connection.execute(
            "SELECT pg_advisory_xact_lock(hashtext('documents'), hashtext(current_tenant()))",
            timeout=_LOCK_SECONDS,
        )
        return cls(connection)

    async def document_id(self, name: str) -> int | None:
        found: int | None = await self.connection.fetchval(
            "SELECT document_id FROM documents WHERE name = $1", name
        )
        return found

    async def add_document(self, name: str, model: str) -> int:
        added: int = await self.connection.fetchval(
            "INSERT INTO documents (name, fingerprint, embedding_model) VALUES ($1, '', $2) "
            "RETURNING document_id",
            name,
            model,
        )
        return added

    async def describe_document(
        self,
        document_id: int,
        fingerprint: str,
        origin: str | None,
        title: str,
        passages: int,
        staff_only: int,
    ) -> Document:
        (row,) = await self.connection.fetch(
            "UPDATE documents SET (fingerprint, origin, title, passages, staff_only, loaded_at) = "
            f"($2, $3, $4, $5, $6, now()) WHERE document_id = $1 RETURNING {_DOCUMENT}",
            *(document_id, fingerprint, origin, title, passages, staff_only),
        )
        return Document(*row)

    async def explain(self, document_id: int, reasons: Iterable[str]) -> None:
        """Notes why text was held back."""
        found = ((str(r), r.line, r.place) if isinstance(r, Reason) else (r, "", "") for r in reasons)
        lines = list(dict.fromkeys(found))[:_MOST_LINES]
        held_back = list(dict.fromkeys(reason for reason, _, _ in lines))[:_MOST_REASONS]
        await self.connection.execute(
            "UPDATE documents SET (held_back, withheld_lines) = ($2, $3::text::jsonb) WHERE document_id = $1",
            *(document_id, held_back, json.dumps(lines)),
        )

    async def note_unread(self, document_id: int, unread: list[str]) -> None:
        await self.connection.execute(
            "UPDATE documents SET unread = $2 WHERE document_id = $1", document_id, unread
        )

    async def remove_withheld(self, document_id: int) -> None:
        query = "SELECT passage_id FROM passages WHERE document_id = $1 AND withheld"
        await self.remove_passages(row[0] for row in await self.connection.fetch(query, document_id))

    async def remove_document(self, document_id: int) -> None:
        await self.remove_passages((await self.passage_ids(document_id)).values())
        await self.connection.execute("DELETE FROM documents WHERE document_id = $1", document_id)

    async def passage_ids(self, document_id: int) -> dict[str, int]:
        """By fingerprint."""
        rows = await self.connection.fetch(
            "SELECT fingerprint, passage_id FROM passages WHERE document_id = $1", document_id
        )
        return {row[0]: row[1] for row in rows}

    async def add_passages(
        self, document_id: int, pieces: Sequence[Piece], embeddings: NDArray[np.float32]
    ) -> Counter[str]:
        """Returns how many hold each term, for `count_terms`."""
        added = await self.connection.fetch(
            """
            INSERT INTO passages (document_id, fingerprint, title, section, lead, text, cells, embedding)
            SELECT $1, fingerprint, title, section, lead, text, cells::jsonb, embedding::halfvec
            FROM unnest($2::text[], $3::text[], $4::text[], $5::text[], $6::text[], $7::text[], $8::text[])
                AS piece (fingerprint, title, section, lead, text, cells, embedding)
            RETURNING fingerprint, passage_id
            """,
            document_id,
            [piece_fingerprint(piece) for piece in pieces],
            [piece.title for piece in pieces],
            [piece.section for piece in pieces],
            [piece.lead for piece in pieces],
            [piece.text for piece in pieces],
            [piece.cells and json.dumps(piece.cells) for piece in pieces],
            [vector_text(embedding) for embedding in embeddings],
        )
        ids = {row[0]: row[1] for row in added}
        weights = {ids[piece_fingerprint(piece)]: term_weights(piece.in_context) for piece in pieces}
        await self.connection.execute(
            "INSERT INTO passage_terms (passage_id, term, weight) "
            "SELECT * FROM unnest($1::bigint[], $2::text[], $3::real[])",
            [passage_id for passage_id, terms in weights.items() for _ in terms],
            [term for terms in weights.values() for term in terms],
            [weight for terms in weights.values() for weight in terms.values()],
        )
        return Counter(term for terms in weights.values() for term in (ALL_PASSAGES, *terms))

    async def remove_passages(self, passage_ids: Iterable[int]) -> None:
        ids = list(passage_ids)
        changes = Counter({ALL_PASSAGES: -len(ids)})
        for start in range(0, len(ids), _BATCH):
            batch = ids[start : start + _BATCH]
            removed = await self.connection.fetch(
                "DELETE FROM passage_terms WHERE passage_id = ANY($1) RETURNING term", batch
            )
            changes.subtract(row[0] for row in removed)
            await self.connection.execute("DELETE FROM passages WHERE passage_id = ANY($1)", batch)
        if ids:
            await self.count_terms(changes)
            await self.connection.execute("DELETE FROM term_counts WHERE passages = 0")

    async def count_terms(self, changes: Counter[str]) -> None:
        await self.connection.execute(
            "INSERT INTO term_counts (term, passages) SELECT * FROM unnest($1::text[], $2::integer[]) "
            "ON CONFLICT (tenant_id, term) DO UPDATE SET passages = term_counts.passages + excluded.passages",
            list(changes),
            list(changes.values()),
            timeout=_LOCK_SECONDS,
        )

    async def pieces_after(self, passage_id: int, limit: int) -> dict[int, Piece]:
        rows = await self.connection.fetch(
            "SELECT passage_id, title, section, lead, text, cells FROM passages WHERE passage_id > $1 "
            "ORDER BY passage_id LIMIT $2",
            passage_id,
            limit,
        )
        return {row["passage_id"]: as_piece(row) for row in rows}

    async def replace_embeddings(self, passage_ids: list[int], embeddings: NDArray[np.float32]) -> None:
        await self.connection.executemany(
            "UPDATE passages SET embedding = $2::text::halfvec WHERE passage_id = $1",
            zip(passage_ids, map(vector_text, embeddings), strict=True),
        )

    async def set_model(self, model: str) -> None:
        await self.connection.execute("UPDATE documents SET embedding_model = $1", model)
