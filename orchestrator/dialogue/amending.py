"""Takes a turn's words as details of the errand in hand: an answer to its question, or a correction."""

import re
from typing import Any

from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.state import Pending, Request
from orchestrator.dialogue.utterance import Utterance
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Words
from orchestrator.tasks.kit.task import Task
from orchestrator.understanding.accounts import read_accounts
from orchestrator.understanding.amounts import read_amount
from orchestrator.understanding.consent import read_consent
from orchestrator.understanding.counts import read_count, read_position
from orchestrator.understanding.names import read_name
from orchestrator.understanding.requests import is_reversal

_MONEY_TASKS = {"transfer", "pay_bill"}
# What the router makes of a name that it has never met.
_UNPLACED = {"unclear", "off_topic", "refused", *_MONEY_TASKS}


def are_alike(intent: str, other: str) -> bool:
    """Customers "pay" a friend and "send" the rent, so the two tasks take each other's words."""
    return intent == other or {intent, other} <= _MONEY_TASKS


async def amend(exchange: Exchange, said: Utterance) -> bool:
    """False if the words are about something else."""
    state = exchange.state
    if not state.agenda or not (task := exchange.services.registry.tasks.get(state.agenda[0].intent)):
        return False
    request = state.agenda[0]
    if task.needs_sign_in and not state.customer:
        # Nothing can be read from them before the bank has listed the customer's payees and accounts.
        about_it = said.corrects and (are_alike(task.name, said.intent) or said.is_brief_detail)
        added = [said.words] if about_it else []
    else:
        if state.pending and task.name in _MONEY_TASKS and _turns_around(said, state.pending):
            request.add(Words(text="from {To} to {From}".format_map(state.pending.confirmation.details)))
            return True
        errand = exchange.errand(request)
        asked = next((detail for detail in task.details if detail.name == request.asked), None)
        if await _stands_by_itself(errand, task, asked, said):
            return False
        added = await _as_answer(errand, request, asked, said) if asked else []
        added = added or await _as_correction(errand, task, said)
    request.add(*added)
    return bool(added)


async def details_in(errand: Errand, task: Task, words: Words) -> int:
    """How many of the task's details the words say something about."""
    readings = [await errand.read(detail, words, await errand.known(detail)) for detail in task.details]
    return sum(reading is not None for reading in readings)


def _turns_around(said: Utterance, pending: Pending) -> bool:
    """ "The other way round", or "no, from checking" when the money was going to checking."""
    mentions = read_accounts(said.text) if said.asks_nothing else []
    if len(mentions) != 1:
        return is_reversal(said.text)
    [named], ends = mentions, pending.confirmation.details
    other_end = ends["To" if named.role == "from" else "From"].lower()
    is_between_own = " ending " in ends["To"]
    only_that = not (named.ending or read_amount(said.text))
    return bool(is_between_own and only_that and named.role and other_end.startswith(f"{named.kind} ending"))


async def _stands_by_itself(errand: Errand, task: Task, asked: Detail[Any] | None, said: Utterance) -> bool:
    """A whole new request of the same kind must not inherit what was said about the old one."""
    if not are_alike(task.name, said.intent) or said.asks_nothing:
        return False
    if said.adds or not task.changes:
        return True
    if said.corrects or said.points_back or (asked and await errand.read(asked, said.words) is not None):
        return False
    # A task's first detail says what it is about: the payee, the card, the charge.
    names_its_subject = task.details and await errand.read(task.details[0], said.words) is not None
    return bool(names_its_subject) and await details_in(errand, task, said.words) > 1


async def _as_answer(errand: Errand, request: Request, asked: Detail[Any], said: Utterance) -> list[Words]:
    if (position := _position(request, said)) is not None:
        return [_picked(request, asked, position)]
    if read_consent(said.text) in ("yes", "no"):
        return []
    words = said.words.model_copy(update={"asked": asked.name, "part": request.part})
    reading = await errand.read(asked, words, await errand.known(asked))
    clear = reading is not None and not isinstance(reading, Doubt)
    if reading is not None and said.is_bare_number:
        return [words.model_copy(update={"only": (asked.name,)})]
    labels = [choice.label for choice in request.choices]
    if not clear and said.is_brief_detail and any(re.search("[A-Za-z]{3}", label) for label in labels):
        named = read_name(said.text, labels)
        if isinstance(named, str):
            return [words, _picked(request, asked, labels.index(named))]
    if said.intent == request.intent or (
        clear and said.asks_nothing and (request.part or not said.is_astray)
    ):
        return [words]
    unplaced = said.intent == "unclear" or (said.is_brief_detail and (clear or said.intent in _UNPLACED))
    return [words] if reading is not None and unplaced else []


async def _as_correction(errand: Errand, task: Task, said: Utterance) -> list[Words]:
    if said.intent == task.name:
        return [said.words]
    unplaced = said.intent == "unclear" or (said.intent == "off_topic" and not said.is_astray)
    leans = said.is_brief_detail or unplaced or ((said.corrects or said.objects) and said.asks_nothing)
    if (leans or are_alike(task.name, said.intent)) and await details_in(errand, task, said.words):
        return [said.words]
    return []


def _position(request: Request, said: Utterance) -> int | None:
    labels = [choice.label.casefold() for choice in request.choices]
    if said.text.casefold() in labels:
        return labels.index(said.text.casefold())
    if len(labels) == 1 and read_consent(said.text) == "yes":
        return 0
    if request.asked == "charge" and read_count(said.text) == 1:
        return None  # "the last one" is the newest charge, and that is at the top of the list
    return read_position(said.text, len(labels)) if labels and said.is_brief_detail else None


def _picked(request: Request, asked: Detail[Any], position: int) -> Words:
    return Words(text=request.choices[position].words, asked=asked.name, only=(asked.name,), picked=True)
