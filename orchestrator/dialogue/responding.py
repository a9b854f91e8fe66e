"""One turn of the conversation, from the customer's words to a finished exchange."""

import re
from dataclasses import replace
from datetime import datetime

from orchestrator.bank import BankUnavailable, Unauthorized
from orchestrator.dialogue import agenda, confirmations, credentials, guarding, masking, placing, small_talk
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.state import Pending, Request
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Words
from orchestrator.turn import Turn
from orchestrator.understanding.consent import is_cancel, read_consent

_ASKS_FOR_OUTCOME = re.compile(
    r"\b(did|has|was|is) (it|that|this|(the|my) (transfer|payment|money))( \w+)? "
    r"(go through|gone through|work|worked|sent|done|paid|arrive)|\bany (news|update)\b",
    re.IGNORECASE,
)


async def respond(exchange: Exchange, turn: Turn, arrived_at: datetime) -> None:
    state = exchange.state
    exchange.said = masking.mask(turn.text, state, exchange.tenant)
    if state.lapsed:
        state.lapsed = False
        exchange.say(Answer("I signed you out after a while without activity."))
    actions = await confirmations.catch_up(exchange)
    if actions and (read_consent(turn.text) or _ASKS_FOR_OUTCOME.search(turn.text)) and not state.pending:
        exchange.about(actions[-1].task)
        if not exchange.answers:
            exchange.say(Answer("I don't know yet: the bank still hasn't confirmed it.", "concerned"))
    elif credentials.are_given(exchange, turn.text):
        await _hear_credentials(exchange, turn.text)
        return
    elif not (
        await guarding.intervene(exchange, turn.text) or await _hear_yes_or_no(exchange, turn, arrived_at)
    ):
        await _hear_request(exchange, turn.text)
    await agenda.work_through(exchange)
    if exchange.state.signing_in and not exchange.expects:
        exchange.about("sign_in")
        credentials.ask(exchange)
    exchange.state.misses = exchange.state.misses + 1 if exchange.missed else 0


def repeat(exchange: Exchange, *, only_the_question: bool = False) -> None:
    """Says the last reply again, and leaves everything waiting as it was."""
    state, last = exchange.state, exchange.state.last_reply
    if not last:
        exchange.say(Answer("I haven't said anything yet.", question="How can I help?"))
    elif state.pending and not state.open_confirmation(exchange.now):
        exchange.void_confirmation()
    elif state.pending:
        confirmations.read_back(exchange, state.pending)
    else:
        text = "" if only_the_question else last.text.removesuffix(last.question).strip()
        answer = Answer(text, last.emotion, question=last.question, public=last.public)
        exchange.say(replace(answer, suggestions=last.suggestions, offers=state.offers))
        exchange.expects = last.expects


async def _hear_credentials(exchange: Exchange, text: str) -> None:
    state = exchange.state
    if not state.agenda and (request := masking.without_numbers(text).removesuffix(masking.MASK).strip()):
        route = await exchange.parts.router.route(request, exchange.tenant)
        task = exchange.parts.registry.tasks.get(route.intent)
        if task and task.needs_sign_in and task.name != "profile":
            state.agenda = [Request(intent=task.name, words=[Words(text=request)])]
    exchange.about(state.agenda[0].intent if state.agenda else "sign_in")
    await credentials.hear(exchange, text)
    if exchange.state.customer:
        await agenda.after_sign_in(exchange)


