"""Which numbers are masked, by the words around them. A rule returns the mask, or None to keep one."""

import re
from collections.abc import Callable
from typing import Literal

from core.redaction.numbers import CODE, CURRENCY, MONTH, NUMBER, YEAR, Number

Rule = Callable[[Number], str | None]
Asked = Literal["secret", "harmless"] | None

_SECRET = (
    r"(?<!zip )(?<!postal )(?<!post )(?<!area )(?<!error )(?<!promo )(?<!promotional )(?<!offer )"
    r"(?<!coupon )(?<!discount )(?<!referral )(?<!branch )\bcode|\bpin|pass(?:word|code)|\botp|\bcv[vc]"
    r"|secret|(?:digits|numbers?) on the back|\blog ?[io]n\b|\b(?:sign|log) me in"
)
_SSN = (
    r"ssn|\bsocial(?!(?: security)? (?:che|pay|dep|benefit|income|club|media))|\bss ?#"
    r"|\btax ?(?:payer )?id|\bitin\b"
)
_SECRET_BEFORE = re.compile(rf"(?:{_SECRET})[^\d\[]{{0,45}}+$")
_SECRET_AFTER = re.compile(
    r"\W{0,3}(?:is|was|that's|that is|as|for) (?:\w{1,12} ){0,3}(?:code|pin|pass|otp|cv)"
    r"| (?:is what i use )?to (?:log|sign|get) ?(?:me )?[io]n\b"
)
_SSN_BEFORE = re.compile(rf"(?:{_SSN})(?:[^\d\[]|\b4\b){{0,45}}+$")
_SSN_AFTER = re.compile(
    rf"\W{{0,3}}(?:(?:this |that |those |these )?(?:is|are|was|that's) (?:\w{{1,12}} ){{0,6}})?(?:{_SSN})"
    r"(?!\D{0,15}\d)"
)
_IDENTIFIER_BEFORE = re.compile(
    r"(?:account|acct|a/?c|card|credit|phone|mobile|cell)\W{0,2}(?:number|num|no\b|#)[^\d\[]{0,30}+$"
)
_LAST_FOUR_BEFORE = re.compile(r"(?<!card )(?<!card's )\blast (?:4|four)(?: digits)?(?: are| is|:)? $")
_ACCOUNT_BEFORE = re.compile(r"\b(?:account|acct|a/?c)(?: is|:)? $")
_MONEY_BEFORE = re.compile(
    r"\b(?:(?:transfer|send|sent|move|pay|paid|spen[dt]|deposit|withdr[ae]w|charged?|wire|put|owe|borrow"
    r"|make it)(?: (?!code|pin|pass|otp|cv|ssn|social|acc|card|num|phone"
    r"|and\b|with\b|using|i[st]\b)\w{1,20}+){0,3}"
    r"|over|under|above|below|than|about|around|amount"
    r"|(?:charge|payment|transfer|fee|amount|balance|loan|limit) (?:of|for|is)) $"
)
_CARD_ENDING_BEFORE = re.compile(
    r"(?:card|account|checking|savings|phone)(?: number)? end(?:ing|s)(?: in| with)? $"
)
_CURRENCY_AFTER = re.compile(rf" ?{CURRENCY}")
_MONEY_AFTER = re.compile(r" (?:to|into|from|a month|monthly)\b")
_YEAR = re.compile(rf"{YEAR}|twenty twenty[a-z -]*")
_BEFORE_A_YEAR = re.compile(rf"(?:\b(?:in|since|of|for|year|from|to|and|{MONTH})|[a-z](?:st|nd|rd|th),?) $")
# By itself, or after "expires", it may be a card's expiry.
_DAY_OF_A_MONTH = re.compile(r"(?:[0-2]\d|3[01])/(?:0\d|1[0-2])|(?:0\d|1[0-2])/(?:[0-2]\d|3[01])")
_BEFORE_A_DAY = re.compile(r"(?<!expires )(?<!expired )(?<!expiring )\b(?:on|since|by|dated|before|after) $")
_JOINED = re.compile(r"\W{0,3}(?:and|with|and then|and it's)?\W{0,3}")
_ALTERNATIVE = re.compile(r"\W{0,2}(?:or|no|not|sorry|instead of|i meant?)\W{1,2}")
_LOCAL_PHONE = re.compile(r"\d{3}[-.]\d{4}")

_CORRECTION_BEFORE = re.compile(
    r"\b(?:no|not|actually|i meant?|i said|instead of|should be|it to|that to),? $"
)
_STREET_AFTER = re.compile(
    r"(?: \w{1,20}+){1,3} (?:st(?:reet)?|ave(?:nue)?|road|rd|lane|ln|drive|dr|boulevard|blvd|court|ct"
    r"|way|place)\b"
)

