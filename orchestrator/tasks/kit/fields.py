"""Ready-made details for a bank's own tasks: a choice, a day, a number and free text."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise

from core.redaction import redact_secrets
from orchestrator.tasks.kit.details import doubt
from orchestrator.tasks.kit.errand import Detail, Doubt, Hearing
from orchestrator.tasks.kit.payment_details import objection
from orchestrator.understanding.dates import read_date, split_range, without_dates
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.problem import Unresolved
from orchestrator.understanding.words import bare, word_set

_LONGEST_TEXT = 200
_LONGEST_NUMBER = 9
_CORRECTION_WORDS = 5
_RULES_OUT = ("not", "dont", "no more", "not by", "instead of", "rather than")
_UNITS_OF_TIME = word_set("minute hour night day week fortnight month year")


def choice(name: str, question: str, options: Sequence[str] | Mapping[str, Sequence[str]]) -> Detail[str]:
    """One of the options, named anywhere in what is said. A mapping gives each option's other names."""
    names = {
        each: option
        for option in options
        for each in (option, *(options[option] if isinstance(options, Mapping) else ()))
    }

    async def read(heard: Hearing[str]) -> str | Doubt | None:
        said, named = f" {bare(with_figures(heard.text))} ", set()
        for each in sorted(names, key=len, reverse=True):
            spelled = f" {bare(with_figures(each))} "
            if spelled in said and not any(f" {no}{spelled}" in said for no in _RULES_OUT):
                named.add(names[each])
            said = said.replace(spelled, " _ ")
        if named:
            return named.pop() if len(named) == 1 else Doubt("I can take just one.", sorted(named))
        return Doubt("That isn't one that I have.", list(options)) if heard.asked else None

    return Detail(name, f"One of: {', '.join(options)}", question, read)


def future_day(name: str, question: str, *, is_end: bool = False) -> Detail[date]:
    """Today or later: the day before any "until", or with `is_end` the one after it."""

    async def read(heard: Hearing[date]) -> date | Doubt | None:
        say, (start, end) = heard.errand.say, split_range(heard.text)
        text = (end or (start if heard.asked else "")) if is_end else start
        if heard.words.asked and not (heard.asked or is_end):  # it answers another detail's question
            return None
        day = read_date(text, say.today, say.tenant.locale, future=True, expected=heard.asked)
        return (
            doubt(day, say.full_day) if isinstance(day, Unresolved) else day or objection(heard, "wrong_date")
        )

    return Detail(name, question, question, read)


def whole_number(name: str, question: str, least: int, most: int, *, unit: str = "") -> Detail[int]:
    """Unless it was asked for, it is read only before its `unit`, or as a correction that is nothing else."""

    async def read(heard: Hearing[int]) -> int | Doubt | None:
        words = [
            word.strip(".,?!") for word in without_dates(with_figures(redact_secrets(heard.text))).split()
        ]
        figures = [
            (word.replace(",", ""), after.removesuffix("s"))
            for word, after in pairwise([*words, ""])
            if word[:1].isdecimal()
        ]
        own = unit.lower().removesuffix("s")
        if own in _UNITS_OF_TIME and any(after in _UNITS_OF_TIME - {own} for _, after in figures):
            return Doubt(f"I need that in {own}s.")
        is_correction = heard.known is not None and not heard.words.asked and len(words) <= _CORRECTION_WORDS
        meant = [
            figure for figure, after in figures if heard.asked or (after == own if after else is_correction)
        ]
        if len(meant) != 1 or not meant[0].isdecimal():
            return Doubt("I need one whole number.") if meant and heard.asked else None
        is_within = len(meant[0]) <= _LONGEST_NUMBER and least <= int(meant[0]) <= most
        return int(meant[0]) if is_within else Doubt(f"It can be from {least:,} to {most:,}.")

    return Detail(name, question, question, read)


def free_text(name: str, question: str) -> Detail[str]:
    """The answer to the question as it was given, with secrets masked."""

    async def read(heard: Hearing[str]) -> str | Doubt | None:
        if not heard.asked:
            return None
        text = redact_secrets(" ".join(heard.text.split())).strip(" .")
        return (
            text or None if len(text) <= _LONGEST_TEXT else Doubt(f"I can take {_LONGEST_TEXT} characters.")
        )

    return Detail(name, question, question, read, open_ended=True)
