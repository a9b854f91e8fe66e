"""Parts of a year or month, and the days around a day. People draw them differently, so dates tell them."""

import re
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from orchestrator.tasks.kit.wording import Wording
from orchestrator.understanding.calendar_meanings import STEPS, whole
from orchestrator.understanding.holidays import with_holidays_as_dates
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.periods import Period, read_period
from orchestrator.understanding.words import bare

SEASONS = {"spring": 3, "summer": 6, "fall": 9, "autumn": 9, "winter": 12}
_PARTS_OF_A_MONTH = {
    "first week": (1, 7), "second week": (8, 14), "third week": (15, 21), "last week": (-6, 31),
    "first half": (1, 15), "second half": (16, 31), "last half": (16, 31),
    "early": (1, 10), "mid": (11, 20), "middle": (11, 20), "late": (21, 31),
}  # fmt: skip
_SOUTHERN = ("AU", "NZ", "ZA")
_A_YEAR, _FRIDAY = relativedelta(years=1), 4
_AN_END = re.compile(
    r"\b(?P<end>first|1st|last) (?P<count>[1-9]\d?) (?P<unit>day|week|month)s (?:of|in) (.+)"
)
_AROUND = re.compile(
    r"(?:(?:since|over|during|the|last|this) )*(?:(week|weekend) of (.+)|(.+) (week|weekend))"
)


def read_part(phrase: str, say: Wording) -> Period | None:
    said = bare(phrase).split()
    return (
        _one_end(phrase, say)
        or _around_a_day(phrase, say)
        or _part_of_a_year(said, say)
        or _part_of_a_month(said, say)
    )


def _one_end(phrase: str, say: Wording) -> Period | None:
    """ "The first three months of the year" and "the last 10 days of May"."""
    found = _AN_END.search(with_figures(phrase))
    of = found and read_period(f"in {found[4]}", say.today, say.tenant.locale)
    if not (found and isinstance(of, Period) and of.unit):
        return None
    length = next(step for unit, step in STEPS.items() if unit == found["unit"]) * int(found["count"])
    if found["end"] == "last":
        return from_to(max(of.end + timedelta(1) - length, of.start), of.end, say)
    return from_to(of.start, min(of.start + length - timedelta(1), of.end), say)


def _around_a_day(phrase: str, say: Wording) -> Period | None:
    """ "The week of Christmas" and "Memorial Day weekend", which takes in its holiday."""
    if not (found := _AROUND.fullmatch(phrase.lower().strip(" .,?!"))):
        return None
    name = found[2] or found[3]
    if found[3] and with_holidays_as_dates(name, say.today, future=False) == name:
        return None  # "Friday last week"
    day = read_period(name, say.today, say.tenant.locale)
    if not (isinstance(day, Period) and day.unit == "day"):
        return None
    week = whole("week", day.start)
    start, end = week.start, week.end
    if "weekend" in (found[1], found[4]):
        is_after_it = day.start.weekday() < _FRIDAY - 1
        start = week.start - timedelta(2) if is_after_it else min(day.start, week.end - timedelta(1))
        end = day.start if is_after_it else week.end
    return from_to(start, min(end, say.today), say)


def _part_of_a_year(said: list[str], say: Wording) -> Period | None:
    """A season or a half."""
    today = say.today
    year = next((int(word) for word in said if word.isdecimal() and word[:-2] in ("19", "20")), None)
    year = today.year - 1 if said[-2:] == ["last", "year"] else year
    if season := next((SEASONS[word] for word in said if word in SEASONS), None):
        month, months = (season + 5) % 12 + 1 if say.tenant.locale.endswith(_SOUTHERN) else season, 3
    elif "half" in said and ("year" in said or year) and {"first", "second", "1st", "2nd"} & {*said}:
        month, months = 1 if {"first", "1st"} & {*said} else 7, 6
    else:
        return None
    start, length = date(year or today.year, month, 1), relativedelta(months=months, days=-1)
    while not year and (start > today or ("last" in said and start + length >= today)):
        start -= _A_YEAR
    return from_to(start, min(start + length, today), say) if start <= today else None


def _part_of_a_month(said: list[str], say: Wording) -> Period | None:
    text = " ".join(word for word in said if word not in ("the", "of", "in", "since", "during"))
    for name, (first, last) in _PARTS_OF_A_MONTH.items():
        rest = text.removeprefix(f"{name} ")
        month = rest != text and read_period(f"in {rest}", say.today, say.tenant.locale)
        if isinstance(month, Period) and month.unit == "month":
            end = month.start + relativedelta(day=last)
            start = month.start.replace(day=first) if first > 0 else end + timedelta(first)
            return from_to(start, min(end, say.today), say) if start <= say.today else None
    return None


def from_to(start: date, end: date, say: Wording) -> Period:
    label = f"since {say.day(start)}" if end >= say.today else f"from {say.day(start)} to {say.day(end)}"
    return Period(start, end, label)
