"""A stretch of the past: "last month", "since March", "from the 3rd to the 10th"."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

from orchestrator.understanding.calendar_context import NamedDays, named_days
from orchestrator.understanding.calendar_meanings import MONTHS, STEPS, DateRange, ReferenceDate, Unit, whole
from orchestrator.understanding.calendar_phrases import MONTH, MOST_PHRASES, TOO_MANY, find_phrases
from orchestrator.understanding.holidays import with_holidays_as_dates
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.words import SECOND_THOUGHT, bare, plain

EARLIEST = date(1970, 1, 1)
_ALL_TIME = ("ever", "all time", "of all time", "for all time", "alltime")
_TO_DATE = {"ytd": "this year", "mtd": "this month"}
_SHORTHAND = {
    f"{short}{s}": f"{unit}{s}"
    for short, unit in {"yr": "year", "qtr": "quarter", "mo": "month", "mth": "month", "wk": "week"}.items()
    for s in ("", "s")
}
_LEAD_CHARACTERS = 80
_LINKS = ("to", "until", "till", "til", "through", "thru", "up to", "-")
_TO = f"(?:{'|'.join(_LINKS)})"
_UP_TO_NOW = (" onward", *(f" {link} {end}" for link in _LINKS for end in ("now", "date")))
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_BEFORE_THAT = re.compile(
    r"\bthe (?:(day|week|month|quarter|year)|one|period|time) before(?: that| then)?\W*$"
    r"|^\W*(?:and |what about |how about )+(?:the previous (day|week|month|quarter|year)|before that)\W*$"
)
_AFTER_THAT = re.compile(r"the (?:(?:next|following) (\w+)|(\w+) after(?: that)?)")
_RATE = re.compile(
    r"\b(?:(?P<weekday>days? of the week|(?:which|what|by) weekday)|(?P<day>daily|(?:a|per|each|every) day)"
    r"|(?P<week>weekly|(?:a|per|each|every) week)|(?P<month>monthly|months?)"
    r"|(?P<year>yearly|annual(?:ly)?|(?:a|per|each|every) year))\b"
)
_SOME_TIME = re.compile(
    r"\b(?:since|during|(?:before|after|until)(?! (?:i|we|you|they|it|that|tax)\b)"
    r"|around(?= (?:my|the|[a-z]+\W*$)))(?: [a-z']+){1,3}"
)
_SET_ASIDE = re.compile(
    r"\b(?:(?P<baseline>than|compared? (?:to|with)|versus|vs\.?)|against|not|instead of) (?:\w+ ){0,3}$"
)
_OPEN_END = re.compile(
    r"\b(?:(?P<since>since|starting(?: from| on)?)|(?P<after>after)|(?P<before>before|prior to)"
    r"|(?P<until>until|till|up to)|(?P<week>week of)) $"
)


@dataclass(frozen=True)
class Period:
    """Both days are inside it."""

    start: date
    end: date
    label: str
    """Reads after a verb: "last month", "in March", "since March 1"."""
    unit: Unit | None = None
    """Set for a calendar day, week, month, quarter or year, even one that isn't over."""

    def previous(self) -> "Period":
        """The whole calendar unit before, or else as many days."""
        end = self.start - timedelta(1)
        if self.unit is None:
            days = (self.end - self.start).days + 1
            return Period(self.start - timedelta(days), end, f"in the {days} days before")
        label = {f"this {self.unit}": f"last {self.unit}", "today": "yesterday"}.get(self.label)
        return Period(whole(self.unit, end).start, end, label or f"the {self.unit} before", self.unit)


