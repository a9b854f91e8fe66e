"""Customers who asked for a call back or a written reply. How to reach them is stored sealed."""

from uuid import UUID

from asyncpg import Record

from core.database import Connection
from core.sessions import ContactKind
from core.vault import Vault
from orchestrator.records.conversations import Conversation
from orchestrator.staff.views import ContactRequest

_MOST_SHOWN = 200
_COLUMNS = "id, conversation_id, kind, sealed_contact, sealed_note, on_file, created_at"


class ContactRecords:
    def __init__(self, connection: Connection, vault: Vault) -> None:
        self._connection = connection
        self._vault = vault

    async def add(
        self, conversation: Conversation, kind: ContactKind, contact: str, on_file: bool, note: str | None
    ) -> None:
        """It replaces the same person's last of that kind, under a new id that no Done was meant for."""
        await self._connection.execute(
            """INSERT INTO contact_requests
                   (conversation_id, kind, sealed_contact, on_file, sealed_note, signed_in)
               VALUES ($1, $2, $3, $4, $5, $6)
               ON CONFLICT (conversation_id, kind, (signed_in IS TRUE)) DO UPDATE
               SET id = DEFAULT, created_at = DEFAULT, sealed_contact = $3, on_file = $4, sealed_note = $5,
                   signed_in = $6""",
            *(conversation.id, kind, self._vault.seal(contact), on_file, note and self._vault.seal(note)),
            conversation.customer is not None,
        )

    async def count_open(self) -> int:
        query = "SELECT count(*) FROM contact_requests WHERE sealed_contact IS NOT NULL"
        count: int = await self._connection.fetchval(query)
        return count

    async def open_for(self, conversation: Conversation) -> list[ContactRequest]:
        """A customer's are those made while signed in, and a visitor's the others here. The oldest first."""
        rows = await self._connection.fetch(
            f"""SELECT {_COLUMNS} FROM contact_requests WHERE sealed_contact IS NOT NULL
                AND (signed_in IS TRUE) = ($2::text IS NOT NULL)
                AND (conversation_id = $1
                     OR conversation_id IN (SELECT id FROM conversations WHERE customer = $2))
                ORDER BY created_at""",
            *(conversation.id, conversation.customer),
        )
        return [self._read(row) for row in rows]

    async def open_ones(self) -> list[ContactRequest]:
        """The oldest first."""
        rows = await self._connection.fetch(
            f"""SELECT {_COLUMNS} FROM contact_requests WHERE sealed_contact IS NOT NULL
                ORDER BY created_at LIMIT {_MOST_SHOWN}"""
        )
        return [self._read(row) for row in rows]

    async def of_conversation(self, conversation_id: UUID) -> list[ContactRequest]:
        """Its customer's own."""
        query = f"""SELECT {_COLUMNS} FROM contact_requests
                    WHERE conversation_id = $1 AND signed_in IS NOT FALSE ORDER BY created_at"""
        return [self._read(row) for row in await self._connection.fetch(query, conversation_id)]

    async def close(self, request_id: UUID) -> bool:
        """Forgets the number or address, and the note. False if there is no such open request."""
        closed = await self._connection.fetchval(
            """UPDATE contact_requests SET sealed_contact = NULL, sealed_note = NULL
               WHERE id = $1 AND sealed_contact IS NOT NULL RETURNING true""",
            request_id,
        )
        return bool(closed)

    def _read(self, row: Record) -> ContactRequest:
        contact, note = (
            row[name] and self._vault.unseal(row[name]) for name in ("sealed_contact", "sealed_note")
        )
        return ContactRequest.model_validate(dict(row) | {"contact": contact, "note": note})
