"""Days ahead that make a range: a trip, or how long a payment goes on."""

from datetime import date, timedelta
from itertools import pairwise

from dateutil.relativedelta import relativedelta

from orchestrator.understanding.calendar_context import named_days
from orchestrator.understanding.calendar_meanings import DateRange, ReferenceDate
from orchestrator.understanding.dates import read_date, split_range
from orchestrator.understanding.holidays import with_holidays_as_dates
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.periods import with_both_months
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.words import SECOND_THOUGHT, bare, word_set

_UNITS = {
    **dict.fromkeys(("day", "night"), relativedelta(days=1)),
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
_VAGUE = {"a": 1, "another": 1, "couple": 2}
_MOST = 999


def read_length(text: str) -> relativedelta | None:
    """ "Two weeks" and "a year"."""
    return next((_UNITS[unit] * count for count, unit in _counts(text) if unit in _UNITS), None)


def read_times(text: str) -> int | None:
    """ "Six times" and "three more payments"."""
    counts = (
        count for count, unit in _counts(text) if unit in ("time", "payment", "installment", "transfer")
    )
    return next(counts, None)


def read_stretch(text: str, today: date, locale: str) -> DateRange | Unresolved[date] | None:
    """The day, week or month ahead that is named last."""
    text = with_holidays_as_dates(with_figures(text), today, future=True)
    number = bare(text)
    text = f"the {number}th" if number.isdecimal() and len(number) <= 2 else text
    if found := named_days(text, ReferenceDate(today, True, locale)):
        return found[-1].meaning
    day = read_date(text, today, locale, future=True)
    return DateRange(day, day) if isinstance(day, date) else day


def read_range(
    text: str, today: date, locale: str, *, since: date | None = None, is_an_end: bool = False
) -> tuple[date | None, date | None] | Unresolved[date]:
    """Its first and last day, as far as they are named. `since` is a first day that is known already."""
    text = with_both_months(with_holidays_as_dates(with_figures(text), today, future=True))
    first, last = _halves(text, ReferenceDate(today, True, locale))
    if is_an_end and not last:
        first, last = "", first
    start = read_stretch(first, today, locale)
    if isinstance(start, Unresolved):
        return start
    if start and start.end < today:
        return Unresolved("impossible", first, "That date is in the past.")
    begins = max(start.start, today) if start else None
    is_counted = {"in", "from", "after"}.isdisjoint(bare(last).split()[:2])
    if is_counted and (length := read_length(last)):
        if start and start.end > start.start:
            return Unresolved("ambiguous", first, "I need the exact day.")
        return begins, (day := begins or since) and day + length
    end = read_end(last, today, begins or since or today, locale)
    if isinstance(end, Unresolved):
        return end
    # "Next week" by itself is the whole of it.
    return begins, end or (start.end if start and start.end > start.start else None)


def read_end(text: str, today: date, first: date, locale: str) -> date | Unresolved[date] | None:
    """The last day that is named. "The 5th" and "Friday" are the ones that follow `first`."""
    end = read_stretch(text, today, locale)
    named = named_days(with_figures(text), ReferenceDate(today, True, locale))
    is_a_weekday = bool(named) and named[-1].weekday is not None
    if isinstance(end, DateRange) and (end.recurs or is_a_weekday):
        end = read_stretch(text, first + timedelta(is_a_weekday), locale)
    return end.end if isinstance(end, DateRange) else end


def read_day_in_a_month(text: str, today: date, locale: str) -> date | None:
    """ "On the 10th, starting in July"."""
    before, _, after = with_figures(text).replace("beginning", "starting").partition("starting")
    month = read_stretch(after, today, locale) if after else None
    if not (isinstance(month, DateRange) and month.unit == "month"):
        return None
    day = read_date(before, max(month.start, today), locale, future=True)
    return day if isinstance(day, date) and day <= month.end else None


def later_days(text: str, today: date, locale: str) -> list[str]:
    """The words for a month that comes after the first day named, and isn't where it starts."""
    text = with_figures(text)
    named = named_days(text, ReferenceDate(today, True, locale))
    return [
        text[later.start : later.end]
        for first, later in pairwise(named)
        if isinstance(first.meaning, DateRange)
        and isinstance(later.meaning, DateRange)
        and later.meaning.unit == "month"
        and later.meaning.start > first.meaning.end
        and {"starting", "beginning", "from"}.isdisjoint(bare(text[first.end : later.start]).split())
    ]


def is_an_extension(text: str) -> bool:
    """Whether a length or a count is on top of what there is."""
    return not word_set("more another extra additional longer extend").isdisjoint(bare(text).split())


def _halves(text: str, reference: ReferenceDate) -> tuple[str, str]:
    first, last = split_range(text)
    if last:
        return first, last
    before, link, after = f" {text}".rpartition(" for ")
    if link and read_length(after):
        return before, after
    named = named_days(text, reference)
    are_two = len(named) == 2 and not SECOND_THOUGHT.search(text[named[0].end : named[1].start])
    return (text[: named[0].end], text[named[0].end :]) if are_two else (text, "")


def _counts(text: str) -> list[tuple[int, str]]:
    words = [word for word in bare(with_figures(text)).split() if word not in ("more", "of")]
    if "half" in words:
        return []
    found = [
        (int(count) if count.isdecimal() and len(count) < 9 else _VAGUE.get(count, 0), unit.removesuffix("s"))
        for count, unit in pairwise(words)
    ]
    return [(count, unit) for count, unit in found if 0 < count <= _MOST]
