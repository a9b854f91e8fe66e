"""Money, rates, fractions, measures and plain numbers."""

import re

from media.speech import numbers
from media.speech.currencies import Currency, currency
from media.speech.lexicon import AFTER_A_NOUN, COUNTED, PRICED, SCALES, UNITS
from media.speech.readers.context import NUMBER, Context, Readers, any_of

COUNTED_THING = rf"(?i:{any_of(COUNTED | set(UNITS))}s?)"
_SIGNS = {"-": "minus ", "+": "plus ", "": ""}
_CURRENCY = r"(?:Rs\.|[^\d\s.,+-]{1,4})"
"""Whatever might be a currency's sign or code."""
_SCALE = r"(?i:thousand|million|billion|trillion|lakhs?|crores?|bn|mn)"
_MODIFIER = rf"(?!(?i:{any_of(AFTER_A_NOUN)})\b)[A-Za-z][\w-]*(?<![^s]s)"
_PRICED_THING = rf"(?:{_MODIFIER} ){{0,2}}(?i:{any_of(PRICED)}s?)"

reads = Readers()


def _is_adjective(context: Context) -> bool:
    """As in "a $35 fee" and "$20 bills"."""
    if context.precedes(_PRICED_THING):
        return True
    return bool(context.follows(r"[Aa]n?(?: \S*\d\S*)?") and context.precedes(_MODIFIER))


def _currency_in(found: re.Match[str] | None, context: Context) -> Currency | None:
    return currency(found[1], context.locale) if found else None


def _currency_of(sign: str, context: Context) -> Currency | None:
    """Of an amount, by its own sign or by a neighbour: "Rs. 500", "30 EUR", "$20 CAD"."""
    before = _currency_in(context.follows(rf"[-+]?({_CURRENCY})"), context)
    beside = before or _currency_in(context.precedes(rf"({_CURRENCY})(?![^\s.,;:?!]| \d)"), context)
    if not sign or (sign == "$" and beside and _is_written_with_dollar_sign(beside)):
        return beside
    return currency(sign, context.locale)


def _is_written_with_dollar_sign(unit: Currency) -> bool:
    return unit.one.endswith(("dollar", "peso"))


@reads(rf"([-+]?)({_CURRENCY})?([-+]?)({NUMBER})((?i:{any_of(SCALES)}))?({_CURRENCY})??(?:/-|(-))?")
def _money(match: re.Match[str], context: Context) -> str | None:
    sign, prefix, inner_sign, amount, scale, suffix, last_sign = match.groups("")
    if (prefix and suffix) or (inner_sign and prefix.isalpha() and "." not in amount):
        return None  # "$5mo", and references such as "R-1042"
    if not (unit := _currency_of(prefix or suffix, context)):
        return None
    is_debit = "." in amount and not context.precedes(r"\S*\d\S*")  # a statement's "20.00-"
    said_sign = _SIGNS[sign or inner_sign or last_sign * is_debit]
    if context.precedes(_SCALE):
        return said_sign + numbers.number(amount)
    if scale:
        name = unit.one if _is_adjective(context) else unit.many
        return f"{said_sign}{numbers.number(amount)} {SCALES[scale.lower()]} {name}"
    return said_sign + numbers.money(amount, unit, _is_adjective(context))


@reads(_SCALE)
def _scale(match: re.Match[str], context: Context) -> str | None:
    if not context.follows(r"\S*\d"):
        return None
    scale = SCALES.get(match[0].lower(), match[0].lower())
    unit = _currency_in(context.follows(rf"(?:\S*\d-)?[-+]?({_CURRENCY}) ?(?:{NUMBER}-)?{NUMBER}"), context)
    if not unit or _currency_in(context.precedes("([A-Z]{3})"), context):
        return scale
    return f"{scale} {unit.one if _is_adjective(context) else unit.many}"


@reads(rf"([-+]?)({_CURRENCY})")
def _currency_alone(match: re.Match[str], context: Context) -> str | None:
    if not (unit := currency(match[2], context.locale)):
        return None
    amount = rf"[-+]?{'[$]?' * _is_written_with_dollar_sign(unit)}{NUMBER}[kKM]?"
    if context.follows(amount) or context.precedes(amount):
        return _SIGNS[match[1]]  # the amount says it
    may_be_a_word = re.fullmatch(r"[A-Za-z][a-z]*", match[2]) and match[2] != "Rs"
    return None if may_be_a_word else _SIGNS[match[1]] + unit.many


