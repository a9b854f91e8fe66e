"""Finds the phrases that name a day or a stretch of days."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache, partial

from orchestrator.understanding import calendar_meanings as meanings
from orchestrator.understanding.calendar_meanings import MONTHS, SHIFTS, STEPS, ReferenceDate, Resolution
from orchestrator.understanding.unresolved import Unresolved

MONTH = rf"(?:{'|'.join(MONTHS).lower()}|febuary|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?)"
WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tues?|weds?|thur?s?|fri)"

_SHIFT = "|".join(SHIFTS)
_UNIT = "|".join(STEPS)
COUNT = r"(?P<count>\d{1,6}|an?|(?:a )?couple(?: of)?|(?:a )?few)"
UNIT = rf"(?P<unit>{_UNIT}|fortnight)s?"
_NTH = r"(?:st|nd|rd|th)"
_NOT_A_SUM = r"(?![.,]?\d| ?(?:dollars?|bucks|euros?|pounds|rupees|[$€£₹]))"
_YEAR = rf"(?:,? (?:of )?(?:(?P<year>(?:19|20)\d\d){_NOT_A_SUM}|(?P<years>{_SHIFT}) year))?"
_NO_TIME_NAMED = rf"(?! (?:{_UNIT}|weekend|night|{WEEKDAY}|{MONTH})\b)"
_AFTER_A_DAY = (
    "and|to|or|until|till|through|from|for|please|at|instead|monthly|every|each|not|if|pay|send|i|with|using"
    rf"|in (?:{MONTH}|\w+ months?)"
)

MOST_PHRASES = 20
TOO_MANY = Unresolved[date](
    "ambiguous", "", "There are too many dates in that for me to tell which you mean."
)

_Resolve = Callable[[re.Match[str], ReferenceDate], Resolution]


@dataclass(frozen=True)
class CalendarPhrase:
    found: re.Match[str]
    _resolve: _Resolve

    def meaning(self, reference: ReferenceDate) -> Resolution:
        try:
            return self._resolve(self.found, reference)
        except (OverflowError, ValueError):
            return Unresolved("impossible", self.found[0], "That date is too far away.")


@lru_cache(maxsize=256)  # several readers ask about the same words
def find_phrases(text: str) -> tuple[CalendarPhrase, ...]:
    """The phrases in text that has figures for its numbers, in the order they were said."""
    phrases: list[CalendarPhrase] = []

    def claim(resolve: _Resolve, found: re.Match[str]) -> str:
        phrases.append(CalendarPhrase(found, resolve))
        return "_" * len(found[0])

    for pattern, resolve in _PHRASES:
        text = pattern.sub(partial(claim, resolve), text)
    return tuple(sorted(phrases, key=lambda phrase: phrase.found.start()))


def _after(*leads: str) -> str:
    return "(?:" + "|".join(rf"(?<=\b{lead} )" for lead in leads) + ")"


def _unclear() -> Iterator[str]:
    """Wordings of which a shorter phrase would read only a part, and so give another day."""
    a_unit = rf"(?:{_UNIT})s?"
    yield rf"(?:\d{{1,3}}|an?|last|past) {a_unit},? and (?:a half|\d{{1,2}} {a_unit})"
    yield rf"(?:in|last|past) (?:\d+(?: or | to |-|\.)\d+|half an?|\d+ (?:business|working)) {a_unit}"
    yield rf"\d {WEEKDAY}s (?:from|ago|back)|(?:following|next next) {WEEKDAY}"
    yield rf"{WEEKDAY} after(?: th(?:is|at)\b|(?=\W*$))|weekend (?:after next|before last)"
    yield rf"(?:{WEEKDAY}|today|tomorrow) week|week (?:ago )?(?:today|tomorrow|yesterday)|week ago {WEEKDAY}"
    yield rf"(?:2nd|next)[ -](?:to[ -])?last day|(?:this|same) (?:time|{_UNIT}) last (?:{_UNIT})"
    yield (
        rf"(?:\d{_NTH}|last) (?:\d+ days|(?:\d+ )?weeks?|weekend|half) (?:of|in)"
        rf" (?:(?:\w+ )?(?:month|year)|{MONTH})"
    )


def _phrases() -> Iterator[tuple[str, _Resolve]]:
    """Longer phrases come first, and each claims its words."""
    month = rf"(?P<month>{MONTH})"
    leads = "in since during for from between and to until about of before after my"
    yield r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})", meanings.year_first
    yield r"(?P<a>\d{1,2})(?P<mark>[-/.])(?P<b>\d{1,2})(?P=mark)(?P<year>\d{4}|\d\d)", meanings.in_figures
    yield r"(?P<a>\d{1,2})/(?P<b>\d{1,2})(?<!24/7)(?!/)", meanings.in_figures
    yield rf"(?:\d{_NTH}|last) {WEEKDAY} (?:of|in) (?:(?:\w+ )?month|{MONTH})", meanings.nth_weekday
    yield rf"(?P<day>\d{{1,2}}){_NTH}(?: day)?(?: of)? {month}{_YEAR}", meanings.day_and_month
    yield rf"{month} (?:the )?(?P<day>\d{{1,2}})(?:{_NTH}|{_NOT_A_SUM}){_YEAR}", meanings.day_and_month
    yield (
        rf"(?P<day>\d{{1,2}})(?: of |[ -]?){month}(?! i\b){_YEAR.replace(',? ', ',?[ -]', 1)}",
        meanings.day_and_month,
    )
    yield "|".join(_unclear()), meanings.unclear
    yield (
        rf"(?:(?P<unit>{_UNIT})|(?P<weekday>{WEEKDAY}))"
        rf" (?:(?P<forward>after next)|before last){_NO_TIME_NAMED}",
        meanings.next_but_one,
    )
    yield (
        rf"(?P<day>\d{{1,2}}){_NTH}(?: day)?(?: of)? (?:(?P<shift>{_SHIFT})|the|each|every) month",
        meanings.day_of_month,
    )
    yield rf"(?P<shift>{_SHIFT}) month,? (?:on )?the (?P<day>\d{{1,2}}){_NTH}", meanings.day_of_month
    yield (
        rf"(?P<edge>end|start|beginning|last day) of (?:the |each |every )?(?:(?P<shift>{_SHIFT}) )?"
        rf"(?:(?P<unit>week|month|quarter|year)|{month}{_YEAR})",
        meanings.edge_meant,
    )
    yield rf"(?:q([1-4])|([1-4]){_NTH} quarter){_YEAR}", meanings.quarter_meant
    yield (
        rf"(?:{_after('the', 'on', 'every')}|(?<=day )|(?<=day, )|^)(?P<day>\d{{1,2}}){_NTH}"
        rf"(?=\W*$|[,.?!]| (?:{_AFTER_A_DAY})\b)",
        meanings.day_of_month,
    )
    yield rf"{_after('on the')}(?P<day>\d{{1,2}})(?=\W*$)", meanings.day_of_month
    yield rf"(?P<weekday>{WEEKDAY}),? (?:of )?(?P<weeks>{_SHIFT}) week", meanings.weekday_meant
    yield rf"(?P<weeks>{_SHIFT}) week,? (?:on )?(?P<weekday>{WEEKDAY})", meanings.weekday_meant
    yield (
        rf"(?:this )?(?:(?P<which>last|past|previous|this|next|coming) )?(?P<weekday>{WEEKDAY})s?",
        meanings.weekday_meant,
    )
    yield rf"{COUNT} {UNIT} (?:ago|back)", meanings.ago
    yield rf"{COUNT} {UNIT} (?:from (?:now|today)|later)", meanings.from_now
    yield rf"(?:in|after) {COUNT} {UNIT}", meanings.from_now
    yield (
        r"(?:(?P<before>day before yesterday)|(?P<yesterday>yesterday|last night)"
        r"|(?P<today>today|tonight|this (?:morning|afternoon|evening))"
        r"|(?P<tomorrow>tomm?orr?ow|tmrw?)|(?P<after>day after tomorrow))s?",
        meanings.named_day,
    )
    yield r"(?:last|past) (\d{1,3}) hours", meanings.hours_meant
    yield (
        rf"(?:past|(?:last|previous)(?= (?:\d|a |couple|few|fortnight))|the last)(?: {COUNT})?[ -]{UNIT}",
        meanings.up_to_today,
    )
    yield rf"(?P<unit>{_UNIT}) (?:to date|so far)", meanings.calendar_unit
    yield rf"(?:(?P<shift>{_SHIFT}) {month}{_YEAR})", meanings.month_meant
    yield (
        rf"(?:{_after(*leads.split())}|^|(?!may|mar\b|jan\b|jun\b)){month}(?! (?:i|we|be)\b"
        rf"| \$?\d{{1,3}}\b){_YEAR}",
        meanings.month_meant,
    )
    yield rf"(?P<shift>{_SHIFT}) (?P<unit>week|month|quarter|year)s?", meanings.calendar_unit
    yield rf"(?:(?P<shift>{_SHIFT})|the|past) weekend", meanings.weekend_meant
    yield rf"{_after('for', 'of')}the (?P<unit>week|month|year)(?! of| before)", meanings.calendar_unit
    yield r"(?:whole|entire|full|all) (?P<unit>week|month|year)(?! of| before)", meanings.calendar_unit
    yield rf"{_after('in', 'since', 'during', 'year')}(?:19|20)\d\d{_NOT_A_SUM}", meanings.year_meant


_PHRASES = [
    (re.compile(rf"\b(?=[a-z\d])(?<![$€£₹])(?<!\d[.,])(?:{pattern})(?!\w)"), resolve)
    for pattern, resolve in _phrases()
]
