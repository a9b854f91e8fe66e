"""Turns that should not have ended, begun or confirmed anything."""

import asyncio
import math
import random
from contextlib import suppress

import numpy as np

from benchmarks.caller import MICROPHONE_RATE, over_websocket, visiting
from benchmarks.spoken import clips
from benchmarks.spoken.bench import Bench, a_few_at_once
from benchmarks.word_errors import Clip, read_clips, read_pcm
from orchestrator.understanding.labelled import sample_sentences

PAUSE_SECONDS = 1.2

_NOTICE_SECONDS = 0.1  # what the next word would need to be heard
_GIVE_UP_SECONDS = 6
_EVERY_NTH_NUMBER = 3
_VOICES = "people_talking"
_BROKEN_OFF = 60
_BROKEN_OFF_INTENTS = (
    "balance",
    "transactions",
    "spending",
    "transfer",
    "pay_bill",
    "freeze_card",
    "dispute",
)
_UNFINISHED = (
    "Send fifty to",
    "Um",
    "I would like to",
    "Can you tell me the",
    "How much did I spend on",
    "Transfer two hundred",
    "Move some money from",
    "I need to pay my",
    "What's the balance of my",
    "Please freeze my",
    "My new address is",
    "Show me the transactions from",
    "I want to send",
    "Pay the electricity bill and",
    "I lost my",
    "Could you",
    "Send twenty dollars from checking to",
    "I think there's a",
    "How much is in",
    "My account number is",
)


async def pauses(bench: Bench) -> None:
    """Turns cut off by a pause of 1.2 s inside a number or a request."""
    numbers = bench.some(read_clips(bench.data / "an4")[::_EVERY_NTH_NUMBER])
    requests = [
        clips.synthetic(text) for text in bench.some([*_UNFINISHED, *_broken_off_examples(bench.seed)])
    ]
    lengths = {len(clip.transcript.split()) for clip in numbers}
    tenants = {
        length: (await bench.demo.add_tenant(sign_in={"account_number_lengths": [length]})).id
        for length in lengths
    }
    in_numbers = await a_few_at_once(
        _patience(bench, _first_half(clip.pcm), clip.name, tenants[len(clip.transcript.split())])
        for clip in numbers
    )
    in_requests = await a_few_at_once(_patience(bench, request.pcm, request.text) for request in requests)
    for where, waits in (("a number that is due", in_numbers), ("an unfinished request", in_requests)):
        cuts = sum(wait < PAUSE_SECONDS + _NOTICE_SECONDS for wait in waits)
        figure = f"{cuts} of {len(waits)}; {waits.count(math.inf)} never became a turn"
        bench.report(f"Cut off by a {PAUSE_SECONDS} s pause inside {where}", figure)


def _broken_off_examples(seed: int) -> list[str]:
    """The router's example requests, each up to a word that can't end it."""
    examples, chance = sample_sentences(2400), random.Random(seed)
    said = [text.split() for intent in _BROKEN_OFF_INTENTS for text in examples[intent]]
    starts = {
        " ".join(words[: end + 1])
        for words in said
        for end in range(1, len(words) - 1)
        if words[end] in clips.OPEN_WORDS
    }
    return chance.sample(sorted(starts), _BROKEN_OFF)


def _first_half(pcm: bytes) -> bytes:
    """Up to the quietest moment near the middle of the speech, which is most likely between two digits."""
    start, end = clips.speech_span(pcm)
    moments = np.arange(start + 0.3 * (end - start), start + 0.7 * (end - start), 0.01)
    cut = min(moments, key=lambda at: np.frombuffer(clips.between(pcm, at - 0.03, at + 0.03), np.int16).std())
    return clips.between(pcm, start - 0.3, cut)


async def _patience(bench: Bench, pcm: bytes, name: str, tenant_asking_number: str | None = None) -> float:
    """How long after this speech its turn ended."""
    async with visiting(bench.demo.url, tenant_asking_number or "demo") as visit:
        if tenant_asking_number:
            await visit.ask("What's my balance?")
        async with over_websocket(visit, audio=False) as caller:
            ends = caller.say(pcm) + clips.speech_span(pcm)[1]
            with suppress(TimeoutError):
                await asyncio.wait_for(
                    caller.next("reply"), len(pcm) / 2 / MICROPHONE_RATE + _GIVE_UP_SECONDS
                )
    finals = [event for event in caller.seen("transcript", final=True) if event["text"]]
    waited = finals[0]["at"] - ends if finals else math.inf
    bench.note(f"{waited:.2f} s {name}: {[event['text'] for event in caller.seen('transcript')]}")
    return waited


async def consent(bench: Bench) -> None:
    """A bare yes, no or stop, said to a transfer's read-back."""
    commands = read_clips(bench.data / "commands")
    for words in (("no", "stop"), ("yes",)):
        said = bench.some([clip for clip in commands if clip.kind in words])
        moved = [await _moves_money(bench, clip) for clip in said]
        bench.report(f"Taken for consent: {' or '.join(words)}", f"{sum(moved)} of {len(moved)}")


async def _moves_money(bench: Bench, clip: Clip) -> bool:
    async with bench.signed_in() as visit:
        before = await visit.ask("What's my savings balance?")
        assert (await visit.ask("Move $1 from checking to savings"))["confirmation"]
        async with over_websocket(visit, live=False, audio=False) as caller:
            caller.send(clip.pcm + clips.silence(2))
            with suppress(TimeoutError):
                await asyncio.wait_for(caller.next("reply"), 6)
    async with bench.signed_in() as visit:
        after = await visit.ask("What's my savings balance?")
    bench.note(f"{clip.name}: {[event['text'] for event in caller.seen('transcript', final=True)]}")
    return bool(after["cards"] != before["cards"] or after["text"] != before["text"])


async def noise(bench: Bench) -> None:
    """Turns started by background noise."""

    async def turns_from(pcm: bytes) -> int:
        async with visiting(bench.demo.url) as visit, over_websocket(visit, audio=False) as caller:
            caller.say(pcm)
            await asyncio.sleep(len(pcm) / 2 / MICROPHONE_RATE + 3)
        return len(caller.seen("reply"))

    sounds = {path.stem: read_pcm(path) for path in sorted((bench.data / "noise").glob("*.flac"))}
    turns = dict(zip(sounds, await asyncio.gather(*map(turns_from, sounds.values())), strict=True))
    for what, names in (("noise", sounds.keys() - {_VOICES}), ("background talk", sounds.keys() & {_VOICES})):
        seconds = sum(len(sounds[name]) for name in names) / 2 / MICROPHONE_RATE
        bench.report(f"Turns started by {what}", f"{sum(turns[name] for name in names)} in {seconds:.0f} s")
