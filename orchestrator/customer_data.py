"""All that is stored about one customer: found, exported and erased."""

import json
from typing import Any
from uuid import UUID

from pydantic_core import to_jsonable_python

from core.errors import BankerError
from core.stores import Stores
from orchestrator.records import audit
from orchestrator.records.actions import ActionRecords
from orchestrator.records.conversations import ConversationRecords
from orchestrator.records.pseudonyms import pseudonym
from orchestrator.sessions.live_states import LiveStates
from orchestrator.sessions.stored_state import load_state
from orchestrator.staff.contact_requests import ContactRecords
from orchestrator.staff.hand_offs import HandOffRecords
from orchestrator.staff.identities import IdentityRecords
from orchestrator.staff.ticket_records import TicketRecords


class CustomerData:
    def __init__(self, stores: Stores, tenant_id: str, customer: str) -> None:
        self._stores = stores
        self._tenant_id = tenant_id
        self._log = audit.AuditLog(stores.database, tenant_id)
        self.pseudonym = customer

    @classmethod
    async def find(cls, stores: Stores, tenant_id: str, identifier: str) -> "CustomerData":
        """By any of their account numbers, or by the id in their profile at the bank."""
        as_customer, as_account = (
            pseudonym(stores.vault, tenant_id, kind, identifier) for kind in ("customer", "account")
        )
        async with stores.database.tenant(tenant_id) as connection:
            found = await connection.fetch(
                """SELECT DISTINCT actor FROM audit_log
                   WHERE event = 'signed_in' AND (actor = $1 OR strpos(entry, $2) > 0)""",
                *(as_customer, as_account),
            )
        if not found:
            raise BankerError("No customer with that account number or id has ever signed in here.")
        if len(found) > 1:
            raise BankerError("That account has several holders. Give the customer's id at the bank instead.")
        return cls(stores, tenant_id, found[0]["actor"])

    async def export(self) -> dict[str, Any]:
        async with self._stores.database.tenant(self._tenant_id) as connection:
            records, hand_offs = ConversationRecords(connection), HandOffRecords(connection)
            contacts = ContactRecords(connection, self._stores.vault)
            conversations = [
                {
                    "id": str(conversation_id),
                    "started_at": started_at.isoformat(),
                    "messages": [
                        message.model_dump(mode="json", exclude_none=True)
                        for message in (
                            await records.page(conversation_id, last=None, since_sign_in=True)
                        ).messages
                    ],
                    "hand_offs": to_jsonable_python(await hand_offs.of_conversation(conversation_id)),
                    "contact_requests": to_jsonable_python(await contacts.of_conversation(conversation_id)),
                }
                for conversation_id, started_at in await records.of_customer(self.pseudonym)
            ]
            actions = await ActionRecords(connection, self._stores.vault).of_customer(self.pseudonym)
            tickets = await TicketRecords(connection, self._stores.vault).of_customer(self.pseudonym)
            identity = await IdentityRecords(connection, self._stores.vault).of(self.pseudonym)
        entries = [json.loads(link.entry) async for link in self._log.read(actor=self.pseudonym)]
        await self._log.write(self._entry("customer_exported"))
        return {
            "pseudonym": self.pseudonym,
            "identity": to_jsonable_python(identity),
            "conversations": conversations,
            "actions": [action.model_dump(mode="json", exclude={"customer", "reply"}) for action in actions],
            "service_requests": [
                ticket.model_dump(mode="json", exclude={"id", "customer", "has_transcript"})
                for ticket in tickets
            ],
            "audit_entries": entries,
        }

    async def erase(self) -> int:
        """Ends their sessions and deletes all but their audit entries. Counts their conversations."""
        database = self._stores.database
        await self._log.write(self._entry("customer_erased"))
        async with database.tenant(self._tenant_id) as connection:
            sessions = await connection.fetch(
                """SELECT id FROM sessions WHERE state IS NOT NULL
                   AND id::text IN (SELECT session_id FROM audit_log WHERE actor = $1)""",
                self.pseudonym,
            )
        for session in sessions:
            await self._end_if_theirs(session["id"])
        async with database.tenant(self._tenant_id) as connection:
            await connection.execute("DELETE FROM actions WHERE customer = $1", self.pseudonym)
            await TicketRecords(connection, self._stores.vault).erase(self.pseudonym)
            await IdentityRecords(connection, self._stores.vault).erase(self.pseudonym)
            erased = await connection.execute("DELETE FROM conversations WHERE customer = $1", self.pseudonym)
        return int(erased.split()[-1])

    async def _end_if_theirs(self, session_id: UUID) -> None:
        async with (
            LiveStates(self._stores.redis).hold(session_id) as lease,
            self._stores.database.tenant(self._tenant_id) as connection,
        ):
            sealed = await ConversationRecords(connection).session_state(session_id)
            customer = sealed and load_state(self._stores.vault.unseal(sealed)).customer
            if customer and customer.pseudonym == self.pseudonym:
                await connection.execute("UPDATE sessions SET state = NULL WHERE id = $1", session_id)
                lease.sealed_state = None

    def _entry(self, event: str) -> audit.Entry:
        return audit.Entry(event=event, actor="operator", details={"customer": self.pseudonym})
