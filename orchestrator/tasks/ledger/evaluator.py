"""Evaluates a query exactly, as the history's pages go by. No I/O, and each currency stands by itself."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from heapq import nlargest, nsmallest

from core.bank_api import Transaction
from orchestrator.tasks.kit.filters import goes
from orchestrator.tasks.kit.transaction_kinds import category_name, counterparty, is_spending, kind_of
from orchestrator.tasks.ledger.query import MOST_ROWS, Calendar, Query

Dated = tuple[date, Transaction]
"""With its day in the bank's time zone."""
Key = str | date
"""A group's name, or its first day."""
WEEKDAYS = ("Mondays", "Tuesdays", "Wednesdays", "Thursdays", "Fridays", "Saturdays", "Sundays")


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

    def __add__(self, other: "Sum") -> "Sum":
        return Sum(self.count + other.count, self.money_in + other.money_in, self.money_out + other.money_out)

    @property
    def total(self) -> Decimal:
        """For a query in one direction."""
        return self.money_in + self.money_out

    @property
    def net(self) -> Decimal:
        return self.money_in - self.money_out


@dataclass
class Tally:
    """Of one currency."""

    sum: Sum = field(default_factory=Sum)
    groups: dict[Key, Sum] = field(default_factory=lambda: defaultdict(Sum))
    largest: list[Transaction] = field(default_factory=list)
    smallest: list[Transaction] = field(default_factory=list)


class Result:
    """Is given the history newest first, and keeps only the sums and the rows that may be shown."""

    def __init__(self, query: Query, loans: frozenset[str] = frozenset()) -> None:
        self.query = query
        self.count = 0
        self.pending: list[Transaction] = []
        """The latest that fit."""
        self.pending_sums: dict[str, Sum] = defaultdict(Sum)
        self.tallies: dict[str, Tally] = {}
        self.latest: list[Transaction] = []
        self.earliest: list[Transaction] = []
        """Oldest first."""
        self.passed_over: set[str] = set()
        """The currencies that the query's amount says nothing about."""
        self._accounts = {account.id for account in query.accounts}
        # A loan's own entries repeat the payments to it, or are paid for by them.
        is_a_statement = query.flow == "both" and query.own_money and not query.selection.wanted
        asks_for_loans = query.accounts or is_a_statement or query.selection.kinds & {"interest", "fee"}
        self._left_out = frozenset() if asks_for_loans or query.is_of_one_sum else loans
        self._days: dict[date, bool] = {}
        self._subjects: dict[tuple[object, ...], bool] = {}

    def tally(self, currency: str) -> Tally:
        return self.tallies.get(currency) or Tally()

    def add(self, page: Sequence[Dated]) -> None:
        fitting = [(day, entry) for day, entry in page if self.fits(day, entry)]
        for entry in (entry for _, entry in fitting if entry.status == "pending"):
            self.pending += [entry][: MOST_ROWS - len(self.pending)]
            self.pending_sums[entry.currency].add(entry.amount)
        if not self.query.is_of_entries:
            fitting = [each for each in fitting if each[1].status == "posted"]
        entries, keep = [entry for _, entry in fitting], self.query.rows
        self.count += len(entries)
        self.latest += entries[: keep - len(self.latest)]
        self.earliest = [*reversed(entries[-keep:]), *self.earliest][:keep]
        for day, entry in fitting:
            tally = self.tallies.get(entry.currency) or self.tallies.setdefault(entry.currency, Tally())
            if entry.status == "posted":
                tally.sum.add(entry.amount)
            if self.query.grouping:
                tally.groups[self.key_of(day, entry)].add(entry.amount)
        for currency, tally in self.tallies.items():
            its = [entry for entry in entries if entry.currency == currency]
            tally.largest = nlargest(keep, [*tally.largest, *its], key=_size)
            tally.smallest = nsmallest(keep, [*tally.smallest, *its], key=_size)

    def fits(self, day: date, entry: Transaction) -> bool:
        return entry.status != "declined" and self.picks(day, entry)

    def picks(self, day: date, entry: Transaction) -> bool:
        """Whatever became of it."""
        query = self.query
        if day not in self._days:
            self._days[day] = day in query.when
        if not self._days[day] or (self._accounts and entry.account_id not in self._accounts):
            return False
        if entry.account_id in self._left_out or not self._flows(entry):
            return False
        alike = (
            entry.description,
            entry.category,
            entry.transaction_type,
            entry.amount > 0,
            entry.check_number,
        )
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
            case "weekday":
                return WEEKDAYS[day.weekday()]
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
