"""Tickets as they are stored. What the asker gave and what staff answered is sealed."""

import json
import secrets
from typing import Literal
from uuid import UUID

from core.database import Connection, storable
from core.tickets import Assurance, NewTicket
from core.vault import Vault
from orchestrator.records.conversations import Conversation
from orchestrator.staff.views import TicketDetail

_MOST_LISTED = 100
_HAS_TRANSCRIPT = "EXISTS (SELECT FROM conversations WHERE id = conversation_id) AS has_transcript"
_OWN = "customer = $2 OR (customer IS NULL AND conversation_id = $1)"


class TicketRecords:
    def __init__(self, connection: Connection, vault: Vault) -> None:
        self._connection = connection
        self._vault = vault

    async def lock(self) -> None:
        """The tenant's other filers wait until the commit, so that what was counted stays true."""
        await self._connection.execute(
            "SELECT pg_advisory_xact_lock(hashtextextended('tickets of ' || current_tenant(), 0))"
        )

    async def add(
        self, key: UUID, asker: Conversation, assurance: Assurance, ticket: NewTicket
    ) -> TicketDetail:
        sealed = [self._vault.seal(text) for text in (json.dumps(ticket.details), storable(ticket.said))]
        while True:
            if added := await self._read(
                """INSERT INTO tickets (idempotency_key, reference, conversation_id, session_id, customer,
                                        assurance, name, title, sealed_details, sealed_said)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
                   ON CONFLICT (tenant_id, reference) DO NOTHING RETURNING *""",
                *(key, _random_reference(), *asker, assurance, ticket.name, ticket.title, *sealed),
            ):
                return added[0]

    async def end(
        self,
        reference: str,
        status: Literal["closed", "withdrawn"],
        staff_name: str | None = None,
        note: str | None = None,
    ) -> TicketDetail | None:
        """None unless it was open until now."""
        ended = await self._read(
            """UPDATE tickets SET status = $2, closed_by = $3, sealed_note = $4, closed_at = now()
               WHERE reference = $1 AND status = 'open' RETURNING *""",
            *(reference, status, staff_name, self._vault.seal(note) if note else None),
        )
        return next(iter(ended), None)

    async def with_key(self, key: UUID) -> TicketDetail | None:
        return next(iter(await self._read("SELECT * FROM tickets WHERE idempotency_key = $1", key)), None)

    async def with_reference(self, reference: str) -> TicketDetail | None:
        found = await self._read("SELECT * FROM tickets WHERE reference = $1", storable(reference))
        return next(iter(found), None)

    async def own(self, asker: Conversation) -> list[TicketDetail]:
        """All that are open, and the latest of the rest."""
        return await self._read(
            f"""SELECT * FROM tickets WHERE {_OWN}
                ORDER BY status = 'open' DESC, created_at DESC LIMIT {_MOST_LISTED}""",
            *(asker.id, asker.customer),
        )

    async def of_customer(self, customer: str) -> list[TicketDetail]:
        """Those that they made while signed in."""
        return await self._read("SELECT * FROM tickets WHERE customer = $1", customer)

    async def open_ones(self, after: str | None, most: int) -> list[TicketDetail]:
        """From the oldest, or from the one that follows the reference `after`."""
        return await self._read(
            """SELECT * FROM tickets WHERE status = 'open' AND coalesce((created_at, reference) > (
                   SELECT created_at, reference FROM tickets WHERE reference = $1
               ), true) ORDER BY created_at, reference LIMIT $2""",
            *(after, most),
        )

    async def latest(self, before: str | None, most: int) -> list[TicketDetail]:
        """Open or not, from the newest, or from the one that precedes the reference `before`."""
        found = await self._read(
            """SELECT * FROM tickets WHERE coalesce((created_at, reference) < (
                   SELECT created_at, reference FROM tickets WHERE reference = $1
               ), true) ORDER BY created_at DESC, reference DESC LIMIT $2""",
            *(before, most),
        )
        return found[::-1]

    async def count_open(self) -> int:
        return await self._count_open("true")

    async def count_open_of_visitors(self) -> int:
        return await self._count_open("customer IS NULL")

    async def count_open_of(self, asker: Conversation) -> int:
        """What a visitor asked before a sign-in doesn't count against the customer."""
        if asker.customer:
            return await self._count_open("customer = $1", asker.customer)
        return await self._count_open("customer IS NULL AND conversation_id = $1", asker.id)

    async def erase(self, customer: str) -> None:
        """Also those from before a sign-in, which go with their conversation as its messages do."""
        await self._connection.execute(
            """DELETE FROM tickets WHERE customer = $1
               OR conversation_id IN (SELECT id FROM conversations WHERE customer = $1)""",
            customer,
        )

    async def _count_open(self, condition: str, *values: object) -> int:
        query = f"SELECT count(*) FROM tickets WHERE status = 'open' AND {condition}"
        count: int = await self._connection.fetchval(query, *values)
        return count

    async def _read(self, query: str, *values: object) -> list[TicketDetail]:
        """The oldest first."""
        rows = await self._connection.fetch(
            f"""WITH found AS ({query})
                SELECT *, {_HAS_TRANSCRIPT} FROM found ORDER BY created_at, reference""",
            *values,
        )
        unseal = self._vault.unseal
        return [
            TicketDetail(
                **dict(row),
                details=json.loads(unseal(row["sealed_details"])),
                said=unseal(row["sealed_said"]),
                note=row["sealed_note"] and unseal(row["sealed_note"]),
            )
            for row in rows
        ]


def _random_reference() -> str:
    """It never starts with a zero, which people leave out."""
    return f"R-{1_000_000 + secrets.randbelow(9_000_000)}"
