"""The queue of customers who wait for a person, as it is stored."""

from typing import NamedTuple
from uuid import UUID

from core.database import Connection
from core.events import HandOff
from core.stores import Stores
from orchestrator.records.conversations import Conversation
from orchestrator.staff import identities, presence
from orchestrator.staff.errors import HandOffOver, HandOffTaken
from orchestrator.staff.members import PRESENT, Member
from orchestrator.staff.views import HandOffEnd, PastHandOff, QueueEntry, Reason

MOST_WAITING = 200
LONGEST_WAIT_MINUTES = 10

_ANYONE_ON_DUTY = f"EXISTS (SELECT FROM staff_sessions WHERE on_duty AND {PRESENT})"
_WAITING = "outcome IS NULL AND staff_id IS NULL"
_PLACES = f"SELECT id, row_number() OVER (ORDER BY created_at, id) AS place FROM hand_offs WHERE {_WAITING}"
_NO_TOPIC = "human, greeting, sign_in, thanks, help, repeat"
_OWN = "messages.conversation_id = hand_offs.conversation_id"
# The banker's reply is empty where the words were a person's to answer.
_UNANSWERED = f"""(
    SELECT count(*) FROM messages WHERE {_OWN} AND role = 'assistant' AND text = ''
    AND created_at >= hand_offs.created_at
    AND id > (SELECT coalesce(max(id), 0) FROM messages WHERE {_OWN} AND role = 'staff')
)"""
# The last thing of substance that was said before asking for a person, or else the first since.
_TOPIC = f"""(
    SELECT left(text, 160) FROM (
        SELECT id, role, text, created_at, lead(text) OVER turns AS answer,
               lead(reply ->> 'intent') OVER turns AS intent
        FROM messages WHERE {_OWN} WINDOW turns AS (ORDER BY id)
    ) AS said WHERE role = 'user'
    ORDER BY text LIKE '% % %' AND (answer = '' OR intent <> ALL ('{{{_NO_TOPIC}}}')) DESC NULLS LAST,
             CASE WHEN created_at <= hand_offs.created_at THEN id END DESC NULLS LAST, id
    LIMIT 1
)"""


class Progress(NamedTuple):
    was_requeued: bool
    unanswered: int


