"""Decides what a turn's words are: more about the errand in hand, a follow-up, or requests of their own."""

import re
from collections.abc import Sequence

from core.waiting import let_others_run
from orchestrator.dialogue import (
    amending,
    confirmations,
    consulting,
    documents,
    follow_ups,
    getting_back,
    small_talk,
)
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.masking import MASK
from orchestrator.dialogue.state import Request
from orchestrator.dialogue.utterance import Utterance
from orchestrator.tasks.kit.answer import Answer, Offer
from orchestrator.tasks.kit.errand import Words
from orchestrator.understanding.accounts import read_accounts
from orchestrator.understanding.consent import opens_with_no

_MOST_REQUESTS = 4
_LONGEST_ENDING = 5
_MOST_SIGN_IN_DETOURS = 3
_ASKS_SOMETHING = re.compile(
    r"((wait|but|so|and|hang on|hold on)\W+)*"
    r"(will|does|what (if|happens)|can i still)( \S+){3}",
    re.I,
)


async def place(exchange: Exchange, parts: Sequence[Utterance]) -> None:
    """Leaves on the agenda whatever the words ask for, or says that they weren't understood."""
    parts = documents.rejoined(parts)
    said = parts[0]
    await let_others_run(said.text)
    if await _names_anothers_account(exchange, said):
        begin(exchange, [Request(intent="refused")])
        return
    if request := await getting_back.request_in(exchange, parts):
        begin(exchange, [request])
        return
    if len(parts) == 1:
        if await amending.amend(exchange, said):
            return
        if await _refuses_the_read_back(exchange, said):
            return
        if request := await follow_ups.follow_up(exchange, said):
            begin(exchange, [request])
            return
        if await documents.answer_unplaced(exchange, said):
            return
    misheard_code = said.intent == "off_topic" and exchange.said == MASK
    if said.intent != "unclear" and not misheard_code:
        begin(exchange, [follow_ups.new_request(exchange, part) for part in parts], said)
        return
    match await consulting.consult(exchange, said.text):
        case Request() as suggested:
            begin(exchange, [suggested])
        case Answer() as question:
            exchange.say(question)
        case None:
            _not_understood(exchange, said)


def begin(exchange: Exchange, requests: Sequence[Request], said: Utterance | None = None) -> None:
    """Puts new requests first. The errand in hand waits behind them, unless they take its place."""
    state = exchange.state
    task = exchange.services.registry.tasks.get(requests[0].intent)
    state.paused_sign_in = None
    for request in requests:
        request.made_at = exchange.now
    if task:
        state.last_outcome = None
    if state.agenda and task and task.changes and said and said.adds:
        state.agenda = [*state.agenda, *requests][:_MOST_REQUESTS]
        exchange.say(Answer("I'll get to that next."))
        return
    progress = state.signing_in
    if state.agenda:
        _make_way(exchange, requests[0], said)
    still_due = state.agenda or (task and task.needs_sign_in) or requests[0].intent == "sign_in"
    if progress and not still_due:
        progress.misses += 1
        still_due = bool(progress.account_number) and progress.misses <= _MOST_SIGN_IN_DETOURS
    state.signing_in = progress if still_due else None
    state.agenda = [*requests, *state.agenda][:_MOST_REQUESTS]


def accept(exchange: Exchange, offer: Offer) -> None:
    finished = exchange.state.finished
    words = finished.words if offer.again and finished else [Words(text=offer.words)]
    begin(exchange, [Request(intent=offer.intent, words=words)])


async def _refuses_the_read_back(exchange: Exchange, said: Utterance) -> bool:
    """A no stands even if the rest is lost. Reading the same back would let a hasty yes agree to it."""
    state = exchange.state
    is_lost = said.intent in ("unclear", "off_topic", "refused")
    if not (state.pending and not state.pending.step and is_lost and opens_with_no(said.text)):
        return False
    state.agenda[0].declined_in = exchange.reply_id
    await confirmations.decline(exchange, state.pending)
    if not state.agenda:
        exchange.say(Answer("", question="If you'd like it done differently, just tell me how."))
    return True


async def _names_anothers_account(exchange: Exchange, said: Utterance) -> bool:
    """By its whole number, and not as where money should go."""
    if not exchange.state.customer or said.intent not in exchange.services.registry.tasks:
        return False
    named = [each for each in read_accounts(said.text) if each.role != "to"]
    numbers = [each.ending for each in named if each.ending and len(each.ending) > _LONGEST_ENDING]
    if not numbers:
        return False
    own = await exchange.errand(Request(intent=said.intent)).bank.accounts()
    return not all(any(each.account_number.endswith(number) for each in own) for number in numbers)


def _make_way(exchange: Exchange, request: Request, said: Utterance | None) -> None:
    state, tasks = exchange.state, exchange.services.registry.tasks
    in_hand = state.agenda[0]
    old, new = tasks.get(in_hand.intent), tasks.get(request.intent)
    in_hand.detours += 1
    if in_hand.forgotten and state.pending:
        exchange.say(Answer("I've set your earlier request aside, and nothing was done."))
    if in_hand.forgotten or (new and new.needs_sign_in and not state.customer):
        exchange.drop_requests()
    elif old and new:
        superseded = amending.are_alike(old.name, new.name) or (new.changes and said and said.corrects)
        if superseded or not old.changes:
            exchange.drop_requests(1)


def _not_understood(exchange: Exchange, said: Utterance) -> None:
    state = exchange.state
    if state.signing_in:
        state.signing_in.misses += 1
    if state.pending and _ASKS_SOMETHING.match(said.text):
        begin(exchange, [Request(intent="question", words=[said.words])], said)
        return
    if state.agenda or state.signing_in:
        problem = "I need a clear yes or no." if state.pending else "Sorry, I didn't catch that."
        exchange.say(small_talk.miss(exchange, problem))
        return
    if "thank" in said.text.lower() and set(said.route.candidates) <= {"thanks", "goodbye", "help"}:
        begin(exchange, [Request(intent="thanks")])  # "no, thanks for your help" is torn between those
        return
    exchange.about("unclear")
    guesses = [Offer(intent, said.text) for intent in said.route.candidates if intent != "question"]
    exchange.say(small_talk.miss(exchange, "Sorry, I didn't understand that.", guesses))
