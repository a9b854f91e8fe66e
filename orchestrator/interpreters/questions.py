"""Questions to the bank's documents, which may cover what the model has never heard of."""

from contextlib import suppress
from dataclasses import replace

from orchestrator.dialogue.commands import AskDocuments, Command, Remark
from orchestrator.dialogue.context import QUESTION
from orchestrator.dialogue.interpretation import View
from orchestrator.dialogue.state import DialogueState
from orchestrator.interpreters.said import Said
from orchestrator.tasks.account_details import ROUTING_QUESTION
from orchestrator.understanding.labels import SERVICES
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.sentence_form import is_a_check
from rag.library import LibraryUnavailable

_UNPLACED = ("unclear", "off_topic", "help", "refused", "detail")
_TO_CHECK_ON = {
    **dict.fromkeys(("payees", "change_address", "change_contact", "scheduled_payments"), "outcome"),
    **dict.fromkeys(("transfer", "pay_bill"), "about"),
}
_SHORTEST_QUESTION_WORDS = 2
_SURE_ENOUGH_TO_OVERRULE = 0.9
_SURE_OF_A_REDO = 0.8


def ask(view: View, said: Said) -> AskDocuments:
    """ "Is there a fee?" is about the request in hand."""
    task = view.context.tasks.get(view.state.agenda[0].intent) if view.state.agenda else None
    question = said.meaning.gist
    if task and said.intent == "unnamed" and said.has("asks_fee", "asks_time"):
        question = f"{question.rstrip('?. ')} to {task.goal}?"
    return AskDocuments(question, said.meaning)


def as_a_question(state: DialogueState, said: Said) -> Said:
    """A check starts no change, and a question that the model can't place is about the thing in hand."""
    meaning = said.meaning
    if said.act != "request":
        return said
    if said.intent in _TO_CHECK_ON and is_a_check(said.text) and not meaning.spans_of("amount"):
        return replace(said, meaning=replace(meaning, act=_TO_CHECK_ON[said.intent]))
    if said.is_a_question and _is_adrift(state, meaning):
        return replace(said, meaning=replace(meaning, intent="unnamed", act="about"))
    return said


def _is_adrift(state: DialogueState, meaning: Meaning) -> bool:
    if meaning.intent == "unnamed":  # else it would be "do it", and so a yes to an offer
        return meaning.confidence < _SURE_OF_A_REDO
    if not state.agenda or meaning.is_sure or meaning.spans_of("amount", "date", "to", "from", "account"):
        return False
    return meaning.intent in ("unclear", "off_topic", "detail", state.agenda[0].intent)


async def vetted(view: View, said: Said, command: Command) -> Command:
    """The documents don't know what "it" is, so words that lean on a task get only a sure passage."""
    state = view.state
    last = state.agenda[0] if state.agenda else state.finished
    task = view.context.tasks.get(last.intent) if last else None
    leans = said.intent in ("unnamed", "unclear", "detail") or said.has("points_back", "follows")
    if not (isinstance(command, AskDocuments) and leans and (task or state.trouble)):
        return command
    with suppress(LibraryUnavailable):
        found = await view.look_up(command.question)
        if not (found and found.passages[0].confidence >= _SURE_ENOUGH_TO_OVERRULE):
            return Remark("cannot_tell")
    return command


async def for_a_meaning(view: View, said: Said) -> AskDocuments | None:
    """ "What's a minimum payment?" asks for no figure of theirs."""
    glossary, question = view.services.glossary, said.meaning.gist
    may_be_one = said.intent in (*_UNPLACED, *SERVICES) or glossary.is_all_frame(question)
    is_one = may_be_one and said.intent != QUESTION and await glossary.define(question)
    return AskDocuments(question) if is_one else None


async def known_to_all(view: View, said: Said) -> AskDocuments | None:
    """ "When will I hear back about my dispute?" needs no sign-in if the documents say."""
    question = ROUTING_QUESTION if said.has("routing") else said.meaning.gist
    with suppress(LibraryUnavailable):
        found = await view.look_up(question)
        if found and (said.has("routing") or found.passages[0].confidence >= _SURE_ENOUGH_TO_OVERRULE):
            return AskDocuments(question)
    return None


async def claimed_by_the_documents(view: View, said: Said) -> AskDocuments | None:
    if said.intent not in _UNPLACED:
        return None
    if len(said.text.split()) < _SHORTEST_QUESTION_WORDS or (said.is_detail and view.state.is_busy):
        return None
    asking = [each in (QUESTION, *SERVICES) for each in said.meaning.guesses]
    is_claimed = said.intent == "unclear" and asking[:1] == [True]
    with suppress(LibraryUnavailable):
        if found := await view.look_up(said.meaning.gist):
            is_sure = found.passages[0].confidence >= _SURE_ENOUGH_TO_OVERRULE and said.intent != "help"
            is_claimed = is_claimed or found.from_faq or is_sure or (any(asking) and not said.meaning.is_sure)
    return AskDocuments(said.meaning.gist) if is_claimed else None
