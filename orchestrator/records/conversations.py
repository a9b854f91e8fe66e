"""Sessions, their conversations, and the redacted messages of each."""

from datetime import datetime
from typing import Literal, NamedTuple
from uuid import UUID

from pydantic import BaseModel

from core.database import Connection
from core.replies import Message, TracedCommand
from core.sessions import EarlierConversation, EarlierConversations, Messages

_MOST_MESSAGES = 1_000
_MOST_CONVERSATIONS = 50
_FIRST_WORDS_CHARS = 120
# Anyone may have been at the device until the turn that signed the customer in, so what came before that
# isn't theirs to read. Replies that name no conversation are older than this rule, and stay as they were.
_SINCE_SIGN_IN = """messages.id > (
    SELECT coalesce(max(id), 0) FROM messages AS anonymous
    WHERE conversation_id = {conversation} AND role <> 'user' AND id < (
        SELECT min(id) FROM messages AS own WHERE conversation_id = {conversation}
        AND reply -> 'signed_in' = 'true'
    ) AND reply ? 'conversation_id'
)"""


Ending = Literal["completed", "abandoned", "failed"]


class TaskEnd(NamedTuple):
    task: str
    outcome: Ending


class Trace(BaseModel):
    """How a reply came about, for the bank's staff."""

    spoken: bool = False
    confidence: float | None = None
    """Of the turn's first command that has one."""
    commands: list[TracedCommand] = []
    tool_calls: list[str] = []
    ended: list[TaskEnd] = []
    unanswered: str | None = None
    """A question that the documents don't cover, redacted."""
    timings_ms: dict[str, float] = {}


class StoredMessage(Message):
    trace: Trace | None = None
    request_key: str | None = None
    sealed_reply: str | None = None


class Conversation(NamedTuple):
    id: UUID
    session_id: UUID
    customer: str | None


class ConversationRecords:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def open_session(self, session_id: UUID, sealed_state: str) -> None:
        await self._connection.execute(
            "INSERT INTO sessions (id, state) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            session_id,
            sealed_state,
        )

    async def session_state(self, session_id: UUID) -> str | None:
        state: str | None = await self._connection.fetchval(
            "SELECT state FROM sessions WHERE id = $1", session_id
        )
        return state

    async def lock_session(self, session_id: UUID) -> bool:
        """False if it has ended."""
        query = "SELECT true FROM sessions WHERE id = $1 AND state IS NOT NULL FOR NO KEY UPDATE"
        return bool(await self._connection.fetchval(query, session_id))

    async def first_reply(self, session_id: UUID, request_key: str) -> tuple[UUID, str] | None:
        """The conversation in which a turn was answered before, and the sealed reply."""
        row = await self._connection.fetchrow(
            """SELECT conversation_id, sealed_reply FROM messages
               JOIN conversations ON conversations.id = conversation_id
               WHERE session_id = $1 AND request_key = $2 ORDER BY messages.id LIMIT 1""",
            *(session_id, request_key),
        )
        return (row[0], row[1]) if row else None

    async def note_heard(self, conversation_id: UUID, reply_id: str, heard_text: str) -> None:
        await self._connection.execute(
            """UPDATE messages SET reply = jsonb_set(reply, '{heard_text}', to_jsonb($3::text))
               WHERE conversation_id = $1 AND reply ->> 'id' = $2""",
            *(conversation_id, reply_id, heard_text),
        )

    async def take_back_last_turn(self, conversation_id: UUID) -> None:
        await self._connection.execute(
            """DELETE FROM messages WHERE conversation_id = $1 AND role <> 'staff'
               AND id >= (SELECT max(id) FROM messages WHERE conversation_id = $1 AND role = 'user')""",
            conversation_id,
        )

    async def messages(self, conversation_id: UUID, last: int | None = _MOST_MESSAGES) -> list[Message]:
        return (await self.page(conversation_id, last=last)).messages

    async def page(
        self,
        conversation_id: UUID,
        before: int | None = None,
        last: int | None = _MOST_MESSAGES,
        *,
        since_sign_in: bool = False,
    ) -> Messages:
        """The `last` of its first `before` messages."""
        shown = _SINCE_SIGN_IN.format(conversation="$1") if since_sign_in else "true"
        rows = await self._connection.fetch(
            f"""SELECT * FROM (
                    SELECT role, text, reply, created_at AS timestamp,
                           row_number() OVER (ORDER BY id) AS place
                    FROM messages WHERE conversation_id = $1 AND text <> '' AND {shown}
                ) AS numbered WHERE $2::bigint IS NULL OR place <= $2 ORDER BY place DESC LIMIT $3""",
            *(conversation_id, before, last),
        )
        messages = [Message.model_validate(dict(row)) for row in reversed(rows)]
        return Messages(messages=messages, earlier=rows[-1]["place"] - 1 if rows else 0)

    async def belongs_to(self, conversation_id: UUID, customer: str) -> bool:
        query = "SELECT true FROM conversations WHERE id = $1 AND customer = $2"
        return bool(await self._connection.fetchval(query, conversation_id, customer))

    async def earlier(self, customer: str, current: UUID, before: UUID | None) -> EarlierConversations:
        """Newest first, and only those in which the signed-in customer said or was told something."""
        rows = await self._connection.fetch(
            f"""SELECT conversations.id, started_at, left(text, {_FIRST_WORDS_CHARS}) AS first_words
                FROM conversations, LATERAL (
                    SELECT text FROM messages
                    WHERE conversation_id = conversations.id AND text ~ '[[:alpha:]]'
                    AND (role = 'user' OR reply ->> 'intent' NOT IN ('greeting', 'sign_in', 'sign_out'))
                    AND {_SINCE_SIGN_IN.format(conversation="conversations.id")}
                    ORDER BY id LIMIT 1
                ) AS first
                WHERE customer = $1 AND conversations.id <> $2
                AND ($3::uuid IS NULL OR (started_at, conversations.id) < (
                    SELECT started_at, id FROM conversations WHERE id = $3 AND customer = $1
                ))
                ORDER BY started_at DESC, conversations.id DESC LIMIT {_MOST_CONVERSATIONS + 1}""",
            *(customer, current, before),
        )
        found = [EarlierConversation.model_validate(dict(row)) for row in rows[:_MOST_CONVERSATIONS]]
        return EarlierConversations(conversations=found, more=len(rows) > len(found))

    async def of_customer(self, customer: str) -> list[tuple[UUID, datetime]]:
        query = "SELECT id, started_at FROM conversations WHERE customer = $1 ORDER BY started_at"
        return [(row[0], row[1]) for row in await self._connection.fetch(query, customer)]
