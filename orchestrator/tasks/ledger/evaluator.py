"""Evaluates a query exactly, as the history's pages go by. No I/O, and each currency stands by itself."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from heapq import nlargest, nsmallest

from core.bank_api import Transaction
from orchestrator.tasks.kit.entries import category_name, counterparty, is_spending, kind_of
from orchestrator.tasks.kit.filters import goes
from orchestrator.tasks.ledger.query import Calendar, Query

Dated = tuple[date, Transaction]
"""With its day in the bank's time zone."""
Key = str | date
"""A group's name, or its first day."""


@dataclass(slots=True)
class Sum:
    count: int = 0
    money_in: Decimal = Decimal(0)
    money_out: Decimal = Decimal(0)

    def add(self, amount: Decimal) -> None:
        self.count += 1
        if amount > 0:
            self.money_in += amount
        else:
            self.money_out -= amount

    @property
    def total(self) -> Decimal:
        """For a query in one direction."""
        return self.money_in + self.money_out

    @property
    def net(self) -> Decimal:
        return self.money_in - self.money_out

    @staticmethod
    def of(sums: Iterable["Sum"]) -> "Sum":
        whole = Sum()
        for each in sums:
            whole = Sum(
                whole.count + each.count, whole.money_in + each.money_in, whole.money_out + each.money_out
            )
        return whole


@dataclass
class Tally:
    """Of one currency."""

    sum: Sum = field(default_factory=Sum)
    groups: dict[Key, Sum] = field(default_factory=lambda: defaultdict(Sum))
    largest: list[Transaction] = field(default_factory=list)
    smallest: list[Transaction] = field(default_factory=list)


class Result:
    """Is given the history newest first, and keeps only the sums and the rows that may be shown."""

    def __init__(self, query: Query) -> None:
        self.query = query
        self.count = 0
        self.tallies: dict[str, Tally] = {}
        self.latest: list[Transaction] = []
        self.earliest: list[Transaction] = []
        """Oldest first."""
        self.passed_over: set[str] = set()
        """The currencies that the query's amount says nothing about."""
        self._accounts = {account.id for account in query.accounts}
        self._days: dict[date, bool] = {}
        self._subjects: dict[tuple[str, str, str, bool], bool] = {}

    def tally(self, currency: str) -> Tally:
        return self.tallies.get(currency) or Tally()

    def add(self, page: Sequence[Dated]) -> None:
        fitting = [(day, entry) for day, entry in page if self.fits(day, entry)]
        entries, keep = [entry for _, entry in fitting], self.query.rows
        self.count += len(entries)
        self.latest += entries[: keep - len(self.latest)]
        self.earliest = [*reversed(entries[-keep:]), *self.earliest][:keep]
        for day, entry in fitting:
            tally = self.tallies.get(entry.currency) or self.tallies.setdefault(entry.currency, Tally())
            tally.sum.add(entry.amount)
            if self.query.grouping:
                tally.groups[self.key_of(day, entry)].add(entry.amount)
        for currency, tally in self.tallies.items():
            its = [entry for entry in entries if entry.currency == currency]
            tally.largest = nlargest(keep, [*tally.largest, *its], key=_size)
            tally.smallest = nsmallest(keep, [*tally.smallest, *its], key=_size)

    def fits(self, day: date, entry: Transaction) -> bool:
        query = self.query
        if day not in self._days:
            self._days[day] = day in query.when
        if not self._days[day] or (self._accounts and entry.account_id not in self._accounts):
            return False
        if not self._flows(entry):
            return False
        alike = (entry.description, entry.category, entry.transaction_type, entry.amount > 0)
        if alike not in self._subjects:
            self._subjects[alike] = query.selection.covers(entry)
        if not self._subjects[alike]:
            return False
        if query.size and entry.currency != query.size.currency:
            self.passed_over.add(entry.currency)
        return not query.size or query.size.covers(entry)

    def _flows(self, entry: Transaction) -> bool:
        flow = self.query.flow
        if flow == "spending":
            return is_spending(entry)
        if entry.category == "opening_balance":
            return False
        if entry.category == "internal_transfer" and not self.query.own_money:
            return False
        return flow == "both" or (bool(entry.amount) and goes(entry, flow))

    def key_of(self, day: date, entry: Transaction) -> Key:
        match self.query.grouping:
            case "month" | "week" | "day" as unit:
                return first_day(unit, day)
            case "merchant":
                return counterparty(entry.description)
            case "kind":
                return kind_of(entry)
        return category_name(entry.category)


def first_day(unit: Calendar, day: date) -> date:
    """Weeks start on Monday."""
    return day.replace(day=1) if unit == "month" else day - timedelta(day.weekday() * (unit == "week"))


def _size(entry: Transaction) -> Decimal:
    return abs(entry.amount)
