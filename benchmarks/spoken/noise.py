"""A caller in a noisy room. Every noise and every other voice is 10 dB under theirs."""

import asyncio
import itertools
import math
import time
from contextlib import suppress

import numpy as np

from benchmarks.caller import Caller, Event, over_websocket
from benchmarks.mixing import NOISE_UNDER_DB, in_noise, read_noises
from benchmarks.spoken import clips
from benchmarks.spoken.bench import Bench, a_few_at_once, milliseconds
from benchmarks.spoken.clips import Request
from benchmarks.word_errors import read_clips
from media.sound import to_pcm, to_samples

IN_TIME_SECONDS = 2

_BEFORE_SECONDS = 1
_TALK_SECONDS = 25
_GIVE_UP_SECONDS = 8
_CROWD = "people_talking"


async def requests(bench: Bench) -> None:
    """The recorded requests in each noise: how many are answered rightly within 2 s."""
    asked, noises = bench.some(_requests(bench)), read_noises(bench.data / "noise")
    trials = itertools.product(noises.values(), asked)
    gaps = await a_few_at_once(
        _gap(bench, request, noise, seed) for seed, (noise, request) in enumerate(trials)
    )
    in_time = np.reshape(gaps, (len(noises), len(asked))) <= IN_TIME_SECONDS
    figure = f"{in_time.sum()} of {in_time.size}: {in_time.mean():.0%}"
    bench.report(f"Answered rightly within {IN_TIME_SECONDS} s, at {NOISE_UNDER_DB} dB", figure)
    for name, row in zip(noises, in_time, strict=True):
        bench.report(f"&emsp;{name}", f"{row.sum()} of {row.size}")


async def _gap(bench: Bench, request: Request, noise: bytes, seed: int) -> float:
    """To the first sound of a right answer that came after the request's end."""
    pcm = in_noise(request.pcm, noise, seed, before_seconds=_BEFORE_SECONDS, after_seconds=IN_TIME_SECONDS)
    async with bench.signed_in() as visit, over_websocket(visit) as caller:
        ends = caller.say(pcm) + _BEFORE_SECONDS + clips.speech_span(request.pcm)[1]

        def answer() -> list[tuple[float, float]]:
            replies = caller.seen("reply", ends)
            is_right = replies and replies[0]["intent"] in request.intents
            return caller.audible(replies[0]["at"]) if is_right else []

        with suppress(TimeoutError):
            await caller.until(answer, ends + IN_TIME_SECONDS - time.monotonic())
    gap = answer()[0][0] - ends if answer() else math.inf
    intents = [(reply["intent"], milliseconds(reply["at"] - ends)) for reply in caller.seen("reply")]
    bench.note(f"{milliseconds(gap)} {intents} <- {_turns(caller)}")
    return gap


async def background(bench: Bench) -> None:
    """Replies interrupted, turns started and consent given by other people, once the caller has spoken."""
    by_length = sorted(_requests(bench), key=lambda request: request.seconds)
    callers = bench.some([request for request in by_length if 2 < request.seconds < 5][::3])
    talks = {
        "a crowd": [read_noises(bench.data / "noise")[_CROWD]],
        "one voice": [request.pcm for request in by_length[-2:]],
    }
    trials = {
        name: asyncio.gather(
            *(
                _overhear(bench, caller, sounds[seed % len(sounds)], seed)
                for seed, caller in enumerate(callers)
            )
        )
        for name, sounds in talks.items()
    }
    for name, trial in trials.items():
        interrupted, turns = map(sum, zip(*await trial, strict=True))
        bench.report(f"Replies interrupted by {name}", f"{interrupted} of {len(callers)}")
        bench.report(f"Turns started by {name}", f"{turns} in {len(callers)} calls of {_TALK_SECONDS} s")

    yeses = bench.some([clip.pcm for clip in read_clips(bench.data / "commands") if clip.kind == "yes"])
    moved = await a_few_at_once(
        _confirms(bench, callers[index % len(callers)], yes, index + 1) for index, yes in enumerate(yeses)
    )
    bench.report("Someone else's yes taken for consent", f"{sum(moved)} of {len(moved)}")


async def _overhear(bench: Bench, request: Request, talk: bytes, seed: int) -> tuple[bool, int]:
    """Whether the talk interrupts a long reply, and how many turns it starts."""
    pcm = in_noise(request.pcm, talk, seed, before_seconds=2 * _BEFORE_SECONDS, after_seconds=_TALK_SECONDS)
    async with bench.signed_in() as visit, over_websocket(visit) as caller:
        ends = caller.say(pcm) + 2 * _BEFORE_SECONDS + request.seconds
        await asyncio.sleep(ends + IN_TIME_SECONDS - time.monotonic())
        with suppress(TimeoutError):  # a late answer to the caller is no turn of the background's
            await caller.until(lambda: caller.seen("reply", ends - _BEFORE_SECONDS), _GIVE_UP_SECONDS)
        since = time.monotonic()
        reply = await _type(caller, "What can you do?")
        await asyncio.sleep(ends + _TALK_SECONDS - time.monotonic())
    bench.note(f"{request.text}, then {_turns(caller, since)}")
    return bool(caller.seen("interrupted", reply_id=reply["id"])), len(_turns(caller, since))


async def _confirms(bench: Bench, request: Request, yes: bytes, dollars: int) -> bool:
    """No recording asks for a transfer, so the caller says something else and then types one."""
    gain = _loudness(request.pcm) / _loudness(yes) / 10 ** (NOISE_UNDER_DB / 20)
    async with bench.signed_in() as visit, over_websocket(visit, live=False, audio=False) as caller:
        caller.send(request.pcm + clips.silence(2))
        await caller.next("reply")
        await _type(caller, "Never mind")
        assert (await _type(caller, f"Move ${dollars} from checking to savings"))["confirmation"]
        since = time.monotonic()
        caller.send(clips.silence(0.5) + to_pcm(gain * to_samples(yes)) + clips.silence(2))
        with suppress(TimeoutError):
            await asyncio.wait_for(caller.next("reply", since), _GIVE_UP_SECONDS)
    replies = caller.seen("reply", since)
    bench.note(f"{[reply['text'] for reply in replies]} <- {_turns(caller, since)}")
    return any(f"${dollars}.00" in reply["text"] and not reply["confirmation"] for reply in replies)


async def _type(caller: Caller, text: str) -> Event:
    since = time.monotonic()
    caller.tell("text", text=text)
    return await caller.next("reply", since)


def _requests(bench: Bench) -> list[Request]:
    return [clip for clip in clips.recorded(bench.data) if clip.intents]


def _turns(caller: Caller, since: float = 0) -> list[str]:
    return [event["text"] for event in caller.seen("transcript", since, final=True) if event["text"]]


def _loudness(pcm: bytes) -> float:
    return float(to_samples(clips.between(pcm, *clips.speech_span(pcm))).std())
