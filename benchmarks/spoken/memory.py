"""The whole demo's memory over many spoken turns."""

import asyncio

from benchmarks.caller import over_websocket
from benchmarks.footprint import megabytes
from benchmarks.spoken import clips
from benchmarks.spoken.bench import Bench
from benchmarks.spoken.clips import Request

TURNS = 500

_READINGS = 5
_CALLERS = 2


async def memory(bench: Bench) -> None:
    """Memory after every hundred of 500 spoken turns."""
    requests = [*clips.bank_figures(), *clips.document_questions(), *clips.recorded(bench.data)[-8:]]
    each = max((bench.limit or TURNS) // _READINGS // _CALLERS, 1)
    readings = []
    for done in range(0, _READINGS * _CALLERS * each, _CALLERS * each):
        turns = [requests[number % len(requests)] for number in range(done, done + _CALLERS * each)]
        await asyncio.gather(*(_call(bench, turns[first::_CALLERS]) for first in range(_CALLERS)))
        readings.append(f"{megabytes(bench.demo.process.pid).total():,} MB after {done + len(turns)}")
    bench.report("Memory of the whole demo, by turns", "; ".join(readings))


async def _call(bench: Bench, requests: list[Request]) -> None:
    """Each request is sent whole, and each reply is cut off once it can be heard."""
    async with bench.signed_in() as visit:
        for request in requests:
            async with over_websocket(visit, live=False) as caller:
                for second in range(int(request.seconds) + 3):
                    caller.send(clips.between(request.pcm + clips.silence(3), second, second + 1))
                await caller.until(caller.audible)
