"""The holidays that people date things by. Those that follow the moon, but for Easter, are not known."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from dateutil.easter import easter
from dateutil.relativedelta import MO, TH, relativedelta

from orchestrator.understanding.calendar_meanings import SHIFTS


def _thanksgiving(year: int) -> date:
    return date(year, 11, 1) + relativedelta(weekday=TH(4))


_DAYS: dict[str, Callable[[int], date]] = {
    r"christmas eve": lambda year: date(year, 12, 24),
    r"(?:christmas|xmas)(?: day)?": lambda year: date(year, 12, 25),
    r"new year'?s eve": lambda year: date(year, 12, 31),
    r"(?:the )?new year(?:'?s)?(?: day)?": lambda year: date(year, 1, 1),
    r"valentine'?s(?: day)?": lambda year: date(year, 2, 14),
    r"easter": easter,
    r"memorial day": lambda year: date(year, 5, 31) + relativedelta(weekday=MO(-1)),
    r"labou?r day": lambda year: date(year, 9, 1) + relativedelta(weekday=MO(1)),
    r"halloween": lambda year: date(year, 10, 31),
    r"thanksgiving": _thanksgiving,
    r"black friday": lambda year: _thanksgiving(year) + timedelta(1),
}
# "On Christmas" is a day, as is "Christmas" by itself. "On Christmas presents" and "for Christmas" are not.
_HOLIDAY = re.compile(
    r"(?P<lead>\b(?:since|on|before|after|until|till|from|to|between|and|by) |^)(?:last |this |next )?"
    rf"(?:({')|('.join(_DAYS)}))(?:,? (?:of )?(?P<year>(?:19|20)\d\d|(?:last|this|next) year))?\b"
    r"(?! (?:gifts?|presents?|shopping|dinner))",
    re.IGNORECASE,
)


def with_holidays_as_dates(text: str, today: date, *, future: bool) -> str:
    """Each in the year that is named, or else as the nearest one in that direction, today included."""

    def as_date(found: re.Match[str]) -> str:
        rest = text[found.end() :]
        if not found["lead"] and rest.strip(" .?!") and not rest.startswith((" to ", " until ", " through ")):
            return found[0]
        day_in = next(day for day, name in zip(_DAYS.values(), found.groups()[1:-1], strict=True) if name)
        day = day_in(today.year)
        if year := found["year"]:
            day = day_in(int(year) if year.isdigit() else today.year + SHIFTS[year.split()[0].lower()])
        elif day != today and (day > today) != future:
            day = day_in(today.year + (1 if future else -1))
        return f"{found['lead']}{day.isoformat()}"

    return _HOLIDAY.sub(as_date, text)
