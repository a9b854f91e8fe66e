"""Takes a turn's words as slots of the request in hand: an answer to its question, or a correction."""

from typing import Any

from orchestrator.dialogue.commands import FillSlot
from orchestrator.dialogue.context import HUMAN
from orchestrator.dialogue.interpretation import View
from orchestrator.dialogue.waiting import ForSlot
from orchestrator.interpreters.said import Said
from orchestrator.tasks.kit.charges import CHARGE
from orchestrator.tasks.kit.details import FOUND
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Words
from orchestrator.tasks.kit.payment_details import turned_around
from orchestrator.tasks.kit.task import Task
from orchestrator.understanding.counts import read_count, read_position
from orchestrator.understanding.digits import is_only_digits
from orchestrator.understanding.names import may_hold_a_name, read_name

_BRIEF_WORDS = 4


async def fill(view: View, said: Said) -> FillSlot | None:
    """None if the words are about something else."""
    state, tasks = view.state, view.context.tasks
    if not state.agenda or state.agenda[0].callback or not (task := tasks.get(state.agenda[0].intent)):
        return None
    routed = tasks.get(said.intent)
    is_alike = routed is not None and task.is_like(routed)
    if task.needs_sign_in and not state.customer:
        # Nothing can be read from them before the bank has listed the customer's payees and accounts.
        amends = said.has("corrects") or (said.is_detail and said.meaning.spans_of("from", "to", "date"))
        return FillSlot((said.words,)) if amends and (is_alike or said.is_detail) else None
    if FOUND in task.details and said.has("turned_up") and not state.agenda[0].steps:
        return FillSlot((said.words.restricted_to({FOUND.name}),), (FOUND.name,))

    errand, ends = view.errand(state.agenda[0]), state.read_back and state.read_back.ends
    question = state.waiting if isinstance(state.waiting, ForSlot) else ForSlot("")
    asked = next((detail for detail in task.details if detail.name == question.slot), None)
    words = await turned_around(errand, said.meaning, ends) if ends and (said.is_detail or is_alike) else []
    if words:
        others = {detail.name for detail in task.details} - {
            slot for each in words for slot in each.only or ()
        }
        words.append(said.words.restricted_to(others))
    if not words and is_alike and await _stands_by_itself(errand, task, asked, said):
        return None
    if not words and asked:
        words = await _as_answer(errand, asked, question, said, is_alike)
    words = words or await _as_correction(errand, task, said, is_alike, is_asked=asked is not None)
    if not words:
        return None
    slots = [slot for each in words for slot in each.only or await errand.slots_in(task.details, each)]
    return FillSlot(tuple(words), tuple(dict.fromkeys(slots)))


async def _stands_by_itself(errand: Errand, task: Task, asked: Detail[Any] | None, said: Said) -> bool:
    """A whole new request of the same kind must not inherit what was said about the old one."""
    if said.has("adds") or not (task.changes or said.has("corrects", "points_back", "follows")):
        return True
    if said.has("corrects", "points_back") or (asked and await errand.read(asked, said.words) is not None):
        return False
    # A task's first detail says what it is about: the payee, the card, the charge.
    names_its_subject = task.details and await errand.read(task.details[0], said.words) is not None
    return bool(names_its_subject) and len(await errand.slots_in(task.details, said.words)) > 1


async def _as_answer(
    errand: Errand, asked: Detail[Any], question: ForSlot, said: Said, is_alike: bool
) -> list[Words]:
    labels = [choice.label for choice in question.choices]
    if (position := _position(question, said)) is not None:
        return [Words.pick(asked.name, question.choices[position].words)]
    if said.intent in ("yes", "noted") or (said.intent == HUMAN and said.meaning.is_sure):
        return []
    words = said.words.model_copy(update={"asked": asked.name, "part": question.part})
    reading = await errand.read(asked, words, await errand.known(asked))
    clear = reading is not None and not isinstance(reading, Doubt)
    is_no_request = said.is_unplaced or said.intent in ("off_topic", "refused") or not said.meaning.is_sure
    if reading is not None and (is_only_digits(said.text) or (asked.open_ended and is_no_request)):
        return [words.restricted_to({asked.name})]
    if not clear and said.is_detail and any(map(may_hold_a_name, labels)):
        named = read_name(said.meaning.keeping("to", "from", "account", "subject"), labels)
        if isinstance(named, str):
            return [words, Words.pick(asked.name, question.choices[labels.index(named)].words)]
    # The model makes wild guesses at a few words that it has never met.
    is_a_name = is_no_request and len(said.text.split()) <= _BRIEF_WORDS
    fits = (
        said.is_unplaced
        or is_a_name
        or said.intent == "payees"
        or (clear and is_no_request and question.part)
    )
    return [words] if is_alike or (reading is not None and fits) else []


async def _as_correction(
    errand: Errand, task: Task, said: Said, is_alike: bool, *, is_asked: bool
) -> list[Words]:
    if is_asked and is_only_digits(said.text):
        # It was meant for the question, so it may fill another slot, but replaces none.
        empty = [detail for detail in task.details if await errand.reading(detail) is None]
        slots = await errand.slots_in(empty, said.words)
        return [said.words.restricted_to(set(slots))] if slots else []
    if not (said.is_unplaced or is_alike):
        return []
    # What the task can't honour is kept too, so that the next read-back speaks of it.
    is_the_same = said.intent == task.name and not said.has("corrects")
    counts = is_the_same or said.meaning.spans_of("condition", "method")
    return [said.words] if counts or await errand.slots_in(task.details, said.words) else []


def _position(question: ForSlot, said: Said) -> int | None:
    labels = [choice.label.casefold() for choice in question.choices]
    if said.text.casefold() in labels:
        return labels.index(said.text.casefold())
    if len(labels) == 1 and said.intent == "yes":
        return 0
    if question.slot == CHARGE.name and read_count(said.text) == 1:
        return None  # "the last one" is the newest charge, and that is at the top of the list
    return read_position(said.text, len(labels)) if labels and said.is_unplaced else None
