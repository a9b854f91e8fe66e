"""Documents give the hours of weekdays and holidays, and can't know which of them "tomorrow" is."""

import asyncio
import calendar
from datetime import date

from orchestrator.tasks.kit.wording import Wording, capitalized
from orchestrator.understanding.dates import read_date
from orchestrator.understanding.locales import country_of
from orchestrator.understanding.words import words

_KINDS = {"weekday", "weekend", "holiday", *map(str.lower, calendar.day_name)}


async def remark(question: str, answer: str, say: Wording) -> str:
    """For a question that names a day, and an answer that speaks of days."""
    day = read_date(question, say.today, say.tenant.locale, future=True)
    stated = {word.removesuffix("s") for word in words(answer)}
    if not (isinstance(day, date) and any(word.endswith("day") for word in stated)):
        return ""
    country = country_of(say.tenant.locale)
    if name := await asyncio.to_thread(_holiday_on, day, country):
        return f"{say.day(day)} is {name}, a public holiday, so the usual times may not apply."
    if not stated & _KINDS or f"{day:%A}".lower() in question.lower():
        return ""
    ordinary = ", and not a public holiday" if "holiday" in stated else ""
    return f"{capitalized(say.when(day).removeprefix('on '))} is a {day:%A}{ordinary}."


def _holiday_on(day: date, country: str) -> str | None:
    import holidays  # it takes a second to load, and few questions need it

    try:
        name: str | None = holidays.country_holidays(country, language="en_US").get(day)
    except NotImplementedError:
        return None
    return name
