"""Takes a turn's words as slots of the request in hand: an answer to its question, or a correction."""

import re
from typing import Any

from orchestrator.dialogue.commands import FillSlot
from orchestrator.dialogue.context import HUMAN
from orchestrator.dialogue.interpretation import View
from orchestrator.dialogue.waiting import ForSlot
from orchestrator.interpreters.utterance import RoutedWords
from orchestrator.tasks.kit.charges import CHARGE
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Words
from orchestrator.tasks.kit.payment_details import turned_around
from orchestrator.tasks.kit.task import Task
from orchestrator.understanding.consent import read_consent
from orchestrator.understanding.counts import read_count, read_position
from orchestrator.understanding.names import read_name

# What the router makes of a name that it has never met.
_UNPLACED = {"unclear", "off_topic", "refused"}


async def fill(view: View, said: RoutedWords) -> FillSlot | None:
    """None if the words are about something else."""
    state, tasks = view.state, view.context.tasks
    if not state.agenda or state.agenda[0].callback or not (task := tasks.get(state.agenda[0].intent)):
        return None
    routed = tasks.get(said.intent)
    is_alike = routed is not None and task.is_like(routed)
    if task.needs_sign_in and not state.customer:
        # Nothing can be read from them before the bank has listed the customer's payees and accounts.
        return FillSlot((said.words,)) if said.corrects and (is_alike or said.is_brief_detail) else None

    errand, ends = view.errand(state.agenda[0]), state.read_back and state.read_back.ends
    question = state.waiting if isinstance(state.waiting, ForSlot) else ForSlot("")
    asked = next((detail for detail in task.details if detail.name == question.slot), None)
    words = await turned_around(errand, said.words, ends) if ends and said.asks_nothing else []
    if not words and is_alike and await _stands_by_itself(errand, task, asked, said):
        return None
    if not words and asked:
        is_unplaced = said.intent in _UNPLACED or (routed is not None and routed.moves_money)
        words = await _as_answer(errand, task, asked, question, said, is_unplaced)
    words = words or await _as_correction(errand, task, said, is_alike, is_asked=asked is not None)
    if not words:
        return None
    slots = [slot for each in words for slot in each.only or await errand.slots_in(task.details, each)]
    return FillSlot(tuple(words), tuple(dict.fromkeys(slots)))


async def _stands_by_itself(errand: Errand, task: Task, asked: Detail[Any] | None, said: RoutedWords) -> bool:
    """A whole new request of the same kind must not inherit what was said about the old one."""
    if said.asks_nothing:
        return False
    if said.adds or not task.changes:
        return True
    if said.corrects or said.points_back or (asked and await errand.read(asked, said.words) is not None):
        return False
    # A task's first detail says what it is about: the payee, the card, the charge.
    names_its_subject = task.details and await errand.read(task.details[0], said.words) is not None
    return bool(names_its_subject) and len(await errand.slots_in(task.details, said.words)) > 1


async def _as_answer(
    errand: Errand, task: Task, asked: Detail[Any], question: ForSlot, said: RoutedWords, is_unplaced: bool
) -> list[Words]:
    labels = [choice.label for choice in question.choices]
    if (position := _position(question, said)) is not None:
        return [Words.pick(asked.name, question.choices[position].words)]
    if read_consent(said.text) in ("yes", "no") or (
        asked.open_ended and said.intent == HUMAN and said.is_sure
    ):
        return []
    words = said.words.model_copy(update={"asked": asked.name, "part": question.part})
    reading = await errand.read(asked, words, await errand.known(asked))
    clear = reading is not None and not isinstance(reading, Doubt)
    is_no_request = said.intent in _UNPLACED or not said.is_sure or said.asks_nothing
    is_open_answer = asked.open_ended and is_no_request
    if reading is not None and (said.is_bare_number or is_open_answer):
        return [words.restricted_to({asked.name})]
    if not clear and said.is_brief_detail and any(re.search("[A-Za-z]{3}", label) for label in labels):
        named = read_name(said.text, labels)
        if isinstance(named, str):
            return [words, Words.pick(asked.name, question.choices[labels.index(named)].words)]
    if said.intent == task.name or (clear and said.asks_nothing and (question.part or not said.is_astray)):
        return [words]
    fits = said.intent == "unclear" or (said.is_brief_detail and (clear or is_unplaced))
    return [words] if reading is not None and fits else []


async def _as_correction(
    errand: Errand, task: Task, said: RoutedWords, is_alike: bool, *, is_asked: bool
) -> list[Words]:
    if is_asked and said.is_bare_number:
        # It was meant for the question, so it may fill another slot, but replaces none.
        empty = [detail for detail in task.details if await errand.reading(detail) is None]
        slots = await errand.slots_in(empty, said.words)
        return [said.words.restricted_to(set(slots))] if slots else []
    if said.intent == task.name:
        return [said.words]
    unplaced = said.intent == "unclear" or (said.intent == "off_topic" and not said.is_astray)
    leans = said.is_brief_detail or unplaced or ((said.corrects or said.objects) and said.asks_nothing)
    return [said.words] if (leans or is_alike) and await errand.slots_in(task.details, said.words) else []


def _position(question: ForSlot, said: RoutedWords) -> int | None:
    labels = [choice.label.casefold() for choice in question.choices]
    if said.text.casefold() in labels:
        return labels.index(said.text.casefold())
    if len(labels) == 1 and read_consent(said.text) == "yes":
        return 0
    if question.slot == CHARGE.name and read_count(said.text) == 1:
        return None  # "the last one" is the newest charge, and that is at the top of the list
    return read_position(said.text, len(labels)) if labels and said.is_brief_detail else None
