"""What neighbouring words make of a phrase: "two days before the 30th", "Monday the 5th"."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta

from orchestrator.understanding.calendar_meanings import (
    STEPS,
    WEEKDAYS,
    DateRange,
    ReferenceDate,
    Resolution,
    distance,
    whole,
)
from orchestrator.understanding.calendar_phrases import COUNT, UNIT, CalendarPhrase, find_phrases
from orchestrator.understanding.unresolved import Unresolved

_LEAD_CHARACTERS = 40
_OFFSET = re.compile(
    # Not the rate of "$50 a month from Friday", nor the length of "for two weeks from Friday".
    rf"\b(?<!\d )(?<!dollars )(?<!bucks )(?<!once )(?<!for )(?<![$€£₹.,])(?:{COUNT}|(?P<the>the)) {UNIT}"
    r" (?P<link>before|prior to|after|from|(?<=week )on) (?:the )?$"
)
_BESIDE = ("", "on", "in", "of")


@dataclass(frozen=True)
class NamedDays:
    start: int
    end: int
    meaning: Resolution
    phrase: CalendarPhrase | None = None
    """Set as long as it is one phrase by itself."""

    @property
    def weekday(self) -> int | None:
        """Which one, if the words are only its name."""
        groups = self.phrase.found.groupdict() if self.phrase else {}
        return WEEKDAYS.index(groups["weekday"][:3]) if "which" in groups else None


def named_days(text: str, reference: ReferenceDate) -> list[NamedDays]:
    """The phrases of text `with_figures`, with those that name one time together made one."""
    try:
        return _in_context(text, reference)
    except (OverflowError, ValueError):
        return [NamedDays(0, len(text), Unresolved("impossible", text, "That date is too far away."))]


def _in_context(text: str, reference: ReferenceDate) -> list[NamedDays]:
    named: list[NamedDays] = []
    for phrase in find_phrases(text):
        start, end = phrase.found.span()
        this = NamedDays(start, end, phrase.meaning(reference), phrase)
        if named:
            link = text[named[-1].end : start].removesuffix("the ").strip(" ,")
            if together := _together(named[-1], link, this, reference, text[named[-1].start : end]):
                if reference.future and link == "on" and text.endswith("for ", 0, named[-1].start):
                    together = _either(this.meaning, together)
                named[-1] = NamedDays(named[-1].start, end, together)
                continue
        offset = _OFFSET.search(text, max(named[-1].end if named else 0, start - _LEAD_CHARACTERS), start)
        if offset and (moved := _moved(offset, this.meaning, reference)):
            this = NamedDays(offset.start(), end, moved)
        named.append(this)
    return named


def _together(
    first: NamedDays, link: str, second: NamedDays, reference: ReferenceDate, heard: str
) -> Resolution | None:
    if link in ("before", "after") and first.weekday is not None and isinstance(second.meaning, DateRange):
        step, edge = (1, second.meaning.end) if link == "after" else (-1, second.meaning.start)
        return whole("day", edge + timedelta(step * (step * (first.weekday - edge.weekday()) % 7 or 7)))
    for one, other in ((first, second), (second, first)) if link in _BESIDE else ():
        if not isinstance(wider := other.meaning, DateRange) or other.weekday is not None:
            continue
        if wider.start != wider.end:
            if within := _within(one, wider, reference, heard):
                return within
        elif one.weekday is not None:
            return _on_weekday(wider, one.weekday, reference, heard)
    return None


def _either(alone: Resolution, together: Resolution) -> Resolution:
    """In "for July on the 25th", July may be what is paid for and not when."""
    if isinstance(alone, DateRange) and isinstance(together, DateRange) and alone.start != together.start:
        return Unresolved("ambiguous", "", "That could be one of two days.", (alone.start, together.start))
    return together


def _on_weekday(day: DateRange, weekday: int, reference: ReferenceDate, heard: str) -> Resolution:
    """The date, if it falls on the weekday that was said with it."""
    off = (weekday - day.start.weekday() + 3) % 7 - 3
    if not off:
        return day
    other = day.start + timedelta(off)
    if other != reference.today and (other > reference.today) != reference.future:
        other += timedelta(7 if reference.future else -7)
    choices = (min(other, day.start), max(other, day.start))
    return Unresolved("ambiguous", heard, "That date falls on another day of the week.", choices)


def _within(part: NamedDays, wider: DateRange, reference: ReferenceDate, heard: str) -> Resolution | None:
    """Words that fit again and again, such as "the 5th", mean the time that the wider ones hold."""
    meaning = part.phrase.meaning(replace(reference, today=wider.end, future=False)) if part.phrase else None
    if not isinstance(meaning, DateRange) or not meaning.recurs or meaning.unit == wider.unit:
        return None
    if meaning.start < wider.start:
        return None
    if (meaning.start - STEPS[meaning.recurs]) >= wider.start:
        return Unresolved("ambiguous", heard, "I need the exact day.")
    return replace(meaning, recurs=None)


def _moved(offset: re.Match[str], origin: Resolution, reference: ReferenceDate) -> Resolution | None:
    count, unit = distance(offset)
    is_back, link = offset["link"] in ("before", "prior to"), offset["link"]
    if not isinstance(origin, DateRange) or (link in ("from", "on") and offset["the"]):
        return None
    step, edge = (-1, origin.start) if is_back else (1, origin.end)
    far, near = edge + STEPS[unit] * count * step, edge + timedelta(step)
    if link in ("from", "on") and not reference.future:
        return DateRange(origin.start, origin.start + STEPS[unit] * count, None)
    is_one_day = not offset["the"] and "few" not in offset[0] and origin.start == origin.end
    return whole("day", far) if is_one_day or far == near else DateRange(min(far, near), max(far, near), None)
