"""Finds a one-time code among a customer's words, and leaves their other numbers alone."""

import re
from itertools import chain

from core.redaction.numbers import around_plain_figures
from orchestrator.dialogue.state import DialogueState
from orchestrator.understanding.digits import is_only_digits, read_digit_groups, read_digits

_CURRENCY_SIGNS = frozenset("$€£₹")
_LONE_FIGURE = re.compile(r"(?<!\d[ -])(?<!\d)[0-9]++(?![ -]\d)")


def code_in(text: str, state: DialogueState) -> str | None:
    """Until it expires, a code stays a secret: also once it has passed, or its errand was dropped."""
    awaited = state.awaited_challenge
    challenge = state.customer and state.customer.challenge
    if not challenge or not (awaited or state.active_at < challenge.expires_at):
        return None
    if awaited and is_only_digits(text) and _CURRENCY_SIGNS.isdisjoint(text):
        # By itself it is the code even if a recogniser has written it as a date.
        numbers = [*read_digit_groups(text), read_digits(text)]
    else:
        words = " _ ".join(around_plain_figures(text)[0])
        numbers = [*_LONE_FIGURE.findall(words), *read_digit_groups(words)]
    return next(filter(challenge.may_be, reversed(numbers)), None)


def without_codes(text: str, state: DialogueState, mask: str = "") -> str:
    if not (code := code_in(text, state)):
        return text
    rest = re.sub(rf"(?<!\d){'[ ,.()/-]{0,3}'.join(code)}(?!\d)", mask, text)
    if not code_in(rest, state):
        return " ".join(rest.split())
    # It was given in words, or beside another that may be the code, so only plain figures stay.
    between, figures = around_plain_figures(rest)
    words = (" ".join(word for word in part.split() if not read_digits(word)) for part in between)
    return " ".join(filter(None, chain.from_iterable(zip(words, [*figures, mask], strict=True))))
