"""Documents give the hours of an ordinary Friday, and can't know that the one asked about is a holiday."""

import asyncio
from datetime import date

from babel import Locale

from orchestrator.tasks.kit.wording import Wording
from orchestrator.understanding.dates import read_date
from orchestrator.understanding.words import words


async def caution(question: str, answer: str, say: Wording) -> str:
    """For a question that names a day, and an answer that speaks of days."""
    day = read_date(question, say.today, say.tenant.locale, future=True)
    if not (isinstance(day, date) and any(word.endswith(("day", "days")) for word in words(answer))):
        return ""
    name = await asyncio.to_thread(_name_of, day, Locale.parse(say.tenant.locale, sep="-").territory or "US")
    return f"{say.day(day)} is {name}, a public holiday, so the usual times may not apply." if name else ""


def _name_of(day: date, country: str) -> str | None:
    import holidays  # it takes a second to load, and few questions need it

    try:
        name: str | None = holidays.country_holidays(country, language="en_US").get(day)
    except NotImplementedError:
        return None
    return name