class HandOffRecords:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def next_place(self) -> int | None:
        """None when nobody is on duty, or the queue is full."""
        place: int | None = await self._connection.fetchval(
            f"""SELECT count(*) + 1 FROM hand_offs WHERE {_WAITING}
                HAVING count(*) < {MOST_WAITING} AND {_ANYONE_ON_DUTY}"""
        )
        return place

    async def add(
        self, hand_off: UUID, conversation: Conversation, reason: Reason, place: int | None
    ) -> bool:
        """Without a place it only records that a person was needed. False if that is on record already."""
        added = await self._connection.fetchval(
            """INSERT INTO hand_offs (id, conversation_id, session_id, reason, told_place, outcome)
               VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING RETURNING true""",
            *(hand_off, conversation.id, conversation.session_id, reason),
            *(place, None if place else "nobody_on_duty"),
        )
        return bool(added)

    async def standing(self, hand_off: UUID) -> HandOff | None:
        """As the customer is told it. None once it has ended."""
        row = await self._connection.fetchrow(
            f"""SELECT place, staff_name FROM hand_offs LEFT JOIN ({_PLACES}) AS places USING (id)
                WHERE id = $1 AND outcome IS NULL""",
            hand_off,
        )
        return HandOff(status="waiting" if row["place"] else "with_staff", **dict(row)) if row else None

    async def session_of(self, hand_off: UUID) -> UUID | None:
        query = "SELECT session_id FROM hand_offs WHERE id = $1 AND outcome IS NULL"
        session_id: UUID | None = await self._connection.fetchval(query, hand_off)
        return session_id

    async def claim(self, hand_off: UUID, member: Member) -> None:
        if not await self._connection.fetchval(
            f"""UPDATE hand_offs SET staff_id = $2, staff_name = $3, told_place = NULL
                WHERE id = $1 AND {_WAITING} RETURNING true""",
            *(hand_off, member.id, member.name),
        ):
            raise HandOffTaken

    async def check_holder(self, hand_off: UUID, member: Member | None) -> None:
        """Raises HandOffTaken unless this member has it, or for None, unless it is still waiting."""
        if not await self._connection.fetchval(
            """SELECT true FROM hand_offs
               WHERE id = $1 AND outcome IS NULL AND staff_id IS NOT DISTINCT FROM $2 FOR UPDATE""",
            *(hand_off, member.id if member else None),
        ):
            raise HandOffTaken

    async def wrote_after(self, hand_off: UUID, message_id: int) -> bool:
        wrote: bool = await self._connection.fetchval(
            f"""SELECT EXISTS (SELECT FROM messages WHERE {_OWN} AND role = 'user' AND id > $2)
                FROM hand_offs WHERE id = $1""",
            *(hand_off, message_id),
        )
        return wrote

    async def progress(self, hand_off: UUID) -> Progress:
        query = f"SELECT waiting_since > created_at, {_UNANSWERED} FROM hand_offs WHERE id = $1"
        row = await self._connection.fetchrow(query, hand_off)
        if not row:
            raise HandOffOver
        return Progress(*row)

    async def conversation_held(self, hand_off: UUID, member: Member) -> Conversation:
        """Also once it has ended. Raises HandOffOver unless this member was the last to have it."""
        row = await self._connection.fetchrow(
            """SELECT conversation_id, hand_offs.session_id, customer FROM hand_offs
               JOIN conversations ON conversations.id = conversation_id
               WHERE hand_offs.id = $1 AND staff_id = $2""",
            *(hand_off, member.id),
        )
        if not row:
            raise HandOffOver
        return Conversation(*row)

    async def mark_as_scam(self, hand_off: UUID) -> None:
        query = "UPDATE hand_offs SET reason = 'scam' WHERE id = $1 AND outcome IS NULL"
        await self._connection.execute(query, hand_off)

    async def end(self, hand_off: UUID, outcome: HandOffEnd) -> None:
        await self._connection.execute(
            """UPDATE hand_offs SET outcome = $2, left_at = CASE $2 WHEN 'customer_left' THEN now() END
               WHERE id = $1 AND outcome IS NULL""",
            *(hand_off, outcome),
        )

    async def queue_of(self, member: Member, stores: Stores) -> list[QueueEntry]:
        """The open ones, and those of this member's that the customer has lately left."""
        rows = await self._connection.fetch(
            f"""SELECT hand_offs.id, hand_offs.session_id, conversation_id, reason, left_at,
                       customer IS NOT NULL AS signed_in, customer AS pseudonym, sealed_identity,
                       created_at, staff_name, staff_id IS NOT DISTINCT FROM $1 AS mine,
                       coalesce({_TOPIC}, '') AS topic, coalesce(left(last.text, 160), '') AS last_words,
                       NOT EXISTS (
                           SELECT FROM messages WHERE {_OWN} AND role = 'staff' AND id > last.id
                       ) AS awaits_reply, {_UNANSWERED} AS unanswered
                FROM hand_offs JOIN conversations ON conversations.id = conversation_id
                LEFT JOIN identities ON identities.id = customer AND staff_id = $1
                LEFT JOIN LATERAL (
                    SELECT id, text FROM messages WHERE {_OWN} AND role = 'user' ORDER BY id DESC LIMIT 1
                ) AS last ON true
                WHERE outcome IS NULL OR (
                    staff_id = $1 AND left_at > now() - interval '1 hour'
                    AND (left_at > now() - interval '5 minutes' OR {_UNANSWERED} > 0)
                ) ORDER BY created_at, hand_offs.id""",
            member.id,
        )
        here = await presence.who_is_here(stores.redis, [row["session_id"] for row in rows])
        return [
            QueueEntry.model_validate(
                dict(
                    row,
                    customer="left" if row["left_at"] else "here" if row["session_id"] in here else "away",
                    identity=identities.unsealed(stores.vault, row["sealed_identity"]),
                )
            )
            for row in rows
        ]

    async def of_conversation(self, conversation_id: UUID) -> list[PastHandOff]:
        rows = await self._connection.fetch(
            """SELECT reason, outcome, staff_name, created_at FROM hand_offs
               WHERE conversation_id = $1 ORDER BY created_at""",
            conversation_id,
        )
        return [PastHandOff.model_validate(dict(row)) for row in rows]

    async def end_deserted(self, idle_minutes: float) -> list[UUID]:
        """Those whose customers have gone. Returns their sessions."""
        rows = await self._connection.fetch(
            """UPDATE hand_offs SET outcome = 'customer_left', left_at = now()
               WHERE outcome IS NULL AND NOT EXISTS (
                   SELECT FROM sessions WHERE id = session_id AND state IS NOT NULL
                   AND active_at > now() - make_interval(secs => $1)
               ) RETURNING session_id""",
            idle_minutes * 60,
        )
        return [row[0] for row in rows]

    async def requeue_orphans(self, leaving: str | None = None) -> list[UUID]:
        """Those whose person has gone, or is `leaving`, get their old places back. Returns their sessions."""
        rows = await self._connection.fetch(
            f"""UPDATE hand_offs SET staff_id = NULL, staff_name = NULL, waiting_since = now()
                WHERE outcome IS NULL AND staff_id IS NOT NULL
                AND (staff_id = $1 OR staff_id NOT IN (SELECT staff_id FROM staff_sessions WHERE {PRESENT}))
                RETURNING session_id""",
            leaving,
        )
        return [row[0] for row in rows]

    async def waiting_in_vain(self) -> list[UUID]:
        rows = await self._connection.fetch(
            f"""SELECT id FROM hand_offs WHERE {_WAITING} AND (
                    waiting_since < now() - interval '{LONGEST_WAIT_MINUTES} minutes' OR NOT {_ANYONE_ON_DUTY}
                )"""
        )
        return [row[0] for row in rows]

    async def new_places(self) -> list[tuple[UUID, int]]:
        """The sessions whose place has changed since they were last told."""
        rows = await self._connection.fetch(
            f"""UPDATE hand_offs SET told_place = place FROM ({_PLACES}) AS places
                WHERE hand_offs.id = places.id AND {_WAITING} AND told_place IS DISTINCT FROM place
                RETURNING session_id, place"""
        )
        return [(row[0], row[1]) for row in rows]
