"""Times a real prompt of each job, and says which turns a model is fast enough for."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from core.tenants import Tenant
from orchestrator.llm.completions import Completion, Deadlines, Job, ModelFailure, Prompt, Usage
from orchestrator.llm.gateway import connect
from orchestrator.llm.ollama import Ollama
from orchestrator.llm.samples import sample_prompts
from orchestrator.llm.settings import ModelSettings

if TYPE_CHECKING:
    from orchestrator.llm.server import ModelServer

Suits = Literal["voice", "text", "neither"]

# Past any deadline, so that a slow model's figures show how far off it is.
_PATIENCE_SECONDS = 180
_LOOK_SECONDS = 10
_ANY_BANK = {"id": "example", "name": "Example Bank", "bank": {"url": "http://bank.example"}}
_VERDICTS = {
    "voice": "fast enough for voice and text",
    "text": "fast enough for text, not for voice",
    "neither": "too slow for voice and for text",
}
_CACHE_ADVICE = "The jobs push each other out of Ollama's prompt cache. Start it with OLLAMA_NUM_PARALLEL=3."


@dataclass(frozen=True)
class Latency:
    first_token: float
    total: float
    usage: Usage
    has_thought: bool
    suits: Suits

    def __str__(self) -> str:
        tokens = self.usage.completion_tokens
        return f"first token in {self.first_token:.1f} s and all {tokens} in {self.total:.1f} s"


@dataclass(frozen=True)
class JobTimings:
    after_another: Latency
    """As when the jobs take turns."""
    repeated: Latency
    """With other words straight afterwards, so with the prefix cached."""

    @property
    def suits(self) -> Suits:
        return _worst([self.after_another.suits, self.repeated.suits])

    @property
    def misses_the_cache(self) -> bool:
        first, again = self.after_another, self.repeated
        return self.suits != "voice" and first.first_token > 2 * again.first_token

    def __str__(self) -> str:
        first, again = self.after_another, self.repeated
        better = f", which would do for {again.suits}" if again.suits != self.suits else ""
        thinks = " It thinks first." if first.has_thought or again.has_thought else ""
        return (
            f"{_VERDICTS[self.suits]}. {first.usage.prompt_tokens:,} prompt tokens, {first}; "
            f"straight after the same job, {again}{better}.{thinks}"
        )


@dataclass
class ModelReport:
    model: str
    jobs: dict[Job, JobTimings | ModelFailure] = field(default_factory=dict)
    load_seconds: float | None = None
    """Only Ollama's models are loaded."""
    load_failure: ModelFailure | None = None

    @property
    def suits(self) -> Suits | Literal["some text"]:
        """A fault is never excused by another job that works."""
        timed = [job for job in self.jobs.values() if isinstance(job, JobTimings)]
        if self.load_failure or len(timed) < len(self.jobs):
            return "neither"
        worst = _worst([job.suits for job in timed])
        return "some text" if worst == "neither" and any(job.suits != worst for job in timed) else worst

    @property
    def summary(self) -> str:
        if self.load_failure:
            return f"Ollama can't load it ({self.load_failure}). Check `ollama list`, and its log."
        if failed := [name for name, job in self.jobs.items() if isinstance(job, ModelFailure)]:
            return f"it fails at {' and '.join(failed)}"
        return "fast enough for only some of its jobs" if self.suits == "some text" else _VERDICTS[self.suits]

    def details(self) -> list[str]:
        lines = [f"{name}: {job}" for name, job in self.jobs.items()]
        if self.load_seconds is not None:
            lines.insert(0, f"loaded in {self.load_seconds:.1f} s")
            timed = [job for job in self.jobs.values() if isinstance(job, JobTimings)]
            if len(self.jobs) > 1 and any(job.misses_the_cache for job in timed):
                lines.append(_CACHE_ADVICE)
        return lines


async def check_models(
    settings: ModelSettings, tenants: Sequence[Tenant], clock: Callable[[], float] = time.monotonic
) -> list[ModelReport]:
    """Of every model that the tenants may call. Without tenants, of the default ones."""
    users = settings.users_of_models(tenants or [Tenant.model_validate(_ANY_BANK)])
    async with connect(settings) as (server, ollama):
        stopwatch = _Stopwatch(server, ollama, settings, clock)
        return [await stopwatch.report_on(model, tenant) for model, tenant in users.items()]


@dataclass(frozen=True)
class _Stopwatch:
    server: "ModelServer"
    ollama: Ollama
    settings: ModelSettings
    clock: Callable[[], float]

    async def report_on(self, model: str, tenant: Tenant) -> ModelReport:
        report = ModelReport(model)
        warming, firsts, seconds = (sample_prompts(model, self.settings, tenant, turn) for turn in range(3))
        if await self.ollama.loaded(_LOOK_SECONDS) is not None:
            started = self.clock()
            try:
                await self.ollama.load(model)
            except ModelFailure as failure:
                return replace(report, load_failure=failure)
            report.load_seconds = self.clock() - started
            await self.ollama.warm_up(model, warming)
        for first, second in zip(firsts, seconds, strict=True):
            try:
                report.jobs[first.job] = JobTimings(
                    await self._time(model, first), await self._time(model, second)
                )
            except ModelFailure as failure:
                report.jobs[first.job] = failure
        return report

    async def _time(self, model: str, prompt: Prompt) -> Latency:
        spoken, typed = (self.settings.deadlines(replace(prompt, spoken=each)) for each in (True, False))
        patience = max(_PATIENCE_SECONDS, typed.total)
        completion, started = Completion(), self.clock()
        pieces = self.server.stream(model, prompt, completion, Deadlines(patience, patience, patience))
        try:
            moments = [self.clock() - started async for _ in pieces]
        except ModelFailure as failure:
            if failure.reason in ("no_first_token", "stalled"):
                raise ModelFailure("too_slow", f"no whole answer in {patience:g} s") from None
            raise
        total = self.clock() - started
        stall = max((later - earlier for earlier, later in pairwise(moments)), default=0)

        def meets(deadlines: Deadlines) -> bool:
            return (
                moments[0] <= deadlines.first_token and stall <= deadlines.stall and total <= deadlines.total
            )

        suits: Suits = "voice" if meets(spoken) else "text" if meets(typed) else "neither"
        return Latency(moments[0], total, completion.usage_or_estimate(prompt), completion.has_thought, suits)


def _worst(verdicts: Sequence[Suits]) -> Suits:
    return "neither" if "neither" in verdicts else "text" if "text" in verdicts else "voice"
