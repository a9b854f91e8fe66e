"""The questions that went unanswered and still would, with the rewordings of each together."""

import asyncio
from dataclasses import dataclass, field

import asyncpg

from core.database import Database
from core.embedder import Embedder
from orchestrator.staff.views import QuestionGroup
from rag.library import Library, LibraryUnavailable
from rag.results import Revision
from rag.search.paraphrases import LIKELY, Paraphrases
from rag.words import folded

MOST_WORDINGS = 20
_MOST_QUESTIONS = 500
_GROUPS_COMPARED = 2
# Asking the library again takes a tenth of a second, so a long list is caught up with over several readings.
_RETRIED_A_READING = 25


@dataclass
class _Retried:
    """Whether each question has an answer at this revision of a tenant's library."""

    revision: Revision
    is_answered: dict[str, bool] = field(default_factory=dict)


class Unanswered:
    def __init__(self, database: Database, embedder: Embedder) -> None:
        self._database = database
        self._embedder = embedder
        self._one_at_a_time = asyncio.Lock()  # customers' turns need the cores more
        self._retried: dict[str, _Retried] = {}

    async def groups(self, tenant_id: str, days: int, library: Library) -> list[QuestionGroup]:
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
            rows = await self._still_open(tenant_id, rows, library)
            gathered = await asyncio.to_thread(
                self._gather, [row["question"] for row in rows], library.rewordings
            )
        groups = [
            QuestionGroup(
                questions=[rows[at]["question"] for at in members[:MOST_WORDINGS]],
                times=sum(rows[at]["times"] for at in members),
                last_asked_at=max(rows[at]["last"] for at in members),
            )
            for members in gathered
        ]
        return sorted(groups, key=lambda group: (group.times, group.last_asked_at), reverse=True)

    async def _still_open(
        self, tenant_id: str, rows: list[asyncpg.Record], library: Library
    ) -> list[asyncpg.Record]:
        revision = await library.revision(tenant_id)
        curated = {
            folded(each) for answer in await library.curated.all(tenant_id) for each in answer.questions
        }
        rows = [row for row in rows if folded(row["question"]) not in curated]
        retried = self._retried.get(tenant_id)
        known = retried.is_answered if retried and retried.revision == revision else {}
        added_at = revision.last_added_at
        older = [row["question"] for row in rows if added_at and row["last"] < added_at]
        known = {question: known[question] for question in older if question in known}
        for question in [each for each in older if each not in known][:_RETRIED_A_READING]:
            try:
                known[question] = await library.answer(tenant_id, question) is not None
            except LibraryUnavailable:
                break
        self._retried[tenant_id] = _Retried(revision, known)
        return [row for row in rows if not known.get(row["question"])]

    def _gather(self, questions: list[str], rewordings: Paraphrases) -> list[list[int]]:
        """Each joins the group whose first question it rewords, so a group can't drift from its subject."""
        embeddings = self._embedder.embed(questions)
        groups: dict[int, list[int]] = {}
        for at, embedding in enumerate(embeddings):
            likeness = dict(zip(groups, (embeddings[list(groups)] @ embedding).tolist(), strict=True))
            nearest = sorted(likeness, key=likeness.__getitem__, reverse=True)[:_GROUPS_COMPARED]
            same = rewordings.find(questions[at], [questions[each] for each in nearest], LIKELY)
            groups.setdefault(at if same is None else nearest[same], []).append(at)
        return list(groups.values())
