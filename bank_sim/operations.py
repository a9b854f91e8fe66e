"""Runs each change once: one at a time for a customer, and remembered under its idempotency key."""

import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any
from uuid import UUID

from pydantic import BaseModel

from bank_sim.visit import Clock, Pool, Refusal, Visit, not_found
from core.bank_api import Error, Operation
from core.database import Connection

Change = Callable[[Visit], Awaitable[BaseModel]]


@asynccontextmanager
async def customer_lock(pool: Pool, customer_id: UUID) -> AsyncIterator[Connection]:
    """Money moves only within one customer's accounts or out of them, so this one lock guards balances."""
    async with pool.acquire() as connection, connection.transaction():
        await connection.execute("SELECT FROM customers WHERE id = $1 FOR NO KEY UPDATE", customer_id)
        yield connection


async def run_once(
    pool: Pool, clock: Clock, caller: Visit, key: str, request: str, change: Change
) -> tuple[int, dict[str, Any]]:
    """The status and body of the first call with this key, refusals included."""
    request_hash = hashlib.sha256(request.encode()).hexdigest()
    async with customer_lock(pool, caller.customer_id) as connection:
        if first := await _recorded(connection, caller.customer_id, key):
            if first["request_hash"] != request_hash:
                raise Refusal(422, "key_reused", "This idempotency key was used for another request.")
            return first["http_status"], first["result"]
        try:
            async with connection.transaction():
                # The time is read under the lock, so that the ledger's order is that of its balances.
                status, answer = (
                    200,
                    await change(Visit(connection, caller.customer_id, caller.account_id, clock())),
                )
        except Refusal as refusal:
            status, answer = refusal.status, Error(error=str(refusal), code=refusal.code)
        result = answer.model_dump(mode="json")
        await connection.execute(
            "INSERT INTO operations VALUES ($1, $2, $3, $4, $5)",
            caller.customer_id,
            key,
            request_hash,
            status,
            result,
        )
    return status, result


async def look_up(pool: Pool, customer_id: UUID, key: str) -> Operation:
    """Waits for a change that is under way, rather than report it as never seen."""
    async with customer_lock(pool, customer_id) as connection:
        if not (first := await _recorded(connection, customer_id, key)):
            raise not_found("operation")
    completed = first["http_status"] == 200
    return Operation(
        idempotency_key=key, status="completed" if completed else "refused", result=first["result"]
    )


async def _recorded(connection: Connection, customer_id: UUID, key: str) -> dict[str, Any] | None:
    row = await connection.fetchrow(
        "SELECT * FROM operations WHERE customer_id = $1 AND idempotency_key = $2", customer_id, key
    )
    return dict(row) if row else None
