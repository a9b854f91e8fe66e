"""Tells the bank's contact centre that a person is needed. Signed as Standard Webhooks describes.

A delivery is stored with the change that caused it and any gateway sends it, so it arrives at least once.
"""

import asyncio
import base64
import hmac
import json
import time
from datetime import UTC, datetime
from uuid import UUID

import aiohttp
import structlog
from pydantic import JsonValue

from core.database import Connection
from core.redaction import redact
from core.replies import Message
from core.stores import Stores
from core.telemetry import ERRORS
from core.tenants import Tenant, Webhook
from core.vault import Vault
from orchestrator.records import audit
from orchestrator.records.conversations import Conversation, ConversationRecords

MOST_ATTEMPTS = 14

_DEADLINE_SECONDS = 10
_BATCH = 20
_MOST_UNDELIVERED = 10_000
_LAST_MESSAGES = 50
# Also how long a delivery is left alone after a gateway has taken it, so it is longer than the deadline.
_PAUSE = "least(interval '15 seconds' * power(2, attempts), interval '6 hours')"

log = structlog.get_logger()


async def announce(
    connection: Connection,
    vault: Vault,
    tenant: Tenant,
    conversation: Conversation,
    event: str,
    *,
    ticket_id: UUID | None = None,
    **details: JsonValue,
) -> None:
    """The delivery is erased with the ticket that it is about, or else with the conversation."""
    if not tenant.hand_off_webhook:
        return
    messages = await ConversationRecords(connection).messages(conversation.id, _LAST_MESSAGES)
    data = {
        "tenant": tenant.id,
        "conversation_id": str(conversation.id),
        "signed_in": conversation.customer is not None,
        "customer": conversation.customer,
        **details,
        "transcript": [_line(message) for message in messages],
    }
    body = json.dumps({"type": event, "timestamp": datetime.now(UTC).isoformat(), "data": data})
    if not await connection.fetchval(
        f"""INSERT INTO webhook_deliveries (conversation_id, ticket_id, sealed_body) SELECT $1, $2, $3
            WHERE (SELECT count(*) FROM webhook_deliveries) < {_MOST_UNDELIVERED} RETURNING true""",
        *(None if ticket_id else conversation.id, ticket_id, vault.seal(body)),
    ):
        ERRORS.labels("webhook_backlog_full").inc()


def _line(message: Message) -> JsonValue:
    """A live chat is stored with its phone numbers and addresses, which stay here."""
    text = message.text if message.role == "assistant" else redact(message.text)
    return message.model_dump(mode="json", include={"role", "timestamp"}) | {"text": text}


async def deliver_due(stores: Stores, tenant: Tenant) -> None:
    async with stores.database.tenant(tenant.id) as connection:
        due = await connection.fetch(
            f"""UPDATE webhook_deliveries SET attempts = attempts + 1, due_at = now() + {_PAUSE}
                WHERE id IN (
                    SELECT id FROM webhook_deliveries WHERE due_at <= now()
                    ORDER BY due_at LIMIT {_BATCH} FOR UPDATE SKIP LOCKED
                ) RETURNING id, sealed_body, attempts"""
        )
    await asyncio.gather(*(_deliver(stores, tenant, *delivery) for delivery in due))


async def _deliver(stores: Stores, tenant: Tenant, delivery: UUID, sealed_body: str, attempts: int) -> None:
    webhook = tenant.hand_off_webhook
    taken = webhook is not None and await _post(webhook, str(delivery), stores.vault.unseal(sealed_body))
    if taken or not webhook or attempts >= MOST_ATTEMPTS:
        event = "webhook_delivered" if taken else "webhook_given_up"
        entry = audit.Entry(event=event, details={"delivery": str(delivery), "attempts": str(attempts)})
        async with stores.database.tenant(tenant.id) as connection:
            await connection.execute("DELETE FROM webhook_deliveries WHERE id = $1", delivery)
            await audit.append(connection, [entry])


async def _post(webhook: Webhook, delivery: str, body: str) -> bool:
    now = str(int(time.time()))
    secret, signed = webhook.secret.get_secret_value(), f"{delivery}.{now}.{body}"
    signature = base64.b64encode(hmac.digest(secret.encode(), signed.encode(), "sha256")).decode()
    headers = {
        "Content-Type": "application/json",
        "Webhook-Id": delivery,
        "Webhook-Timestamp": now,
        "Webhook-Signature": f"v1,{signature}",
    }
    deadline = aiohttp.ClientTimeout(total=_DEADLINE_SECONDS)
    try:
        async with aiohttp.request(
            "POST", webhook.url, data=body, headers=headers, allow_redirects=False, timeout=deadline
        ) as response:
            if 200 <= response.status < 300:
                return True
            cause = str(response.status)
    except (aiohttp.ClientError, TimeoutError) as error:
        cause = type(error).__name__
    ERRORS.labels("webhook_failed").inc()
    log.warning("webhook_failed", delivery=delivery, cause=cause)
    return False
