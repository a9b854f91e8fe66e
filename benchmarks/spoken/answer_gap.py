"""From the last sample of a request to the first audible sample of its answer."""

import asyncio
import math
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from statistics import median
from typing import NamedTuple

from benchmarks.caller import Caller, Event, Visit, over_websocket
from benchmarks.footprint import cpu_milliseconds
from benchmarks.spoken import clips
from benchmarks.spoken.bench import Bench, milliseconds, spread
from benchmarks.spoken.clips import Request
from benchmarks.webrtc_caller import over_webrtc
from benchmarks.word_errors import word_error_rate

Transport = Callable[[Visit], AbstractAsyncContextManager[Caller]]

WEBSOCKET = "Virtual Banker, WebSocket"
WEBRTC = "Virtual Banker, WebRTC"
TALKED_OVER = "talked over the caller"
SETTLE_SECONDS = 0.2

_GIVE_UP_SECONDS = 8


class Timed(NamedTuple):
    """Seconds after the request's last sample."""

    heard: str
    fault: str = ""
    transcript: float = math.inf
    reply: float = math.inf
    sound: float = math.inf

    @property
    def gap(self) -> float:
        return math.inf if self.fault else self.sound


async def time_answer(caller: Caller, request: Request, *, barging_in: bool = False) -> Timed:
    began = caller.say(request.pcm)
    starts, ends = (began + at for at in clips.speech_span(request.pcm))

    def answer() -> Event | None:
        finals = caller.seen("transcript", ends, final=True)
        replies = caller.seen("reply", finals[-1]["at"]) if finals else []
        return replies[0] if replies and caller.audible(replies[0]["at"]) else None

    with suppress(TimeoutError):
        await caller.until(answer, ends - began + _GIVE_UP_SECONDS)
    heard: list[str] = []
    for final in caller.seen("transcript", began, final=True):
        heard = [*(heard[:-1] if final["continues"] else heard), final["text"]]
    if (reply := answer()) is None:
        return Timed(" ".join(heard), "no answer")

    fault = ""
    early = caller.seen("reply", starts)[0]["at"] if barging_in else starts
    if caller.audible(early)[0][0] < ends:
        fault = TALKED_OVER
    elif request.intents and reply["intent"] not in request.intents:
        fault = f"answered as {reply['intent']}"
    transcript = caller.seen("transcript", ends, final=True)[-1]["at"]
    sound = caller.audible(reply["at"])[0][0]
    return Timed(" ".join(heard), fault, transcript - ends, reply["at"] - ends, sound - ends)


async def _time_each(
    bench: Bench, requests: Sequence[Request], over: Transport = over_websocket
) -> list[Timed]:
    timings = []
    for request in requests:
        async with bench.signed_in() as visit, over(visit) as caller:
            await asyncio.sleep(SETTLE_SECONDS)
            timed = await time_answer(caller, request)
        bench.note(f"{_stages([timed])} {timed.fault} <- {timed.heard}")
        timings.append(timed)
    return timings


def _stages(timings: Sequence[Timed]) -> str:
    answered = [timed for timed in timings if math.isfinite(timed.sound)]
    stages = {
        "end of turn and recognition": [timed.transcript for timed in answered],
        "the reply's text": [timed.reply - timed.transcript for timed in answered],
        "its first sound": [timed.sound - timed.reply for timed in answered],
    }
    return "; ".join(f"{name} {milliseconds(median(times))}" for name, times in stages.items() if times)


def _report(bench: Bench, what: str, timings: Sequence[Timed]) -> list[float]:
    gaps = [timed.gap for timed in timings]
    bench.report(f"Answer gap, {what}", spread(gaps))
    if faults := [timed.fault for timed in timings if timed.fault]:
        bench.report("&emsp;misses", ", ".join(faults))
        bench.report("&emsp;without them", spread(list(filter(math.isfinite, gaps))))
    bench.report("&emsp;median stages", _stages(timings))
    return gaps


def recorded_requests(bench: Bench) -> list[Request]:
    return bench.some([clip for clip in clips.recorded(bench.data) if clip.intents])


async def recorded(bench: Bench) -> None:
    """The answer gap and the word errors on real recordings."""
    requests = recorded_requests(bench)
    fragments = bench.some([clip for clip in clips.recorded(bench.data) if not clip.intents])
    before = cpu_milliseconds(bench.demo.process.pid)
    timings = await _time_each(bench, requests)
    bench.gaps[WEBSOCKET] = _report(bench, "recorded requests, WebSocket", timings)
    bench.report_cost(before, len(timings))
    timings += await _time_each(bench, fragments)
    bench.report("Answer gap, with the clips that ask nothing", spread([timed.gap for timed in timings]))
    said = [clip.text for clip in requests + fragments]
    rate = word_error_rate(said, [timed.heard for timed in timings])
    bench.report("Word errors through the gateway", f"{rate:.1%} ({len(said)} clips)")


async def webrtc(bench: Bench) -> None:
    """The same requests over WebRTC."""
    timings = await _time_each(bench, recorded_requests(bench), over_webrtc)
    bench.gaps[WEBRTC] = _report(bench, "recorded requests, WebRTC", timings)


async def webrtc_buffered(bench: Bench) -> None:
    """The same, heard through aiortc's 80 ms jitter buffer."""
    timings = await _time_each(bench, recorded_requests(bench), partial(over_webrtc, buffered=True))
    _report(bench, "recorded requests, WebRTC with an 80 ms jitter buffer", timings)


async def figures(bench: Bench) -> None:
    """Replies that speak a figure from the bank."""
    _report(bench, "a figure from the bank", await _time_each(bench, bench.some(clips.bank_figures())))


async def documents(bench: Bench) -> None:
    """Questions that the sample documents answer."""
    _report(bench, "a document question", await _time_each(bench, bench.some(clips.document_questions())))