def read_period(text: str, today: date, locale: str) -> Period | Unresolved[date] | None:
    """The days that are named, up to today. The text may be a sentence, or those words alone."""
    if bare(text) in _ALL_TIME:
        return _so_far(DateRange(EARLIEST, today, None), today)
    text = " ".join(_SHORTHAND.get(word, word) for word in with_figures(text).split(" "))
    text = with_both_months(with_holidays_as_dates(_with_preposition(text), today, future=False))
    if len(find_phrases(text)) > MOST_PHRASES:
        return TOO_MANY
    phrases = named_days(text, ReferenceDate(today, future=False, locale=locale))
    asides = [_SET_ASIDE.search(_lead(text, each)[-_LEAD_CHARACTERS:]) for each in phrases]
    own = [each for each, aside in zip(phrases, asides, strict=True) if not aside]
    if not own and any(aside and aside["baseline"] for aside in asides):
        which, _, unit = text[phrases[0].start : phrases[0].end].partition(" ")
        if which == "last" and unit in STEPS:  # "more than last month" asks about this one
            return read_period(f"this {unit}", today, locale)
    phrases = own or phrases
    stretches = []
    for phrase in phrases:
        if isinstance(phrase.meaning, Unresolved):
            return phrase.meaning
        stretches.append(phrase.meaning)
    if not stretches:
        return None
    lead = _lead(text, phrases[0])
    between = _lead(text, phrases[1])[phrases[0].end :].strip(" ,") if len(phrases) > 1 else None
    if between is None:
        stretch = _open_ended(lead, text[phrases[0].end :], stretches[0], today)
    elif "compar" not in lead and (between in _LINKS or (between == "and" and "between" in lead)):
        stretch = _joined(stretches[0], stretches[1], today)
    elif between == "and" and "compar" not in lead:
        stretch = DateRange(min(each.start for each in stretches), max(each.end for each in stretches), None)
    elif not between or SECOND_THOUGHT.search(between) or "mean" in between:
        stretch = stretches[-1]
    else:
        stretch = max(stretches, key=lambda each: each.start) if "compar" in lead else stretches[0]
    heard = text[phrases[0].start : phrases[-1].end]
    if stretch.start > today:
        return Unresolved("impossible", heard, "That date is in the future.")
    if stretch.start > stretch.end:
        return Unresolved("impossible", heard, "That range ends before it starts.")
    if stretch.start < EARLIEST:
        return Unresolved("impossible", heard, "That is too far back.")
    return _so_far(stretch, today)


def read_period_before(text: str, period: Period | None, today: date) -> Period | None:
    """ "The month before" and "the year before that", counted from `period` or else from today."""
    found = _BEFORE_THAT.search(with_figures(text))
    if not found:
        return None
    unit = next((unit for unit in STEPS if unit == (found[1] or found[2])), None)
    if period and unit in (None, period.unit):
        earlier = period.previous()
        stretch = DateRange(earlier.start, earlier.end, earlier.unit)
    elif period and unit == "year":
        stretch = DateRange(period.start - STEPS[unit], period.end - STEPS[unit], None)
        stretch = whole("month", stretch.start) if period.unit == "month" else stretch
    elif unit:
        stretch = whole(unit, (period.start if period else today) - STEPS[unit])
    else:
        return None
    return Period(stretch.start, stretch.end, _label(stretch, today), stretch.unit)


def read_period_after(text: str, period: Period, today: date) -> Period | None:
    """ "The month after" and "the next week", of a `period` that is such a one and is over."""
    found = _AFTER_THAT.fullmatch(bare(text))
    if not (found and period.unit and (found[1] or found[2]) in (period.unit, "one") and period.end < today):
        return None
    stretch = whole(period.unit, period.end + timedelta(1))
    return _so_far(stretch, today)


def is_a_step_back(text: str) -> bool:
    """ "The one before" has no unit, and so may be an entry as well as a period."""
    found = _BEFORE_THAT.search(with_figures(text))
    return bool(found and not (found[1] or found[2]))


def read_rate(text: str) -> str | None:
    """The unit in "a week" and "monthly", or "weekday" in "which day of the week"."""
    found = _RATE.search(plain(text))
    return found.lastgroup if found else None


def read_unknown_time(text: str) -> str | None:
    """Words that set a time which isn't on any calendar, such as "since my birthday"."""
    found = _SOME_TIME.search(plain(text))
    return found[0] if found else None


