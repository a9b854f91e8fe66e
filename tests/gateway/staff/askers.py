"""Tickets that are filed straight at the desk."""

import json
from uuid import UUID, uuid4

from core.tickets import NewTicket
from orchestrator.records.conversations import Conversation
from orchestrator.staff.tickets import TicketDesk

CHECKS = NewTicket(
    name="order_checks",
    title="Order checks",
    details={"Style": "Blue herons", "Books": "2"},
    said="I'm out of cheques again",
)


def desk_of(stores, tenant, customer=None, conversation=None):
    """In a conversation of which nothing is stored yet, unless one is given."""
    conversation = (conversation or Conversation(uuid4(), uuid4(), None))._replace(customer=customer)
    return TicketDesk(stores, tenant, conversation, "signed_in" if customer else "visitor")


async def conversation_of(visitor):
    reply = (await visitor.call("POST", "/greeting")).json()
    return Conversation(UUID(reply["conversation_id"]), UUID(visitor.session_id), None)


async def announced(stores, tenant):
    """The webhooks that wait for a receiver, in the order of their events."""
    async with stores.database.tenant(tenant.id) as connection:
        rows = await connection.fetch("SELECT sealed_body FROM webhook_deliveries")
    return sorted(
        (json.loads(stores.vault.unseal(row[0])) for row in rows), key=lambda body: body["timestamp"]
    )


async def events(stores, tenant):
    """What was audited about tickets, and what was announced."""
    async with stores.database.tenant(tenant.id) as connection:
        rows = await connection.fetch(
            "SELECT event FROM audit_log WHERE event ~ '^request_' ORDER BY position"
        )
    return [row[0] for row in rows], [body["type"] for body in await announced(stores, tenant)]
