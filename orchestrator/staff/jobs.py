"""The staff's periodic jobs. Every gateway runs them, and they share the work through PostgreSQL."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import structlog

from core.cancellation import is_cancelled
from core.stores import Stores
from core.tenants import Tenant
from orchestrator.staff.answer_gaps import AnswerGaps
from orchestrator.staff.webhook import deliver_due

_PAUSE_SECONDS = 1
_STORE_GAPS_SECONDS = 5

log = structlog.get_logger()


async def keep_up(stores: Stores, tidy_queue: Callable[[Tenant], Awaitable[None]], gaps: AnswerGaps) -> None:
    """Runs until it is cancelled."""
    tidy = partial(_for_each, stores, "tenants_with_hand_offs", tidy_queue)
    deliver = partial(_for_each, stores, "tenants_with_deliveries", partial(deliver_due, stores))
    await asyncio.gather(
        _repeat(tidy, _PAUSE_SECONDS),
        _repeat(deliver, _PAUSE_SECONDS),
        _repeat(gaps.store, _STORE_GAPS_SECONDS),
    )


async def _repeat(job: Callable[[], Awaitable[None]], pause_seconds: float) -> None:
    while not is_cancelled():
        await asyncio.sleep(pause_seconds)
        try:
            await job()
        except Exception as error:
            log.warning("staff_upkeep_failed", cause=type(error).__name__)


async def _for_each(stores: Stores, sql_function: str, job: Callable[[Tenant], Awaitable[None]]) -> None:
    async def serve(tenant_id: str) -> None:
        await job(await stores.tenants.get(tenant_id))

    async with stores.database.tenant("") as connection:
        rows = await connection.fetch(f"SELECT {sql_function}()")
    await asyncio.gather(*(serve(row[0]) for row in rows))
