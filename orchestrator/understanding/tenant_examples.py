"""A classifier for each tenant that has examples of its own, fitted once and ahead of its customers."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from datetime import datetime
from typing import NamedTuple, TypeAlias

import structlog
from pydantic import TypeAdapter

from core.database import DATABASE_DOWN, Database
from core.service_requests import ServiceRequest
from core.tenants import Tenant
from orchestrator.understanding.classifier import Examples
from orchestrator.understanding.few_shot import FewShot

_Requests: TypeAlias = Mapping[str, ServiceRequest]

_REQUESTS = TypeAdapter(dict[str, ServiceRequest])
_LOOK_SECONDS = 2.0
_PATIENCE_SECONDS = 2.0
"""A turn that comes right after a change joins its fit, up to this long from the fit's start."""


class _Fit(NamedTuple):
    examples: Examples
    classifier: Future[FewShot]
    asked_at: float

    @property
    def failed(self) -> bool:
        return self.classifier.done() and self.classifier.exception() is not None

    async def wait(self, seconds: float | None = None) -> None:
        """A caller that is cancelled leaves it running for the others."""
        if not self.classifier.done():
            await asyncio.wait([asyncio.wrap_future(self.classifier)], timeout=seconds)


class TenantExamples:
    def __init__(
        self, extend: Callable[[Examples], FewShot], own_tasks: Mapping[str, Examples], intents: Sequence[str]
    ) -> None:
        """`intents` are those that every tenant has."""
        self._own_tasks = own_tasks
        self._intents = intents
        self._shared = extend({})
        self._extend = extend
        self._fitter = ThreadPoolExecutor(1, "fitter")
        # Each tenant's last two, since turns hold the tenant as it was for a moment after a change.
        self._fits: dict[str, list[_Fit]] = {}
        self._seen: dict[str, datetime] = {}

    async def of(self, tenant: Tenant | None) -> FewShot:
        """While a long fit is under way, the one that the tenant had before."""
        if not (tenant and (examples := self._taught(tenant.id, tenant.examples, tenant.service_requests))):
            return self._shared
        fit = self._fit(tenant.id, examples)
        if (patience := fit.asked_at + _PATIENCE_SECONDS - time.monotonic()) > 0:
            await fit.wait(patience)
        ready = (each.classifier for each in (fit, *self._fits.get(tenant.id, ())) if each.classifier.done())
        return next((classifier.result() for classifier in ready), self._shared)

    async def prepare(self, tenant_id: str, examples: Examples, requests: _Requests | None = None) -> None:
        taught = self._taught(tenant_id, examples, requests or {})
        if unknown := [intent for intent in examples if intent not in taught and examples[intent]]:
            structlog.get_logger().warning("examples_for_unknown_intents", intents=unknown)
        fit = self._fit(tenant_id, taught)
        await fit.wait()
        fit.classifier.result()

    @asynccontextmanager
    async def following(self, database: Database) -> AsyncIterator[None]:
        """Fits the stored tenants' examples before the block, and those that change during it."""

        async def follow() -> None:
            while True:
                await asyncio.sleep(_LOOK_SECONDS)
                try:
                    await self._catch_up(database)
                except DATABASE_DOWN:
                    pass
                except Exception:
                    structlog.get_logger().exception("examples_not_fitted")

        await self._catch_up(database)
        for tenant_id in self._own_tasks.keys() - self._seen.keys():
            await self.prepare(tenant_id, {})
        task = asyncio.create_task(follow())
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def _catch_up(self, database: Database) -> None:
        async with database.tenant("") as connection:
            stored = {
                row[0]: row[1] for row in await connection.fetch("SELECT * FROM tenants_with_examples()")
            }
        for tenant_id in self._seen.keys() - stored.keys():
            del self._seen[tenant_id], self._fits[tenant_id]
        for tenant_id, updated_at in stored.items() - self._seen.items():
            async with database.tenant(tenant_id) as connection:
                settings = await connection.fetchval("SELECT settings FROM tenants") or {}
            requests = _REQUESTS.validate_python(settings.get("service_requests", {}))
            await self.prepare(tenant_id, settings.get("examples", {}), requests)
            self._seen[tenant_id] = updated_at

    def _taught(self, tenant_id: str, examples: Examples, requests: _Requests) -> Examples:
        own = {
            **self._own_tasks.get(tenant_id, {}),
            **{name: each.sentences for name, each in requests.items()},
        }
        intents = [each for each in {**own, **examples} if each in own or each in self._intents]
        taught = {intent: [*own.get(intent, ()), *examples.get(intent, ())] for intent in intents}
        return {intent: sentences for intent, sentences in taught.items() if sentences}

    def _fit(self, tenant_id: str, examples: Examples) -> _Fit:
        kept = [fit for fit in self._fits.get(tenant_id, ()) if not fit.failed]
        if found := next((fit for fit in kept if fit.examples == examples), None):
            return found
        fit = _Fit(examples, self._fitter.submit(self._extend, examples), time.monotonic())
        self._fits[tenant_id] = [fit, *kept[:1]]
        return fit
