"""The customer's side of a hand-off. The banker goes on helping in the queue, and is silent with a person."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import uuid4

from core.database import Connection
from core.events import HandOff
from orchestrator.dialogue.context import CALLBACK_OFFERS
from orchestrator.dialogue.effects import EndHandOff
from orchestrator.dialogue.events import Event, Finished, HandOffEnded, Queued
from orchestrator.dialogue.exchange import Exchange
from orchestrator.staff import presence, webhook
from orchestrator.staff.hand_offs import HandOffRecords
from orchestrator.staff.views import Reason
from orchestrator.tasks.human import in_the_queue
from orchestrator.tasks.kit.answer import Answer

_NOBODY = "Nobody is free to chat here right now."


async def catch_up(exchange: Exchange) -> Sequence[Event]:
    """Finds where the customer stands. It costs a look-up only if they have joined the queue."""
    if not (hand_off := exchange.state.hand_off):
        return []
    async with exchange.transaction() as connection:
        exchange.hand_off = await HandOffRecords(connection).standing(hand_off)
    if not exchange.hand_off:
        return [HandOffEnded(None)]
    await presence.note_seen(exchange.services.stores.redis, exchange.session.id)
    return []


async def ask_for_a_person(exchange: Exchange, contact_details: Answer) -> Sequence[Event]:
    """The queue takes the place of the bank's contact details, if someone can answer here."""
    state = exchange.state
    if exchange.closed:
        return [Finished(contact_details)]
    reason: Reason = "scam" if state.scam == "warned" else "misses" if state.misses > 1 else "asked"
    joined = [] if exchange.hand_off else await _join(exchange, reason)
    if exchange.hand_off:
        return [*joined, Finished(in_the_queue("Of course.", exchange.hand_off))]
    return [Finished(offer_a_callback(replace(contact_details, text=f"{contact_details.text} {_NOBODY}")))]


async def escalate(exchange: Exchange, reason: Reason) -> Sequence[Event]:
    if hand_off := exchange.state.hand_off:
        if reason == "scam":
            exchange.writes.append(lambda connection: HandOffRecords(connection).mark_as_scam(hand_off))
        return []
    joined = await _join(exchange, reason)
    if exchange.hand_off:
        exchange.say(in_the_queue("I've asked a person at the bank to join us.", exchange.hand_off))
    return joined


def end(exchange: Exchange, effect: EndHandOff) -> None:
    exchange.writes.append(lambda connection: HandOffRecords(connection).end(effect.hand_off, effect.outcome))
    exchange.events.append(HandOff(status="ended"))
    exchange.hand_off, exchange.reversible = None, False


def offer_a_callback(answer: Answer) -> Answer:
    question, suggestions = "Would you like a call back, or a written reply?", ["Call me back", "Write to me"]
    return replace(answer, question=question, suggestions=suggestions, offers=CALLBACK_OFFERS)


async def _join(exchange: Exchange, reason: Reason) -> Sequence[Event]:
    """The contact centre is told, whether or not there is a queue to join."""
    async with exchange.transaction() as connection:
        place = await HandOffRecords(connection).next_place()
    hand_off = uuid4()

    async def record(connection: Connection) -> None:
        conversation = exchange.conversation
        if await HandOffRecords(connection).add(hand_off, conversation, reason, place):
            await webhook.announce(
                *(connection, exchange.services.stores.vault, exchange.tenant, conversation),
                "hand_off.requested",
                reason=reason,
                queued=place is not None,
            )

    exchange.reversible = False
    exchange.writes.append(record)
    exchange.audit("hand_off_requested", reason=reason, queued="yes" if place else "no")
    if not place:
        return []
    await presence.note_seen(exchange.services.stores.redis, exchange.session.id)
    exchange.hand_off = HandOff(status="waiting", place=place)
    exchange.events.append(exchange.hand_off)
    return [Queued(hand_off)]
