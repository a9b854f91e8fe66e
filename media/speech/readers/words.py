"""Abbreviations, capitals, and words that espeak would get wrong."""

import re

from media.speech import numbers
from media.speech.lexicon import (
    COMPASS,
    DAYS,
    INITIALISMS,
    LETTERED,
    MONTHS,
    SAID_AS_WORDS,
    SHORT_FORMS,
    TIME_ZONES,
    TITLES,
)
from media.speech.readers.context import Context, Readers, any_of
from media.speech.readers.dates import DAY, HALF_OF_DAY, MONTH
from media.speech.readers.identifiers import STREET, spelled

_NAME = r"[A-Z][\w']*"
_LETTERED = f"(?i:{any_of(LETTERED)})"
_STARTS_A_SENTENCE = "A|An|The|I|It|If|You|Your|We|Our|This|That|There|Is|Shall|Would|Do|Call|Please"
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_SHORT_FORMS = {short.capitalize(): said for short, said in SHORT_FORMS.items()} | SHORT_FORMS

short_forms = Readers()
reads = Readers()


def is_abbreviation(word: str, context: Context) -> bool:
    """Whether the full stop after `word` leaves the sentence open."""
    if not context.right:
        return False
    is_title = word in TITLES or (word in ("St", "Dr") and not _ends_a_street(context))
    if is_title or word.lstrip("-+") in ("Rs", "P.O"):
        return True
    if context.precedes(r"[a-z]\S*|[-&]"):
        return not word[-1:].isdigit()
    is_short = word in _SHORT_FORMS or (MONTHS | DAYS).get(word, word) != word
    if context.precedes(r"[$£€¥₹#]?\d\S*"):
        return is_short or (word.lower() == "no" and bool(context.left))
    if re.fullmatch(rf"[\d:]*{HALF_OF_DAY}", word):
        return bool(context.precedes(rf"{DAY}|{any_of(TIME_ZONES)}|Eastern|Central|Mountain|Pacific"))
    if re.fullmatch(STREET, word):
        return bool(context.precedes("[NS][EW]"))
    if word in DAYS:
        return is_short and bool(context.precedes(MONTH))
    is_initial = re.fullmatch(r"[A-Z](?:\.[A-Z])*|Jr|Sr", word) and not context.follows(_LETTERED)
    return bool(is_initial and not context.precedes(_STARTS_A_SENTENCE))


def _ends_a_street(context: Context) -> bool:
    """As in "12 Main St" and "on 5th St", but not in "42 St Mary" or "Pay Dr Jones"."""
    return bool(context.follows(rf"\S+ (?!Port|Mount|Fort){_NAME}|\d+(?:st|nd|rd|th)"))


@short_forms("St|Dr")
def _saint_or_street(match: re.Match[str], context: Context) -> str:
    is_title = bool(context.precedes(_NAME)) and not _ends_a_street(context)
    return {"St": ("street", "saint"), "Dr": ("drive", "doctor")}[match[0]][is_title]


@short_forms(any_of(_SHORT_FORMS))
def _short_form(match: re.Match[str], context: Context) -> str | None:
    if match[0] == "min" and context.follows(r"[\d-]+"):
        return None  # minutes
    if match[0] in ("Min", "Bal", "Reg") and not context.precedes(r"[A-Z]{1,2}|balance|deposit|payment|due"):
        return None  # somebody's name
    return _SHORT_FORMS[match[0]]


@reads("[Nn]o")
def _number_sign(match: re.Match[str], context: Context) -> str | None:
    is_of_something = context.follows(
        "(?i:account|acct|a/c|card|check|cheque|reference|ref|routing|form|box)"
    )
    return "number" if context.precedes(r"\d+" if is_of_something else r"\d{3,}") else None


@reads("[NSEW]|[NS][EW]")
def _compass_point(match: re.Match[str], context: Context) -> str | None:
    before_street = context.follows(r"\d+") and context.precedes(r"[A-Z\d]\w+")
    is_address = before_street or context.follows(STREET)
    return " ".join(COMPASS[letter] for letter in match[0]) if is_address else None


@reads(any_of(_ROMAN[1:]))
def _roman_numeral(match: re.Match[str], context: Context) -> str | None:
    value = _ROMAN.index(match[0]) + 1
    if len(match[0]) > 1 and (context.follows(_LETTERED) or not context.left):
        return numbers.number(str(value))
    return f"the {numbers.ordinal(value)}" if value <= 4 and context.follows(f"{_NAME} {_NAME}") else None


@reads(r"([A-Z]{2,5}|[A-Z](?:\.[A-Z])+)(s|'s)?")
def _capitals(match: re.Match[str], context: Context) -> str:
    letters = match[1].replace(".", "")
    is_state = len(letters) == 2 and (context.precedes(r"\d{5}") or context.follows(r"[A-Z][a-z]+,"))
    is_word = letters in SAID_AS_WORDS or re.fullmatch(
        r"[^AEIOU][AEIOU][^AEIOU]|(?=.*[AEIOUY]).{4,}", letters
    )
    if is_word and not is_state and letters not in INITIALISMS and "." not in match[1]:
        return match[0].lower()
    return spelled(letters) + ("'s" if match[2] else "")


@reads("A")
def _letter_a(match: re.Match[str], context: Context) -> str | None:
    is_initial = context.follows("[A-Z][a-z]+") and context.precedes("[A-Z][a-z]+")
    return spelled("A") if is_initial or context.follows(_LETTERED) else None


@reads(r"([A-Za-z]+)\((e?s)\)")
def _optional_plural(match: re.Match[str], context: Context) -> str:
    return match[1] + match[2]


@reads("[Cc]lose")
def _to_close(match: re.Match[str], context: Context) -> str | None:
    """Unless "to" comes before it, espeak takes it for the adjective."""
    has_object = context.precedes("an?|the|your|my|it|this|that|them|accounts?|at|on|early")
    return "cloze" if has_object and not context.follows("(?i:the|is|are|too|so|how)") else None
