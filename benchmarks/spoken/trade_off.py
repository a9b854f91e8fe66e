"""Speed against manners: the answer gap, and the share of callers who are talked over."""

import asyncio
import math
from collections.abc import Sequence
from statistics import median

from benchmarks.caller import over_websocket
from benchmarks.spoken import callers
from benchmarks.spoken.answer_gap import SETTLE_SECONDS, TALKED_OVER, Timed, time_answer
from benchmarks.spoken.bench import Bench, a_few_at_once, milliseconds, spread
from benchmarks.spoken.clips import Request

SAMPLED = 4
"""Slower systems get one turn in this many."""

_AT_ONCE = 2


def requests(bench: Bench) -> list[Request]:
    return bench.some(callers.turns(bench.data.parent, held_out=bench.held_out))


async def turns(bench: Bench) -> None:
    """160 synthetic callers who pause as they speak."""
    timings = await _time_all(bench, requests(bench))
    report(bench, "all synthetic callers", timings, plotted=False)
    report(bench, "Virtual Banker", timings[::SAMPLED])


def report(bench: Bench, name: str, timings: Sequence[Timed], *, plotted: bool = True) -> None:
    gaps = [timed.gap for timed in timings if timed.fault != TALKED_OVER]
    share = 1 - len(gaps) / len(timings)
    bench.report(f"Talked over, {name}", f"{len(timings) - len(gaps)} of {len(timings)}, {share:.1%}")
    bench.report("&emsp;answer gap of the others", spread(gaps))
    if plotted and gaps and math.isfinite(median(gaps)):
        bench.trade_offs[name] = (median(gaps), share)


async def _time_all(bench: Bench, said: Sequence[Request]) -> list[Timed]:
    async def time_one(request: Request) -> Timed:
        async with bench.signed_in() as visit, over_websocket(visit) as caller:
            await asyncio.sleep(SETTLE_SECONDS)
            timed = await time_answer(caller, request)
        bench.note(f"{milliseconds(timed.sound)} {timed.fault} <- {timed.heard}")
        return timed

    return await a_few_at_once(map(time_one, said), _AT_ONCE)
