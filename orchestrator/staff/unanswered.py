"""The questions that the documents didn't cover, grouped by meaning."""

import asyncio

import numpy as np
from numpy.typing import NDArray

from core.database import Database
from core.embedder import Embedder
from orchestrator.staff.views import QuestionGroup

_MOST_QUESTIONS = 500
_MOST_WORDINGS = 8
_ALIKE = 0.55  # the cosine between two embeddings


class Unanswered:
    def __init__(self, database: Database, embedder: Embedder) -> None:
        self._database = database
        self._embedder = embedder
        self._one_at_a_time = asyncio.Lock()  # customers' turns need the cores more

    async def groups(self, tenant_id: str, days: int) -> list[QuestionGroup]:
        """The most asked first."""
        async with self._database.tenant(tenant_id) as connection:
            rows = await connection.fetch(
                f"""SELECT min(question) AS question, count(*) AS times, max(created_at) AS last
                    FROM messages, left(trace ->> 'unanswered', 300) AS question
                    WHERE created_at > now() - make_interval(days => $1) AND question IS NOT NULL
                    GROUP BY lower(question) ORDER BY times DESC, last DESC LIMIT {_MOST_QUESTIONS}""",
                days,
            )
        async with self._one_at_a_time:
            embeddings = await asyncio.to_thread(self._embedder.embed, [row["question"] for row in rows])
        groups = [
            QuestionGroup(
                questions=[rows[at]["question"] for at in members[:_MOST_WORDINGS]],
                times=sum(rows[at]["times"] for at in members),
                last_asked_at=max(rows[at]["last"] for at in members),
            )
            for members in _gather(embeddings)
        ]
        return sorted(groups, key=lambda group: (group.times, group.last_asked_at), reverse=True)


def _gather(embeddings: NDArray[np.float32]) -> list[list[int]]:
    """Each row joins the group whose first row is most like it, so a group can't drift from its subject."""
    groups: dict[int, list[int]] = {}
    for at, embedding in enumerate(embeddings):
        leaders = list(groups)
        likeness = embeddings[leaders] @ embedding
        leader = leaders[int(likeness.argmax())] if leaders and likeness.max() >= _ALIKE else at
        groups.setdefault(leader, []).append(at)
    return list(groups.values())
