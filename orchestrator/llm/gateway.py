"""Chooses the model for a job, within the tenant's budget, and moves on from one that fails."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from typing import TYPE_CHECKING

import structlog
from prometheus_client import Counter, Gauge

from core.database import Database
from core.errors import BankerError
from core.tenants import Tenant
from orchestrator.llm.breaker import Breaker
from orchestrator.llm.completions import Completion, ModelFailure, Prompt
from orchestrator.llm.settings import ModelSettings
from orchestrator.llm.usage import UsageLedger

if TYPE_CHECKING:
    from orchestrator.llm.server import ModelServer

log = structlog.get_logger()

_TOKENS = Counter("banker_llm_tokens_total", "Language model tokens", ["tenant", "model", "kind"])
_COST = Counter("banker_llm_cost_usd_total", "What the language model's server charged", ["tenant", "model"])
_FAILURES = Counter("banker_llm_failures_total", "Calls to a language model that failed", ["model", "reason"])
_BREAKER_OPEN = Gauge("banker_llm_breaker_open", "1 while a model is being left alone", ["model"])

_MOST_AT_ONCE = 200
# One customer's words cause the first, and the model before it the second. Neither opens a breaker.
_NOT_THE_MODELS_FAULT = ("status_403", "too_little_time")


class ModelGateway:
    def __init__(self, server: "ModelServer", settings: ModelSettings, ledger: UsageLedger) -> None:
        self._server = server
        self._settings = settings
        self._ledger = ledger
        self._breakers: dict[str, Breaker] = defaultdict(Breaker)
        self._room = asyncio.Semaphore(_MOST_AT_ONCE)

    async def stream(self, tenant: Tenant, prompt: Prompt) -> AsyncGenerator[str | Completion]:
        """Pieces of text, and last the whole. Raises ModelFailure.

        The job's models share one deadline for the first token, and none takes over after that token.
        """
        if self._room.locked():
            raise ModelFailure("busy", f"{_MOST_AT_ONCE} calls are under way")
        async with self._room:
            if not await self._ledger.within_budget(tenant):
                raise ModelFailure("over_budget", "the tenant's daily budget is spent")
            loop = asyncio.get_running_loop()
            begin_by = loop.time() + self._settings.llm_first_token_seconds
            failure = ModelFailure("breaker_open", "the job's models have been failing")
            is_fallback = False
            for model in tenant.language_model.models.get(prompt.job) or self._settings.models:
                if loop.time() >= begin_by or not self._breakers[model].admits():
                    continue
                completion = Completion()
                try:
                    async with aclosing(self._server.stream(model, prompt, completion, begin_by)) as pieces:
                        async for piece in pieces:
                            self._note_recovery(model)
                            yield piece
                except ModelFailure as error:
                    failure = error
                    if is_fallback and error.reason == "no_first_token":
                        failure = ModelFailure("too_little_time", "the deadline was partly used up")
                    self._note_failure(model, failure)
                    if completion.length:
                        break
                    is_fallback = True
                    continue
                finally:
                    await asyncio.shield(self._record(tenant, model, prompt, completion))
                self._breakers[model].succeeded()
                yield completion
                return
            raise failure

    def _note_recovery(self, model: str) -> None:
        if self._breakers[model].is_open:
            self._breakers[model].succeeded()
            _BREAKER_OPEN.labels(model).set(0)
            log.info("language_model_recovered", model=model)

    def _note_failure(self, model: str, failure: ModelFailure) -> None:
        breaker = self._breakers[model]
        if failure.reason not in _NOT_THE_MODELS_FAULT:
            breaker.failed(failure.rest_seconds)
        _FAILURES.labels(model, failure.reason).inc()
        _BREAKER_OPEN.labels(model).set(breaker.is_open)
        log.warning("language_model_failed", model=model, reason=str(failure), breaker_open=breaker.is_open)

    async def _record(self, tenant: Tenant, model: str, prompt: Prompt, completion: Completion) -> None:
        if completion.accepted:
            usage = completion.usage_or_estimate(prompt)
            _TOKENS.labels(tenant.id, model, "prompt").inc(usage.prompt_tokens)
            _TOKENS.labels(tenant.id, model, "completion").inc(usage.completion_tokens)
            _COST.labels(tenant.id, model).inc(float(usage.cost or 0))
            await self._ledger.record(tenant, model, usage)


@asynccontextmanager
async def open_model_gateway(
    database: Database, settings: ModelSettings | None = None
) -> AsyncIterator[ModelGateway | None]:
    """None when no model is configured."""
    settings = settings or ModelSettings()
    if not settings.url:
        yield None
        return
    async with _connect(settings) as server:
        yield ModelGateway(server, settings, UsageLedger(database))


async def check_language_model() -> str:
    """Tries each of the default models once, and says how they did. Raises BankerError with the cause."""
    settings = ModelSettings()
    if not settings.url:
        return "none is configured, so questions get the cited passage"
    prompt = Prompt("answer", [{"role": "user", "content": "Reply with the one word: ready"}])
    async with _connect(settings) as server:
        for model in settings.models:
            begin_by = asyncio.get_running_loop().time() + settings.llm_first_token_seconds
            try:
                async for _ in server.stream(model, prompt, Completion(), begin_by):
                    pass
            except ModelFailure as failure:
                raise BankerError(f"The language model {model} failed ({failure}).") from None
    return f"{', '.join(settings.models)} answered in time"


@asynccontextmanager
async def _connect(settings: ModelSettings) -> AsyncIterator["ModelServer"]:
    from orchestrator.llm.server import ModelServer

    server = ModelServer(settings)
    try:
        yield server
    finally:
        await server.close()
