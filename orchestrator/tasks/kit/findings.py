"""Things in a customer's history that deserve a look."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import TypeAlias, get_args

from core.bank_api import Account, Frequency, Payment, Transaction
from core.schedules import days_due
from orchestrator.tasks.kit.transaction_kinds import is_spending

Pair: TypeAlias = tuple[Transaction, Transaction]
"""The older one first."""

_SAME_CHARGE_WITHIN = timedelta(hours=48)
_A_MONTH_APART = range(26, 36)
_A_HABIT = 4


@dataclass(eq=False, slots=True)
class _Merchant:
    """Its charges to one account in one currency."""

    oldest: list[Transaction] = field(default_factory=list)
    """Two at most, oldest first."""
    prices: Counter[Decimal] = field(default_factory=Counter)


class Duplicates:
    """Is given the history a page at a time, newest first, and keeps only what may turn out to matter."""

    def __init__(self) -> None:
        self._merchants: dict[tuple[str, str, str], _Merchant] = defaultdict(_Merchant)
        self._repeats: dict[tuple[_Merchant, Decimal], list[Pair]] = defaultdict(list)

    def add(self, entries: Iterable[Transaction]) -> None:
        for charge in filter(is_spending, entries):
            merchant = self._merchants[charge.account_id, charge.currency, charge.description.casefold()]
            merchant.prices[charge.amount] += 1
            merchant.oldest = pair = [charge, *merchant.oldest[:1]]
            if len(pair) == 2 and _is_a_repeat(*pair):
                self._repeats[merchant, charge.amount].append((charge, pair[1]))

    def pairs(self) -> list[Pair]:
        """Equal charges close together, newest first. A price that is paid habitually is no sign."""
        found = [
            pair
            for (merchant, price), repeats in self._repeats.items()
            if merchant.prices[price] < _A_HABIT or _monthly(merchant.oldest)
            for pair in repeats
        ]
        return sorted(found, key=lambda pair: pair[1].transaction_date, reverse=True)


def names_its_merchant(entry: Transaction) -> bool:
    return "description" in entry.model_fields_set


def is_foreseeable(payment: Payment, accounts: Sequence[Account]) -> bool:
    """Whether it is known when it goes out, and from a balance that it can be set against."""
    funds = [(account.id, account.currency) for account in accounts if account.is_everyday]
    as_usual = payment.status == "scheduled" and payment.frequency in get_args(Frequency)
    return as_usual and (payment.from_account_id, payment.currency) in funds


def scheduled(
    account: Account, payments: Sequence[Payment], until: date
) -> list[tuple[date, Decimal, Payment]]:
    """Each day on which one leaves the account or reaches it. On one day, what leaves comes first."""
    signs = [
        (each, (each.to_account_id == account.id) - (each.from_account_id == account.id))
        for each in payments
        if each.status == "scheduled" and each.currency == account.currency
    ]
    found = [(day, each.amount * sign, each) for each, sign in signs if sign for day in days_due(each, until)]
    return sorted(found, key=lambda each: each[:2])


def shortfalls(
    accounts: Sequence[Account], payments: Sequence[Payment], until: date
) -> Iterator[tuple[Account, Payment, date, Decimal]]:
    """For each account, the first payment that its available balance won't cover, when, and by how much."""
    for account in (account for account in accounts if account.is_everyday):
        left = account.available
        for day, amount, payment in scheduled(account, payments, until):
            left += amount
            if left < 0 and amount < 0:
                yield account, payment, day, -left
                break


def _is_a_repeat(first: Transaction, second: Transaction) -> bool:
    close = second.transaction_date - first.transaction_date <= _SAME_CHARGE_WITHIN
    return first.amount == second.amount and close and first.transaction_type != "transfer"


def _monthly(charges: Sequence[Transaction]) -> bool:
    return all((b.transaction_date - a.transaction_date).days in _A_MONTH_APART for a, b in pairwise(charges))
