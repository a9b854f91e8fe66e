"""The days that each phrase of `calendar_phrases` stands for."""

import re
from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, cast

from dateutil.relativedelta import relativedelta

from orchestrator.understanding.locales import is_day_first
from orchestrator.understanding.numerals import ordinal
from orchestrator.understanding.unresolved import Unresolved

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
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_YEARS = range(1900, 2200)
SHIFTS = {"last": -1, "previous": -1, "prior": -1, "this": 0, "current": 0, "next": 1, "following": 1}


@dataclass(frozen=True)
class ReferenceDate:
    """Where the speaker stands: "Friday" is behind someone asking about spending, ahead of someone paying."""

    today: date
    future: bool
    locale: str


@dataclass(frozen=True)
class DateRange:
    start: date
    end: date
    unit: Unit | None = "day"
    """Set when it is one whole calendar day, week, month, quarter or year."""
    recurs: Unit | None = None
    """Set when the words fit again after this long, as "March 3" does each year."""


Resolution = DateRange | Unresolved[date]


def whole(unit: Unit, day: date) -> DateRange:
    """The calendar unit that holds `day`. Weeks start on Monday."""
    start = {
        "day": day,
        "week": day - timedelta(day.weekday()),
        "month": day.replace(day=1),
        "quarter": date(day.year, day.month - (day.month - 1) % 3, 1),
        "year": date(day.year, 1, 1),
    }[unit]
    return DateRange(start, start + STEPS[unit] - timedelta(1), unit)


def _exact_day(heard: str, year: int, month: int, day: int) -> Resolution:
    if year not in _YEARS:
        return Unresolved("impossible", heard, f"The year {year} isn't a date that I can use.")
    if not 1 <= month <= 12:
        return Unresolved("impossible", heard, f"{heard} isn't a valid date: there is no month {month}.")
    length = monthrange(year, month)[1]
    if not 1 <= day <= length:
        name = f"February {year}" if month == 2 and day == 29 else MONTHS[month - 1]
        has = "at most 29" if month == 2 and day != 29 else str(length)
        return Unresolved("impossible", heard, f"That isn't a valid date: {name} has {has} days.")
    return whole("day", date(year, month, day))


def _named_year(found: re.Match[str], reference: ReferenceDate) -> int | None:
    groups = found.groupdict()
    if year := groups.get("year"):
        return int(year) + (2000 if len(year) == 2 else 0)
    return reference.today.year + SHIFTS[groups["years"]] if groups.get("years") else None


def _day_of_year(found: re.Match[str], reference: ReferenceDate, month: int, day: int) -> Resolution:
    if year := _named_year(found, reference):
        return _exact_day(found[0], year, month, day)
    today = reference.today
    if reference.future:
        year = today.year + ((month, day) < (today.month, today.day))
    else:
        year = today.year - ((month, day) > (today.month, today.day))
    meaning = _exact_day(found[0], year, month, day)
    return replace(meaning, recurs="year") if isinstance(meaning, DateRange) else meaning


def _month_number(name: str) -> int:
    return [month[:3].lower() for month in MONTHS].index(name[:3]) + 1


