"""Questions that the bank's documents answer. They need no sign-in."""

from dataclasses import replace

from core.redaction import redact
from orchestrator.dialogue.context import QUESTION
from orchestrator.dialogue.events import Finished
from orchestrator.dialogue.exchange import Exchange
from orchestrator.llm import answering
from orchestrator.tasks import referrals
from orchestrator.tasks.kit.answer import Answer, Offer, offer_a_person
from orchestrator.tasks.kit.errand import Words
from rag.library import LibraryUnavailable

_REST = "rest"


async def answer(exchange: Exchange, words: Words) -> Finished:
    question = words.text
    if cannot := referrals.cannot(words.meaning):
        exchange.say(Answer(cannot, "apologetic", public=True))
    try:
        found = await exchange.look_up(question)
    except LibraryUnavailable:
        return Finished(offer_a_person("I can't look that up right now."))
    if not found:
        exchange.trace.unanswered = topic = redact(question, strict=True)
        unknown = "" if cannot else "I don't know. The bank's documents don't cover that."
        return Finished(offer_a_person(unknown), topic=topic)
    if words.asked == _REST:
        return Finished(Answer(found.rest or found.text, citations=found.citations, public=True))
    passage = replace(
        offer_a_person("") if cannot else Answer(""), text=found.text, citations=found.citations, public=True
    )
    if found.rest:
        more = Offer(QUESTION, picks=((_REST, found.question),))
        passage = replace(
            passage, question="Would you like to hear more?", offers=[more], suggestions=["Yes"]
        )
    if gateway := exchange.services.model_for(exchange.tenant):
        stream = exchange.on_sentence and answering.SentenceOutlet(
            exchange.reply_id, exchange.text, exchange.on_sentence
        )
        with exchange.timed("language_model"):
            passage = (
                await answering.word(gateway, exchange.tenant, found, stream, exchange.caller_left) or passage
            )
    return Finished(passage, topic=found.question)
