"""How often the router agrees with labelled sentences."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.tenants import Tenant
from orchestrator.understanding.labels import INTENTS, LANGUAGES, PUBLIC_INTENTS, SERVICES, TROUBLES
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.router import Router

_SERVED_BY = {
    **dict.fromkeys(SERVICES, "question"),
    **dict.fromkeys((*TROUBLES, *LANGUAGES, "complaint", "call_back", "written_reply"), "human"),
    **dict.fromkeys(("slower", "faster", "louder", "quieter", "more_time"), "repeat"),
    "phishing": "dispute",
    "wire": "transfer",
    "how_are_you": "greeting",
    "all_done": "thanks",
    "noted": "thanks",
}
_LOOKED_UP_BY = {
    **dict.fromkeys(("transfer", "pay_bill"), "transactions"),
    **dict.fromkeys(("freeze_card", "unfreeze_card", "replace_card"), "profile"),
    **dict.fromkeys(("change_address", "change_contact", "payees"), "profile"),
}


@dataclass(frozen=True)
class Labelled:
    text: str
    intents: tuple[str, ...]
    """Any of these is right."""


@dataclass(frozen=True)
class Judgement:
    labelled: Labelled
    intent: str
    confidence: float

    @property
    def is_right(self) -> bool:
        return self.intent in self.labelled.intents


def public_intent(meaning: Meaning, tenant: Tenant | None = None) -> str:
    """The one that a reply would have, if these were a signed-in customer's first words."""
    if tenant and meaning.intent in tenant.service_requests and meaning.act != "about":
        return meaning.intent if meaning.act == "request" else "request_status"
    intent = _SERVED_BY.get(meaning.intent, meaning.intent)
    if meaning.act == "about":
        return "question"
    if meaning.act == "refuse" and intent != "question":
        return "unclear"
    intent = intent if meaning.act == "request" else _LOOKED_UP_BY.get(intent, intent)
    return "unclear" if intent in INTENTS and intent not in PUBLIC_INTENTS else intent


async def judge(router: Router, rows: Iterable[Labelled], tenant: Tenant | None = None) -> list[Judgement]:
    """By each sentence's first request that has a public intent."""
    if tenant:
        await router.tenants.prepare(tenant.id, tenant.examples, tenant.service_requests)
    judgements = []
    for row in rows:
        requests = await router.understand(row.text, tenant=tenant)
        first = next((each for each in requests if public_intent(each, tenant) != "unclear"), requests[0])
        judgements.append(Judgement(row, public_intent(first, tenant), first.confidence))
    return judgements


def score_line(name: str, right: int, total: int) -> str:
    return f"{name:52}{right:6} of {total:<6}{right / total:7.1%}"
