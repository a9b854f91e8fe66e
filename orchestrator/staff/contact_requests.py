"""Customers who asked for a call back or a written reply. How to reach them is stored sealed."""

from typing import Literal
from uuid import UUID

from asyncpg import Record

from core.database import Connection
from core.sessions import ContactKind
from core.tenants import Tenant
from core.tickets import ContactStanding
from core.vault import Vault
from orchestrator.records.conversations import Conversation
from orchestrator.staff import identities, webhook
from orchestrator.staff.members import PRESENT, Member
from orchestrator.staff.views import ContactRequest

Step = Literal["take", "put-back", "no-answer", "done", "reopen"]

_MOST_SHOWN = 200
_OPEN = "sealed_contact IS NOT NULL"
_LATELY_DONE = f"NOT {_OPEN} AND sealed_done_contact IS NOT NULL AND closed_at > now() - interval '1 day'"
# What someone took is free again once they have gone.
_HELD = f"(staff_id IN (SELECT staff_id FROM staff_sessions WHERE {PRESENT})) IS TRUE"
_FREE = f"{_OPEN} AND (staff_id = $2 OR NOT {_HELD})"
_OWN = "(conversation_id = $1 OR conversation_id IN (SELECT id FROM conversations WHERE customer = $2))"
_LET_GO = "staff_id = NULL, staff_name = NULL"
_FORGET_DONE = "sealed_done_contact = NULL, sealed_done_note = NULL"
_TAKE = "staff_id = member.staff, staff_name = member.name"
_STEPS: dict[Step, tuple[str, str]] = {
    "take": (_FREE, _TAKE),
    "put-back": (_FREE, _LET_GO),
    "no-answer": (f"{_FREE} AND kind = 'call_back'", f"{_LET_GO}, tried_at = now()"),
    "done": (
        _FREE,
        f"""{_TAKE}, outcome = 'done', closed_at = now(), sealed_contact = NULL, sealed_note = NULL,
            sealed_done_contact = sealed_contact, sealed_done_note = sealed_note""",
    ),
    "reopen": (
        _LATELY_DONE,
        f"""{_TAKE}, outcome = NULL, closed_at = NULL, {_FORGET_DONE},
            sealed_contact = sealed_done_contact, sealed_note = sealed_done_note""",
    ),
}
"""Which requests each step is for, and what it changes."""


