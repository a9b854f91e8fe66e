"""The groups of a breakdown, in the order of time or of size."""

from datetime import date, timedelta

from orchestrator.tasks.kit.errand import Errand
from orchestrator.tasks.ledger.evaluator import Key, Sum, first_day
from orchestrator.tasks.ledger.phrases import figure, group_link, group_name
from orchestrator.tasks.ledger.query import CALENDAR, Calendar, Query
from orchestrator.tasks.ledger.search import Scan, search
from orchestrator.understanding.calendar_meanings import STEPS, whole
from orchestrator.understanding.periods import Period

_A_LATE_START = timedelta(7)


def in_calendar(found: Scan, currency: str) -> dict[Key, Sum]:
    """Oldest first, with those in which there was nothing."""
    query, groups = found.query, found.result.tally(currency).groups
    unit, days = unit_of(found), [key for key in groups if isinstance(key, date)]
    start = max(query.when.start or date.min, found.begins or found.cut_at or date.min)
    day = first_day(unit, start if start.year > 1970 else min(days, default=found.say.today))
    calendar: dict[Key, Sum] = {}
    while day <= (query.when.end or found.say.today):
        following = day + STEPS[unit]
        if day in groups or any(day + timedelta(at) in query.when for at in range((following - day).days)):
            calendar[day] = groups.get(day) or Sum()
        day = following
    return calendar | {day: groups[day] for day in sorted(days)}


def unit_of(found: Scan) -> Calendar:
    return found.query.grouping if found.query.grouping in CALENDAR else "month"


def is_partial(key: Key, found: Scan) -> bool:
    if not isinstance(key, date):
        return False
    when, last = found.query.when, key + STEPS[unit_of(found)] - timedelta(1)
    begins = found.begins - _A_LATE_START * (unit_of(found) == "month") if found.begins else date.min
    return key < max(when.start or date.min, begins) or last > min(when.end or date.max, found.say.today)


def by_figure(found: Scan, groups: dict[Key, Sum], *, largest_first: bool) -> list[Key]:
    # A month that is only partly there is no cheap one.
    keys = [key for key in groups if largest_first or not is_partial(key, found)] or [*groups]
    return sorted(keys, key=lambda key: figure(found.query, groups[key]), reverse=largest_first)


async def period_named(errand: Errand, query: Query) -> Period | None:
    """The day, week or month that the answer to the query has put first, if any."""
    if not (query.order and query.grouping in CALENDAR):
        return None
    found = await search(errand, query)
    [currency, *others], unit = found.currencies(), unit_of(found)
    keys = by_figure(found, in_calendar(found, currency), largest_first=query.order == "largest")
    key = next(iter(keys[(query.rank or 1) - 1 :]), None)
    if others or not isinstance(key, date):
        return None
    label = f"{group_link(query)} {group_name(query, key, found.say)}"
    return Period(key, min(whole(unit, key).end, found.say.today), label, unit)
