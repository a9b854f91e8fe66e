"""Who "her" is in "send her ten more", and what "it" is in "pay it off"."""

import re
from collections.abc import Sequence

from orchestrator.dialogue.state import DialogueState
from orchestrator.dialogue.waiting import Request
from orchestrator.understanding.accounts import read_accounts
from orchestrator.understanding.names import read_name

_PAYS_THEM = re.compile(
    r"\b(?:send|pay|give|(?:send|pay|transfer)(?: \S+){1,4} to) (?P<pronoun>him|her|them)\b"
    r"(?=\W*$| (?:[$€£₹]?\d|(?:another|an?|the|back|again|some|more|now|today|tomorrow|on|from|for|please"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty)\b))",
    re.IGNORECASE,
)
_PAYS_IT = re.compile(
    r"\bpay(?: \S+ (?:\w+ )?(?:of|off|on|to|towards?))? (?P<pronoun>it|that)\b", re.IGNORECASE
)
_PAYS_THE_SAME = re.compile(r"\b(?:pay|send)(?= the same(?: amount| again)?\W*$)", re.IGNORECASE)
# After a payment "it" is that payment, and one that is scheduled would be paid twice.
_NAME_A_DEBT = ("balance", "transactions", "spending")


def spelled_out(state: DialogueState, text: str) -> str:
    """The text with the last errand's payee or credit card in the pronoun's place."""
    last = state.finished
    if state.agenda or not (last and state.customer):
        return text
    if found := _PAYS_THEM.search(text):
        name = _named_in(last, state.customer.payees)
    elif last.intent in _NAME_A_DEBT and (found := _PAYS_IT.search(text)):
        name = _named_in(last, state.customer.payees, or_the_card=True)
    elif last.intent in _NAME_A_DEBT and (verb := _PAYS_THE_SAME.search(text)):
        return spelled_out(state, f"{text[: verb.end()]} them{text[verb.end() :]}")
    else:
        return text
    return text[: found.start("pronoun")] + name + text[found.end("pronoun") :] if name else text


def _named_in(request: Request, payees: Sequence[str], *, or_the_card: bool = False) -> str | None:
    """Only the latest that was named, and only if that is plain."""
    for words in reversed(request.words):
        if name := read_name(words.text, payees):
            return name if isinstance(name, str) else None
        if or_the_card and (accounts := read_accounts(words.text)):
            return "my credit card" if accounts[-1].kind == "credit" else None
    return None
