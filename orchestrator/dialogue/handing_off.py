"""The customer's side of a hand-off. The banker goes on helping in the queue, and is silent with a person."""

import re
from uuid import uuid4

from core.database import Connection
from core.events import HandOff
from orchestrator.dialogue import getting_back, small_talk
from orchestrator.dialogue.exchange import Exchange
from orchestrator.staff import presence, webhook
from orchestrator.staff.hand_offs import HandOffRecords
from orchestrator.staff.views import Reason
from orchestrator.tasks.human import contact_details
from orchestrator.tasks.kit.answer import Answer
from orchestrator.understanding.consent import is_cancel
from orchestrator.understanding.contact_wishes import kind_asked_for

_MISSES_BEFORE_THE_QUEUE = 3
_LEAVE = "Leave the queue"
_LEAVES = re.compile(
    r"\b(leave|exit|out of|off) the (queue|line)\b|\bstop waiting\b|\bback to the (ai|bot|assistant)\b",
    re.IGNORECASE,
)
_SIGNS_OUT = re.compile(r"\W*(please )?(sign|log) ?(me )?(out|off)\W*(please\W*)?", re.IGNORECASE)


async def standing_of(exchange: Exchange) -> HandOff | None:
    """None unless the customer is waiting or with a person. Only then does it cost a look-up."""
    state = exchange.state
    if not state.hand_off:
        return None
    async with exchange.transaction() as connection:
        standing = await HandOffRecords(connection).standing(state.hand_off)
    if not standing:
        state.hand_off = None
        return None
    await presence.note_seen(exchange.services.stores.redis, exchange.session.id)
    return standing


async def intercept(exchange: Exchange, text: str) -> bool:
    """Whether the words were for a person, or about reaching one."""
    state = exchange.state
    standing = await standing_of(exchange)
    with_staff = standing is not None and standing.status == "with_staff"
    if not with_staff and await getting_back.hear(exchange, text):
        return True
    if not standing:
        return False
    if _LEAVES.search(text) or (not (with_staff or state.agenda or state.signing_in) and is_cancel(text)):
        exchange.about("human")
        exchange.drop_requests()
        exchange.audit("hand_off_left")
        exchange.end_hand_off("customer_left")
        _offer_help(exchange, "Okay, you're back with me.")
        return True
    if with_staff and not _SIGNS_OUT.fullmatch(text):
        exchange.about("human")
        exchange.say(Answer(""))
        return True
    return False


async def ask_for_a_person(exchange: Exchange) -> None:
    """Follows the bank's contact details, and takes their place if someone can answer here."""
    state = exchange.state
    if not exchange.stays_in_conversation:
        return
    words = state.finished.words[-1].text if state.finished and state.finished.words else ""
    if kind := kind_asked_for(words):
        exchange.answers.pop()
        await getting_back.arrange(exchange, kind, words)
        return
    if standing := await standing_of(exchange):
        place = standing.place
    else:
        reason: Reason = "scam" if state.scam_warned else "misses" if state.misses > 1 else "asked"
        place = await _join(exchange, reason)
    if place:
        exchange.answers[-1] = _in_the_queue("Of course.", place)
    else:
        getting_back.offer(exchange, "Nobody is free to chat here right now.")


async def escalate(exchange: Exchange, *, scam: bool) -> None:
    """Calls a person unasked, after a scam warning or one miss too many."""
    state = exchange.state
    if not (scam or state.misses == _MISSES_BEFORE_THE_QUEUE) or not exchange.stays_in_conversation:
        return
    if hand_off := state.hand_off:
        if scam:
            exchange.writes.append(lambda connection: HandOffRecords(connection).mark_as_scam(hand_off))
    elif place := await _join(exchange, "scam" if scam else "misses"):
        queued = _in_the_queue("I've asked a person at the bank to join us.", place)
        # A question that is still open, such as whether to freeze a card, stays last.
        exchange.answers.insert(len(exchange.answers) - bool(exchange.expects), queued)


def person_joins(exchange: Exchange, name: str) -> None:
    exchange.about("human")
    if exchange.state.pending:
        exchange.say(Answer("I haven't done what was waiting for your yes.", public=True))
    exchange.drop_requests()
    exchange.state.getting_back = None
    exchange.events.append(HandOff(status="with_staff", staff_name=name))
    exchange.say(Answer(f"{name}, a person at {exchange.tenant.name}, has joined us.", "warm", public=True))


def person_leaves(exchange: Exchange) -> None:
    exchange.about("human")
    exchange.state.misses = 0
    exchange.end_hand_off("handed_back")
    _offer_help(exchange, f"This is {exchange.tenant.persona.name} again, the AI banker.")


def nobody_came(exchange: Exchange) -> None:
    exchange.about("human")
    exchange.drop_requests()
    exchange.audit("hand_off_unanswered")
    exchange.end_hand_off("unanswered")
    exchange.say(contact_details(exchange.tenant, "I'm sorry, nobody is free to chat here after all."))
    getting_back.offer(exchange)


async def _join(exchange: Exchange, reason: Reason) -> int | None:
    """Their place, if they have one. The contact centre is told either way."""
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
    if place:
        await presence.note_seen(exchange.services.stores.redis, exchange.session.id)
        exchange.state.hand_off = hand_off
        exchange.events.append(HandOff(status="waiting", place=place))
    return place


def _in_the_queue(lead: str, place: int) -> Answer:
    where = "next" if place == 1 else f"number {place}"
    text = f"{lead} You're {where} in the queue, and I can still help while you wait."
    return Answer(text, "warm", "nod", suggestions=[_LEAVE], public=True)


def _offer_help(exchange: Exchange, text: str) -> None:
    question = "Is there anything else I can help you with?"
    exchange.say(Answer(text, "warm", question=question, suggestions=small_talk.starters(exchange)))
