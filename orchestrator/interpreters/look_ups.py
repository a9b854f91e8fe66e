"""A look-up that the model is unsure of. Its answer would often be to another question."""

from contextlib import suppress

from orchestrator.dialogue.commands import Clarify, Command, StartTask
from orchestrator.dialogue.context import QUESTION
from orchestrator.dialogue.interpretation import View
from orchestrator.dialogue.waiting import Request
from orchestrator.interpreters import questions
from orchestrator.interpreters.said import Said
from orchestrator.tasks.kit.answer import Offer
from orchestrator.tasks.kit.errand import Words
from orchestrator.understanding.labels import TASKS
from orchestrator.understanding.usage import MONEY_QUESTIONS
from orchestrator.understanding.words import bare
from rag.library import LibraryUnavailable

_HISTORY = "transactions"


async def of_a_merchant(view: View, said: Said) -> Command | None:
    """The model takes "what's Corner Deli?" for small talk. Only the customer's record shows what it is."""
    state = view.state
    if not (state.customer and state.finished and state.finished.intent in MONEY_QUESTIONS) or state.is_busy:
        return None
    if said.intent != "off_topic" or _HISTORY not in view.context.tasks:
        return None
    merchants = (await view.errand(Request(_HISTORY)).bank.vocabulary()).merchants
    named = next((each for each in merchants if said.mentions([bare(each)])), None)
    return StartTask(_HISTORY, (Words(text=f"transactions with {named}"),)) if named else None


async def in_doubt(view: View, said: Said) -> Command | None:
    """None where it is still the best guess."""
    state, tasks, guesses = view.state, view.context.tasks, said.meaning.guesses
    task = tasks.get(said.intent) if said.intent in TASKS else None
    if not task or task.changes or said.meaning.is_sure or said.has("cancel", "edit", "skip"):
        return None
    last = state.finished.intent if state.finished and not state.agenda else ""
    if QUESTION in guesses:
        with suppress(LibraryUnavailable):
            if (
                QUESTION in (last, guesses[0])
                or said.has("asks_fee")
                or await view.look_up(said.meaning.gist)
            ):
                return questions.ask(view, said)
    if state.finished and last in guesses and last in tasks and not tasks[last].changes:
        return None if last == task.name else StartTask(last, (*state.finished.words, said.words))
    return Clarify((Offer(task.name, said.text),)) if QUESTION in guesses and not state.is_busy else None
