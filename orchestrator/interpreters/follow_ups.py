"""Requests that lean on the one before: "and savings?", "unfreeze it", "the second one"."""

from dataclasses import replace

from orchestrator.dialogue.commands import AcceptOffer, AskDocuments, Command, Place, StartTask
from orchestrator.dialogue.context import CALLBACK_OFFERS, QUESTION
from orchestrator.dialogue.interpretation import View
from orchestrator.dialogue.state import DialogueState
from orchestrator.dialogue.waiting import Request
from orchestrator.interpreters.said import Said
from orchestrator.tasks.kit.details import FOUND
from orchestrator.tasks.kit.errand import Words, words_of
from orchestrator.tasks.kit.scheduled import ACTION, PAYMENTS
from orchestrator.tasks.kit.task import Task
from orchestrator.understanding.accounts import read_account
from orchestrator.understanding.counts import read_position
from orchestrator.understanding.names import may_hold_a_name
from orchestrator.understanding.usage import MONEY_QUESTIONS
from orchestrator.understanding.words import bare
from rag.query import follow_ups as document_follow_ups

_LONGEST_PICK = 5
_LONGEST_VALUE = 2


def in_its_thread(state: DialogueState, said: Said) -> Said:
    """ "And for savings?" is a question only after one. The model doesn't see what was answered last."""
    last, is_a_value = state.finished, said.meaning.spans and len(said.text.split()) <= _LONGEST_PICK
    if not (last and is_a_value and said.intent == QUESTION != last.intent and said.has("follows")):
        return said
    return replace(said, meaning=replace(said.meaning, intent="detail"))


async def follow_up(view: View, said: Said) -> Command | None:
    return (
        await _chosen_guess(view, said)
        or _further_question(view.state, said)
        or _amendment(view.state, said)
        or await _again(view, said)
    )


def _amendment(state: DialogueState, said: Said) -> Command | None:
    """ "Make that 275" and "skip it", of the one payment that was just scheduled or shown."""
    offer = state.it.offer if state.it and not state.agenda else None
    picks = dict(offer.picks) if offer else {}
    if not (offer and PAYMENTS.name in picks) or said.meaning.spans_of("subject", "to", "account"):
        return None
    is_a_new_value = (
        said.is_unplaced and said.has("corrects", "points_back") and said.meaning.spans_of("amount", "date")
    )
    if not (
        is_a_new_value
        or (said.intent == offer.intent and said.act == "request" and said.has("edit", "skip", "cancel"))
    ):
        return None
    picked = (Words.pick(PAYMENTS.name, picks[PAYMENTS.name]), Words.pick(ACTION.name, "edit"))
    return StartTask(offer.intent, (*picked, said.words))


def about_it(state: DialogueState, said: Said) -> Command | None:
    """ "Dispute it" and "cancel that", of the very thing that the last answer named."""
    if state.agenda or not (it := state.it) or not it.verbs:
        return None
    if it.offer.intent == said.intent and said.has("points_back") and not said.meaning.spans:
        return StartTask(said.intent, (*words_of(it.offer), said.words))
    is_its_verb = said.mentions(it.verbs) and said.intent != it.offer.intent
    return StartTask(it.offer.intent, words_of(it.offer)) if is_its_verb else None


def new_request(view: View, said: Said, intent: str) -> Command:
    state, tasks, it = view.state, view.context.tasks, view.state.it
    if it and it.offer.intent == intent:
        if not it.verbs and said.has("afterwards"):
            return StartTask(intent, (*words_of(it.offer), said.words))
        if command := about_it(state, said):
            return command
    place = (
        _place(state, tasks.get(state.agenda[0].intent), tasks.get(intent), said) if state.agenda else "now"
    )
    return StartTask(intent, (said.words,), place, refers_back=said.has("points_back"))


def _place(state: DialogueState, old: Task | None, new: Task | None, said: Said) -> Place:
    if not (old and new):
        return "now"
    if FOUND in old.details and said.has("turned_up"):
        return "instead"
    if new.changes and said.has("adds"):
        return "next"
    is_disowned = said.has("corrects") and bare(said.text).split()[:1] == ["no"]  # "no, I only want to know"
    if old.name in MONEY_QUESTIONS or is_disowned:
        return "instead"
    # A task that also only reads may be asked a question while its read-back waits.
    is_a_rival = old.is_like(new) and (old.changes or said.has("corrects") or not state.read_back)
    return "instead" if is_a_rival or (new.changes and said.has("corrects")) else "now"


