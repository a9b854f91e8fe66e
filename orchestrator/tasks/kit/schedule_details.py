"""When a payment is made: its day, how often, and until when."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import islice
from typing import Any

from core.bank_api import Account, Frequency
from core.schedules import series
from orchestrator.tasks.kit.caveats import quoted
from orchestrator.tasks.kit.details import doubt, is_a_particular_time
from orchestrator.tasks.kit.errand import Detail, Doubt, Errand, Hearing, refuse
from orchestrator.tasks.kit.paying import billed_account
from orchestrator.tasks.kit.payment_details import RECIPIENT, objection
from orchestrator.tasks.kit.wording import Wording, in_words
from orchestrator.understanding.date_ranges import (
    is_an_extension,
    later_days,
    read_day_in_a_month,
    read_end,
    read_length,
    read_times,
)
from orchestrator.understanding.dates import read_date, read_recurrence, split_range, without_dates
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.unresolved import Unresolved
from orchestrator.understanding.words import bare

RHYTHMS: dict[str, str] = {"weekly": "every week", "biweekly": "every two weeks", "monthly": "every month"}
FURTHEST = timedelta(days=366)
_NO_END = "No end"
_LONGEST_SERIES = timedelta(days=40 * 366)


def _with_days_found(heard: Hearing[Any]) -> Meaning:
    """A day that the model has mislabelled must not let a payment go out today."""
    said, say, spans = heard.meaning, heard.errand.say, list[Span]()
    for span in said.spans:
        lead = bare(said.text[: span.start]).split()[-2:]
        days = {
            read_date(said.words_of(span), say.today, say.tenant.locale, future=way) for way in (True, False)
        }
        is_ahead = len(days) == 1 and isinstance(day := days.pop(), date) and day > say.today
        may_be = span.role in ("from", "amount", "method", "purpose", "account") and "for" not in lead
        leads_a_start = {"starting", "beginning"} & {*lead, *bare(said.words_of(span)).split()}
        is_a_start = span.role == "until" and (leads_a_start or lead[-1:] == ["from"])
        # "For Monday" says when, and "for Monday's lunch" says why.
        is_for_a_day = span.role == "purpose" and "for" in lead and _is_only_a_day(said.words_of(span))
        is_usual = span.role == "date" and said.has("usual") and "last" in bare(said.words_of(span)).split()
        role = (
            "date"
            if (is_ahead and may_be) or is_a_start or is_for_a_day
            else "purpose"
            if is_usual
            else span.role
        )
        spans.append(span._replace(role=role))
    return replace(said, spans=tuple(spans))


def _is_only_a_day(words: str) -> bool:
    return "last" not in words.lower() and bare(without_dates(with_figures(words))) in ("", "the")


async def _read_day(heard: Hearing[date]) -> date | Doubt | None:
    say, said = heard.errand.say, _with_days_found(heard)
    spans = said.named("date")
    if start := read_day_in_a_month(said.keeping("date", "repeat"), say.today, say.tenant.locale):
        return start
    days = said.keeping("date", "repeat")
    for text in (
        split_range(days)[0] if said.named("repeat") else days,
        *spans[-1:],
        *[heard.text] * heard.asked,
    ):
        if day := read_date(text, say.today, say.tenant.locale, future=True, expected=heard.asked):
            if isinstance(day, Unresolved) and said.has("usual") and not spans:
                continue  # "the same as last month" doesn't say when
            return doubt(day, say.full_day) if isinstance(day, Unresolved) else day
    if unknown := next(filter(is_a_particular_time, spans), None):
        is_the_due_date = "due" in bare(unknown).split()
        debt = (
            (await heard.errand.known(RECIPIENT) or await billed_account(heard.errand))
            if is_the_due_date
            else None
        )
        if isinstance(debt, Account) and debt.payment_due and debt.payment_due.date >= say.today:
            return debt.payment_due.date
        return Doubt(f"I can't tell which day you mean by {quoted(unknown)}.")
    return objection(heard, "wrong_date")


async def _read_frequency(heard: Hearing[Frequency]) -> Frequency | Doubt | None:
    has_all = "payment_schedules" in heard.errand.bank.features
    possible = ["once", *(["weekly", "every two weeks"] if has_all else []), "monthly"]
    frequency = read_recurrence(heard.meaning.keeping("repeat", "date", "amount"))
    if isinstance(frequency, str) and (has_all or frequency in possible):
        return frequency
    is_named = frequency or heard.meaning.named("repeat")
    return Doubt("I can't repeat a payment that way.", possible) if is_named else None


async def _read_end(heard: Hearing[str]) -> str | None:
    """As it was said, since what it means depends on the first day and the rhythm."""
    said, say = _with_days_found(heard), heard.errand.say
    spans = said.named("until")
    if not spans and said.named("repeat"):  # an end that was taken for a day must not be lost
        days = said.keeping("date")
        spans = [*filter(None, split_range(days)[1:])] or later_days(days, say.today, say.tenant.locale)
    return (
        heard.text
        if heard.asked and not spans and not heard.meaning.named("repeat")
        else next(iter(spans), None)
    )


DAY = Detail("date", "The day on which to pay, if not now", "When should it be paid?", _read_day)
FREQUENCY = Detail[Frequency](
    "frequency", "'once', 'weekly', 'every two weeks' or 'monthly'", "How often?", _read_frequency
)
END = Detail("end", "When repeating payments are to stop", "When should the last one be?", _read_end)


async def last_payment(
    errand: Errand, first: date, frequency: str, end_of: Detail[str] = END, so_far: date | None = None
) -> date | None:
    """The day of a series' last payment, if an end was named. `so_far` is the end that it has now."""
    words, say = await errand.get(end_of), errand.say
    if not words or words.casefold() == _NO_END.casefold():
        return None
    start = first
    if so_far and any(is_an_extension(each.text) for each in errand.words):
        start = next((day for day in series(first, frequency) if day > so_far), first)
    if times := read_times(words):
        end: object = [*islice(series(start, frequency), times)][-1]
    elif length := read_length(words):
        end = start + length - timedelta(1)
    else:
        end = read_end(words, say.today, first, say.tenant.locale)
    if not isinstance(end, date):
        problem = f"I can't tell which day you mean by {quoted(words)}."
    elif first <= end <= first + _LONGEST_SERIES:
        return [*series(first, frequency, end)][-1]
    else:
        problem = "That's before the first payment." if end < first else "That's too far ahead."
    raise refuse(END, problem, suggest=[] if so_far else [_NO_END])


def timing_of(first: date, frequency: str, last: date | None, say: Wording) -> str:
    """ "every week, starting on July 3 and ending on July 31"."""
    if frequency == "once":
        return say.when(first)
    rhythm = RHYTHMS.get(frequency, in_words(frequency))
    return f"{rhythm}, starting {say.when(first)}{f' and ending {say.when(last)}' if last else ''}"
