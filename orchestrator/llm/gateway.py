"""Chooses the model for a job, within the tenant's budget, and moves on from one that fails."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import structlog
from prometheus_client import Counter, Gauge

from core.database import Database
from core.tenants import Tenant
from orchestrator.llm.circuit_breaker import ModelBreakers
from orchestrator.llm.completions import Completion, Deadlines, ModelFailure, Prompt
from orchestrator.llm.keep_alive import ModelKeeper, Tenants
from orchestrator.llm.ollama import Ollama
from orchestrator.llm.settings import ModelSettings
from orchestrator.llm.usage import UsageLedger

if TYPE_CHECKING:
    from orchestrator.llm.server import ModelServer

log = structlog.get_logger()

_TOKENS = Counter("banker_llm_tokens_total", "Language model tokens", ["tenant", "model", "kind"])
_COST = Counter("banker_llm_cost_usd_total", "What the language model's calls cost", ["tenant", "model"])
_FAILURES = Counter("banker_llm_failures_total", "Calls to a language model that failed", ["model", "reason"])
_BREAKER_OPEN = Gauge("banker_llm_breaker_open", "1 while a model is spared any job", ["model"])

_MOST_AT_ONCE = 200


class ModelGateway:
    def __init__(
        self, server: "ModelServer", settings: ModelSettings, ledger: UsageLedger, keeper: ModelKeeper
    ) -> None:
        self._server = server
        self._settings = settings
        self._ledger = ledger
        self._keeper = keeper
        self._breakers: dict[str, ModelBreakers] = defaultdict(ModelBreakers)
        self._room = asyncio.Semaphore(_MOST_AT_ONCE)

    async def wait_until_loaded(self, tenant: Tenant) -> None:
        """For an evaluation, whose first turns would otherwise go without the model."""
        await self._keeper.look_after([tenant])

    async def stream(self, tenant: Tenant, prompt: Prompt) -> AsyncGenerator[str | Completion]:
        """Pieces of text, and last the whole. Raises ModelFailure.

        The job's models share one deadline for the first token, and none takes over after that token.
        """
        if self._room.locked():
            raise ModelFailure("busy", f"{_MOST_AT_ONCE} calls are under way")
        async with self._room:
            if not await self._ledger.within_budget(tenant):
                raise ModelFailure("over_budget", "the tenant's daily budget is spent")
            clock = asyncio.get_running_loop().time
            began, deadlines = clock(), self._settings.deadlines(prompt)
            # A model that is left under half of a turn's time isn't to blame for needing more.
            is_hurried = deadlines.total < self._settings.deadlines(replace(prompt, waited=0)).total / 2
            excused = {"no_first_token", "stalled"} if is_hurried else set()
            if deadlines.first_token <= 0:
                raise ModelFailure("too_little_time", "the turn's deadline has passed")
            failure = ModelFailure("breaker_open", "the job's models have been failing")
            for model in self._settings.models_for(tenant, prompt.job):
                if clock() - began >= deadlines.first_token or not self._breakers[model].admit(prompt):
                    continue
                if not await self._keeper.is_ready(tenant, model):
                    failure = ModelFailure("loading", "the model is being loaded")
                    continue
                completion = Completion()
                call = self._call(tenant, model, prompt, completion, deadlines.less(clock() - began), excused)
                try:
                    async with aclosing(call) as pieces:
                        async for piece in pieces:
                            yield piece
                except ModelFailure as error:
                    failure = error
                    excused.add("no_first_token")  # the next model has only what this one has left
                    if completion.text:
                        break
                    continue
                yield completion
                return
            raise failure

    async def json(self, tenant: Tenant, prompt: Prompt) -> str:
        """A server that ignores the schema lets its model put the JSON in a code fence."""
        [whole] = [piece.text async for piece in self.stream(tenant, prompt) if not isinstance(piece, str)]
        return whole[whole.find("{") : whole.rfind("}") + 1]

    async def _call(
        self,
        tenant: Tenant,
        model: str,
        prompt: Prompt,
        completion: Completion,
        deadlines: Deadlines,
        excused: set[str],
    ) -> AsyncGenerator[str]:
        failure = None
        try:
            async with aclosing(self._server.stream(model, prompt, completion, deadlines)) as pieces:
                async for piece in pieces:
                    yield piece
        except ModelFailure as error:
            failure = error
            if error.reason in excused:
                failure = ModelFailure("too_little_time", "the deadline was partly used up", blame="nobody")
            raise failure from None
        finally:
            # An answer that a check or the customer cut short still shows that the model works.
            if failure or completion.text:
                self._note_outcome(model, prompt, failure)
            await asyncio.shield(self._record(tenant, model, prompt, completion))

    def _note_outcome(self, model: str, prompt: Prompt, failure: ModelFailure | None) -> None:
        breakers = self._breakers[model]
        was_open = breakers.any_is_open
        if failure:
            breakers.failed(prompt, failure)
            _FAILURES.labels(model, failure.reason).inc()
            turn = {"job": prompt.job, "spoken": prompt.spoken, "breaker_open": breakers.any_is_open}
            log.warning("language_model_failed", model=model, reason=str(failure), **turn)
        else:
            breakers.succeeded(prompt)
            if was_open and not breakers.any_is_open:
                log.info("language_model_recovered", model=model)
        _BREAKER_OPEN.labels(model).set(breakers.any_is_open)

    async def _record(self, tenant: Tenant, model: str, prompt: Prompt, completion: Completion) -> None:
        if completion.accepted:
            usage = completion.usage_or_estimate(prompt)
            _TOKENS.labels(tenant.id, model, "prompt").inc(usage.prompt_tokens)
            _TOKENS.labels(tenant.id, model, "completion").inc(usage.completion_tokens)
            _COST.labels(tenant.id, model).inc(float(usage.dollars))
            await self._ledger.record(tenant, model, usage)


@asynccontextmanager
async def open_model_gateway(
    database: Database, settings: ModelSettings | None = None, tenants: Tenants | None = None
) -> AsyncIterator[ModelGateway | None]:
    """None when no model is configured. In Ollama, the models of `tenants` are loaded in the background."""
    settings = settings or ModelSettings()
    if not settings.url:
        yield None
        return
    async with connect(settings) as (server, ollama):
        keeper = ModelKeeper(ollama, settings)
        async with keeper.keeping(tenants):
            yield ModelGateway(server, settings, UsageLedger(database), keeper)


@asynccontextmanager
async def connect(settings: ModelSettings) -> AsyncIterator[tuple["ModelServer", Ollama]]:
    from orchestrator.llm.server import ModelServer

    server = ModelServer(settings)
    try:
        yield server, Ollama(server, may_be_there=not settings.is_at_openrouter)
    finally:
        await server.close()
