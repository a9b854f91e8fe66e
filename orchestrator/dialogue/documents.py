"""Questions that the bank's documents answer. They need no sign-in."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from core.redaction import redact
from orchestrator.dialogue import consulting
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.masking import MASK
from orchestrator.dialogue.small_talk import offer_a_person
from orchestrator.dialogue.utterance import Utterance
from orchestrator.tasks.kit.answer import Answer
from orchestrator.understanding.accounts import read_dispute_reason
from rag.library import LibraryUnavailable

_SHORTEST_QUESTION_WORDS = 2
_SURE_ENOUGH_TO_OVERRULE = 0.9
_ASKS_FOR_ADVICE = re.compile(
    r"\b(?:how (?:do|can|should|would) (?:i|you|we)|what (?:should|can) i do|best way to)\b", re.IGNORECASE
)
_ASKS_FOR_FACTS = re.compile(r"\W*(?:what|how|why|when|where|who|which|tell me about|explain)", re.IGNORECASE)
_ASKS_WHO_PAYS = re.compile(r"\W*(?:am i|will i be|would i be) (?:responsible|liable)\b", re.IGNORECASE)
_ASKS_HOW_IT_WORKS = re.compile(
    r"\W*(?:why (?!do(?:n['’]?t| not) you\b|not\b)|how come|what happens|what(?:['’]s| is) the best way"
    r"|(?:how (?:long|soon|quickly)|when) (?:will|would|do|does|until|before)\b)",
    re.IGNORECASE,
)
_ENDS_ON_A_TOPIC = re.compile(r"\b(?:about|against|for|from|of|on) \w+$", re.IGNORECASE)
_A_CLAUSE = re.compile(
    r"^(?:my|the)\b|\b(?:i|is|was|are|were|has|have|got|some(?:one|body))\b", re.IGNORECASE
)
_THE_BANKS_DETAILS = re.compile(
    r"(?!.*\b(?:my|mine|for me|on file)\b)"
    r".*\b(?:your|the bank['’]?s) (?:\w+ ){0,2}(?:number|address|e-?mail)\b",
    re.IGNORECASE,
)


async def answer(exchange: Exchange, question: str) -> Answer:
    try:
        return await _look_up(exchange, question) or _not_covered(exchange, question)
    except LibraryUnavailable:
        return offer_a_person("I can't look that up right now.")


def rejoined(parts: Sequence[Utterance]) -> Sequence[Utterance]:
    """ "What's the policy on fraud and unauthorized charges?" is one question, and reports no charge."""
    if [part.intent for part in parts] != ["question", "dispute"]:
        return parts
    question, rest = parts
    if _ENDS_ON_A_TOPIC.search(question.text) and rest.asks_nothing and not _A_CLAUSE.search(rest.text):
        return [replace(question, text=f"{question.text} and {rest.text}")]
    return parts


async def answer_unplaced(exchange: Exchange, said: Utterance) -> bool:
    """A bank's documents may cover what the router has never heard of, so they get a try at its doubts."""
    candidates = said.route.candidates
    doubtful = said.intent == "unclear" or (said.intent == "off_topic" and "question" in candidates)
    may_be_a_question = "question" in candidates or not (candidates or said.is_brief_detail)
    if exchange.said == MASK or len(said.text.split()) < _SHORTEST_QUESTION_WORDS:
        return False
    # To the router, the bank's phone number is much like the customer's.
    is_about_the_bank = said.intent == "profile" and bool(_THE_BANKS_DETAILS.match(said.text))
    if is_about_the_bank or (doubtful and may_be_a_question):
        least_confidence = 0.0
    elif _is_worded_as_a_question(said) or _is_about_an_action(exchange, said):
        least_confidence = _SURE_ENOUGH_TO_OVERRULE
    else:
        return False
    found = None
    with suppress(LibraryUnavailable):
        found = await _look_up(exchange, said.text, least_confidence)
    if not found and (is_about_the_bank or (said.intent == "unclear" and candidates == ("question",))):
        found = _not_covered(exchange, said.text)
    if found:
        exchange.about("question")
        exchange.say(found)
    return found is not None


def _is_worded_as_a_question(said: Utterance) -> bool:
    """Of words that the router misplaces: "what's the carbon offset?", "how do I use a reload pack?"."""
    if said.intent == "off_topic" and _ASKS_FOR_FACTS.match(said.text):
        return True
    if said.intent == "dispute" and _ASKS_WHO_PAYS.match(said.text):
        return True
    return said.intent in ("off_topic", "unclear", "refused") and bool(_ASKS_FOR_ADVICE.search(said.text))


def _is_about_an_action(exchange: Exchange, said: Utterance) -> bool:
    """Such as "why did it log me out?", which has the words of a request and asks for nothing to be done."""
    task = exchange.services.registry.tasks.get(said.intent)
    is_action = task.changes if task else said.intent in ("sign_in", "sign_out")
    # "Why was I charged twice?" is a complaint, and a customer's own dispute has a date of its own.
    if said.intent == "dispute" and (exchange.state.customer or read_dispute_reason(said.text)):
        return False
    return is_action and "question" in said.route.candidates and bool(_ASKS_HOW_IT_WORKS.match(said.text))


async def _look_up(exchange: Exchange, question: str, least_confidence: float = 0) -> Answer | None:
    state = exchange.state
    with exchange.timed("documents"):
        found = await exchange.services.library.answer(
            exchange.tenant.id, redact(question), state.last_question
        )
    if not found or found.passages[0].confidence < least_confidence:
        return None
    state.finished, state.last_question = None, found.question
    return await consulting.word(exchange, found)


def _not_covered(exchange: Exchange, question: str) -> Answer:
    exchange.state.finished = None
    exchange.state.last_question = exchange.trace.unanswered = redact(question, strict=True)
    return offer_a_person("I don't know. The bank's documents don't cover that.")
