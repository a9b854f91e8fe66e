"""Decides what a turn's words are: more about the errand in hand, a follow-up, or a request of their own."""

import re
from collections.abc import Sequence

from orchestrator.dialogue import consulting, small_talk
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.state import Request
from orchestrator.tasks.kit.answer import Answer, Offer
from orchestrator.tasks.kit.errand import Doubt, Words
from orchestrator.tasks.kit.task import Task
from orchestrator.understanding.accounts import read_card_trouble
from orchestrator.understanding.consent import is_correction, read_consent
from orchestrator.understanding.counts import read_position
from orchestrator.understanding.names import read_name
from orchestrator.understanding.requests import is_follow_up, is_fragment
from orchestrator.understanding.router import Route
from rag import follow_ups

_MOST_REQUESTS = 4
_MOST_WORDS = 16
_MOST_DETOURS = 3
_FRAGMENT_WORDS = 6
_UNPLACED = ("unclear", "off_topic")
_POINTS_BACK = re.compile(
    r"\b(it|them|these|those|that(?! i\b)|this (one|charge|card)|instead)\b", re.IGNORECASE
)
_ADDS = re.compile(r"\b(also|another|as well|after that|and then)\b", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"[\d\s.,]+")


async def place(exchange: Exchange, text: str, routed: Sequence[tuple[str, Route]]) -> None:
    """Leaves on the agenda whatever the words ask for, or says that they weren't understood."""
    route = routed[0][1]
    if len(routed) == 1 and (
        await _add_to_errand(exchange, text, route)
        or _take_up_guess(exchange, text, route)
        or await _follow_up(exchange, text, route)
    ):
        return
    if route.intent != "unclear":
        begin(exchange, [_request(exchange, part, its.intent) for part, its in routed], text)
        return
    match await consulting.consult(exchange, text):
        case Request() as suggested:
            begin(exchange, [suggested])
        case Answer() as question:
            exchange.say(question)
        case None:
            _not_understood(exchange, text, route)


def begin(exchange: Exchange, requests: Sequence[Request], text: str = "") -> None:
    """Puts new requests first. The errand in hand waits behind them, unless they take its place."""
    state, tasks = exchange.state, exchange.parts.registry.tasks
    new = tasks.get(requests[0].intent)
    if state.agenda and new and new.needs_sign_in and not state.customer:
        progress = state.signing_in
        exchange.drop_requests()
        state.signing_in = progress
    elif state.agenda and new and new.changes and (is_correction(text) or "instead" in text.lower()):
        exchange.drop_requests(1)
    elif state.agenda:
        state.agenda[0].detours += 1
        if state.agenda[0].detours > _MOST_DETOURS:
            exchange.drop_requests()
    if not state.agenda and not (new and new.needs_sign_in) and requests[0].intent != "sign_in":
        state.signing_in = None
    if new:
        state.last_outcome = None
    for request in requests:
        request.made_at = exchange.now
    state.agenda = [*requests, *state.agenda][:_MOST_REQUESTS]


def accept(exchange: Exchange, offer: Offer) -> None:
    finished = exchange.state.finished
    words = finished.words if offer.again and finished else [Words(text=offer.words)]
    begin(exchange, [Request(intent=offer.intent, words=words)])


def _request(exchange: Exchange, text: str, intent: str) -> Request:
    """ "Unfreeze it" and "show me those" take over the details that both tasks have."""
    state, tasks = exchange.state, exchange.parts.registry.tasks
    earlier = state.agenda[0] if state.agenda else state.finished
    inherited: list[Words] = []
    if earlier and earlier.intent in tasks and intent in tasks and _POINTS_BACK.search(text):
        shared = {detail.name for detail in tasks[earlier.intent].details}
        shared &= {detail.name for detail in tasks[intent].details}
        for words in earlier.words:
            only = shared if words.only is None else shared.intersection(words.only)
            inherited.append(words.model_copy(update={"only": tuple(sorted(only))}))
    return Request(
        intent=intent, words=[*inherited, Words(text=text, spoken=exchange.trace.spoken)][-_MOST_WORDS:]
    )


async def _add_to_errand(exchange: Exchange, text: str, route: Route) -> bool:
    state = exchange.state
    if not state.agenda or not (task := exchange.parts.registry.tasks.get(state.agenda[0].intent)):
        return False
    request = state.agenda[0]
    same_task = route.intent == task.name
    if same_task and _ADDS.search(text) and state.pending:
        state.agenda.insert(1, Request(intent=task.name, words=[Words(text=text)]))
        del state.agenda[_MOST_REQUESTS:]
        return True
    if not state.customer and task.needs_sign_in:
        # What the words say can't be read before the bank lists the customer's payees and accounts.
        said = [Words(text=text)] if is_correction(text) and (same_task or _is_fragment(text, route)) else []
    else:
        said = await _as_details(exchange, request, task, text, route)
    if said:
        request.words = _trimmed([*request.words, *said])
        request.detours = 0
    return bool(said)


