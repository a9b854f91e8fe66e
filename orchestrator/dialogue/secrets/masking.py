"""Keeps account numbers and online codes out of what is shown and stored."""

import json
import re
from itertools import pairwise
from typing import Any, cast

from pydantic import JsonValue

from core.database import storable
from core.redaction import redact, redact_in_task
from core.replies import Reply
from core.tenants import SignIn, Tenant
from orchestrator.dialogue.secrets.code_spotting import code_in
from orchestrator.dialogue.state import DialogueState
from orchestrator.understanding.digits import is_only_digits, read_digit_groups, read_digits

MASK = "••••"

_REQUEST = re.compile(
    r"[$€£₹]|\b(send|transfer|move|pay|show|list|spen[dt]|freeze|dispute|dollars?|bucks|rupees?|transactions?"
    r"|make it|last (?:\w+ )?(?:day|week|month)s?)\b",
    re.IGNORECASE,
)
_ORDINARY_TALK = re.compile(
    r"\b(i|you|what|how|why|where|when|can|no|yes|not|mind|cancel|stop|help|person|human|agent|sorry|repeat"
    r"|thanks|bye|balance|card|wait|forgot)\b",
    re.IGNORECASE,
)
_NAMES_A_SECRET = re.compile(r"\b(code|password|passcode|pin)\W*(is|was|s|:)\b", re.IGNORECASE)
_MOST_WORDS_BEFORE_A_NUMBER = 60
_WORDED: dict[str, Any] = {
    "text": True,
    "cards": True,
    "suggestions": True,
    "confirmation": {"summary", "details"},
}


def is_request(text: str) -> bool:
    """Whether the numbers in it belong to something else than a sign-in: "actually, send 1000"."""
    return bool(_REQUEST.search(text))


def may_hold_one_time_code(text: str, state: DialogueState) -> bool:
    """Also a part of one: a caption grows digit by digit, and a code may be misheard."""
    digits = read_digits(text)
    is_a_part = state.awaited_challenge and digits and (len(digits) > 1 or is_only_digits(text))
    return bool((is_a_part and not is_request(text)) or code_in(text, state))


def numbers_in(text: str, rules: SignIn) -> list[str]:
    """A space joins digits, except between a whole account number and a whole code."""
    number, code = (
        "|".join(rf"\d{{{n}}}" for n in each) for each in (rules.account_number_lengths, rules.code_lengths)
    )
    parted = re.sub(rf"(?<!\d)(?<!\d )({number})\s+({code})(?! ?\d)", r"\1 code \2", text)
    groups = read_digit_groups(text)
    is_one_number = any(len(group) in rules.account_number_lengths for group in groups)
    return groups if is_one_number or parted == text else read_digit_groups(parted)


def gives_credentials(text: str, tenant: Tenant) -> bool:
    """Whether it holds an account number, followed by what may be its code."""
    lengths = tenant.sign_in
    groups = numbers_in(text, lengths)
    return any(
        len(number) in lengths.account_number_lengths and len(code) in lengths.code_lengths
        for number, code in pairwise(groups)
    )


def mask(text: str, state: DialogueState, tenant: Tenant) -> str:
    """While a code is due, only words that are plainly something else are shown: it may be misheard."""
    digits = read_digits(text)
    if may_hold_one_time_code(text, state):
        return MASK
    if state.signing_in and state.signing_in.account_number:
        plain = not digits and (is_request(text) or _ORDINARY_TALK.search(text))
        return redact(text) if plain and not _NAMES_A_SECRET.search(text) else MASK
    if state.signing_in and digits and not is_request(text):
        return MASK
    if len(digits) in tenant.sign_in.code_lengths and _may_be_a_code(text, state):
        return MASK
    if gives_credentials(text, tenant):
        return without_numbers(text)
    if not _number_is_due(state):
        return redact(text, strict=True)
    return redact(text) if state.expects(state.active_at) == "amount" else redact_in_task(text)


def without_numbers(text: str) -> str:
    """The words up to the first number that could be an account's or a code."""
    words = text.split()
    starts = range(min(len(words), _MOST_WORDS_BEFORE_A_NUMBER))  # past them, any digit ends what is kept
    kept = next((at for at in starts if len(read_digits(" ".join(words[at : at + 3]))) > 2), 0)
    while kept < len(words) and not read_digits(words[kept]):
        kept += 1
    return f"{redact(' '.join(words[:kept]))} {MASK}".strip()


def request_beside_credentials(text: str) -> str:
    """What else was asked for in the same breath, before or after the numbers."""
    clauses = re.split(r"[,.;?!] | and ", text)
    others = [clause for clause in dict.fromkeys(clauses) if is_request(clause) or not read_digits(clause)]
    return redact(", ".join(others)) or without_numbers(text).removesuffix(MASK).strip()


def redact_reply(reply: Reply) -> Reply:
    shown = reply.model_dump(mode="json", include=_WORDED)
    # Most replies hold nothing to mask, and one pass over all of it shows that quickly.
    whole = json.dumps(shown, ensure_ascii=False)
    if redact(whole) == whole and "\\u0000" not in whole:
        return reply
    fields, masked = reply.model_dump(), cast(dict[str, Any], _redacted(shown))
    read_back = reply.confirmation and fields["confirmation"] | masked["confirmation"]
    return Reply.model_validate(fields | masked | {"confirmation": read_back})


def _redacted(value: JsonValue) -> JsonValue:
    if isinstance(value, dict):
        return {key: part if key.endswith("value") else _redacted(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_redacted(part) for part in value]
    return redact(storable(value)) if isinstance(value, str) else value


def _number_is_due(state: DialogueState) -> bool:
    return bool(state.customer and state.agenda)


def _may_be_a_code(text: str, state: DialogueState) -> bool:
    """A code that is sent twice, or after the sign-in was given up, is still a code."""
    if _number_is_due(state) or is_request(text):
        return bool(re.fullmatch(r"[\d\s-]+\.?", text))  # "12.50" and "1,200" can only be amounts
    return all(not word.strip("0123456789.,-") or read_digits(word) for word in set(text.split()))
