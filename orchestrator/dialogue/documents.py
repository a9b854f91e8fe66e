"""Questions that the bank's documents answer. They need no sign-in."""

from contextlib import suppress

from core.redaction import redact
from orchestrator.dialogue import consulting
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.masking import MASK
from orchestrator.dialogue.small_talk import offer_a_person
from orchestrator.dialogue.utterance import Utterance
from orchestrator.tasks.kit.answer import Answer
from rag.library import LibraryUnavailable

_SHORTEST_QUESTION_WORDS = 2


async def answer(exchange: Exchange, question: str) -> Answer:
    try:
        return await _look_up(exchange, question) or _not_covered(exchange, question)
    except LibraryUnavailable:
        return offer_a_person("I can't look that up right now.")


async def answer_unplaced(exchange: Exchange, said: Utterance) -> bool:
    """A bank's documents may cover what the router has never heard of, so they get a try at its doubts."""
    candidates = said.route.candidates
    doubtful = said.intent == "unclear" or (said.intent == "off_topic" and "question" in candidates)
    may_be_a_question = "question" in candidates or not (candidates or said.is_brief_detail)
    if not (doubtful and may_be_a_question) or exchange.said == MASK:
        return False
    if len(said.text.split()) < _SHORTEST_QUESTION_WORDS:
        return False
    found = None
    with suppress(LibraryUnavailable):
        found = await _look_up(exchange, said.text)
    if not found and said.intent == "unclear" and candidates == ("question",):
        found = _not_covered(exchange, said.text)
    if found:
        exchange.about("question")
        exchange.say(found)
    return found is not None


async def _look_up(exchange: Exchange, question: str) -> Answer | None:
    state = exchange.state
    with exchange.timed("documents"):
        found = await exchange.parts.library.answer(exchange.tenant.id, redact(question), state.last_question)
    if not found:
        return None
    state.finished, state.last_question = None, found.question
    return await consulting.word(exchange, found)


def _not_covered(exchange: Exchange, question: str) -> Answer:
    exchange.state.finished = None
    exchange.state.last_question = exchange.trace.unanswered = redact(question, strict=True)
    return offer_a_person("I don't know. The bank's documents don't cover that.")