def year_first(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    return _exact_day(found[0], int(found[1]), int(found[2]), int(found[3]))


def in_figures(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    month, day = int(found["a"]), int(found["b"])
    if is_day_first(reference.locale):
        month, day = day, month
    if 12 < month <= 31 and day <= 12:  # only the other order makes a date
        month, day = day, month
    return _day_of_year(found, reference, month, day)


def day_and_month(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    return _day_of_year(found, reference, _month_number(found["month"]), int(found["day"]))


def day_of_month(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    day, today = int(found["day"]), reference.today
    if not 1 <= day <= 31:
        return Unresolved("impossible", found[0], f"No month has a {ordinal(day)}.")
    shift = found.groupdict().get("shift")
    months = SHIFTS[shift] if shift else (day < today.day) if reference.future else -(day > today.day)
    month = today + relativedelta(months=int(months))
    meaning = _exact_day(found[0], month.year, month.month, day)
    return replace(meaning, recurs="month") if isinstance(meaning, DateRange) and not shift else meaning


def month_meant(found: re.Match[str], reference: ReferenceDate) -> DateRange:
    month, today = _month_number(found["month"]), reference.today
    shift = found.groupdict().get("shift")
    if year := _named_year(found, reference):
        return whole("month", date(year, month, 1))
    if shift == "next" or (reference.future and shift != "last"):
        year = today.year + (month < today.month + (shift == "next"))
    else:
        year = today.year - (month > today.month - (shift == "last"))
    return replace(whole("month", date(year, month, 1)), recurs="year")


def edge_meant(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    at_end = found["edge"] in ("end", "last day")
    if found["month"]:
        stretch = month_meant(found, reference)
    else:
        unit = cast(Unit, found["unit"])
        stretch = whole(unit, reference.today + STEPS[unit] * SHIFTS.get(found["shift"], 0))
        if reference.future and not at_end and not found["shift"] and stretch.start < reference.today:
            stretch = whole(unit, stretch.end + timedelta(1))
    return whole("day", stretch.end if at_end else stretch.start)


def weekday_meant(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    today, groups = reference.today, found.groupdict()
    weekday = WEEKDAYS.index(groups["weekday"][:3])
    if weeks := groups.get("weeks"):
        return whole("day", today + timedelta(weekday - today.weekday() + 7 * SHIFTS[weeks]))
    ahead, which = (weekday - today.weekday()) % 7, groups.get("which")
    coming = today + timedelta(ahead)
    if which in ("last", "past", "previous"):
        return whole("day", coming - timedelta(7))
    if not reference.future and which not in ("next", "coming"):
        return replace(whole("day", coming - timedelta(7 if ahead else 0)), recurs="week")
    if which in ("next", "coming") and not ahead:
        return whole("day", coming + timedelta(7))
    if (which == "next" and weekday > today.weekday()) or (which is None and not ahead):
        return Unresolved(
            "ambiguous", found[0], "That could be this week or next.", (coming, coming + timedelta(7))
        )
    return whole("day", coming)


def next_but_one(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    """ "The week after next" and "the Friday before last"."""
    step, today = 1 if found["forward"] else -1, reference.today
    if not found["weekday"]:
        unit = cast(Unit, found["unit"])
        return whole(unit, today + STEPS[unit] * 2 * step)
    days = step * (WEEKDAYS.index(found["weekday"][:3]) - today.weekday()) % 7 or 7
    day = today + timedelta(step * (days + 7))
    if step > 0 and days < 7 - today.weekday():  # "next Friday" is itself this week's or the next's
        return Unresolved("ambiguous", found[0], "That could be one of two weeks.", (day, day + timedelta(7)))
    return whole("day", day)


def unclear(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    return Unresolved("ambiguous", found[0], f"I need the exact {'day' if reference.future else 'dates'}.")


def nth_weekday(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    return Unresolved("unsupported", found[0], "I need a day of the month, such as the 3rd.")


def named_day(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    days = {"before": -2, "yesterday": -1, "today": 0, "tomorrow": 1, "after": 2}[str(found.lastgroup)]
    return whole("day", reference.today + timedelta(days))


def distance(found: re.Match[str]) -> tuple[int, Unit]:
    count = found["count"] or "a"
    number = int(count) if count.isdigit() else 2 if "couple" in count else 3 if "few" in count else 1
    return (2 * number, "week") if found["unit"] == "fortnight" else (number, cast(Unit, found["unit"]))


def ago(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    count, unit = distance(found)
    if "few" in found[0] or "couple" in found[0]:
        return DateRange(reference.today - STEPS[unit] * 2 * count, reference.today, None)
    return whole(unit, reference.today - STEPS[unit] * count)


def from_now(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    count, unit = distance(found)
    if "few" in found[0]:
        return Unresolved("ambiguous", found[0], "I need the exact day.")
    return whole("day", reference.today + STEPS[unit] * count)


def up_to_today(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    """Today is one of the last 30 days. "The past day" reaches into yesterday."""
    count, unit = distance(found)
    start = reference.today - STEPS[unit] * count + timedelta(1)
    return DateRange(min(start, reference.today - timedelta(1)), reference.today, None)


def hours_meant(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    return DateRange(reference.today - timedelta(-(-int(found[1]) // 24)), reference.today, None)


def calendar_unit(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    groups = found.groupdict()
    shift = SHIFTS[groups.get("shift") or "this"]
    unit = cast(Unit, groups["unit"])
    return whole(unit, reference.today + STEPS[unit] * shift)


def weekend_meant(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    saturday = whole("week", reference.today).end - timedelta(1)
    if found["shift"] == "next":
        saturday += timedelta(7)
    elif found["shift"] == "last" or (not reference.future and saturday > reference.today):
        saturday -= timedelta(7)
    return DateRange(saturday, saturday + timedelta(1), None)


def quarter_meant(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    month, today = int(found[1] or found[2]) * 3 - 2, reference.today
    return whole(
        "quarter", date(_named_year(found, reference) or today.year - (month > today.month), month, 1)
    )


def year_meant(found: re.Match[str], reference: ReferenceDate) -> Resolution:
    return whole("year", date(int(found[0]), 1, 1))
