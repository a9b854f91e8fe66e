"""The day of a payment, and whether it repeats."""

import re
from datetime import date
from functools import lru_cache
from typing import Literal

from babel import Locale

from orchestrator.understanding.calendar_meanings import Outlook, Stretch
from orchestrator.understanding.calendar_phrases import MOST_PHRASES, TOO_MANY, WEEKDAY, find_phrases
from orchestrator.understanding.holidays import with_holidays_as_dates
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.problem import Unresolved
from orchestrator.understanding.words import RULED_OUT, SECOND_THOUGHT

Recurrence = Literal["once", "monthly"]

_NOW = re.compile(
    r"(?<!not )(?<!from )\b(?:now|right away|straight ?away|immediately|asap|at once|as soon as)\b"
)
_UNTIL = re.compile(r"\b(to|until|till|through|thru|back|returning|ending)(?: on)? ")
_MONTHLY = (
    r"monthly|(?:every|each|per|once a|\d a|(?:dollars|bucks) a) (?:single )?month|recurring"
    r"|standing order|auto ?pay"
)
_ONCE = r"once(?! an? )|(?:one|1)[ -](?:time|off)|single payment|just this (?:month|time)"
_RHYTHM = re.compile(
    rf"\b(?P<not_once>not (?:just )?(?:{_ONCE}))"
    rf"|\b(?P<once>{_ONCE}|(?:not|no|don't) (?:(?!not )\w+ ){{0,2}}?(?:{_MONTHLY}|repeat))\b"
    rf"|(?P<monthly>{_MONTHLY})\b"
)
_OTHER_RHYTHM = re.compile(
    r"\b(?:daily|(?:bi-?)?weekly|bi-?monthly|fortnightly|quarterly|yearly|annually|twice an? \w+"
    rf"|(?:every|each|once a|per) (?:(?:other |2nd |\d+ )?(?:day|week|fortnight|quarter|year|{WEEKDAY})s?"
    r"|(?:other|2nd|[2-9]|1\d) months?))\b"
)


def read_date(
    text: str, today: date, locale: str, *, future: bool, expected: bool = False
) -> date | Unresolved[date] | None:
    """The one day that is named. `future` says which way "Friday" and "the 3rd" look.

    When a day is `expected`, a bare number is one of the month.
    """
    text = with_holidays_as_dates(with_figures(text), today, future=future)
    if expected and (number := text.strip(" .")).isdecimal() and len(number) <= 2:
        text = f"the {number}th"
    outlook = Outlook(today, future, is_day_first(locale))
    days: list[date] = []
    stretch_heard = None
    position = 0
    phrases = find_phrases(text)
    if len(phrases) > MOST_PHRASES:
        return TOO_MANY
    for index, phrase in enumerate(phrases):
        before, position = text[position : phrase.found.start()], phrase.found.end()
        more_follow = any(
            not RULED_OUT.search(text[position : each.found.start()])
            for each in phrases[index + 1 : index + 2]
        )
        if RULED_OUT.search(before) or _is_only_a_weekday_label(text, phrase.found, more_follow):
            continue
        if SECOND_THOUGHT.search(before):
            days.clear()
        meaning = phrase.meaning(outlook)
        if not isinstance(meaning, Stretch):
            return meaning
        if meaning.start != meaning.end:
            stretch_heard = phrase.found[0]
        elif future and meaning.start < today:
            return Unresolved("impossible", phrase.found[0], "That date is in the past.")
        elif meaning.start not in days:
            days.append(meaning.start)
    if len(days) > 1:
        return Unresolved("ambiguous", text, "I heard more than one date.", tuple(days))
    if days:
        return days[0]
    if future and _NOW.search(text):
        return today
    return Unresolved("ambiguous", stretch_heard, "I need the exact day.") if stretch_heard else None


def split_range(text: str) -> tuple[str, str]:
    """The words before and after the "until" of "from Friday until July 3". The second may be empty."""
    text = with_figures(text)
    dateless = without_dates(text)
    for link in _UNTIL.finditer(text):
        # "To" is a link only right before a date, and after one.
        after = slice(link.end(), link.end() + len("the next "))
        if text[after] != dateless[after] and (
            link[1] != "to" or text[: link.start()] != dateless[: link.start()]
        ):
            return text[: link.start()], text[link.end() :]
    return text, ""


def read_recurrence(text: str) -> Recurrence | Unresolved[Recurrence] | None:
    text = with_figures(text)
    if other := _OTHER_RHYTHM.search(text):
        return Unresolved(
            "unsupported", other[0], "I can make a payment once or monthly.", ("once", "monthly")
        )
    said = {found.lastgroup for found in _RHYTHM.finditer(text)}
    return None if not said else "once" if "once" in said and "not_once" not in said else "monthly"


def without_dates(text: str) -> str:
    """Blanks the dates in text `with_figures`, so that they aren't taken for other numbers."""
    edges = [0, *(edge for phrase in find_phrases(text) for edge in phrase.found.span()), len(text)]
    return "_".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


@lru_cache(maxsize=64)
def is_day_first(locale: str) -> bool:
    pattern = Locale.parse(locale, sep="-").date_formats["short"].pattern
    return bool(pattern.index("d") < pattern.index("M"))


def _is_only_a_weekday_label(text: str, found: re.Match[str], more_follow: bool) -> bool:
    """As in "Friday, January 8", where the date says it all."""
    return more_follow and bool(
        re.fullmatch(WEEKDAY, found[0]) and not re.match(r",? (?:or|and|no)\b", text[found.end() :])
    )
