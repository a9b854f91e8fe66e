"""Turns a customer's habits into six months of transactions that end today."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from bank_sim.bank_data import PaymentDueData, TransactionData
from bank_sim.bills import card_minimum

_DAYS = 184
_CENT = Decimal("0.01")
_MONTHLY_INTEREST = Decimal("0.03") / 12
_CLOSED_DAYS_AGO, _DAYS_TO_PAY = 3, 25
_Entry = tuple[str, str, str, str, Decimal]  # account, transaction type, description, category, amount


@dataclass(frozen=True)
class Monthly:
    """Pay, rent, a bill or a subscription. Money going out is below zero."""

    account: str
    day: int
    description: str
    category: str
    amount: str
    transaction_type: str = "payment"
    latest_amount: str | None = None
    """What the latest one came to, when the price has gone up."""


@dataclass(frozen=True)
class Habit:
    account: str
    merchants: tuple[str, ...]
    category: str
    times_a_month: float
    lowest: int
    highest: int


@dataclass(frozen=True)
class OneOff:
    account: str
    days_ago: int
    description: str
    category: str
    amount: str
    transaction_type: str = "purchase"


@dataclass(frozen=True)
class Life:
    opening: dict[str, str]
    """By account type."""
    saves_monthly: str
    events: list[Monthly | Habit | OneOff]


class SampleHistory:
    def __init__(self, life: Life, now: datetime, seed: str) -> None:
        self.balances = {account: Decimal(amount) for account, amount in life.opening.items()}
        self.transactions: dict[str, list[TransactionData]] = {account: [] for account in life.opening}
        self._life = life
        self._now = now.astimezone(UTC)
        for days_ago in range(_DAYS, -1, -1):
            day = self._now.date() - timedelta(days=days_ago)
            # Seeded by the day, so that a past day looks the same whenever the bank is made.
            self._live(day, days_ago, random.Random(f"{seed} {day}"))

    def card_bill(self) -> PaymentDueData:
        """Its cycle has just closed, so that there is something to pay on most days."""
        closed = self._now.date() - timedelta(days=_CLOSED_DAYS_AGO)
        since = (
            entry for entry in self.transactions["credit_card"] if entry.transaction_date.date() > closed
        )
        unbilled = sum(min(entry.amount, Decimal(0)) for entry in since)
        billed = max(unbilled - self.balances["credit_card"], Decimal(0))
        due_date = closed + timedelta(days=_DAYS_TO_PAY)
        return PaymentDueData(date=due_date, minimum=card_minimum(billed), statement_balance=billed)

    def _live(self, day: date, days_ago: int, chance: random.Random) -> None:
        start = datetime.combine(day, time.min, UTC)
        # Today's entries must lie in the past; other days' lie in hours that most time zones share.
        moment, step = (start + timedelta(hours=12), 23) if days_ago else (start, 0)
        for entries in (self._bank_entries(day), self._own_entries(day, days_ago, chance)):
            for account, transaction_type, description, category, amount in entries:
                moment += timedelta(minutes=step)
                self.balances[account] += amount
                self.transactions[account].append(
                    TransactionData(
                        transaction_date=moment,
                        transaction_type=transaction_type,
                        description=description,
                        category=category,
                        amount=amount,
                    )
                )

    def _bank_entries(self, day: date) -> Iterator[_Entry]:
        if day.day == 1:
            interest = (self.balances["savings"] * _MONTHLY_INTEREST).quantize(_CENT)
            yield "savings", "interest", "Interest", "interest", interest
        if day.day == 16:
            saved = Decimal(self._life.saves_monthly)
            yield "checking", "transfer", "Transfer to savings", "internal_transfer", -saved
            yield "savings", "transfer", "Transfer from checking", "internal_transfer", saved
        if day.day == 20 and (owed := -self.balances["credit_card"]) > 0:
            yield "checking", "payment", "Payment to credit card", "internal_transfer", -owed
            yield "credit_card", "payment", "Payment from checking", "internal_transfer", owed

    def _own_entries(self, day: date, days_ago: int, chance: random.Random) -> Iterator[_Entry]:
        is_latest = day + relativedelta(months=1) > self._now.date()
        for event in self._life.events:
            match event:
                case Monthly() if event.day == day.day:
                    amount = Decimal(
                        event.latest_amount if is_latest and event.latest_amount else event.amount
                    )
                    yield event.account, event.transaction_type, event.description, event.category, amount
                case OneOff() if event.days_ago == days_ago:
                    amount = Decimal(event.amount)
                    yield event.account, event.transaction_type, event.description, event.category, amount
                case Habit() if chance.random() < event.times_a_month / 30:
                    price = chance.randint(event.lowest * 100, event.highest * 100) * _CENT
                    yield event.account, "purchase", chance.choice(event.merchants), event.category, -price
