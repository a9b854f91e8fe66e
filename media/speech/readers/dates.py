"""Dates and times of day."""

import re

from babel.dates import get_date_format

from media.speech import numbers
from media.speech.lexicon import DAYS, MONTH_NAMES, MONTHS, TIME_ZONES
from media.speech.readers.amounts import is_quantity
from media.speech.readers.context import Context, Readers, any_of
from media.speech.readers.identifiers import is_label, spelled

MONTH = any_of([*MONTHS, *map(str.upper, MONTHS)])
DAY = any_of([*DAYS, *map(str.upper, DAYS)])
HALF_OF_DAY = r"(?i:[ap]\.?m)"
_TO = r"(?:to|through|and|or|-)"
_LEADS_TO_A_DATE = rf"(?i:on|by|due|until|from|since|through|before|after|effective|dated|as of|{DAY},?)"

reads = Readers()


def _year(written: str) -> str:
    century = 0 if len(written) == 4 else 1900 if int(written) >= 70 else 2000
    return numbers.in_pairs(century + int(written))


def _date(month: str, day: str, year: str | None) -> str | None:
    if int(month) not in MONTH_NAMES or not 1 <= int(day) <= 31:
        return None
    return f"{MONTH_NAMES[int(month)]} {numbers.ordinal(int(day))}{f', {_year(year)}' if year else ''}"


def _local_date(first: str, second: str, year: str | None, locale: str) -> str | None:
    order = get_date_format("short", locale.replace("-", "_")).pattern
    month, day = (first, second) if order.find("M") < order.find("d") else (second, first)
    return _date(month, day, year) or _date(day, month, year)


@reads(r"((?:19|20)\d\d)([/-])(\d\d)\2(\d\d)")
def _iso_date(match: re.Match[str], context: Context) -> str | None:
    return _date(match[3], match[4], match[1])


@reads(r"(\d\d?)([/.-])(\d\d?)\2((?:19|20)?\d\d)")
def _numeric_date(match: re.Match[str], context: Context) -> str | None:
    return None if is_label(context) else _local_date(match[1], match[3], match[4], context.locale)


@reads(rf"(\d\d?)-({MONTH})-(\d{{4}}|\d\d)")
def _hyphenated_date(match: re.Match[str], context: Context) -> str:
    return f"{MONTHS[match[2].title()]} {numbers.ordinal(int(match[1]))}, {_year(match[3])}"


@reads(r"(0?[1-9]|1[0-2])/((?:19|20)?\d\d)")
def _month_and_year(match: re.Match[str], context: Context) -> str | None:
    if len(match[2]) == 2 and not context.follows(r"(?i:expir|valid|exp\b).*"):
        return None
    return f"{MONTH_NAMES[int(match[1])]} {_year(match[2])}"


@reads(r"(\d\d?)/(\d\d?)")
def _month_and_day(match: re.Match[str], context: Context) -> str | None:
    is_date = context.follows(rf"{_LEADS_TO_A_DATE}|\d+/\d+ {_TO}") or context.precedes(rf"{_TO} \d+/\d\d")
    if not is_date or context.precedes("of|ARM|a|an|percent(?:age)?|points?"):
        return None
    return _local_date(match[1], match[2], None, context.locale)


@reads(r"0?[1-9]|[12]\d|3[01]")
def _day_of_month(match: re.Match[str], context: Context) -> str | None:
    after_month = context.follows(rf"(?<!\b[Ii]n )(?:\S+-)?{MONTH}(?: \d\d? {_TO})?")
    if after_month and not context.precedes(rf"dollars|days|{HALF_OF_DAY}"):
        return numbers.ordinal(int(match[0]))
    if until := context.precedes(rf"({_TO} \d\d? )?{MONTH}"):
        article = "" if context.follows("[Tt]he") else "the "
        return article + numbers.ordinal(int(match[0])) + ("" if until[1] else " of")
    return None


@reads(r"((?:19|20)\d\d)(?:[-/]((?:19|20)?\d\d))?")
def _years(match: re.Match[str], context: Context) -> str | None:
    start, end = match.groups()
    in_a_date = context.follows(rf"{MONTH}(?: \S*\d\w*)?,?")
    among_digits = context.follows(r"\d{3,}") or context.precedes(r"\d{3,}")
    if not in_a_date and (is_label(context) or is_quantity(context) or among_digits):
        return None
    if not end:
        return _year(start)
    if int(end) > int(start[-len(end) :]):
        return f"{_year(start)} to {_year(end)}"
    return f"{MONTH_NAMES[int(end)]} {_year(start)}" if int(end) in MONTH_NAMES else None


@reads(r"((?:19|20)\d0)'?s")
def _decade(match: re.Match[str], context: Context) -> str:
    return re.sub("y$", "ie", _year(match[1])) + "s"


@reads(rf"([01]?\d|2[0-4])(?:([:.])([0-5]\d)(?::[0-5]\d)?)?({HALF_OF_DAY})?")
def _time(match: re.Match[str], context: Context) -> str | None:
    hour, separator, minute, half = match.groups("")
    has_half = bool(half or (separator and context.precedes(rf"(?:{_TO} [\d:.]+ ?)?{HALF_OF_DAY}")))
    if separator != ":" and not has_half:
        return None
    return f"{numbers.clock_time(int(hour) % 24, int(minute or 0), has_half)} {spelled(half)}"


@reads(HALF_OF_DAY)
def _half_of_day(match: re.Match[str], context: Context) -> str | None:
    return spelled(match[0]) if context.follows(r"\S*\d") else None


@reads(any_of(TIME_ZONES))
def _time_zone(match: re.Match[str], context: Context) -> str | None:
    is_of_a_time = context.follows(rf"(?:\S*\d ?{HALF_OF_DAY}|\S*\d:\d\d|noon|midnight)[,.]?")
    return TIME_ZONES[match[0]] if is_of_a_time else None


@reads(MONTH)
def _month(match: re.Match[str], context: Context) -> str | None:
    """Alone, "Jan" may be a payee."""
    follows = context.follows(rf"(?:\S+-)?\d\d?(?:st|nd|rd|th)?(?: of| {_TO})?|{MONTH} {_TO}|in")
    is_date = follows or context.precedes(rf"\d\S*(?!\S| dollars)|{_TO} {MONTH}")
    return MONTHS[match[0].title()] if is_date else None


@reads(DAY)
def _day(match: re.Match[str], context: Context) -> str | None:
    """Alone, "Sun" may be a name."""
    joined = rf"(?:[,:]| ?{_TO}| ?[&/])?"
    is_day = (
        match[0].title() not in ("Sun", "Sat")
        or context.follows(rf"{DAY}{joined}|(?i:closed|open|on)|\S*{HALF_OF_DAY}")
        or context.precedes(rf"{joined} ?(?:{DAY}|{MONTH}|[Cc]losed|\d\S*)")
    )
    return DAYS[match[0].title()] if is_day else None
