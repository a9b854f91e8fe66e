"""The two things that a language model is asked for. Whatever goes wrong, the turn goes on without it."""

import asyncio
from collections.abc import Coroutine
from contextlib import aclosing
from dataclasses import replace
from typing import Any, TypeVar

import structlog
from prometheus_client import Counter

from core.events import ReplyDelta
from core.replies import Citation
from orchestrator.dialogue import small_talk
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.masking import MASK
from orchestrator.dialogue.state import Request
from orchestrator.llm import prompts
from orchestrator.llm.completions import Completion, Job, ModelFailure, Prompt
from orchestrator.llm.gateway import ModelGateway
from orchestrator.llm.sentences import SentenceStream
from orchestrator.llm.tool_calls import SEARCH_TOOL, InvalidCall, read_call
from orchestrator.records.conversations import ConversationRecords
from orchestrator.safety.grounding import Evidence
from orchestrator.safety.vetting import Unsayable, vet
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Words
from orchestrator.turn import OnSentence
from rag import results

log = structlog.get_logger()
T = TypeVar("T")

_FALLBACKS = Counter("banker_llm_fallbacks_total", "Turns that went on without the model", ["job", "reason"])
_PASSAGES = 3
_MOST_SENTENCES = 4


async def consult(exchange: Exchange, text: str) -> Request | Answer | None:
    """For words that the router can't place: the task that the model suggests, or its question back."""
    state = exchange.state
    # While something is being asked for, the words may be a misheard code, and only an answer will do.
    if not (gateway := _gateway(exchange)) or state.agenda or state.signing_in or exchange.said == MASK:
        return None
    outcome = await _attempt(exchange, "route", _route(exchange, gateway, text))
    # A second miss in a row offers a person, not another question.
    return None if isinstance(outcome, Answer) and state.misses else outcome


async def word(exchange: Exchange, found: results.Answer) -> Answer:
    """The documents' answer in the model's words, for as long as each sentence is borne out by them."""
    passage = Answer(found.text, citations=found.citations, public=True)
    if not (gateway := _gateway(exchange)):
        return passage
    evidence = Evidence(found.passages[:_PASSAGES])
    draft = _Draft(exchange, evidence, exchange.on_sentence)
    prompt = prompts.answer_prompt(exchange.tenant, found.question, evidence.passages)
    whole = await _attempt(exchange, "answer", _write(exchange, gateway, prompt, draft))
    if not draft.sentences or not (whole or exchange.on_sentence):
        return passage
    # What has been said can't be taken back, so the passage follows it.
    rest = [] if whole or exchange.caller_left.is_set() else [found.text]
    further = [new for new in draft.citations if not any(new.quote in old.quote for old in found.citations)]
    citations = [*found.citations, *dict.fromkeys(further)]
    return replace(draft.answer(*rest), citations=citations, public=True)


def _gateway(exchange: Exchange) -> ModelGateway | None:
    return exchange.services.language_model if exchange.tenant.language_model.enabled else None


async def _attempt(exchange: Exchange, job: Job, work: Coroutine[Any, Any, T]) -> T | None:
    """None when the model fails, says what it mustn't, or is interrupted, which closes its connection."""
    working, left = asyncio.create_task(work), asyncio.create_task(exchange.caller_left.wait())
    try:
        with exchange.timed("language_model"):
            await asyncio.wait([working, left], return_when=asyncio.FIRST_COMPLETED)
    finally:
        left.cancel()
        working.cancel()
        await asyncio.wait([working])
    try:
        return None if working.cancelled() else working.result()
    except (ModelFailure, Unsayable) as error:
        reason = error.reason if isinstance(error, ModelFailure) else str(error)
        _FALLBACKS.labels(job, reason).inc()
        log.info("answered_without_model", tenant=exchange.tenant.id, job=job, reason=reason)
        return None


async def _write(exchange: Exchange, gateway: ModelGateway, prompt: Prompt, draft: "_Draft") -> Completion:
    async with aclosing(gateway.stream(exchange.tenant, prompt)) as pieces:
        while isinstance(piece := await anext(pieces), str):
            await draft.add(piece)
    await draft.finish(piece)
    return piece


async def _route(exchange: Exchange, gateway: ModelGateway, text: str) -> Request | Answer:
    async with exchange.transaction() as connection:
        records = ConversationRecords(connection)
        history = await records.messages(exchange.state.conversation_id, prompts.HISTORY_MESSAGES)
    tools = [*exchange.services.registry.tool_schemas(exchange.tenant), SEARCH_TOOL]
    said = [text, *(message.text for message in history if message.role == "user")]
    repair = ""
    for _ in ("first try", "repair"):
        prompt = prompts.route_prompt(exchange.tenant, history, exchange.said or "", tools, repair)
        [completion] = [p async for p in gateway.stream(exchange.tenant, prompt) if not isinstance(p, str)]
        if not completion.tool_calls:
            return await _ask_back(exchange, completion)
        try:
            suggestion = read_call(next(iter(completion.tool_calls.values())), tools, said)
        except InvalidCall as fault:
            repair = str(fault)
            continue
        exchange.audit("model_suggested", task=suggestion.intent)
        # The latest reading of a detail wins, so the model's only fill what the readers don't find.
        hints = [Words(text=value, asked=name, only=(name,)) for name, value in suggestion.details.items()]
        return Request(intent=suggestion.intent, words=[*hints, Words(text=text)])
    raise Unsayable("invalid_tool_call")


async def _ask_back(exchange: Exchange, completion: Completion) -> Answer:
    """Nothing backs this text up, so it is checked whole before any of it is said."""
    draft = _Draft(exchange, Evidence(), on_sentence=None)
    await draft.add(completion.text)
    await draft.finish(completion)
    exchange.missed = True
    return replace(draft.answer(), suggestions=small_talk.starters(exchange))


class _Draft:
    """A model's text, checked sentence by sentence. `on_sentence` gets each as soon as it has been."""

    def __init__(self, exchange: Exchange, evidence: Evidence, on_sentence: OnSentence | None) -> None:
        self.sentences: list[str] = []
        self.citations: list[Citation] = []
        self._exchange = exchange
        self._evidence = evidence
        self._on_sentence = on_sentence
        self._stream = SentenceStream()

    async def add(self, piece: str) -> None:
        await self._accept(self._stream.add(piece))

    async def finish(self, completion: Completion) -> None:
        if completion.finish_reason != "length":
            await self._accept(self._stream.finish())
        if not self.sentences:
            raise Unsayable("no_answer")

    def answer(self, *rest: str) -> Answer:
        return Answer(" ".join([*self.sentences, *rest]), self._stream.emotion, self._stream.gesture)

    async def _accept(self, sentences: list[str]) -> None:
        for sentence in sentences[: _MOST_SENTENCES - len(self.sentences)]:
            vet(sentence, self._exchange.tenant.filters)
            self.citations += self._evidence.support(sentence)
            self.sentences.append(sentence)
            await self._pass_on(sentence)

    async def _pass_on(self, sentence: str) -> None:
        if not self._on_sentence:
            return
        # The deltas must add up to the start of the reply, which may have other answers before this one.
        earlier = [answer.text for answer in self._exchange.answers] if len(self.sentences) == 1 else []
        await self._on_sentence(
            ReplyDelta(
                reply_id=self._exchange.reply_id,
                text=" ".join(filter(None, [*earlier, sentence])),
                emotion=self._stream.emotion,
                gesture=self._stream.gesture,
            )
        )
