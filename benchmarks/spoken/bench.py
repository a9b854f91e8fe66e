"""What the parts of a run share: the demo, the data, and the figures so far."""

import asyncio
import math
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import TypeVar

from benchmarks.caller import Visit, visiting
from benchmarks.footprint import cpu_milliseconds
from tests.demo import Demo

T = TypeVar("T")


@dataclass
class Bench:
    demo: Demo
    data: Path
    limit: int | None
    """The most clips that a part may use, for a quick look."""
    verbose: bool
    pipecat_environment: Path
    seed: int
    held_out: bool
    gaps: dict[str, list[float]] = field(default_factory=dict)
    """Seconds for each recorded request, by what answered it. A miss is infinite."""
    trade_offs: dict[str, tuple[float, float]] = field(default_factory=dict)
    """The median gap and the share of synthetic callers talked over, by what answered them."""

    def some(self, items: Sequence[T]) -> list[T]:
        return list(items[:: math.ceil(len(items) / self.limit)] if self.limit else items)

    @asynccontextmanager
    async def signed_in(self) -> AsyncIterator[Visit]:
        async with visiting(self.demo.url) as visit:
            await visit.sign_in(self.demo.account_number, self.demo.online_code)
            yield visit

    def report(self, measure: str, figure: str) -> None:
        print(f"| {measure} | {figure} |", flush=True)

    def report_cost(self, before: Counter[str], turns: int) -> None:
        spent = cpu_milliseconds(self.demo.process.pid) - before
        cost = ", ".join(f"{part} {used / turns / 1000:.2f}" for part, used in spent.most_common())
        self.report("&emsp;core-seconds a turn", cost)

    def note(self, detail: str) -> None:
        if self.verbose:
            print(f"    {detail}", flush=True)


async def a_few_at_once(trials: Iterable[Awaitable[T]], most: int = 3) -> list[T]:
    room = asyncio.Semaphore(most)

    async def run(trial: Awaitable[T]) -> T:
        async with room:
            return await trial

    return await asyncio.gather(*map(run, trials))


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms" if math.isfinite(seconds) else "a miss"


def spread(seconds: Sequence[float]) -> str:
    """A miss ranks as the slowest, so that no figure gains from one."""
    if not seconds:
        return "nothing measured"
    p95 = sorted(seconds)[math.ceil(0.95 * len(seconds)) - 1]
    misses = sum(map(math.isinf, seconds))
    count = f"n = {len(seconds)}" + (f", {misses} missed" if misses else "")
    return f"median {milliseconds(median(seconds))}, p95 {milliseconds(p95)} ({count})"
