"""When more than one voice is going: barge-in, and several talkers at once."""

import asyncio
import itertools
import math
import random
import time
from collections.abc import Iterator
from contextlib import suppress

from benchmarks.caller import Caller, over_websocket, visiting
from benchmarks.footprint import cpu_milliseconds
from benchmarks.spoken import clips
from benchmarks.spoken.answer_gap import Timed, Transport, recorded_requests, time_answer
from benchmarks.spoken.bench import Bench, milliseconds, spread
from benchmarks.spoken.clips import Request
from benchmarks.webrtc_caller import over_webrtc

TALKERS = 12
TURN_SECONDS = 10
ROUNDS = 5

_INTO_REPLY_SECONDS = 0.7
_SPOKEN_SECONDS = 1.2
_LONGEST_CLIP_SECONDS = 6
_UNDERRUN_SECONDS = 0.005


async def barge_in(bench: Bench) -> None:
    """From the first sample of an interruption to the last one of the reply."""
    transports: dict[str, Transport] = {"WebSocket": over_websocket, "WebRTC": over_webrtc}
    for name, over in transports.items():
        delays = [await _time_silence(bench, request, over) for request in recorded_requests(bench)]
        bench.report(f"Barge-in to silence, {name}", spread(delays))


async def _time_silence(bench: Bench, request: Request, over: Transport) -> float:
    onset = clips.speech_span(request.pcm)[0]
    async with visiting(bench.demo.url) as visit, over(visit) as caller:
        caller.tell("text", text="What can you do?")
        await caller.until(caller.audible)
        await asyncio.sleep(_INTO_REPLY_SECONDS)
        lead_in = min(onset, 0.1)
        starts = caller.say(clips.between(request.pcm, onset - lead_in, request.seconds)) + lead_in
        await asyncio.sleep(starts + _SPOKEN_SECONDS - time.monotonic())
    # Audio that had arrived is played out, even where an `interrupted` event would have had it dropped.
    answers = caller.seen("reply", starts)
    until = answers[0]["at"] if answers else math.inf
    delay = max(max(last for first, last in caller.audible() if first < until) - starts, 0)
    bench.note(f"{milliseconds(delay)} <- {request.text}")
    return delay if delay < _SPOKEN_SECONDS - 0.1 else math.inf


async def talkers(bench: Bench) -> None:
    """Twelve callers, each with a turn every 10 s, at moments of their own."""
    short = [clip for clip in recorded_requests(bench) if clip.seconds <= _LONGEST_CLIP_SECONDS]
    requests = [clip for clip in short if "goodbye" not in clip.intents] + clips.bank_figures()
    # Each talker says the clips of many people, of whom the fainter would be taken for background talk.
    requests = [request._replace(pcm=clips.levelled(request.pcm)) for request in requests]
    before = cpu_milliseconds(bench.demo.process.pid)
    calls = await asyncio.gather(*(_talk(bench, requests, random.Random(seed)) for seed in range(TALKERS)))
    timings = [timed for timings, _ in calls for timed in timings]
    for timed in timings:
        bench.note(f"{milliseconds(timed.sound)} {timed.fault} <- {timed.heard}")
    bench.report(f"Answer gap, {TALKERS} talkers", spread([timed.gap for timed in timings]))
    bench.report("&emsp;audio underruns", str(sum(underruns for _, underruns in calls)))
    bench.report_cost(before, len(timings))


async def _talk(bench: Bench, requests: list[Request], chance: random.Random) -> tuple[list[Timed], int]:
    timings, underruns = [], 0
    async with bench.signed_in() as visit, over_websocket(visit) as caller:
        next_turn = time.monotonic() + 1 + chance.uniform(0, TURN_SECONDS)
        for request in chance.choices(requests, k=min(ROUNDS, bench.limit or ROUNDS)):
            await asyncio.sleep(next_turn - time.monotonic())
            next_turn += TURN_SECONDS
            falls_silent = time.monotonic() + request.seconds
            timings.append(await time_answer(caller, request, barging_in=True))
            answered = time.monotonic()
            with suppress(TimeoutError):
                await asyncio.wait_for(caller.next("speech_end", answered), next_turn - answered - 0.2)
            for at, length in _underruns(caller, falls_silent):
                bench.note(f"an underrun of {milliseconds(length)}, {milliseconds(at)} into the reply")
                underruns += 1
    return timings, underruns


def _underruns(caller: Caller, since: float) -> Iterator[tuple[float, float]]:
    """When, and for how long, the last reply's audio ran out. Before `since`, the caller pauses it."""
    started = max((reply["at"] for reply in caller.seen("reply")), default=0)
    pieces = [piece for piece in caller.audio if piece.arrived >= max(started, since)]
    for piece, later in itertools.pairwise(pieces):
        ran_out = piece.plays + len(piece.pcm) / 2 / caller.sample_rate
        if later.plays - ran_out > _UNDERRUN_SECONDS:
            yield ran_out - started, later.plays - ran_out