def this(unit: Unit, today: date) -> Period:
    return _so_far(whole(unit, today), today)


def month_name(day: date, today: date) -> str:
    return MONTHS[day.month - 1] + _year(day, today)


def _so_far(stretch: DateRange, today: date) -> Period:
    return Period(stretch.start, min(stretch.end, today), _label(stretch, today), stretch.unit)


def _lead(text: str, phrase: NamedDays) -> str:
    return text[: phrase.start].removesuffix("the ")


def _with_preposition(text: str) -> str:
    """Within a sentence "2024" and "the year" are times only after one."""
    said = text.strip(" .?!").removeprefix("from ").removeprefix("in ").removeprefix("all of ").split()
    if said[:1] == ["the"] and len(said) == 2 and said[1] in STEPS:
        return f"this {said[1]}"
    if len(said) in (1, 3) and all(word.isdecimal() and word[:-2] in ("19", "20") for word in said[::2]):
        return f"{said[0]}-01-01 {said[1]} {said[2]}-12-31" if said[1:] else f"in {said[0]}"
    return _TO_DATE.get(" ".join(said), text)


def with_both_months(text: str) -> str:
    """ "March 3 to 5" and "the 3rd to the 5th of March" name the month once for two days."""
    joint = rf" ?(?:{_TO}|and) ?(?:the )?"
    text = re.sub(
        rf"\b({MONTH}) ({_DAY})({joint})({_DAY})\b(?![./-]\d| (?:of )?{MONTH})", r"\1 \2 to \1 \4", text
    )
    if re.search(rf"\b{MONTH} (?:the )?{_DAY}\b", text):
        return text
    return re.sub(rf"(?<![\w/.$-])({_DAY}){joint}({_DAY}) (?:of )?({MONTH})", r"\1 \3 to \2 \3", text)


def _open_ended(lead: str, after: str, stretch: DateRange, today: date) -> DateRange:
    link = found.lastgroup if (found := _OPEN_END.search(lead)) else None
    if link == "since" or after.startswith(_UP_TO_NOW):
        return DateRange(stretch.start, max(today, stretch.start), None)
    if link == "after":
        return DateRange(stretch.end + timedelta(1), today, None)
    if link == "before":
        return DateRange(EARLIEST, stretch.start - timedelta(1), None)
    if link == "until":
        return DateRange(EARLIEST, stretch.end, None)
    return whole("week", stretch.start) if link == "week" else stretch


def _joined(first: DateRange, last: DateRange, today: date) -> DateRange:
    """Each end was read by itself as the latest that fits, so one of them may have to move."""
    if first.start > last.end and last.recurs and last.start + STEPS[last.recurs] <= today + timedelta(31):
        last = replace(last, end=last.end + STEPS[last.recurs])
    elif first.start > last.end and first.recurs:
        start = first.start
        while start > last.end:
            start -= STEPS[first.recurs]
        if last.end - start < timedelta(300):  # any longer, and the ends were more likely swapped
            first = replace(first, start=start)
    return DateRange(first.start, last.end, None)


def _label(stretch: DateRange, today: date) -> str:
    start, unit = stretch.start, stretch.unit
    if unit and stretch.end >= today:
        return "today" if unit == "day" else f"this {unit}"
    if unit and start == whole(unit, today - STEPS[unit]).start:
        return "yesterday" if unit == "day" else f"last {unit}"
    if unit == "day":
        return f"on {_day(start, today)}"
    if unit == "month":
        return f"in {month_name(start, today)}"
    if unit == "year":
        return f"in {start.year}"
    if start == EARLIEST:
        return f"up to {_day(stretch.end, today)}"
    if stretch.end >= today:
        return f"since {_day(start, today)}"
    return f"from {_day(start, today)} to {_day(stretch.end, today)}"


def _day(day: date, today: date) -> str:
    return f"{MONTHS[day.month - 1]} {day.day}{',' if day.year != today.year else ''}{_year(day, today)}"


def _year(day: date, today: date) -> str:
    return "" if day.year == today.year else f" {day.year}"
