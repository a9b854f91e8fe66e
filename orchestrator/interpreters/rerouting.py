"""Overrules the router where the conversation or the customer's payees say more than the sentence does."""

import re

from orchestrator.dialogue.state import DialogueState
from orchestrator.understanding.accounts import asks_if_frozen, card_fails
from orchestrator.understanding.requests import orders_in, tells_of_a_payment
from orchestrator.understanding.router import UNCLEAR, Route
from orchestrator.understanding.words import bare

# What the router makes of an order when the payee's name outweighs the verb. "Move my rent" may be an edit.
_MISTAKEN_FOR = {
    "transfer": ("unclear", "off_topic", "question"),
    "pay_bill": ("unclear", "off_topic", "question", "scheduled_payments"),
}
_WHAT_IS_IN = re.compile(
    r"(?:\w+ ){0,3}(?:whats|what is|how much is|how much) (?:left )?in (?:my )?(?:checking|savings?)(?: \w+)?"
)
_GREETS = re.compile(
    r"\b(hi+|hiya|hey+a?|hel+o+|yo|good \w+|morning|evening|greetings|how\w*|you|up)\b", re.I
)


def reroute(state: DialogueState, text: str, routed: list[tuple[str, Route]]) -> list[tuple[str, Route]]:
    intent = routed[0][1].intent
    orders = orders_in(text, state.customer.payees) if state.customer else []
    if (orders and intent in _MISTAKEN_FOR[orders[0][1]]) or len(orders) > len(routed):
        return [(part, Route(ordered, 1)) for part, ordered in orders]
    if len(routed) > 1:
        return routed
    if intent in (UNCLEAR, *_MISTAKEN_FOR) and not state.agenda and tells_of_a_payment(text):
        return [(text, Route("transactions", 1))]
    if state.customer and (asks_if_frozen(text) or (intent == UNCLEAR and card_fails(text))):
        return [(text, Route("profile", 1))]
    if state.agenda and intent in (UNCLEAR, *_MISTAKEN_FOR) and _WHAT_IS_IN.fullmatch(bare(text)):
        return [(text, Route("balance", 1))]  # or its account would be taken for a correction
    if state.agenda and intent == "greeting" and not _GREETS.search(text):
        return [(text, Route(UNCLEAR, routed[0][1].confidence))]
    return routed
