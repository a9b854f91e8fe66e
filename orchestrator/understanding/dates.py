"""The day of a payment, and whether it repeats."""

import re
from datetime import date

from core.bank_api import Frequency
from orchestrator.understanding.calendar_context import named_days
from orchestrator.understanding.calendar_meanings import DateRange, ReferenceDate
from orchestrator.understanding.calendar_phrases import MOST_PHRASES, TOO_MANY, WEEKDAY, find_phrases
from orchestrator.understanding.holidays import with_holidays_as_dates
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.words import RULED_OUT, SECOND_THOUGHT, lead_up

_UNDATED = re.compile(
    r"\b(?:(?P<later>(?<!the )(?<!you )later|(?:future|another|some other|different) (?:date|day)"
    r"|pay ?day|(?:when|once|after|as soon as) (?:i get paid|my pay\w*|my salary))"
    r"|(?<!not right )(?<!from )"
    r"(?:now|right away|straight ?away|immediately|asap|at once|as soon as (?:possible|you can)))\b"
)
_UNTIL = re.compile(r"\b(to|until|till|through|thru|back|returning|ending)(?: on)? ")
_MONTHLY = r"monthly|(?:every|each|per|once a|\d a|(?:dollars|bucks) a) (?:single )?month"
_REPEATING = r"recurring|standing order|auto[ -]?(?:pay\w*|matic\w*|draft\w*|debit\w*)"
_ONCE = r"once(?! an? )|(?:one|1)[ -](?:time|off)|single payment|just this (?:month|time)"
_BIWEEKLY = (
    rf"bi-? ?weekly|fortnightly|(?:every|each|once a) (?:fortnight|(?:other|2nd|2) (?:week|{WEEKDAY})s?)"
    rf"|alternate (?:week|{WEEKDAY})s?|every 14 days"
)
_WEEKLY = (
    rf"weekly|(?:every|each|per|once a|\d a|(?:dollars|bucks) a) (?:single )?(?:week|{WEEKDAY})s?"
    r"|on [a-z]{3,6}(?<!holi)days|every 7 days"
)
_RHYTHM = re.compile(
    rf"\b(?P<not_once>not (?:just )?(?:{_ONCE}))"
    rf"|\b(?P<once>{_ONCE}|(?:not|no|don't) (?:(?!not )\w+ ){{0,2}}?(?:{_MONTHLY}|{_REPEATING}|repeat))\b"
    rf"|\b(?P<biweekly>{_BIWEEKLY})\b|(?P<weekly>{_WEEKLY})\b"
    rf"|(?P<monthly>{_MONTHLY})\b|(?P<repeating>{_REPEATING})\b"
)
_OTHER_RHYTHM = re.compile(
    r"\b(?:daily|(?:bi|semi)-?monthly|quarterly|yearly|annually|twice an? \w+"
    r"|(?:every|each|once a|per) (?:(?:other |2nd |(?!7 |14 )\d+ )?(?:day|quarter|year)s?"
    rf"|(?:[3-9]|1\d|3rd|4th) (?:week|{WEEKDAY})s?|(?:other|2nd|[2-9]|1\d) months?))\b"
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
    reference = ReferenceDate(today, future, locale)
    if len(find_phrases(text)) > MOST_PHRASES:
        return TOO_MANY
    days: list[date] = []
    problem = stretch_heard = None
    position = 0
    for named in named_days(text, reference):
        before, heard, position = text[position : named.start], text[named.start : named.end], named.end
        if RULED_OUT.search(before) or before.endswith(("day but ", "except ")):
            continue
        if SECOND_THOUGHT.search(before):
            days, problem = [], None
        meaning = named.meaning
        is_a_limit = future and f" {before}".removesuffix("the ").endswith((" before ", " after "))
        if not isinstance(meaning, DateRange):
            problem = problem or meaning
        elif meaning.start != meaning.end or is_a_limit:
            stretch_heard = heard
        elif future and meaning.start < today:
            problem = problem or Unresolved("impossible", heard, "That date is in the past.")
        elif meaning.start not in days:
            days.append(meaning.start)
    if problem:
        return problem
    if len(days) > 1:
        return Unresolved("ambiguous", text, "I heard more than one date.", tuple(days))
    if days:
        return days[0]
    undated = [each for each in _UNDATED.finditer(text) if not RULED_OUT.search(lead_up(text, each.start()))]
    if future and undated:
        stretch_heard = next((each[0] for each in undated if each["later"]), None)
        if not stretch_heard:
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


def read_recurrence(text: str, usual: Frequency = "monthly") -> Frequency | Unresolved[Frequency] | None:
    """`usual` is what "autopay" and "recurring" mean when no rhythm is named."""
    text = with_figures(text)
    if other := _OTHER_RHYTHM.search(text):
        return Unresolved("unsupported", other[0], "I can't make a payment that often.")
    said = {found.lastgroup for found in _RHYTHM.finditer(text)}
    if not said or ("once" in said and "not_once" not in said):
        return "once" if said else None
    rhythms: tuple[Frequency, ...] = ("biweekly", "weekly", "monthly")
    return next((each for each in rhythms if each in said), usual)


def without_dates(text: str) -> str:
    """Blanks the dates in text `with_figures`, so that they aren't taken for other numbers."""
    edges = [0, *(edge for phrase in find_phrases(text) for edge in phrase.found.span()), len(text)]
    return "_".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
