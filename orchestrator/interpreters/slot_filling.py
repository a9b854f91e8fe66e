"""Takes a turn's words as slots of the request in hand: an answer to its question, or a correction."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from orchestrator.dialogue.commands import FillSlot, Remark
from orchestrator.dialogue.context import HUMAN, QUESTION
from orchestrator.dialogue.interpretation import View
from orchestrator.dialogue.waiting import ForConsent, ForSlot
from orchestrator.interpreters.said import Said
from orchestrator.tasks.kit.charges import CHARGE
from orchestrator.tasks.kit.details import CARDS, FOUND
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Words
from orchestrator.tasks.kit.payment_details import turned_around
from orchestrator.tasks.kit.task import Task
from orchestrator.understanding.counts import read_count, read_position
from orchestrator.understanding.digits import is_only_digits
from orchestrator.understanding.labels import TALK, TASKS
from orchestrator.understanding.names import may_hold_a_name, read_name

_BRIEF_WORDS = 4
_STORY_WORDS = 10
_MAY_BE_AN_ANSWER = (
    "detail", "unclear", "off_topic", "refused", "fed_up", "question", "unnamed", "call_back",
    "written_reply",
)  # fmt: skip
_ONE_MORE = ("another", "other", "second", "more", "again")


async def for_staff(view: View, turn: Sequence[Said]) -> FillSlot | None:
    """What staff want to know may be about anything, so only a plain turn to something else is no answer."""
    state, said = view.state, Said.whole(turn)
    task = view.context.tasks.get(state.agenda[0].intent) if state.agenda else None
    if not (task and task.passes_on) or _turns_away(turn, task):
        return None
    errand = view.errand(state.agenda[0])
    if isinstance(state.waiting, ForSlot):
        return await _as_a_field(errand, task, state.waiting.slot, said)
    if not isinstance(state.waiting, ForConsent) or said.act != "request" or said.intent == QUESTION:
        return None
    slots = await errand.slots_in(task.details, said.words)
    # What fills no field is passed on as it was said.
    is_a_remark = said.is_unplaced and not (said.opens_with_no or said.has("corrects") or _is_brief(said))
    return FillSlot((said.words,), tuple(slots)) if slots or is_a_remark else None


def _turns_away(turn: Sequence[Said], task: Task) -> bool:
    said = Said.whole(turn)
    length = len(said.text.split())
    is_about_the_talk = said.intent in (*TALK, HUMAN) and said.intent not in _MAY_BE_AN_ANSWER
    is_an_errand = said.intent in TASKS and said.meaning.is_sure and length > 2
    asks = any(each.intent == QUESTION or each.act == "about" for each in turn) and length > 2
    asks = asks or (said.is_a_question and said.is_unplaced)
    calls_it_off = said.act == "refuse" and said.intent in (task.name, "unnamed")
    if any(map(_cannot_wait, turn)) or (said.text.endswith("?") and (is_an_errand or asks)):
        return True
    return length <= _STORY_WORDS and (is_about_the_talk or is_an_errand or asks or calls_it_off)


async def _as_a_field(errand: Errand, task: Task, slot: str, said: Said) -> FillSlot | None:
    if not (asked := next((detail for detail in task.details if detail.name == slot), None)):
        return None
    is_short = len(said.text.split()) <= _STORY_WORDS
    for other in task.details if is_short and asked.open_ended else ():
        if (
            other is not asked
            and other.unmistakable
            and isinstance(await errand.read(other, said.words), str)
        ):
            return FillSlot((said.words,), (other.name,))  # a phone number, though a name was asked for
    words = said.words.model_copy(update={"asked": slot})
    if await replace(errand, words=[words]).known(asked) is None and not (asked.open_ended and not is_short):
        return None
    return FillSlot((words.restricted_to({slot}) if asked.open_ended else words,), (slot,))


def _is_brief(said: Said) -> bool:
    return len(said.text.split()) <= _BRIEF_WORDS


def _cannot_wait(said: Said) -> bool:
    is_urgent = said.intent in (HUMAN, "freeze_card") or (
        said.intent == "replace_card" and said.has("stolen")
    )
    return is_urgent and said.act == "request" and said.meaning.is_sure


async def asked_for_again(view: View, said: Said) -> Remark | None:
    """ "Send me a new one too" may be for the very change that is read back, which mustn't be made twice."""
    read_back, tasks = view.state.read_back, view.context.tasks
    task, routed = read_back and tasks.get(read_back.task), tasks.get(said.intent)
    if not (read_back and task and routed and said.has("adds")) or said.mentions(_ONE_MORE):
        return None
    if not (task.is_like(routed) or (read_back.step and said.mentions(read_back.verbs))):
        return None
    errand = view.errand(view.state.agenda[0])
    named = await errand.slots_in(task.details, said.words)
    for detail in (each for each in task.details if each.name in named):
        if await errand.read(detail, said.words) != await errand.known(detail):
            return None
    # With nothing named, "also pay a bill" is another bill, but "also replace my card" is this card.
    is_this_one = len(named) > 1 or CARDS in task.details or (said.has("points_back") and not named)
    return Remark("almost_yes") if is_this_one else None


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
        words = await _as_answer(errand, task, asked, question, said, is_alike)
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
    errand: Errand, task: Task, asked: Detail[Any], question: ForSlot, said: Said, is_alike: bool
) -> list[Words]:
    labels = [choice.label for choice in question.choices]
    if said.intent == "yes" and asked is CARDS and task.protects and len(labels) > 1:
        return [Words.pick(CARDS.name, "all")]  # to "this card or that?"
    if (position := _position(question, said)) is not None:
        return [Words.pick(asked.name, question.choices[position].words)]
    if said.intent in ("yes", "noted") or (said.intent == HUMAN and said.meaning.is_sure):
        return []
    if asked.open_ended and said.is_a_question and not said.meaning.spans:
        return []
    words = said.words.model_copy(update={"asked": asked.name, "part": question.part})
    reading = await errand.read(asked, words, await errand.known(asked))
    clear = reading is not None and not isinstance(reading, Doubt)
    is_no_request = said.is_unplaced or said.intent in ("off_topic", "refused") or not said.meaning.is_sure
    is_another_task = said.intent in TASKS and said.meaning.is_sure and said.meaning.spans_of("amount", "to")
    if clear and asked.unmistakable and not is_another_task:
        return [words]
    if reading is not None and is_only_digits(said.text):
        return [words.restricted_to({asked.name})]
    if reading is not None and asked.open_ended and is_no_request:
        beside = await errand.slots_in([each for each in task.details if each.unmistakable], words)
        return [words.restricted_to({asked.name, *beside})]
    if not clear and said.is_detail and any(map(may_hold_a_name, labels)):
        named = read_name(said.meaning.keeping("to", "from", "account", "subject"), labels)
        if isinstance(named, str):
            return [words, Words.pick(asked.name, question.choices[labels.index(named)].words)]
    # The model makes wild guesses at a few words that it has never met.
    is_a_name = is_no_request and _is_brief(said)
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
