"""What only one of the sample customers has: a loan, a certificate, checks, holds and a declined purchase."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from dateutil.relativedelta import relativedelta

from bank_sim.bank_data import TransactionData

_Account = dict[str, Any]
_MONTHS = 6
_LOAN_DAY, _INSTALMENT, _LOAN_RATE = 5, Decimal("325.00"), Decimal("6.49")
_CERTIFICATE_RATE = Decimal("3.78")  # the sample documents' 3.85% APY


def add_to_jordan(accounts: list[_Account], now: datetime) -> None:
    checking, savings, _ = accounts
    today = now.date()
    savings["nickname"] = "Rainy day fund"
    yesterday, earlier, earliest = (today - timedelta(days=days_ago) for days_ago in (1, 9, 40))
    checking["transactions"] += [
        _entry(earliest, "check", "Oakwood Dental", "health", "-140.00", check_number="1041"),
        _entry(earlier, "check", "Hansen Plumbing", "home", "-185.00", check_number="1042"),
        _entry(yesterday, "hold", "Lakeview Hotel", "travel", "-250.00", status="pending"),
        _entry(yesterday, "purchase", "Corner Hardware", "shopping", "-37.80", status="pending"),
        *(
            _entry(day, "payment", "Payment to auto loan", "internal_transfer", -_INSTALMENT)
            for day in _each_month(_LOAN_DAY, today)
        ),
    ]
    accounts += [_auto_loan(today), _certificate(today)]


def add_to_sam(accounts: list[_Account], now: datetime) -> None:
    checking, yesterday = accounts[0], now.date() - timedelta(days=1)
    since = (entry for entry in checking["transactions"] if entry.transaction_date.date() >= yesterday)
    most_lately = checking["balance"] + sum(-entry.amount for entry in since if entry.amount < 0)
    price = round(most_lately, -2) + 199
    declined = {"status": "declined", "decline_reason": "insufficient_funds"}
    checking["transactions"] += [
        _entry(yesterday, "purchase", "Volt Computers", "shopping", -price, **declined)
    ]


def _auto_loan(today: date) -> _Account:
    owed, entries, days = Decimal("12400.00"), [], list(_each_month(_LOAN_DAY, today))
    for day in days:
        interest = round(owed * _LOAN_RATE / 1200, 2)
        owed += interest - _INSTALMENT
        entries += [
            _entry(day, "interest", "Interest charged", "interest", -interest),
            _entry(day, "payment", "Payment from checking", "internal_transfer", _INSTALMENT),
        ]
    due_date = days[-1] + relativedelta(months=1)
    return {
        "account_number": "5100271905",
        "account_type": "loan",
        "nickname": "Auto loan",
        "balance": -owed,
        "interest_rate": _LOAN_RATE,
        "payoff_amount": owed + round(owed * _LOAN_RATE / 36_500 * (today - days[-1]).days, 2),
        "payment_due": {"date": due_date, "minimum": _INSTALMENT},
        "maturity_date": due_date + relativedelta(months=36),
        "transactions": entries,
    }


def _certificate(today: date) -> _Account:
    balance, entries, days = Decimal("5000.00"), [], list(_each_month(1, today))
    for day in days:
        interest = round(balance * _CERTIFICATE_RATE / 1200, 2)
        balance += interest
        entries.append(_entry(day, "interest", "Interest", "interest", interest))
    return {
        "account_number": "5100273542",
        "account_type": "certificate",
        "balance": balance,
        "interest_rate": _CERTIFICATE_RATE,
        "maturity_date": days[0] + relativedelta(months=11),
        "transactions": entries,
    }


def _each_month(day: int, today: date) -> Iterator[date]:
    """Oldest first, up to yesterday."""
    latest = today - relativedelta(months=int(today.day <= day), day=day)
    return (latest - relativedelta(months=months_ago) for months_ago in reversed(range(_MONTHS)))


def _entry(
    day: date, transaction_type: str, description: str, category: str, amount: Decimal | str, **more: Any
) -> TransactionData:
    return TransactionData(
        transaction_date=datetime.combine(day, time(17), UTC),
        transaction_type=transaction_type,
        description=description,
        category=category,
        amount=Decimal(amount),
        **more,
    )
