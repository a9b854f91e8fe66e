"""Ready-made details for a bank's own tasks: a choice, a day, a number and free text."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from core.redaction import redact_secrets
from orchestrator.tasks.kit.details import doubt
from orchestrator.tasks.kit.errand import Detail, Doubt, Hearing
from orchestrator.understanding.dates import read_date, without_dates
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.problem import Problem
from orchestrator.understanding.words import bare

_LONGEST_TEXT = 200
_LONGEST_NUMBER = 9


def choice(name: str, question: str, options: Sequence[str]) -> Detail[str]:
    """One of the options, named anywhere in what is said."""

    async def read(heard: Hearing[str]) -> str | Doubt | None:
        said, named = f" {bare(with_figures(heard.text))} ", []
        for option in sorted(options, key=len, reverse=True):
            spelled = f" {bare(with_figures(option))} "
            if spelled in said and f" not{spelled}" not in said:
                named.append(option)
            said = said.replace(spelled, " _ ")
        if len(named) == 1:
            return named[0]
        return Doubt("I need just one of these.", named or options) if named or heard.asked else None

    return Detail(name, f"One of: {', '.join(options)}", question, read)


def future_day(name: str, question: str, *, only_if_asked: bool = False) -> Detail[date]:
    """Today or later. Of several in one task, all but one need `only_if_asked`."""

    async def read(heard: Hearing[date]) -> date | Doubt | None:
        if not _is_for(heard, only_if_asked):
            return None
        say = heard.errand.say
        day = read_date(heard.text, say.today, say.tenant.locale, future=True, expected=heard.asked)
        return doubt(day, say.full_day) if isinstance(day, Problem) else day

    return Detail(name, question, question, read)


def whole_number(
    name: str, question: str, least: int, most: int, *, only_if_asked: bool = False
) -> Detail[int]:
    async def read(heard: Hearing[int]) -> int | Doubt | None:
        words = [word.strip(".,?!") for word in without_dates(with_figures(heard.text)).split()]
        figures = [word.replace(",", "") for word in words if word[:1].isdecimal()]
        if not (figures and _is_for(heard, only_if_asked)):
            return None
        if len(figures) > 1 or not figures[0].isdecimal():
            return Doubt("I need one whole number.") if heard.asked else None
        is_within = len(figures[0]) <= _LONGEST_NUMBER and least <= int(figures[0]) <= most
        return int(figures[0]) if is_within else Doubt(f"It can be from {least:,} to {most:,}.")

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


def _is_for(heard: Hearing[Any], only_if_asked: bool) -> bool:
    """The answer to another detail's question is not."""
    return heard.asked or not (only_if_asked or heard.words.asked)
