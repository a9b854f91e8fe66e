"""Things in a customer's history that deserve a look."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise

from core.bank_api import Account, Payment, Transaction
from orchestrator.tasks.kit.filters import is_spending

_SAME_CHARGE_WITHIN = timedelta(hours=48)
_A_MONTH_APART = range(26, 36)


def duplicate_charges(history: Sequence[Transaction]) -> list[tuple[Transaction, Transaction]]:
    """Pairs of equal charges close together, newest first. A price that is paid habitually is no sign."""
    pairs = []
    for charges in _by_merchant(history):
        for first, second in pairwise(charges):
            habitual = sum(charge.amount == first.amount for charge in charges) > 3 and not _monthly(
                charges[:2]
            )
            close = second.transaction_date - first.transaction_date <= _SAME_CHARGE_WITHIN
            if (
                first.amount == second.amount
                and close
                and not habitual
                and first.transaction_type != "transfer"
            ):
                pairs.append((first, second))
    return sorted(pairs, key=lambda pair: pair[1].transaction_date, reverse=True)


def price_rises(history: Sequence[Transaction]) -> Iterator[tuple[Transaction, Transaction]]:
    """The last two of a monthly charge that used to be steady and then went up."""
    for charges in _by_merchant(history):
        latest = charges[-3:]
        if len(latest) < 2 or not _monthly(latest):
            continue
        steady = latest[0].amount == latest[1].amount if len(latest) == 3 else False
        if latest[-1].amount < latest[-2].amount and (steady or "subscription" in latest[-1].category):
            yield latest[-2], latest[-1]


def shortfalls(
    accounts: Sequence[Account], payments: Sequence[Payment], until: date
) -> Iterator[tuple[Account, Payment, Decimal]]:
    """For each account, the first payment that today's balance won't cover, and by how much."""
    for account in accounts:
        left = account.balance
        for payment in sorted(payments, key=lambda payment: payment.due_date):
            if payment.from_account_id == account.id and payment.due_date <= until:
                left -= payment.amount
                if left < 0:
                    yield account, payment, -left
                    break


def _by_merchant(history: Sequence[Transaction]) -> list[list[Transaction]]:
    """Each merchant's charges to one account, oldest first."""
    groups = defaultdict(list)
    for entry in sorted(filter(is_spending, history), key=lambda entry: entry.transaction_date):
        groups[entry.account_id, entry.description.casefold()].append(entry)
    return list(groups.values())


def _monthly(charges: Sequence[Transaction]) -> bool:
    return all((b.transaction_date - a.transaction_date).days in _A_MONTH_APART for a, b in pairwise(charges))
