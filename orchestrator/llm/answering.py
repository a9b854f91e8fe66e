"""Has a language model word an answer, and checks it. Whatever goes wrong, the turn goes on without it."""

import asyncio
from collections.abc import Coroutine
from contextlib import aclosing
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import structlog
from prometheus_client import Counter

from core.events import ReplyDelta
from core.replies import Citation
from core.tenants import Tenant
from orchestrator.llm import prompts
from orchestrator.llm.completions import Completion, Job, ModelFailure, Prompt, WaitingCustomer
from orchestrator.llm.gateway import ModelGateway
from orchestrator.llm.sentences import SentenceStream
from orchestrator.safety.entailment import Entailment
from orchestrator.safety.grounding import Grounding
from orchestrator.safety.output_filter import Unsayable, vet
from orchestrator.tasks.kit.answer import Answer
from orchestrator.turn import OnSentence
from rag.results import DocumentAnswer
from rag.words import terms

log = structlog.get_logger()
T = TypeVar("T")

_FALLBACKS = Counter("banker_llm_fallbacks_total", "Turns that went on without the model", ["job", "reason"])
_JOBS = Counter("banker_llm_jobs_total", "Times that a turn wanted the model", ["job"])
_PASSAGES = 3
_MOST_SENTENCES = 4


@dataclass(frozen=True)
class SentenceOutlet:
    """Where each sentence goes as soon as it has been checked."""

    reply_id: str
    said_before: str
    """The deltas must add up to the start of the reply, which may have other answers before this one."""
    on_sentence: OnSentence


async def word(
    gateway: ModelGateway,
    entailment: Entailment,
    tenant: Tenant,
    found: DocumentAnswer,
    stream: SentenceOutlet | None,
    caller: WaitingCustomer,
) -> Answer | None:
    """The documents' answer in the model's words, for as long as each sentence is borne out by them."""
    if not entailment.is_loaded:  # nothing that the model wrote could be said
        _fall_back(tenant, "answer", "unchecked")
        return None
    evidence = Grounding(found.passages[:_PASSAGES], found.question, entailment)
    draft = _Draft(tenant, evidence, stream)
    prompt = caller.waiting_for(prompts.answer_prompt(tenant, found.question, evidence.passages))
    whole = await attempt(tenant, "answer", _write(gateway, tenant, prompt, draft), caller.left)
    if whole and {*terms(" ".join(draft.sentences))}.isdisjoint(terms(found.text)):
        _fall_back(tenant, "answer", "no_answer")  # "Good question!" is true, and answers nothing
        whole = None
    if not draft.sentences or not (whole or stream):
        return None
    # What has been said can't be taken back, so the passage follows it.
    rest = [] if whole or caller.left.is_set() else [found.text]
    further = [new for new in draft.citations if not any(new.quote in old.quote for old in found.citations)]
    citations = [*found.citations, *dict.fromkeys(further)]
    return replace(draft.answer(*rest), citations=citations, public=True)


async def checked_whole(tenant: Tenant, completion: Completion) -> Answer:
    """For text that nothing backs up. Raises Unsayable."""
    draft = _Draft(tenant, Grounding(), None)
    await draft.add(completion.text)
    await draft.finish(completion)
    return draft.answer()


async def attempt(
    tenant: Tenant, job: Job, work: Coroutine[Any, Any, T], caller_left: asyncio.Event
) -> T | None:
    """None when the model fails, says what it mustn't, or is interrupted, which closes its connection."""
    _JOBS.labels(job).inc()
    working, left = asyncio.create_task(work), asyncio.create_task(caller_left.wait())
    try:
        await asyncio.wait([working, left], return_when=asyncio.FIRST_COMPLETED)
    finally:
        left.cancel()
        working.cancel()
        await asyncio.wait([working])
    try:
        return None if working.cancelled() else working.result()
    except (ModelFailure, Unsayable) as error:
        _fall_back(tenant, job, error.reason if isinstance(error, ModelFailure) else str(error))
        return None


def _fall_back(tenant: Tenant, job: Job, reason: str) -> None:
    _FALLBACKS.labels(job, reason).inc()
    log.info("answered_without_model", tenant=tenant.id, job=job, reason=reason)


async def _write(gateway: ModelGateway, tenant: Tenant, prompt: Prompt, draft: "_Draft") -> Completion:
    async with aclosing(gateway.stream(tenant, prompt)) as pieces:
        while isinstance(piece := await anext(pieces), str):
            await draft.add(piece)
    await draft.finish(piece)
    return piece


class _Draft:
    """A model's text, checked sentence by sentence."""

    def __init__(self, tenant: Tenant, evidence: Grounding, outlet: SentenceOutlet | None) -> None:
        self.sentences: list[str] = []
        self.citations: list[Citation] = []
        self._tenant = tenant
        self._evidence = evidence
        self._outlet = outlet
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
            vet(sentence, self._tenant.filters)
            self.citations += await self._evidence.support(sentence, self.sentences)
            self.sentences.append(sentence)
            if self._outlet:
                await self._pass_on(self._outlet, sentence)

    async def _pass_on(self, outlet: SentenceOutlet, sentence: str) -> None:
        text = f"{outlet.said_before} {sentence}".strip() if len(self.sentences) == 1 else sentence
        emotion, gesture = self._stream.emotion, self._stream.gesture
        await outlet.on_sentence(
            ReplyDelta(reply_id=outlet.reply_id, text=text, emotion=emotion, gesture=gesture)
        )
