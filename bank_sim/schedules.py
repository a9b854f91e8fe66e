"""The days that are left of a payment."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any, Self

import asyncpg
from dateutil.relativedelta import relativedelta

_DAYS_APART = {"weekly": 7, "biweekly": 14}


@dataclass(frozen=True)
class Schedule:
    due_date: date
    frequency: str
    day_of_month: int
    """So that the 31st comes back after February."""
    end_date: date | None = None
    skipped_dates: Sequence[date] = ()

    @classmethod
    def of(cls, payment: asyncpg.Record) -> Self:
        return cls(*(payment[field.name] for field in fields(cls)))

    def falls_on(self, day: date) -> bool:
        """Skipped or not."""
        if not self.due_date <= day <= (self.end_date or date.max):
            return False
        if self.frequency == "monthly":
            return day == day + relativedelta(day=self.day_of_month)
        apart = _DAYS_APART.get(self.frequency)
        return (day - self.due_date).days % apart == 0 if apart else day == self.due_date

    def changed(self, **changes: Any) -> Self:
        """Forgets the skipped days on which it no longer falls."""
        new = replace(self, **changes)
        later = (day for day in new.skipped_dates if day > new.due_date and new.falls_on(day))
        return replace(new, skipped_dates=sorted(later))

    def rest(self) -> Self | None:
        """After the next payment. None if that is the last."""
        if self.frequency == "once":
            return None
        apart = _DAYS_APART.get(self.frequency)
        step = relativedelta(days=apart) if apart else relativedelta(months=1, day=self.day_of_month)
        day = self.due_date + step
        while day in self.skipped_dates:
            day += step
        return self.changed(due_date=day) if self.falls_on(day) else None
