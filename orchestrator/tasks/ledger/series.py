"""Finds what recurs: pay, bills and subscriptions. No I/O."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from core.bank_api import Transaction
from orchestrator.tasks.kit.transaction_kinds import counterparty, is_spending, kind_of
from orchestrator.tasks.ledger.evaluator import Dated
from orchestrator.understanding.categories import is_a_bill, is_subscriptions, read_categories


class Periodicity(NamedTuple):
    name: str
    gaps: range
    """In days. Weekends and holidays move a payment."""
    a_year: int
    months: int = 0


_FORTNIGHTLY = Periodicity("every two weeks", range(12, 17), 26)
_TWICE_A_MONTH = Periodicity("twice a month", range(11, 21), 24)
_CADENCES = (
    Periodicity("every week", range(6, 9), 52),
    _FORTNIGHTLY,
    _TWICE_A_MONTH,
    Periodicity("every month", range(26, 36), 12, 1),
    Periodicity("every three months", range(85, 98), 4, 3),
    Periodicity("every year", range(355, 376), 1, 12),
)
_MOST_KEPT, _GAPS_JUDGED = 60, 8
_LONGEST_FORTNIGHT = 14.4
"""On average. Twice a month is 15.2."""


class PriceChange(NamedTuple):
    old: Decimal
    new: Decimal
    day: date


@dataclass(frozen=True)
class Series:
    entries: Sequence[Dated]
    """Newest first."""
    cadence: Periodicity

    @property
    def latest(self) -> Transaction:
        return self.entries[0][1]

    @property
    def name(self) -> str:
        return counterparty(self.latest.description)

    @property
    def amount(self) -> Decimal:
        return abs(self.latest.amount)

    @property
    def monthly(self) -> Decimal:
        return self.amount * self.cadence.a_year / 12

    @property
    def is_steady(self) -> bool:
        """Whether it has a price, unlike an electricity bill."""
        return _is_steady(self.entries)

    @property
    def is_subscription(self) -> bool:
        entry = self.latest
        is_bought = entry.transaction_type == "purchase" and self.is_steady and not is_a_bill(entry.category)
        return is_spending(entry) and (is_subscriptions(entry.category) or is_bought)

    def is_running(self, today: date) -> bool:
        """One that is merely late still is."""
        return (today - self.entries[0][0]).days <= self.cadence.gaps.stop + min(self.cadence.gaps.stop, 30)

    def coming(self) -> Iterator[date]:
        """Estimated days after the latest, without end."""
        days = [day for day, _ in self.entries[:_GAPS_JUDGED]]
        if self.cadence is _TWICE_A_MONTH:
            for pair in zip(_months_on(days[1::2], 1), _months_on(days[::2], 1), strict=False):
                yield from pair
        elif self.cadence.months:
            yield from _months_on(days, self.cadence.months)
        else:
            day = days[0]
            while True:
                yield (day := day + timedelta(weeks=52 // self.cadence.a_year))

    def price_change(self) -> PriceChange | None:
        """The latest, of one that has a price."""
        if not (self.is_steady or is_subscriptions(self.latest.category)):
            return None
        for (day, new), (_, old) in pairwise(self.entries):
            if new.amount != old.amount:
                return PriceChange(abs(old.amount), abs(new.amount), day)
        return None


def _months_on(days: Sequence[date], months: int) -> Iterator[date]:
    """On the usual day of the month, which the latest may have missed."""
    [(usual, times)] = Counter(day.day for day in days).most_common(1)
    near = (days[0] + relativedelta(months=shift, day=usual) for shift in (-1, 0, 1))
    anchor = min(near, key=lambda day: abs(day - days[0]))
    if times == 1 or abs(anchor - days[0]).days > 4:
        anchor, usual = days[0], days[0].day
    step = 0
    while True:
        step += months
        yield anchor + relativedelta(months=step, day=usual)


class Recurring:
    """Is given the history a page at a time, newest first, and keeps the latest of each counterparty."""

    def __init__(self) -> None:
        self._entries: dict[tuple[str, str, bool], list[Dated]] = defaultdict(list)

    def add(self, page: Sequence[Dated]) -> None:
        for day, entry in page:
            kept = self._entries[entry.description.casefold(), entry.currency, entry.amount > 0]
            # A charge that was made twice is one occurrence.
            is_a_double = kept and kept[-1][1].amount == entry.amount and (kept[-1][0] - day).days <= 2
            if len(kept) < _MOST_KEPT and entry.amount and not is_a_double:
                kept.append((day, entry))

    def found(self) -> list[Series]:
        """The largest first."""
        found = [Series(each, cadence) for each in self._entries.values() if (cadence := _cadence_of(each))]
        return sorted(found, key=lambda each: (-each.monthly, each.name))


def _cadence_of(entries: Sequence[Dated]) -> Periodicity | None:
    if len(entries) < 2:
        return None
    entry = entries[0][1]
    is_filed_so = is_subscriptions(entry.category) or is_a_bill(entry.category)
    is_expected = is_filed_so or kind_of(entry) in ("pay", "income")
    gaps = [(new - old).days for (new, _), (old, _) in pairwise(entries[: _GAPS_JUDGED + 1])]
    if len(gaps) < 2 and not is_expected:
        return None
    for cadence in _CADENCES:
        fitting = [gap for gap in gaps if gap in cadence.gaps]
        if len(fitting) * 4 < len(gaps) * 3:
            continue
        if cadence is _FORTNIGHTLY and (sum(fitting) / len(fitting) > _LONGEST_FORTNIGHT or max(gaps) == 17):
            continue
        if is_expected or entry.transaction_type not in ("purchase", "withdrawal"):
            return cadence
        # Shopping may be regular too, but a subscription has a price and isn't for food or fuel.
        is_a_habit = any(read_categories(name, [entry.category]) for name in ("food", "fuel", "cash"))
        return cadence if _is_steady(entries) and cadence.months and not is_a_habit else None
    return None


def _is_steady(entries: Sequence[Dated]) -> bool:
    same = [new.amount == old.amount for (_, new), (_, old) in pairwise(entries[: _GAPS_JUDGED + 1])]
    return sum(same) * 2 >= len(same)
