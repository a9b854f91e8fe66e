"""Answers a general banking question that the bank's documents don't: from the glossary, or by a model."""

from pydantic import BaseModel, ValidationError

from core.tenants import Tenant
from orchestrator.glossary import Glossary
from orchestrator.llm import answering, prompts
from orchestrator.llm.completions import Prompt, WaitingCustomer
from orchestrator.llm.gateway import ModelGateway
from orchestrator.safety.general import vet_as_general
from orchestrator.safety.output_filter import Unsayable
from orchestrator.tasks.kit.answer import Answer
from orchestrator.understanding.words import tidy
from rag.words import sentences

_MOST_SENTENCES = 3


class _Explanation(BaseModel):
    kind: str
    explanation: str = ""


async def define(glossary: Glossary, tenant: Tenant, question: str) -> Answer | None:
    return _marked(await glossary.define(question), tenant) if tenant.general_questions else None


async def explain(
    gateway: ModelGateway, glossary: Glossary, tenant: Tenant, question: str, caller: WaitingCustomer
) -> Answer | None:
    # A model would as soon tell what this bank offers, so its word that a question is general isn't enough.
    if not (tenant.general_questions and await glossary.may_be_general(question)):
        return None
    work = _by_a_model(gateway, tenant, caller.waiting_for(prompts.explain_prompt(tenant, question)))
    return _marked(await answering.attempt(tenant, "explain", work, caller.left), tenant)


def _marked(text: str | None, tenant: Tenant) -> Answer | None:
    marked = f"{text} That's general information, not the terms of {tenant.name}."
    return Answer(marked, public=True) if text else None


async def _by_a_model(gateway: ModelGateway, tenant: Tenant, prompt: Prompt) -> str | None:
    try:
        reply = _Explanation.model_validate_json(await gateway.json(tenant, prompt))
    except ValidationError:
        raise Unsayable("not_json") from None
    if reply.kind != "general":
        return None
    written = sentences(tidy(reply.explanation))[:_MOST_SENTENCES]
    for sentence in written:
        vet_as_general(sentence, tenant)
    return " ".join(written)