@reads(r"(?i)[CD]R")
def _credit_or_debit(match: re.Match[str], context: Context) -> str | None:
    if context.follows(r"\S*\d\.\d\d") and match[0].isupper():
        return "credit" if match[0] == "CR" else "debit"
    return None


@reads(rf"([-+]?)({NUMBER})([%¢xX]|[kKM]|bn)")
def _with_suffix(match: re.Match[str], context: Context) -> str | None:
    sign, amount, after = match.groups()
    is_name = context.follows(r"(?i:apt|apartment|unit|suite|ste|flat)") or re.fullmatch(
        r"\d{4,}\w+", match[0]
    )
    if after.isalpha() and (is_name or (after == "M" and amount.isdigit() and not is_quantity(context))):
        return None
    cents = "cent" if amount == "1" or _is_adjective(context) else "cents"
    said = ({"%": "percent", "¢": cents, "x": "times"} | SCALES)[after.lower()]
    return f"{_SIGNS[sign]}{numbers.number(amount)} {said}"


@reads(r"(?:(\d{1,3})-)?([1-9]\d{0,2})/([1-9]\d{0,2})(%|ths?|rds?)?")
def _fraction(match: re.Match[str], context: Context) -> str | None:
    whole, above, below = match[1], int(match[2]), int(match[3])
    if context.precedes("ARMs?|adjustable"):
        return f"{numbers.number(match[2])} {numbers.number(match[3])}"
    if above >= below or not (below in (2, 3, 4, 5, 8, 10) or match[4] or context.precedes("of")):
        return None
    said = numbers.fraction(above, below) + " percent" * (match[4] == "%")
    if whole or context.follows(r"\d{1,3}"):
        return f"{numbers.number(whole) if whole else ''} and {re.sub('^one (?=[^e])', 'a ', said)}"
    return said


@reads(r"[1-9]\d{0,2}(?:/[1-9]\d{0,2})+|\d\d?/\d\d?")
def _slashed(match: re.Match[str], context: Context) -> str:
    """Neither surely a date nor a fraction, so it is said as it is written."""
    return " slash ".join(map(numbers.number, match[0].split("/")))


@reads(r"([1-9]\d?):([1-9])")
def _ratio(match: re.Match[str], context: Context) -> str:
    return f"{numbers.number(match[1])} to {numbers.number(match[2])}"


@reads(rf'{NUMBER}"?(?:[x×]{NUMBER}"?)+')
def _size(match: re.Match[str], context: Context) -> str:
    return " by ".join(map(numbers.number, re.findall(NUMBER, match[0])))


@reads("[xX×]")
def _by_or_times(match: re.Match[str], context: Context) -> str | None:
    if context.follows(r"\d\d?") and context.precedes(r"\d\d?(?![.,]?\d|%)"):
        return "by"
    return "times" if context.follows(r"\S*[\d%]") and context.precedes(r"\S*\d") else None


@reads(rf"(?:({NUMBER})(-?))?((?i:{any_of(UNITS)}))(s?)")
def _measure(match: re.Match[str], context: Context) -> str | None:
    amount, hyphen, short, plural = match.groups("")
    unit, before = UNITS[short.lower()], context.follows(rf"(?:{NUMBER}-)?{NUMBER}")
    if not amount and not before:
        if context.follows(r"per|a|each|/"):
            return None if unit == "minute" else unit
        return f"{unit}s" if plural and short.islower() else None
    describes = hyphen or (not plural and context.precedes(rf"{_MODIFIER}(?<!ago)"))
    is_one = (amount or (before and before[0])) == "1"
    return f"{amount and numbers.number(amount)} {unit}{'' if describes or is_one else 's'}"


@reads(r"(\d{1,6})(?i:st|nd|rd|th)")
def _ordinal(match: re.Match[str], context: Context) -> str:
    return numbers.ordinal(int(match[1]))


@reads(rf"([-+]?)({NUMBER})")
def _number(match: re.Match[str], context: Context) -> str:
    return _SIGNS[match[1]] + numbers.number(match[2])


def is_quantity(context: Context) -> bool:
    """Whether a bare number is money or counts something, and so is no date or label."""
    return bool(context.precedes(f"{COUNTED_THING}|{_SCALE}") or _currency_of("", context))