_PHONE = re.compile(r"(?:1[ .-])?\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}|\d{3}[-.]\d{4}")
_WHOLE_SSN = re.compile(r"\d{3}[ -]\d\d[ -]\d{4}")
_LIST_OF_FIGURES = re.compile(r"\d{3,6}(?:, \d{3,6}){1,2}")
_ONE_TIME_CODE = re.compile(r"\d{3}[ -]?\d{3}")
_PHONE_WORD = r"\b(?:(?:tele)?phone|mobile|cell|fax|call|ring|dial|text|reach|whatsapp)\b"
_PAPER_WORD = r"\b(?:case|ref(?:erence)?|ticket|claim|dispute|confirmation|invoice|order|routing|tracking)"
_HARMLESS_BEFORE = re.compile(
    rf"{_PHONE_WORD}(?:(?!acc|card|ssn|social|about)[^\d\[]){{0,30}}+$"
    rf"|(?:{_PAPER_WORD}|\bche(?:ck|que)s? ?(?=n|#))(?:\W{{0,2}}(?:number|num|no|id|is|was)\b){{0,2}}"
    r"\W{0,3}(?:[a-z]{1,4}-)?$|\b[a-z]{1,4}-$|\+$"
)
_CHECK_BEFORE = re.compile(r"\bche(?:ck|que)s? #?$")
_REST_OF_AN_EMAIL = re.compile(r"[\w.+-]*+@\w")
_SHORTEST_CARD = 13


def leniently(number: Number) -> str | None:
    return _masked(number, lambda _: False)


def strictly(number: Number) -> str | None:
    return _masked(number, lambda _: True)


def in_a_task(number: Number) -> str | None:
    return _masked(number, _may_end_an_ssn)


def _masked(number: Number, is_suspect: Callable[[Number], bool]) -> str | None:
    """`is_suspect` decides on a number of four or more digits that nothing explains."""
    before, digits = number.before, number.digits
    if number.is_long or _LOCAL_PHONE.fullmatch(number.written) or _SSN_AFTER.match(number.after):
        return NUMBER
    if _SECRET_AFTER.match(number.after):
        return CODE
    if _is_money_or_ending(number):
        return None
    if _SECRET_BEFORE.search(before):
        return CODE
    if number.is_spelled_out or _is_named(number) or _IDENTIFIER_BEFORE.search(before):
        return NUMBER
    if digits < 4 or number.is_counted or _MONEY_AFTER.match(number.after):
        return None
    if _DAY_OF_A_MONTH.fullmatch(number.written) and _BEFORE_A_DAY.search(before):
        return None
    if _YEAR.fullmatch(number.written) and _BEFORE_A_YEAR.search(before):
        return None
    return NUMBER if _follows_a_mask(number) or is_suspect(number) else None


def _may_end_an_ssn(number: Number) -> bool:
    """Most amounts that people type bare are round, and one in fifty such endings is."""
    if number.digits != 4 or number.written.endswith(("00", "50")):
        return False
    return not (_CORRECTION_BEFORE.search(number.before) or _STREET_AFTER.match(number.after))


def what_is_asked(question: str) -> Asked:
    question = question.lower()
    if re.search(rf"{_SECRET}|{_SSN}", question):
        return "secret"
    harmless = re.search(
        rf"{_PHONE_WORD}|{_PAPER_WORD}|how much|amount|che(?:ck|que) (?:number|no\b|#)", question
    )
    return "harmless" if harmless and not re.search(r"(?:account|card) (?:number|no\b|#)", question) else None


def secrets_only(number: Number, asked_for: Asked) -> str | None:
    before, after, written = number.before, number.after, number.written
    are_phones = all(map(_PHONE.fullmatch, written.split(", ")))
    if (number.is_long and number.digits >= _SHORTEST_CARD and not are_phones) or _WHOLE_SSN.fullmatch(
        written
    ):
        return NUMBER
    if _REST_OF_AN_EMAIL.match(after) or (_CHECK_BEFORE.search(before) and not number.is_long):
        return None
    if _SECRET_AFTER.match(after):
        return CODE
    if _is_money_or_ending(number) and not number.is_long:
        return None
    if _SECRET_BEFORE.search(before):
        return CODE
    if _is_named(number) or _SSN_AFTER.match(after):
        return NUMBER
    if _HARMLESS_BEFORE.search(before):
        return None
    if number.digits > 4 and _IDENTIFIER_BEFORE.search(before):
        return NUMBER
    if are_phones or _LIST_OF_FIGURES.fullmatch(written) or asked_for == "harmless":
        return None
    if asked_for == "secret" or (_ONE_TIME_CODE.fullmatch(written) and not re.search(r"\w", before + after)):
        return CODE
    return NUMBER if number.is_long or number.is_spelled_out or _follows_a_mask(number) else None


def _is_money_or_ending(number: Number) -> bool:
    return bool(
        _CURRENCY_AFTER.match(number.after)
        or _MONEY_BEFORE.search(number.before)
        or (number.digits <= 4 and _CARD_ENDING_BEFORE.search(number.before))
        or (number.last_was_masked is False and _ALTERNATIVE.fullmatch(number.before))
    )


def _is_named(number: Number) -> bool:
    """As a social security number or an account's."""
    lead = _ACCOUNT_BEFORE if number.digits > 4 else _LAST_FOUR_BEFORE
    return bool(_SSN_BEFORE.search(number.before) or lead.search(number.before))


def _follows_a_mask(number: Number) -> bool:
    return bool(number.last_was_masked and _JOINED.fullmatch(number.before))
