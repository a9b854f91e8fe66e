"""The days on which a payment is made."""

from collections.abc import Iterator
from datetime import date
from itertools import count

from dateutil.relativedelta import relativedelta

from core.bank_api import Payment

_STEPS = {
    "weekly": relativedelta(weeks=1),
    "biweekly": relativedelta(weeks=2),
    "monthly": relativedelta(months=1),
}


def series(
    first: date, frequency: str, end: date | None = None, day_of_month: int | None = None
) -> Iterator[date]:
    """Endless without an `end`. Of an unknown frequency, only the first day is known."""
    step = _STEPS.get(frequency)
    for number in count() if step else [0]:
        day = first + step * number if step else first
        day += relativedelta(day=day_of_month if frequency == "monthly" and number else None)
        if end and day > end:
            return
        yield day


def days_due(payment: Payment, until: date) -> Iterator[date]:
    days = series(
        payment.due_date, payment.frequency, min(until, payment.end_date or until), payment.day_of_month
    )
    return (day for day in days if day not in payment.skipped_dates)
