"""Keeps the tenants' models loaded in Ollama, so that no turn waits for a load or aborts one."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager

import structlog

from core.cancellation import is_cancelled
from core.tenants import Tenant
from orchestrator.llm.completions import ModelFailure
from orchestrator.llm.ollama import LEASE_SECONDS, Ollama, full_name
from orchestrator.llm.samples import sample_prompts
from orchestrator.llm.settings import ModelSettings

log = structlog.get_logger()

Tenants = Callable[[], Awaitable[Sequence[Tenant]]]

_LOOK_EVERY_SECONDS = 10
_TURNS_LOOK_SECONDS = 1
_RENEW_SECONDS = LEASE_SECONDS / 3
_RETRY_SECONDS = 60


class ModelKeeper:
    """With any other server it does nothing, and every model is ready."""

    def __init__(
        self, ollama: Ollama, settings: ModelSettings, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._ollama = ollama
        self._settings = settings
        self._clock = clock
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._leased_at: dict[str, float] = {}
        self._left_alone_until: dict[str, float] = {}

    @asynccontextmanager
    async def keeping(self, tenants: Tenants | None) -> AsyncIterator[None]:
        """Without `tenants`, a model is loaded only when a turn wants it."""
        watching = [asyncio.create_task(self._watch(tenants))] if tenants else []
        try:
            yield
        finally:
            tasks = [*watching, *self._loading.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def is_ready(self, tenant: Tenant, model: str) -> bool:
        """If it isn't, it is being loaded."""
        if model not in self._loading and not self._is_left_alone(model):
            loaded = await self._ollama.loaded(_TURNS_LOOK_SECONDS)
            if loaded is not None and full_name(model) not in loaded:
                self._start_loading(tenant, model)
        return model not in self._loading

    async def look_after(self, tenants: Sequence[Tenant]) -> None:
        """Returns when their models are loaded, or can't be."""
        for model, tenant in self._settings.users_of_models(tenants).items():
            if (loaded := await self._ollama.loaded(_LOOK_EVERY_SECONDS)) is None:
                return
            if not loaded:  # as after a restart
                self._leased_at.clear()
            if self._is_left_alone(model):
                continue
            # One that made room for another waits for a turn to want it, or the two would swap for ever.
            if model not in self._leased_at:
                self._start_loading(tenant, model)
            elif full_name(model) in loaded and self._clock() > self._leased_at[model] + _RENEW_SECONDS:
                await self._lease(model)
            if model in self._loading:
                await asyncio.wait([self._loading[model]])

    async def _watch(self, tenants: Tenants) -> None:
        while self._ollama.may_be_there and not is_cancelled():
            try:
                if await self._ollama.loaded(_LOOK_EVERY_SECONDS) is not None:
                    await self.look_after(await tenants())
            except Exception:
                log.exception("language_models_not_looked_after")
            await asyncio.sleep(_LOOK_EVERY_SECONDS)

    def _is_left_alone(self, model: str) -> bool:
        return self._clock() < self._left_alone_until.get(model, -1)

    def _start_loading(self, tenant: Tenant, model: str) -> None:
        if model not in self._loading:
            self._loading[model] = asyncio.create_task(self._load(tenant, model))

    async def _load(self, tenant: Tenant, model: str) -> None:
        started = self._clock()
        try:
            if not await self._lease(model):
                return
            loaded = await self._ollama.loaded(_LOOK_EVERY_SECONDS)
            if loaded is not None and full_name(model) not in loaded:
                # Such as one that Ollama passes on to its cloud. Turns must not wait for it to appear.
                self._left_alone_until[model] = self._clock() + LEASE_SECONDS
                return
            await self._ollama.warm_up(model, sample_prompts(model, self._settings, tenant))
            log.info("language_model_loaded", model=model, seconds=round(self._clock() - started, 1))
        finally:
            del self._loading[model]

    async def _lease(self, model: str) -> bool:
        try:
            await self._ollama.load(model)
        except ModelFailure as failure:
            self._left_alone_until[model] = self._clock() + _RETRY_SECONDS
            log.warning("language_model_not_loaded", model=model, reason=str(failure))
            return False
        self._leased_at[model] = self._clock()
        return True