async def _as_details(
    exchange: Exchange, request: Request, task: Task, text: str, route: Route
) -> list[Words]:
    """The words as they are added to the errand, or nothing if they are about something else."""
    errand = exchange.errand(request)
    asked = next((detail for detail in task.details if detail.name == request.asked), None)
    words = Words(text=text, spoken=exchange.trace.spoken, asked=request.asked, part=request.part)
    fragment = _is_fragment(text, route)
    if asked and fragment and (position := _position(text, request)) is not None:
        return [_picked(request, position)]
    reading = asked and await errand.read(asked, words, await errand.known(asked))
    clear = reading is not None and not isinstance(reading, Doubt)
    if asked and reading is not None and _BARE_NUMBER.fullmatch(text):
        return [words.model_copy(update={"only": (asked.name,)})]
    labels = [choice.label for choice in request.choices]
    if not clear and fragment and any(re.search(r"[A-Za-z]{3}", label) for label in labels):
        named = read_name(text, labels)
        if isinstance(named, str):
            return [words, _picked(request, labels.index(named))]
    if route.intent == task.name or (clear and _asks_nothing(text, route) and route.intent != "off_topic"):
        return [words]
    if asked and reading is not None and (fragment or route.intent == "unclear") and route.intent != "human":
        return [words] if clear or route.intent in (*_UNPLACED, "refused", "transfer", "pay_bill") else []
    corrects = fragment or route.intent == "unclear" or (is_correction(text) and _asks_nothing(text, route))
    if corrects or (_moves_money(task.name, route.intent) and not exchange.state.pending):
        aside = Words(text=text, spoken=exchange.trace.spoken)
        for detail in task.details:
            if await errand.read(detail, aside, await errand.known(detail)) is not None:
                return [aside]
    return []


def _moves_money(*intents: str) -> bool:
    return all(intent in ("transfer", "pay_bill") for intent in intents)


def _position(text: str, request: Request) -> int | None:
    if len(request.choices) == 1 and read_consent(text) == "yes":
        return 0
    labels = [choice.label.casefold() for choice in request.choices]
    if text.casefold() in labels:
        return labels.index(text.casefold())
    return read_position(text, len(labels)) if labels else None


def _picked(request: Request, position: int) -> Words:
    return Words(
        text=request.choices[position].words, asked=request.asked, only=(request.asked or "",), picked=True
    )


def _take_up_guess(exchange: Exchange, text: str, route: Route) -> bool:
    """The answer to "Would you like to do this or that?" starts it with the words that were unclear."""
    offers = [offer for offer in exchange.state.offers if offer.words]
    position = read_position(text, len(offers)) if len(offers) > 1 else None
    chosen = offers[position] if position is not None else None
    chosen = chosen or next((offer for offer in offers if offer.intent == route.intent), None)
    if not chosen:
        return False
    more = [Words(text=text)] if position is None and chosen.intent != "question" else []
    begin(exchange, [Request(intent=chosen.intent, words=[Words(text=chosen.words), *more])])
    return True


async def _follow_up(exchange: Exchange, text: str, route: Route) -> bool:
    """ "And savings?" asks the last thing again with one detail changed."""
    state = exchange.state
    last = state.finished
    if state.last_question and not last and follow_ups.is_follow_up(text) and _may_follow(text, route):
        begin(exchange, [Request(intent="question", words=[Words(text=text)])])
        return True
    task = last and exchange.parts.registry.offered(exchange.tenant).get(last.intent)
    if not (last and task and state.customer):
        return False
    elliptic = is_follow_up(text) or is_correction(text)
    if not (_is_fragment(text, route) or (elliptic and route.intent in (task.name, "unclear"))):
        return False
    # Details of a change are never carried into another: "and twenty to Sam" stands on its own.
    if task.changes and not is_follow_up(text):
        return False
    request = Request(intent=last.intent, words=[] if task.changes else list(last.words))
    errand, words = exchange.errand(request), Words(text=text)
    for detail in task.details:
        if await errand.read(detail, words) is not None:
            request.words = _trimmed([*request.words, words])
            begin(exchange, [request])
            return True
    return False


def _may_follow(text: str, route: Route) -> bool:
    return route.intent in ("question", "unclear") or (is_follow_up(text) and _asks_nothing(text, route))


def _not_understood(exchange: Exchange, text: str, route: Route) -> None:
    state = exchange.state
    if state.agenda or state.signing_in:
        clear_answer = "I need a clear yes or no." if state.pending else "Sorry, I didn't catch that."
        exchange.say(small_talk.miss(exchange, clear_answer))
        return
    exchange.about("unclear")
    guesses = [Offer(intent, text) for intent in route.candidates]
    exchange.say(small_talk.miss(exchange, "Sorry, I didn't understand that.", guesses))


def _is_fragment(text: str, route: Route) -> bool:
    most = _FRAGMENT_WORDS if route.intent != "off_topic" else _FRAGMENT_WORDS - 2
    return len(text.split()) <= most and _asks_nothing(text, route)


def _asks_nothing(text: str, route: Route) -> bool:
    """The router knows sentences, and makes wild guesses at words such as "the credit card"."""
    return is_fragment(text) and not (route.intent == "replace_card" and read_card_trouble(text))


def _trimmed(words: list[Words]) -> list[Words]:
    """The first words say most, so it is those after them that go."""
    return words if len(words) <= _MOST_WORDS else [words[0], *words[1 - _MOST_WORDS :]]
