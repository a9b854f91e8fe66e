"""Meets abuse, requests for advice and signs of a scam, before anything else in the words counts."""

import re
from dataclasses import replace

from core.replies import NoticeCard
from core.waiting import let_others_run
from orchestrator.dialogue import placing, small_talk
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.state import Request
from orchestrator.safety.screening import screen, without_abuse
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Words
from orchestrator.tasks.kit.task import Proposal

_SURE = 0.6
_SHORTEST_REQUEST_WORDS = 3
_PROTECTIVE_TASKS = ("freeze_card", "replace_card", "dispute", "human")
_ASKS_FOR_PROTECTION = re.compile(
    r"\b(freeze|block|lock|replace|dispute|report|(talk|speak) to)\b", re.IGNORECASE
)
_FED_UP = re.compile(
    r"\W*((ugh|oh|wow|seriously|honestly)\W+)*(this( \w+)? is|that'?s|you'?re|you are|ur) (\w+ )?"
    r"(useless|hopeless|ridiculous|pointless|annoying|frustrating|terrible|no help|not (helping|helpful"
    r"|listening))\W*",
    re.IGNORECASE,
)
_SCAM_SIGNS = NoticeCard(
    title="This may be a scam",
    text="Hang up, and send nothing. Share no code, and install nothing. Call the number on your card.",
    tone="warning",
)


async def intervene(exchange: Exchange, text: str) -> bool:
    """Whether the turn has been dealt with. If so, no yes in it is consent."""
    filters = exchange.tenant.filters
    await let_others_run(text)
    concern = screen(text, filters)
    await let_others_run(text)
    if concern != "scam" and filters.scams:
        likeness = await exchange.services.scam_stories.weigh(text)
        exchange.state.scam_possible |= likeness == "possible"
        concern = "scam" if likeness == "likely" else concern
    if concern:
        exchange.audit("content_filtered", concern=concern)
    match concern:
        case "scam":
            await _stop_scam(exchange, text)
        case "personal_advice":
            exchange.about("refused")
            declined = "I can't give personal investment, tax or legal advice. A qualified adviser can."
            exchange.say(small_talk.offer_a_person(declined))
        case "abuse":
            await _stay_calm(exchange, without_abuse(text))
        case None if _FED_UP.fullmatch(text):
            exchange.missed = True
            exchange.about(exchange.state.agenda[0].intent if exchange.state.agenda else "unclear")
            exchange.say(small_talk.offer_a_person("I'm sorry this is frustrating."))
            return True
    return concern is not None


def caution(exchange: Exchange, proposal: Proposal) -> str:
    """A customer who has been coached may ask again without the telltale words."""
    if proposal.amount is None:
        return ""
    if exchange.state.scam_warned:
        return "Remember that what you described sounded like a scam. If this is part of it, say no."
    if exchange.state.scam_possible:
        return "If this was asked for out of the blue or in a hurry, check first that it isn't a scam."
    return ""


async def _stop_scam(exchange: Exchange, text: str) -> None:
    intent = (await exchange.services.router.route(text, exchange.tenant)).intent
    exchange.about(exchange.state.agenda[0].intent if exchange.state.agenda else "refused")
    exchange.drop_requests()
    exchange.state.scam_warned = True
    exchange.reversible = False
    warning = (
        "Please stop: this sounds like a scam, so I won't move any money for it. No bank, company or "
        "police officer will ever ask you to move money to keep it safe, or to pay in a hurry or in secret."
    )
    exchange.say(replace(small_talk.offer_a_person(warning), emotion="concerned", cards=[_SCAM_SIGNS]))
    if intent in _PROTECTIVE_TASKS and _ASKS_FOR_PROTECTION.search(text):
        placing.begin(exchange, [Request(intent=intent, words=[Words(text=text)])])


async def _stay_calm(exchange: Exchange, rest: str) -> None:
    """An angry customer with a request is still helped."""
    route = await exchange.services.router.route(rest, exchange.tenant)
    asks = route.intent in (*exchange.services.registry.tasks, "question") and route.confidence >= _SURE
    if asks and len(rest.split()) >= _SHORTEST_REQUEST_WORDS:
        exchange.say(Answer("I'm sorry this is frustrating.", "concerned"))
        placing.begin(exchange, [Request(intent=route.intent, words=[Words(text=rest)])])
    else:
        exchange.about(exchange.state.agenda[0].intent if exchange.state.agenda else "refused")
        calm = "I'm sorry this is frustrating. I'm here to help with your banking."
        exchange.say(replace(small_talk.offer_a_person(calm), emotion="concerned"))