class ContactRecords:
    def __init__(self, connection: Connection, vault: Vault) -> None:
        self._connection = connection
        self._vault = vault

    async def add(
        self,
        tenant: Tenant,
        conversation: Conversation,
        kind: ContactKind,
        contact: str,
        on_file: bool,
        note: str | None,
    ) -> None:
        """It replaces the same person's last of that kind, under a new id that no Done was meant for."""
        await self._connection.execute(
            f"""INSERT INTO contact_requests
                    (conversation_id, kind, sealed_contact, on_file, sealed_note, signed_in, search_keys)
                VALUES ($1, $2, $3, $4, $5, $6, $7)
                ON CONFLICT (conversation_id, kind, (signed_in IS TRUE)) DO UPDATE
                SET id = DEFAULT, created_at = DEFAULT, sealed_contact = $3, on_file = $4, sealed_note = $5,
                    signed_in = $6, search_keys = $7, tried_at = NULL, outcome = NULL, closed_at = NULL,
                    {_LET_GO}, {_FORGET_DONE}""",
            *(conversation.id, kind, self._vault.seal(contact), on_file, note and self._vault.seal(note)),
            conversation.customer is not None,
            identities.search_keys(self._vault, tenant.id, identities.ways_to_give(contact)),
        )
        await webhook.announce(
            *(self._connection, self._vault, tenant, conversation, "contact.requested"),
            kind=kind,
            contact=contact,
            on_file=on_file,
            note=note,
        )

    async def count_open(self) -> int:
        count: int = await self._connection.fetchval(f"SELECT count(*) FROM contact_requests WHERE {_OPEN}")
        return count

    async def open_for(self, conversation: Conversation) -> list[ContactRequest]:
        """A customer's are those made while signed in, and a visitor's the others here. The oldest first."""
        return await self._read(
            f"{_OPEN} AND (signed_in IS TRUE) = ($2::text IS NOT NULL) AND {_OWN} ORDER BY created_at",
            *(conversation.id, conversation.customer),
        )

    async def standings(self, asker: Conversation) -> list[ContactStanding]:
        """A customer's own, and those made in this conversation before a sign-in. The open first."""
        rows = await self._connection.fetch(
            f"""SELECT kind, created_at, tried_at, closed_at,
                       CASE WHEN {_OPEN} THEN 'open' ELSE coalesce(outcome, 'closed') END AS status
                FROM contact_requests
                WHERE {_OWN} AND CASE WHEN signed_in THEN $2 IS NOT NULL ELSE conversation_id = $1 END
                ORDER BY {_OPEN} DESC, created_at DESC""",
            *(asker.id, asker.customer),
        )
        return [ContactStanding.model_validate(dict(row)) for row in rows]

    async def open_ones(self, member: Member) -> list[ContactRequest]:
        """The oldest first."""
        return await self._read(f"{_OPEN} ORDER BY created_at LIMIT {_MOST_SHOWN}", member=member)

    async def lately_done(self) -> list[ContactRequest]:
        """The latest first."""
        return await self._read(f"{_LATELY_DONE} ORDER BY closed_at DESC LIMIT {_MOST_SHOWN}")

    async def of_conversation(self, conversation_id: UUID) -> list[ContactRequest]:
        """Its customer's own."""
        condition = "conversation_id = $1 AND signed_in IS NOT FALSE ORDER BY created_at"
        return await self._read(condition, conversation_id)

    async def advance(self, request_id: UUID, step: Step, member: Member) -> bool:
        """False if the request is no longer as the step needs it."""
        condition, change = _STEPS[step]
        changed = await self._connection.fetchval(
            f"""UPDATE contact_requests SET {change}
                FROM (SELECT $2::text AS staff, $3::text AS name) AS member
                WHERE id = $1 AND {condition} RETURNING true""",
            *(request_id, member.id, member.name),
        )
        return bool(changed)

    async def close(self, request_id: UUID, outcome: Literal["done", "cancelled"]) -> bool:
        """Forgets the number or address, and the note, at once. False if there is no such open request."""
        closed = await self._connection.fetchval(
            f"""UPDATE contact_requests SET sealed_contact = NULL, sealed_note = NULL, search_keys = NULL,
                    outcome = $2, closed_at = now(), {_LET_GO}, {_FORGET_DONE}
                WHERE id = $1 AND {_OPEN} RETURNING true""",
            *(request_id, outcome),
        )
        return bool(closed)

    async def _read(
        self, condition: str, *values: object, member: Member | None = None
    ) -> list[ContactRequest]:
        rows = await self._connection.fetch(
            f"""SELECT id, conversation_id, kind, on_file, created_at, tried_at, staff_id,
                       coalesce(sealed_contact, sealed_done_contact) AS contact,
                       coalesce(sealed_note, sealed_done_note) AS note,
                       CASE WHEN NOT {_OPEN} THEN closed_at END AS closed_at,
                       CASE WHEN NOT {_OPEN} OR {_HELD} THEN staff_name END AS staff_name, asker.*
                FROM contact_requests LEFT JOIN LATERAL (
                    SELECT customer AS pseudonym, sealed_identity FROM conversations
                    LEFT JOIN identities ON identities.id = customer
                    WHERE conversations.id = conversation_id AND signed_in
                ) AS asker ON true WHERE {condition}""",
            *values,
        )
        return [self._shown(row, mine=member is not None and row["staff_id"] == member.id) for row in rows]

    def _shown(self, row: Record, *, mine: bool) -> ContactRequest:
        unsealed = {name: row[name] and self._vault.unseal(row[name]) for name in ("contact", "note")}
        identity = identities.unsealed(self._vault, row["sealed_identity"]) if mine else None
        return ContactRequest.model_validate(dict(row, **unsealed, mine=mine, identity=identity))
