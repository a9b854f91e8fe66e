"""Questions that the bank's documents answer. They need no sign-in."""

from dataclasses import replace

from core.redaction import redact
from orchestrator.dialogue.context import QUESTION
from orchestrator.dialogue.events import Finished
from orchestrator.dialogue.exchange import Exchange
from orchestrator.llm import answering, explaining
from orchestrator.tasks import kind_of_day, passages, referrals
from orchestrator.tasks.kit.answer import Answer, offer_a_person
from orchestrator.tasks.kit.errand import Words
from rag import results
from rag.library import LibraryUnavailable


async def answer(exchange: Exchange, words: Words, cannot: Answer | None = None) -> Finished:
    """`cannot` comes first, and says what the banker is unable to do or see by itself."""
    question = words.meaning.gist if words.meaning and cannot else words.text
    topic = None if cannot else redact(question, strict=True)
    if cannot := cannot or referrals.cannot(words.meaning):
        exchange.say(cannot)
    try:
        if words.asked == passages.NEAREST:
            chosen = await exchange.services.library.look_up(exchange.tenant.id, question)
            return Finished(passages.read_out(chosen), topic=question)
        found = await exchange.look_up(question) if question else None
    except LibraryUnavailable:
        return Finished(offer_a_person("I can't look that up right now."))
    if found and words.asked == passages.REST:
        return Finished(Answer(found.rest or found.text, citations=found.citations, public=True))
    if found:
        if remark := await kind_of_day.remark(question, found.text, exchange.wording):
            exchange.say(Answer(remark, public=True))
        passage = await _worded(exchange, found) or passages.quote(found, QUESTION, or_a_person=bool(cannot))
        return Finished(passage, topic=found.question)
    if not cannot and (general := await _in_general(exchange, question)):
        return Finished(general)
    exchange.trace.unanswered = topic
    if (nearest := exchange.nearest(question)) and topic:
        offer = passages.offer(nearest, QUESTION)
        return Finished(replace(offer, text="") if cannot else offer, topic=topic)
    unknown = "" if cannot else passages.NOT_FOUND
    return Finished(referrals.next_best(unknown, words.meaning, exchange.tasks), topic=topic)


async def _worded(exchange: Exchange, found: results.DocumentAnswer) -> Answer | None:
    services, tenant, on_sentence = exchange.services, exchange.tenant, exchange.on_sentence
    if not (gateway := services.model_for(tenant)):
        return None
    stream = on_sentence and answering.SentenceOutlet(exchange.reply_id, exchange.text, on_sentence)
    with exchange.timed("language_model"):
        return await answering.word(gateway, services.entailment, tenant, found, stream, exchange.caller)


async def _in_general(exchange: Exchange, question: str) -> Answer | None:
    services, tenant = exchange.services, exchange.tenant
    defined = await explaining.define(services.glossary, tenant, question)
    if defined or not (gateway := services.model_for(tenant)):
        return defined
    with exchange.timed("language_model"):
        return await explaining.explain(gateway, services.glossary, tenant, question, exchange.caller)
