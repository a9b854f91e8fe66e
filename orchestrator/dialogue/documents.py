"""Questions that the bank's documents answer. They need no sign-in."""

from core.redaction import redact
from orchestrator.dialogue import consulting
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.small_talk import offer_a_person
from orchestrator.tasks.kit.answer import Answer
from rag.library import LibraryUnavailable


async def answer(exchange: Exchange, question: str) -> Answer:
    state, question = exchange.state, redact(question)
    try:
        with exchange.timed("documents"):
            found = await exchange.parts.library.answer(exchange.tenant.id, question, state.last_question)
    except LibraryUnavailable:
        return offer_a_person("I can't look that up right now.")
    state.finished = None
    state.last_question = found.question if found else question
    if not found:
        exchange.trace.unanswered = question
        return offer_a_person("I don't know. The bank's documents don't cover that.")
    return await consulting.word(exchange, found)
