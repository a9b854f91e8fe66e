"""Requests that lean on the one before: "and savings?", "unfreeze it", "the second one"."""

import re

from orchestrator.dialogue.commands import AcceptOffer, AskDocuments, Command, Place, StartTask
from orchestrator.dialogue.context import CALLBACK_OFFERS, QUESTION
from orchestrator.dialogue.interpretation import View
from orchestrator.dialogue.state import DialogueState
from orchestrator.dialogue.waiting import Request
from orchestrator.interpreters.utterance import RoutedWords
from orchestrator.tasks.kit.errand import Words, words_of
from orchestrator.tasks.kit.task import Task
from orchestrator.understanding.counts import read_position
from orchestrator.understanding.requests import is_follow_up
from orchestrator.understanding.words import bare
from rag import follow_ups as document_follow_ups

_BARE_DETAIL_WORDS = 3
_DISOWNS_IT = re.compile(
    r"(?:(?:but|no|wait|hey|what) )*(?:i (?:already )?cancell?ed (?:that|it)\b"
    r"|(?:that|it) (?:wasnt me|isnt mine)$|thats not (?:me|mine)$"
    r"|i (?:didnt|never) (?:make|made|buy|bought) (?:that|it)$)"
)
_AFTERWARDS = re.compile(r"\b(new|now|left|leaves?|remain\w*|updated|after that)\b", re.IGNORECASE)


async def follow_up(view: View, said: RoutedWords) -> Command | None:
    return await _chosen_guess(view, said) or _further_question(view.state, said) or await _again(view, said)


def about_it(state: DialogueState, text: str) -> Command | None:
    """ "Dispute it" and "cancel that", of the very thing that the last answer named."""
    if not (it := state.it) or not it.verbs:
        return None
    if "dispute" in it.verbs and _DISOWNS_IT.match(bare(text)):
        return StartTask(it.offer.intent, (*words_of(it.offer), Words(text=text, only=("reason",))))
    asks = rf"\b({'|'.join(it.verbs)}) (it|that|this)( one| charge| payment)?\W*(please|for me|$)"
    if re.search(asks, text, re.I) and not re.search(r"\b(don'?t|not|how|if)\b", text, re.I):
        return StartTask(it.offer.intent, words_of(it.offer))
    return None


def new_request(view: View, said: RoutedWords) -> StartTask:
    state, tasks, it = view.state, view.context.tasks, view.state.it
    if it and not it.verbs and it.offer.intent == said.intent and _AFTERWARDS.search(said.text):
        return StartTask(said.intent, (*words_of(it.offer), said.words))
    place = (
        _place(state, tasks.get(state.agenda[0].intent), tasks.get(said.intent), said)
        if state.agenda
        else "now"
    )
    return StartTask(said.intent, (said.words,), place, refers_back=said.points_back)


def _place(state: DialogueState, old: Task | None, new: Task | None, said: RoutedWords) -> Place:
    if not (old and new):
        return "now"
    if new.changes and said.adds:
        return "next"
    # A task that also only reads may be asked a question while its read-back waits.
    is_a_rival = old.is_like(new) and (old.changes or said.corrects or not state.read_back)
    return "instead" if is_a_rival or (new.changes and said.corrects) else "now"


async def _chosen_guess(view: View, said: RoutedWords) -> Command | None:
    """The answer to "Would you like to do this or that?" starts it with the words that were unclear."""
    offers = view.state.offers
    if len(offers) > 1 and (position := read_position(said.text, len(offers))) is not None:
        return AcceptOffer(position)
    for position, guess in enumerate(offers):
        if guess in CALLBACK_OFFERS or not (guess.words and (task := view.context.tasks.get(guess.intent))):
            continue
        errand = view.errand(Request(guess.intent, (Words(text=guess.words), said.words)))
        has_slots = view.state.customer and await errand.slots_in(task.details, said.words)
        # A whole request with details of its own is a new one.
        if (len(offers) == 1 and said.is_brief_detail) if has_slots else guess.intent == said.intent:
            return AcceptOffer(position, (said.words,))
    return None


def _further_question(state: DialogueState, said: RoutedWords) -> Command | None:
    if not (
        state.finished and state.finished.intent == QUESTION and document_follow_ups.is_follow_up(said.text)
    ):
        return None
    leans = said.intent in (QUESTION, "unclear") or (is_follow_up(said.text) and said.asks_nothing)
    return AskDocuments(said.text) if leans else None


async def _again(view: View, said: RoutedWords) -> Command | None:
    """The last task once more, with a slot changed."""
    state, last = view.state, view.state.finished
    task = last and view.context.tasks.get(last.intent)
    if not (last and task and state.customer):
        return None
    revives = (
        state.was_last_turn(last.declined_in)
        and not is_follow_up(said.text)
        and (said.is_brief_detail or (said.corrects and said.asks_nothing))
    )
    # The details of a change are never carried into another: "and twenty to Sam" stands by itself.
    earlier = last if revives or not task.changes else Request(task.name)
    errand = view.errand(earlier)
    onward = [detail for detail in task.details if detail.follows_up]
    if onward and await errand.slots_in(onward, said.words):
        rest = [detail for detail in task.details if not detail.follows_up and detail.name != "count"]
        if not await errand.slots_in(rest, said.words):
            return StartTask(task.name, (*earlier.words, said.words))
    if (revives or _leans(task, said)) and await errand.slots_in(task.details, said.words):
        return StartTask(task.name, (*earlier.words, said.words), steps=earlier.steps)
    return None


def _leans(task: Task, said: RoutedWords) -> bool:
    """Only words that can't stand by themselves take over what was said before."""
    if is_follow_up(said.text) or (said.corrects and not task.changes):
        return said.asks_nothing or said.intent in (task.name, "unclear")
    short = said.intent == "unclear" or len(said.text.split()) <= _BARE_DETAIL_WORDS
    return ((short and said.is_brief_detail) or said.is_unplaced) and not task.changes
