"""The phrases that name a day or a stretch of days, and what each one means."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, cast

from dateutil.relativedelta import relativedelta

from orchestrator.understanding.numerals import ordinal
from orchestrator.understanding.problem import Problem

Unit = Literal["day", "week", "month", "quarter", "year"]

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
STEPS: dict[Unit, relativedelta] = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "quarter": relativedelta(months=3),
    "year": relativedelta(years=1),
}
MONTH = rf"(?:{'|'.join(MONTHS).lower()}|febuary|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?)"
WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tues?|weds?|thur?s?|fri)"

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_YEARS = range(1900, 2200)
_SHIFTS = {"last": -1, "previous": -1, "prior": -1, "this": 0, "current": 0, "next": 1, "following": 1}
_SHIFT = "|".join(_SHIFTS)
_UNIT = "|".join(STEPS)
_NTH = r"(?:st|nd|rd|th)"
_NOT_A_SUM = r"(?![.,]?\d| ?(?:dollars?|bucks|euros?|pounds|rupees|[$€£₹]))"
_YEAR = rf"(?:,? (?:of )?(?:(?P<year>(?:19|20)\d\d){_NOT_A_SUM}|(?P<years>{_SHIFT}) year))?"
_AFTER_A_DAY = (
    "and|to|or|until|till|through|from|for|please|at|instead|monthly|every|each|not|if|pay|send|i|with|using"
)
_NAMED_DAYS = {
    "day before yesterday": -2,
    "yesterday|last night": -1,
    "today|tonight|this (?:morning|afternoon|evening)": 0,
    "day after tomorrow": 2,
    "tomm?orr?ow|tmrw?": 1,
}


@dataclass(frozen=True)
class Outlook:
    """Where the speaker stands: "Friday" is behind someone asking about spending, ahead of someone paying."""

    today: date
    future: bool
    day_first: bool


@dataclass(frozen=True)
class Stretch:
    start: date
    end: date
    unit: Unit | None = "day"
    """Set when it is one whole calendar day, week, month, quarter or year."""
    recurs: Unit | None = None
    """Set when the words fit again after this long, as "March 3" does each year."""


Meaning = Stretch | Problem[date]
_Resolve = Callable[[re.Match[str], Outlook], Meaning]


@dataclass(frozen=True)
class Phrase:
    found: re.Match[str]
    _resolve: _Resolve

    def meaning(self, outlook: Outlook) -> Meaning:
        try:
            return self._resolve(self.found, outlook)
        except (OverflowError, ValueError):
            return Problem("impossible", self.found[0], "That date is too far away.")


def find_phrases(text: str) -> list[Phrase]:
    """The phrases in text that has figures for its numbers, in the order they were said."""
    phrases = []
    for pattern, resolve in _PHRASES:
        for found in pattern.finditer(text):
            phrases.append(Phrase(found, resolve))
            text = text[: found.start()] + "_" * len(found[0]) + text[found.end() :]
    return sorted(phrases, key=lambda phrase: phrase.found.start())


def whole(unit: Unit, day: date) -> Stretch:
    """The calendar unit that holds `day`. Weeks start on Monday."""
    start = {
        "day": day,
        "week": day - timedelta(day.weekday()),
        "month": day.replace(day=1),
        "quarter": date(day.year, day.month - (day.month - 1) % 3, 1),
        "year": date(day.year, 1, 1),
    }[unit]
    return Stretch(start, start + STEPS[unit] - timedelta(1), unit)


def _exact_day(heard: str, year: int, month: int, day: int) -> Meaning:
    if year not in _YEARS:
        return Problem("impossible", heard, f"The year {year} isn't a date that I can use.")
    if not 1 <= month <= 12:
        return Problem("impossible", heard, f"{heard} isn't a valid date: there is no month {month}.")
    length = monthrange(year, month)[1]
    if not 1 <= day <= length:
        name = f"February {year}" if month == 2 and day == 29 else MONTHS[month - 1]
        has = "at most 29" if month == 2 and day != 29 else str(length)
        return Problem("impossible", heard, f"That isn't a valid date: {name} has {has} days.")
    return whole("day", date(year, month, day))


def _named_year(found: re.Match[str], outlook: Outlook) -> int | None:
    groups = found.groupdict()
    if year := groups.get("year"):
        return int(year) + (2000 if len(year) == 2 else 0)
    return outlook.today.year + _SHIFTS[groups["years"]] if groups.get("years") else None


def _day_of_year(found: re.Match[str], outlook: Outlook, month: int, day: int) -> Meaning:
    if year := _named_year(found, outlook):
        return _exact_day(found[0], year, month, day)
    today = outlook.today
    if outlook.future:
        year = today.year + ((month, day) < (today.month, today.day))
    else:
        year = today.year - ((month, day) > (today.month, today.day))
    meaning = _exact_day(found[0], year, month, day)
    return replace(meaning, recurs="year") if isinstance(meaning, Stretch) else meaning


def _month_number(name: str) -> int:
    return [month[:3].lower() for month in MONTHS].index(name[:3]) + 1


def _year_first(found: re.Match[str], outlook: Outlook) -> Meaning:
    return _exact_day(found[0], int(found[1]), int(found[2]), int(found[3]))


def _in_figures(found: re.Match[str], outlook: Outlook) -> Meaning:
    month, day = int(found["a"]), int(found["b"])
    if outlook.day_first:
        month, day = day, month
    if 12 < month <= 31 and day <= 12:  # only the other order makes a date
        month, day = day, month
    return _day_of_year(found, outlook, month, day)


def _day_and_month(found: re.Match[str], outlook: Outlook) -> Meaning:
    return _day_of_year(found, outlook, _month_number(found["month"]), int(found["day"]))


def _day_of_month(found: re.Match[str], outlook: Outlook) -> Meaning:
    day, today = int(found["day"]), outlook.today
    if not 1 <= day <= 31:
        return Problem("impossible", found[0], f"No month has a {ordinal(day)}.")
    shift = found.groupdict().get("shift")
    months = _SHIFTS[shift] if shift else (day < today.day) if outlook.future else -(day > today.day)
    month = today + relativedelta(months=int(months))
    meaning = _exact_day(found[0], month.year, month.month, day)
    return replace(meaning, recurs="month") if isinstance(meaning, Stretch) and not shift else meaning


def _month(found: re.Match[str], outlook: Outlook) -> Stretch:
    month, today = _month_number(found["month"]), outlook.today
    shift = found.groupdict().get("shift")
    if year := _named_year(found, outlook):
        return whole("month", date(year, month, 1))
    if shift == "next" or (outlook.future and shift != "last"):
        year = today.year + (month < today.month + (shift == "next"))
    else:
        year = today.year - (month > today.month - (shift == "last"))
    return replace(whole("month", date(year, month, 1)), recurs="year")


def _edge(found: re.Match[str], outlook: Outlook) -> Meaning:
    at_end = found["edge"] in ("end", "last day")
    if found["month"]:
        stretch = _month(found, outlook)
    else:
        unit = cast(Unit, found["unit"])
        stretch = whole(unit, outlook.today + STEPS[unit] * _SHIFTS.get(found["shift"], 0))
        if outlook.future and not at_end and not found["shift"] and stretch.start < outlook.today:
            stretch = whole(unit, stretch.end + timedelta(1))
    return whole("day", stretch.end if at_end else stretch.start)


def _weekday(found: re.Match[str], outlook: Outlook) -> Meaning:
    today, groups = outlook.today, found.groupdict()
    weekday = _WEEKDAYS.index(groups["weekday"][:3])
    if weeks := groups.get("weeks"):
        return whole("day", today + timedelta(weekday - today.weekday() + 7 * _SHIFTS[weeks]))
    ahead, which = (weekday - today.weekday()) % 7, groups.get("which")
    coming = today + timedelta(ahead)
    if which in ("last", "past", "previous"):
        return whole("day", coming - timedelta(7))
    if not outlook.future and which not in ("next", "coming"):
        return replace(whole("day", coming - timedelta(7 if ahead else 0)), recurs="week")
    if which in ("next", "coming") and not ahead:
        return whole("day", coming + timedelta(7))
    if (which == "next" and weekday > today.weekday()) or (which is None and not ahead):
        return Problem(
            "ambiguous", found[0], "That could be this week or next.", (coming, coming + timedelta(7))
        )
    return whole("day", coming)


def _nth_weekday(found: re.Match[str], outlook: Outlook) -> Meaning:
    return Problem("unsupported", found[0], "I need a day of the month, such as the 3rd.")


def _named_day(found: re.Match[str], outlook: Outlook) -> Meaning:
    days = next(days for names, days in _NAMED_DAYS.items() if re.fullmatch(names, found[1]))
    return whole("day", outlook.today + timedelta(days))


def _distance(found: re.Match[str]) -> tuple[int, Unit]:
    count = found["count"] or "a"
    number = int(count) if count.isdigit() else 2 if "couple" in count else 3 if "few" in count else 1
    return (2 * number, "week") if found["unit"] == "fortnight" else (number, cast(Unit, found["unit"]))


def _ago(found: re.Match[str], outlook: Outlook) -> Meaning:
    count, unit = _distance(found)
    if "few" in found[0]:
        return Stretch(outlook.today - STEPS[unit] * 2 * count, outlook.today, None)
    return whole(unit, outlook.today - STEPS[unit] * count)


def _from_now(found: re.Match[str], outlook: Outlook) -> Meaning:
    count, unit = _distance(found)
    if "few" in found[0]:
        return Problem("ambiguous", found[0], "I need the exact day.")
    origin, today = found.groupdict().get("origin"), outlook.today
    if origin:
        today += timedelta(1 if origin == "tomorrow" else (_WEEKDAYS.index(origin[:3]) - today.weekday()) % 7)
    return whole("day", today + STEPS[unit] * count)


def _up_to_today(found: re.Match[str], outlook: Outlook) -> Meaning:
    count, unit = _distance(found)
    return Stretch(outlook.today - STEPS[unit] * count, outlook.today, None)


def _hours(found: re.Match[str], outlook: Outlook) -> Meaning:
    return Stretch(outlook.today - timedelta(-(-int(found[1]) // 24)), outlook.today, None)


def _calendar_unit(found: re.Match[str], outlook: Outlook) -> Meaning:
    groups = found.groupdict()
    shift = -2 if groups.get("before_last") else _SHIFTS.get(groups.get("shift") or "this", 0)
    unit = cast(Unit, groups["unit"])
    return whole(unit, outlook.today + STEPS[unit] * shift)


def _weekend(found: re.Match[str], outlook: Outlook) -> Meaning:
    saturday = whole("week", outlook.today).end - timedelta(1)
    if found["shift"] == "next":
        saturday += timedelta(7)
    elif found["shift"] == "last" or (not outlook.future and saturday > outlook.today):
        saturday -= timedelta(7)
    return Stretch(saturday, saturday + timedelta(1), None)


def _quarter(found: re.Match[str], outlook: Outlook) -> Meaning:
    month, today = int(found[1] or found[2]) * 3 - 2, outlook.today
    return whole("quarter", date(_named_year(found, outlook) or today.year - (month > today.month), month, 1))


def _year(found: re.Match[str], outlook: Outlook) -> Meaning:
    return whole("year", date(int(found[0]), 1, 1))


def _after(*leads: str) -> str:
    return "(?:" + "|".join(rf"(?<=\b{lead} )" for lead in leads) + ")"


def _phrases() -> Iterator[tuple[str, _Resolve]]:
    """Longer phrases come first, and each claims its words."""
    count = r"(?P<count>\d{1,6}|an?|(?:a )?couple(?: of)?|(?:a )?few)"
    unit = rf"(?P<unit>{_UNIT}|fortnight)s?"
    month = rf"(?P<month>{MONTH})"
    leads = (
        "in",
        "since",
        "during",
        "for",
        "from",
        "between",
        "and",
        "to",
        "until",
        "about",
        "of",
        "before",
        "after",
        "my",
    )
    yield r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})", _year_first
    yield r"(?P<a>\d{1,2})(?P<mark>[-/.])(?P<b>\d{1,2})(?P=mark)(?P<year>\d{4}|\d\d)", _in_figures
    yield r"(?P<a>\d{1,2})/(?P<b>\d{1,2})(?<!24/7)(?!/)", _in_figures
    yield rf"(?:\d{_NTH}|last) {WEEKDAY} (?:of|in) (?:(?:\w+ )?month|{MONTH})", _nth_weekday
    yield rf"(?P<day>\d{{1,2}}){_NTH}(?: day)?(?: of)? {month}{_YEAR}", _day_and_month
    yield rf"{month} (?:the )?(?P<day>\d{{1,2}})(?:{_NTH}|{_NOT_A_SUM}){_YEAR}", _day_and_month
    yield (
        rf"(?P<day>\d{{1,2}})(?: of |[ -]?){month}(?! i\b){_YEAR.replace(',? ', ',?[ -]', 1)}",
        _day_and_month,
    )
    yield (
        rf"(?P<day>\d{{1,2}}){_NTH}(?: day)?(?: of)? (?:(?P<shift>{_SHIFT})|the|each|every) month",
        _day_of_month,
    )
    yield rf"(?P<shift>{_SHIFT}) month,? (?:on )?the (?P<day>\d{{1,2}}){_NTH}", _day_of_month
    yield (
        rf"(?P<edge>end|start|beginning|last day) of (?:the |each |every )?(?:(?P<shift>{_SHIFT}) )?"
        rf"(?:(?P<unit>week|month|quarter|year)|{month}{_YEAR})",
        _edge,
    )
    yield rf"(?:q([1-4])|([1-4]){_NTH} quarter){_YEAR}", _quarter
    yield (
        rf"(?:{WEEKDAY},? )?(?:(?:{_after('the', 'on', 'every')}|^)(?P<day>\d{{1,2}}){_NTH})"
        rf"(?=\W*$|[,.?!]| (?:{_AFTER_A_DAY})\b)",
        _day_of_month,
    )
    yield rf"{_after('on the')}(?P<day>\d{{1,2}})(?=\W*$)", _day_of_month
    yield rf"{count} {unit} (?:from|after) (?P<origin>tomorrow|{WEEKDAY})", _from_now
    yield rf"(?P<weekday>{WEEKDAY}),? (?:of )?(?P<weeks>{_SHIFT}) week", _weekday
    yield rf"(?P<weeks>{_SHIFT}) week,? (?:on )?(?P<weekday>{WEEKDAY})", _weekday
    yield rf"(?:this )?(?:(?P<which>last|past|previous|this|next|coming) )?(?P<weekday>{WEEKDAY})s?", _weekday
    yield rf"{count} {unit} (?:ago|back)", _ago
    yield rf"{count} {unit} (?:from (?:now|today)|later)", _from_now
    yield rf"(?:in|after) {count} {unit}", _from_now
    yield rf"({'|'.join(_NAMED_DAYS)})s?", _named_day
    yield r"(?:last|past) (\d{1,3}) hours", _hours
    yield (
        rf"(?:past|(?:last|previous)(?= (?:\d|a |couple|few|fortnight))|the last)(?: {count})?[ -]{unit}",
        _up_to_today,
    )
    yield rf"(?P<unit>{_UNIT}) (?:(?P<before_last>before last)|to date|so far)", _calendar_unit
    yield rf"(?:(?P<shift>{_SHIFT}) {month}{_YEAR})", _month
    yield (
        rf"(?:{_after(*leads)}|^|(?!may|mar\b|jan\b|jun\b)){month}(?! (?:i|we|be)\b| \$?\d{{1,3}}\b){_YEAR}",
        _month,
    )
    yield rf"(?P<shift>{_SHIFT}) (?P<unit>week|month|quarter|year)s?", _calendar_unit
    yield rf"(?:(?P<shift>{_SHIFT})|the|past) weekend", _weekend
    yield rf"{_after('for', 'of')}the (?P<unit>week|month|year)(?! of| before)", _calendar_unit
    yield rf"{_after('in', 'since', 'during', 'year')}(?:19|20)\d\d{_NOT_A_SUM}", _year


_PHRASES = [
    (re.compile(rf"(?<![\w$€£₹])(?<!\d[.,])(?:{pattern})(?!\w)"), resolve) for pattern, resolve in _phrases()
]