async def _chosen_guess(view: View, said: Said) -> Command | None:
    """The answer to "Would you like to do this or that?" starts it with the words that were unclear."""
    offers = view.state.offers
    if (
        len(offers) > 1
        and said.is_unplaced
        and len(said.text.split()) <= _LONGEST_PICK
        and (position := read_position(said.text, len(offers))) is not None
    ):
        return AcceptOffer(position)
    for position, guess in enumerate(offers):
        if guess in CALLBACK_OFFERS or not (task := view.context.tasks.get(guess.intent)):
            continue
        if not (
            guess.words or guess.picks or task.changes
        ):  # a detail then belongs to the answer before the offer
            continue
        errand = view.errand(Request(guess.intent, (Words(text=guess.words), said.words)))
        has_slots = view.state.customer and await errand.slots_in(task.details, said.words)
        # A whole request with details of its own is a new one.
        goes_on = said.is_detail or bool(guess.picks and said.intent == guess.intent)
        if guess.picks and any(map(_names_something, said.meaning.named("to", "account", "subject"))):
            continue  # the offer was of one thing, and this is about another
        is_its_detail = len(offers) == 1 and goes_on and not said.has("follows")
        if is_its_detail if has_slots else guess.words and guess.intent == said.intent:
            return AcceptOffer(position, (said.words,))
    return None


def _names_something(span: str) -> bool:
    return may_hold_a_name(span) or read_account(span)[0].is_known


def _further_question(state: DialogueState, said: Said) -> Command | None:
    is_after_one = state.finished and state.finished.intent == QUESTION
    if not (is_after_one and said.is_unplaced):
        return None
    if document_follow_ups.is_follow_up(said.text):
        return AskDocuments(said.text)
    is_a_value = said.is_detail and said.meaning.spans and len(said.text.split()) <= _LONGEST_VALUE
    return AskDocuments(f"And {said.text}") if is_a_value and not state.is_busy else None


async def _again(view: View, said: Said) -> Command | None:
    """The last task once more, with a slot changed."""
    state, last = view.state, view.state.finished
    if said.is_detail and said.has("afterwards") and state.it and not state.it.verbs:
        return StartTask(state.it.offer.intent, words_of(state.it.offer))
    task = last and view.context.tasks.get(last.intent)
    if not (last and task and state.customer):
        return None
    revives = state.was_last_turn(last.declined_in) and said.is_detail and not said.has("follows")
    # The details of a change are never carried into another: "and twenty to Sam" stands by itself.
    earlier = last if revives or not task.changes else Request(task.name)
    errand = view.errand(earlier)
    onward = [detail for detail in task.details if detail.follows_up]
    if onward and await errand.slots_in(onward, said.words):
        rest = [detail for detail in task.details if not detail.follows_up and detail.name != "count"]
        if not await errand.slots_in(rest, said.words):
            return StartTask(task.name, (*earlier.words, said.words))
    # Tasks with the very same details are views of one thing: "list those", after a total.
    twin = view.context.tasks.get(said.intent)
    task = twin if twin and twin.details and twin.details is task.details else task
    points = (said.has("points_back") or said.mentions(["them"])) and not said.meaning.named("subject")
    is_of_the_same = points and task.name in MONEY_QUESTIONS
    goes_on = said.intent == task.name and (said.has("follows") or is_of_the_same) and not task.changes
    if goes_on or ((revives or _leans(task, said)) and await errand.slots_in(task.details, said.words)):
        return StartTask(task.name, (*earlier.words, said.words), steps=earlier.steps)
    return None


def _leans(task: Task, said: Said) -> bool:
    """Only words that can't stand by themselves take over what was said before."""
    if said.has("follows", "adds") if task.changes else said.has("follows", "corrects"):
        return said.is_unplaced or (said.intent == task.name and not task.changes)
    return said.is_unplaced and not task.changes
