"""What a turn leaves behind, stored all together or not at all."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from pydantic import JsonValue

from core.database import Connection, Database
from orchestrator.records import audit
from orchestrator.records.conversations import Conversation, ConversationRecords, StoredMessage

Write = Callable[[Connection], Awaitable[None]]


@dataclass(frozen=True)
class TurnRecord:
    conversation: Conversation
    sealed_state: str | None
    """None ends the session."""
    messages: Sequence[StoredMessage]
    outcomes: Sequence[JsonValue]
    """Of the actions that the reply tells of."""
    entries: Sequence[audit.Entry]
    other_writes: Sequence[Write]
    replaces_last_turn: bool

    async def save(self, database: Database, tenant_id: str) -> bool:
        """False, with nothing stored, if the session has ended."""
        messages = [message.model_dump(mode="json") for message in self.messages]
        values = (*self.conversation, self.sealed_state, messages, self.outcomes)
        if not (self.other_writes or self.replaces_last_turn):
            return bool(await database.call(tenant_id, "save_turn", *values, audit.texts(self.entries)))
        async with database.tenant(tenant_id) as connection:
            if not await ConversationRecords(connection).lock_session(self.conversation.session_id):
                return False
            if self.replaces_last_turn:
                await ConversationRecords(connection).take_back_last_turn(self.conversation.id)
            await connection.execute("SELECT save_turn($1, $2, $3, $4, $5, $6, '{}')", *values)
            for write in self.other_writes:
                await write(connection)
            await audit.append(connection, self.entries)
        return True
