"""Plays hard messages through whole turns, at each point of a conversation, and watches the event loop."""

import asyncio
import gc
import random
import selectors
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from uuid import uuid4

from benchmarks.stalls.texts import RUNS, mixture, padded
from cli.eval_scenarios import throw_away_stage
from core.errors import BankerError
from core.sessions import Session
from orchestrator.banker import Banker
from orchestrator.dialogue.exchange import Exchange
from orchestrator.scenarios.player import Stage, StoryClock
from orchestrator.sessions.store import SessionStore
from orchestrator.staff.members import Members, StaffKeys
from orchestrator.turn import Turn


class Point(NamedTuple):
    """Where a conversation stands when the message comes."""

    signed_in: bool
    said: tuple[str, ...]
    leads: tuple[str, ...]
    """How the message may start."""


_QUESTION = "What is the overdraft fee "
_REQUESTS = (
    *(_QUESTION, "Send $20 to Maria Lopez ", "Pay Metro Power on ", "Show my transactions at "),
    *("How much did I spend on ", "Dispute the charge of ", "Change my address to ", "What is my balance "),
    *("Freeze my card ", "Cancel my scheduled payment ", "Call me back on ", ""),
)
POINTS = {
    "signed out": Point(False, (), _REQUESTS),
    "account number due": Point(False, ("What is my balance?",), ("", "it is ")),
    "code due": Point(False, ("What is my balance?", "{account}"), ("", "it is ")),
    "signed in": Point(True, (), _REQUESTS),
    "after a question": Point(True, ("What is the overdraft fee?",), ("And for ", "What about ")),
    "after a list": Point(True, ("Show my transactions",), ("", "And at ", "Dispute the ")),
    "amount due": Point(True, ("Send money to Maria Lopez",), ("", "make it ")),
    "payee due": Point(True, ("Send $20",), ("", "to ")),
    "address due": Point(True, ("Change my address",), ("", "12 Oak Street ")),
    "charge due": Point(True, ("I want to dispute a charge",), ("", "the one at ")),
    "read-back pending": Point(True, ("Send $20 to Maria Lopez",), ("", "yes ", "no, make it ")),
    "one-time code due": Point(True, ("Send $1,500 to Maria Lopez",), ("", "the code is ")),
    "phone number due": Point(True, ("Please have someone call me back",), ("", "call me on ")),
    "live chat": Point(True, ("I want to talk to a person",), ("",)),
}


class Watch(selectors.DefaultSelector):
    """Keeps the most CPU time that the loop's thread has spent between two looks at its sockets."""

    longest = 0.0
    _since = 0.0

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        self.longest = max(self.longest, time.thread_time() - self._since)
        ready = super().select(timeout)
        self._since = time.thread_time()
        return ready

    async def during(self, work: Callable[[], Awaitable[object]]) -> float:
        await asyncio.sleep(0)
        self.longest = 0
        with suppress(BankerError):
            await work()
        await asyncio.sleep(0)
        return self.longest


async def stalls(
    watch: Watch, messages: int, seed: int
) -> AsyncIterator[tuple[str, list[tuple[float, str]]]]:
    """For each point, each message with its longest stretch."""
    chance = random.Random(seed)
    async with throw_away_stage() as stage:
        for name, point in POINTS.items():
            play = await _reach(stage, point, with_staff=name == "live chat")
            for lead in point.leads:  # what is loaded or compiled on first use is no message's doing
                await play(watch, f"{lead}12 dollars, twenty one hundred on May 3")
            gc.freeze()  # as the gateway does
            yield name, [(await play(watch, text), text) for text in _texts(point, messages, chance)]


def _texts(point: Point, count: int, chance: random.Random) -> Iterator[str]:
    yield padded(point.leads[0], "1")
    for run in chance.sample(RUNS, min(count * 3 // 4, len(RUNS))):
        yield padded(chance.choice(point.leads), run, chance.choice(["x", " 5", "?"]))
    for _ in range(count // 4):
        yield padded(chance.choice(point.leads), mixture(chance))


async def _reach(stage: Stage, point: Point, with_staff: bool) -> Callable[[Watch, str], Awaitable[float]]:
    """Returns what plays a message from that point, however often."""
    now = StoryClock()()
    services = replace(stage.services, clock=lambda: now)  # so that no read-back lapses
    banker, store, session = Banker(services), SessionStore(services), Session(uuid4(), stage.tenant)
    account, code = await stage.new_customer()
    await banker.open_session(session)
    if point.signed_in:
        await banker.sign_in(session, account, code)
    if with_staff:
        key = await StaffKeys(stage.services.stores.database, stage.tenant.id).add("Sam", "agent")
        member = (await Members(stage.services.stores).sign_in_with_key(key)).member
    for text in point.said:
        await banker.answer(session, Turn(text.format(account=account)))
    state = await store.peek(session)
    if with_staff and state.hand_off:
        await banker.live_chat.claim(member, state.hand_off)

    async def turn(text: str) -> None:
        await banker.answer(session, Turn(text))
        if with_staff and state.hand_off:
            await banker.live_chat.say(member, state.hand_off, text)
        else:
            await banker.answer(session, Turn("tomorrow"))  # an errand reads its earlier words again

    async def play(watch: Watch, text: str) -> float:
        async with store.hold(session) as held:
            held.exchange = Exchange(services, session, state)
            await held.save()
        return await watch.during(partial(turn, text))

    return play