async def _hear_yes_or_no(exchange: Exchange, turn: Turn, arrived_at: datetime) -> bool:
    state = exchange.state
    consent = read_consent(turn.text, verbs=state.pending.verbs if state.pending else (), spoken=turn.spoken)
    insists = state.pending and "cancel" in state.pending.verbs and consent != "no"
    if state.pending and not state.open_confirmation(exchange.now) and consent != "yes":
        exchange.drop_requests(1)
    if is_cancel(turn.text) and not insists and (state.agenda or state.signing_in):
        await _cancel(exchange)
    elif state.pending and consent:
        await _hear_consent(exchange, state.pending, consent, turn, arrived_at)
    elif state.offers and consent == "yes" and len(state.offers) == 1:
        placing.accept(exchange, state.offers[0])
    elif consent == "unsure" and (state.agenda or state.signing_in):
        exchange.say(Answer("No rush.", "warm"))
    elif not (state.agenda or state.signing_in) and (consent == "no" or is_cancel(turn.text)):
        exchange.about(state.last_reply.intent if state.last_reply else "unclear")
        exchange.say(_nothing_to_cancel(exchange, turn.text))
    elif not (state.agenda or state.signing_in or state.offers) and consent == "yes":
        exchange.say(_nothing_to_confirm(exchange))
    else:
        return False
    return True


async def _hear_consent(
    exchange: Exchange, pending: Pending, consent: str, turn: Turn, arrived_at: datetime
) -> None:
    exchange.about(pending.task)
    if consent == "no":
        await confirmations.decline(exchange, pending)
    elif consent == "unsure":
        exchange.say(Answer("No rush. Nothing happens unless you say yes.", "warm"))
    elif not exchange.state.open_confirmation(exchange.now):
        exchange.say(Answer("That was more than two minutes ago, so let me check again."))
    elif not turn.may_confirm or arrived_at < pending.asked_at or (turn.spoken and not pending.heard):
        exchange.say(Answer("I need a clear yes after the details, or you can use the button."))
    else:
        await confirmations.approve(exchange, pending)


async def _cancel(exchange: Exchange) -> None:
    state = exchange.state
    exchange.about(state.agenda[0].intent if state.agenda else "sign_in")
    if state.pending:
        state.pending.step = None
        await confirmations.decline(exchange, state.pending)
    else:
        exchange.say(Answer("Okay, I've cancelled that.", gesture="nod"))
    exchange.drop_requests()
    exchange.say(
        Answer("", question="What else can I do for you?", suggestions=small_talk.starters(exchange))
    )


def _nothing_to_cancel(exchange: Exchange, text: str) -> Answer:
    if exchange.state.last_outcome and (is_cancel(text) or not exchange.state.offers):
        return small_talk.offer_a_person("That has already gone through, so I can't take it back here.")
    return Answer(
        "Okay. I'm here if you need anything.", "warm", "nod", suggestions=small_talk.starters(exchange)
    )


def _nothing_to_confirm(exchange: Exchange) -> Answer:
    last = exchange.state.last_reply
    if exchange.state.last_outcome and last:
        exchange.about(last.intent)
        return Answer("That's already done, and I haven't done it again.", gesture="nod")
    text = "" if last and last.question else "Nothing is waiting for a yes."
    return Answer(text, "warm", question="What can I do for you?", suggestions=small_talk.starters(exchange))


async def _hear_request(exchange: Exchange, text: str) -> None:
    state = exchange.state
    if state.last_outcome and _ASKS_FOR_OUTCOME.search(text) and state.last_reply:
        exchange.about(state.last_reply.intent)
        exchange.say(Answer(f"Yes, it went through. {state.last_outcome}", "warm", "nod"))
        return
    with exchange.timed("route"):
        routed = await exchange.parts.router.route_all(text, exchange.tenant)
    route = routed[0][1]
    exchange.trace.confidence = round(route.confidence, 3)
    if route.intent == "repeat" and len(routed) == 1:
        exchange.about("repeat")
        repeat(exchange)
        return
    try:
        await placing.place(exchange, text, [(part, its) for part, its in routed if its.intent != "repeat"])
    except Unauthorized:
        await agenda.start_over(exchange)
    except BankUnavailable:
        # The words could not be checked against the customer's accounts, but may not need the bank at all.
        exchange.drop_requests()
        if route.intent == "unclear":
            exchange.say(Answer("I can't reach the bank right now. Please try again soon.", "apologetic"))
        else:
            placing.begin(exchange, [Request(intent=route.intent, words=[Words(text=text)])])
