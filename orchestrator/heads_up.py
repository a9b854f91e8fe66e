"""Once in a sign-in, offers to tell of one thing that needs attention. It never holds a request up."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from orchestrator.bank import BankError
from orchestrator.dialogue.context import HUMAN
from orchestrator.dialogue.events import LookedOver
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.handlers import step_up
from orchestrator.dialogue.waiting import Idle, Request
from orchestrator.mood import bearing_of
from orchestrator.tasks.kit.answer import HEADS_UP
from orchestrator.tasks.ledger.attention import most_urgent
from orchestrator.understanding.labels import Mark

_TASK = HEADS_UP.intent
_MOST_SECONDS = 0.5
_OF_A_WORRY: tuple[Mark, ...] = ("whether", "explain", "pending", "afford", "corrects")


async def look_over(exchange: Exchange) -> None:
    """At the sign-in, so that no later answer waits for a search that finds nothing."""
    if (
        _is_due(exchange)
        and not (exchange.state.agenda or exchange.trace.ended)
        and not await _matter(exchange)
    ):
        exchange.apply(LookedOver())


async def offer_a_heads_up(exchange: Exchange) -> None:
    if not _is_due(exchange):
        return
    if any(each.task == _TASK for each in exchange.trace.ended):
        exchange.apply(LookedOver())
    elif _is_a_pause(exchange):
        exchange.apply(LookedOver())
        if matter := await _matter(exchange):
            question = f"By the way, I noticed {matter}. Would you like to hear about it?"
            exchange.answers[-1] = replace(
                exchange.answers[-1], emotion="concerned", question=question, offers=[HEADS_UP]
            )


def _is_due(exchange: Exchange) -> bool:
    customer, task = exchange.state.customer, exchange.tasks.get(_TASK)
    return bool(customer and not customer.looked_over and task and step_up.may_run(exchange, task))


async def _matter(exchange: Exchange) -> str | None:
    errand = exchange.errand(Request(_TASK))
    with suppress(BankError, TimeoutError):
        await errand.bank.accounts()  # writes the audit entry, which no time-out may cut off
        async with asyncio.timeout(_MOST_SECONDS):
            return await most_urgent(errand)
    return None


def _is_a_pause(exchange: Exchange) -> bool:
    """Not after a change, since a yes that was meant for it may still be on its way."""
    state, ended = exchange.state, exchange.trace.ended
    if not (exchange.answers and isinstance(state.waiting, Idle)) or state.hand_off or state.scam:
        return False
    last = exchange.answers[-1]
    if exchange.intent == "thanks":
        return bool(state.finished) and not last.offers
    were_looked_up = all(
        each.outcome == "completed" and each.task != HUMAN and not exchange.tasks[each.task].changes
        for each in ended
    )
    is_settled = not (last.question or last.offers or exchange.actions or last.emotion == "apologetic")
    return bool(ended) and were_looked_up and is_settled and _is_at_ease(exchange)


def _is_at_ease(exchange: Exchange) -> bool:
    """Whoever tells a story, follows up, or asks whether or why something happened has more to ask."""
    said = [meaning for turn in exchange.meanings.values() for meaning in turn]
    asked = exchange.state.finished.words if exchange.state.finished else ()
    stands_by_itself = all(each.meaning in said for each in asked if each.meaning)
    is_plain = all(
        each.is_sure and each.act == "request" and each.gist == each.text and not each.has(*_OF_A_WORRY)
        for each in said
    )
    bearing, last = bearing_of(exchange, exchange.state), exchange.state.last_reply
    is_calm = bearing.mood == bearing.lightest and not (last and last.bearing.mood == "serious")
    return stands_by_itself and is_plain and is_calm
