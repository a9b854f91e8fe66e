"""Answers that the bank's admins write themselves, each under the wordings of its question."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from uuid import UUID, uuid4

import numpy as np
from numpy.typing import NDArray

from core.database import Connection, Database
from core.errors import BankerError
from rag.chunking.splitting import Piece
from rag.content import clean
from rag.indexing.storage import check_model, vector_text
from rag.models.embedder import DocumentEmbedder
from rag.results import CuratedAnswer
from rag.search.retrieval import Candidate, as_vector
from rag.words import folded

SOURCE = "Written by the bank"
"""Cited in place of a file's name."""

_MOST_WORDINGS = 5000
_NEAREST = 4
# Of its own, so that an admin's answer doesn't wait for a long file to load.
_LOCK = "SELECT pg_advisory_xact_lock(hashtext('curated'), hashtext(current_tenant()))"
_ANSWERS = """
    SELECT answer_id AS id, text, author, updated_at, ARRAY(
        SELECT question FROM curated_questions WHERE answer_id = answer.answer_id ORDER BY position
    ) AS questions
    FROM curated_answers answer"""

Audit = Callable[[Connection, CuratedAnswer], Awaitable[None]]
"""Records a change in its own transaction, so that neither happens without the other."""


class InvalidAnswer(BankerError):
    pass


class CuratedStore:
    def __init__(self, database: Database, embedder: DocumentEmbedder) -> None:
        self._database = database
        self._embedder = embedder

    async def all(self, tenant_id: str) -> list[CuratedAnswer]:
        """The latest first."""
        async with self._database.tenant(tenant_id) as connection:
            rows = await connection.fetch(f"{_ANSWERS} ORDER BY updated_at DESC")
        return [CuratedAnswer(**row) for row in rows]

    async def get(self, tenant_id: str, answer_id: UUID) -> CuratedAnswer | None:
        async with self._database.tenant(tenant_id) as connection:
            return await _read(connection, answer_id)

    async def save(
        self,
        tenant_id: str,
        questions: Sequence[str],
        text: str,
        author: str,
        audit: Audit,
        answer_id: UUID | None = None,
    ) -> CuratedAnswer | None:
        """Adds an answer, or replaces `answer_id`'s: None if there is no such one."""
        wordings = {folded(question): clean(question) for question in questions if folded(question)}
        if not wordings or not folded(text):
            raise InvalidAnswer("The question and the answer each need at least one word.")
        embeddings = await asyncio.to_thread(self._embedder.embed, list(wordings.values()))
        async with self._database.tenant(tenant_id) as connection:
            await connection.execute(_LOCK)
            await check_model(connection, tenant_id, self._embedder.model)
            if answer_id and not await _read(connection, answer_id):
                return None
            answer_id = answer_id or uuid4()
            await connection.execute(
                "INSERT INTO curated_answers (answer_id, text, author) VALUES ($1, $2, $3) "
                "ON CONFLICT (answer_id) DO UPDATE SET (text, author, updated_at) = ($2, $3, now())",
                *(answer_id, clean(text), author),
            )
            await _give_wordings(connection, answer_id, wordings, embeddings, self._embedder.model)
            saved = await _read(connection, answer_id)
            assert saved
            await audit(connection, saved)
            return saved

    async def remove(self, tenant_id: str, answer_id: UUID, audit: Audit) -> bool:
        """False if there is no such answer."""
        async with self._database.tenant(tenant_id) as connection:
            if removed := await _read(connection, answer_id):
                await connection.execute("DELETE FROM curated_answers WHERE answer_id = $1", answer_id)
                await audit(connection, removed)
            return removed is not None


async def nearest_curated(
    connection: Connection, question: str, embedding: NDArray[np.float32], model: str
) -> list[Candidate]:
    """Each as a passage whose title is the wording that came near. The question's own wording is first."""
    rows = await connection.fetch(
        f"""SELECT nearest.*, text, updated_at FROM (
                SELECT answer_id, question, halfvec_send(embedding) AS embedding,
                    -(embedding <#> $1::text::halfvec) AS similarity, folded = $2 AS is_exact
                FROM curated_questions WHERE embedding_model = $3
                ORDER BY is_exact DESC, similarity DESC LIMIT {_NEAREST}
            ) nearest JOIN curated_answers USING (answer_id) ORDER BY is_exact DESC, similarity DESC""",
        *(vector_text(embedding), folded(question), model),
    )
    return [
        Candidate(
            SOURCE,
            Piece(row["question"], "", row["text"]),
            row["similarity"],
            as_vector(row["embedding"]),
            loaded_at=row["updated_at"],
            curated_id=row["answer_id"],
        )
        for row in rows
    ]


async def embed_curated_again(connection: Connection, embedder: DocumentEmbedder) -> None:
    rows = await connection.fetch("SELECT folded, question FROM curated_questions")
    embeddings = await asyncio.to_thread(embedder.embed, [row["question"] for row in rows])
    await connection.executemany(
        "UPDATE curated_questions SET (embedding, embedding_model) = ($2::text::halfvec, $3) "
        "WHERE folded = $1",
        [(row[0], vector_text(each), embedder.model) for row, each in zip(rows, embeddings, strict=True)],
    )


async def _read(connection: Connection, answer_id: UUID) -> CuratedAnswer | None:
    row = await connection.fetchrow(f"{_ANSWERS} WHERE answer_id = $1", answer_id)
    return CuratedAnswer(**row) if row else None


async def _give_wordings(
    connection: Connection,
    answer_id: UUID,
    wordings: dict[str, str],
    embeddings: NDArray[np.float32],
    model: str,
) -> None:
    """A wording that another answer had moves to this one, and an answer that is left with none goes."""
    await connection.execute(
        "DELETE FROM curated_questions WHERE answer_id = $1 OR folded = ANY($2)", answer_id, list(wordings)
    )
    if await connection.fetchval("SELECT count(*) FROM curated_questions") + len(wordings) > _MOST_WORDINGS:
        raise InvalidAnswer(
            f"There may be {_MOST_WORDINGS:,} questions at most. Load a file of them instead."
        )
    await connection.execute(
        """INSERT INTO curated_questions (answer_id, embedding_model, folded, question, embedding, position)
           SELECT $1, $2, folded, question, embedding::halfvec, position
           FROM unnest($3::text[], $4::text[], $5::text[]) WITH ORDINALITY
               AS wording (folded, question, embedding, position)""",
        *(answer_id, model, list(wordings), list(wordings.values()), list(map(vector_text, embeddings))),
    )
    await connection.execute(
        "DELETE FROM curated_answers WHERE answer_id NOT IN (SELECT answer_id FROM curated_questions)"
    )
