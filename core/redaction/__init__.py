"""Masks codes, passwords, long numbers and e-mail addresses, typed or spoken, and leaves amounts and dates.

Every pattern is bounded or consumes what it scans, so the time is linear in the text's length.
"""

from functools import lru_cache, partial

from core.redaction import rules
from core.redaction.emails import without_emails
from core.redaction.numbers import mask_numbers
from core.redaction.passwords import without_lone_password, without_passwords
from core.spelled import joined


def redact(text: str, *, strict: bool = False) -> str:
    """`strict` also masks a number of four or more digits that nothing marks as an amount or a year.

    It is for words that answer no question, where a lone "4821" may be a code.
    """
    return (
        _redacted(without_lone_password(text), rules.strictly) if strict else _redacted(text, rules.leniently)
    )


def redact_in_task(text: str) -> str:
    """For words that may correct an amount, though none was asked for: "1120" goes, and "1500" stays."""
    return _redacted(without_lone_password(text), rules.in_a_task)


def redact_secrets(text: str, *, asked: str = "") -> str:
    """For a live chat, where staff need the amounts, contact details and check and case numbers.

    `asked` is what the other side said last, which tells what a number or a word by itself is.
    """
    text = without_passwords(without_lone_password(text), asked)
    return mask_numbers(text, partial(rules.secrets_only, asked_for=rules.what_is_asked(asked)))


@lru_cache(maxsize=32)  # a turn's words go through many readers
def _redacted(text: str, rule: rules.Rule) -> str:
    if (plain := joined(text)) != text and (masked := _redacted(plain, rule)) != plain:
        return masked  # what is spelled out is no less a secret
    return mask_numbers(without_emails(without_passwords(text)), rule)
