"""The details that pick out transactions: what they were for, how large, and in which direction."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, ROUND_UP, Decimal
from typing import Literal

from core.bank_api import Account, Transaction
from core.redaction import redact
from core.replies import TableCard
from orchestrator.tasks.kit.answer import table
from orchestrator.tasks.kit.details import ACCOUNTS, doubt
from orchestrator.tasks.kit.errand import Detail, Doubt, Hearing, marked
from orchestrator.tasks.kit.transaction_kinds import (
    Kind,
    category_name,
    holds_name,
    is_check,
    is_spending,
    kind_of,
)
from orchestrator.tasks.kit.wording import Wording, account_name, capitalized, currency_name, listed
from orchestrator.understanding.amounts import AmountRange, read_amount, read_amount_range
from orchestrator.understanding.counts import read_count
from orchestrator.understanding.labels import Mark
from orchestrator.understanding.unresolved import Unresolved

Direction = Literal["in", "out", "purchases"]

_CENT = Decimal("0.01")
_NO_CURRENCY = "XXX"
_NEVER_OWN_MONEY = ("purchase", "deposit", "fee", "interest")
_NO_PURCHASES = ("transfer", "payment", "fee", "interest", "withdrawal", "check", "atm")


@dataclass(frozen=True)
class Subject:
    """One thing that was asked about. An entry must fit each part that is set, in any of its values."""

    categories: Sequence[str] = ()
    merchants: Sequence[str] = ()
    """Whole words of a description: "Uber" is also in "Uber Eats"."""
    kinds: Sequence[Kind] = ()
    label: str = ""
    link: str = "on"
    """Before the label, after "spent"."""
    found: bool = True
    """Whether the history is known to have such a thing. It is searched for all the same."""
    caveat: str = ""
    """How it differs from what was said."""
    unless: Sequence[str] = ()
    """Longer names that were asked about beside it."""
    check_number: str = ""
    heard: str = field(default="", compare=False)
    """The customer's words for it."""

    def covers(self, entry: Transaction) -> bool:
        return (
            (not self.categories or entry.category in self.categories)
            and (not self.kinds or kind_of(entry) in self.kinds)
            and (not self.merchants or self._is_named(entry))
            and (not self.check_number or is_check(entry, self.check_number))
        )

    def _is_named(self, entry: Transaction) -> bool:
        # A name that the latest transactions don't have may also be a category.
        return any(
            holds_name(entry.description, name) or name.casefold() == category_name(entry.category)
            for name in self.merchants
        ) and not any(holds_name(entry.description, name) for name in self.unless)


@dataclass(frozen=True)
class Selection:
    """Any of `wanted`, or everything if there are none, but none of `excluded`."""

    wanted: tuple[Subject, ...] = ()
    excluded: tuple[Subject, ...] = ()
    method: Subject | None = None
    """How it was paid."""

    def covers(self, entry: Transaction) -> bool:
        return (
            (not self.wanted or any(each.covers(entry) for each in self.wanted))
            and not any(each.covers(entry) for each in self.excluded)
            and (not self.method or self.method.covers(entry))
        )

    @property
    def kinds(self) -> set[Kind]:
        return {kind for each in self.wanted for kind in each.kinds}


@dataclass(frozen=True)
class Size:
    amounts: AmountRange
    currency: str
    currency_was_named: bool

    def has_figure(self, transaction: Transaction) -> bool:
        """In whatever currency. The range is in cents, and 100.005 is over 100."""
        amount = abs(transaction.amount)
        return any(amount.quantize(_CENT, way) in self.amounts for way in (ROUND_DOWN, ROUND_UP))

    def covers(self, transaction: Transaction) -> bool:
        return transaction.currency == self.currency and self.has_figure(transaction)


async def _read_size(heard: Hearing[Size]) -> Size | Doubt | None:
    """Unless its currency is named, it is in that of the account in question."""
    errand, text = heard.errand, redact(heard.meaning.keeping("amount"))
    amounts = read_amount_range(text)
    if amounts is None and heard.meaning.intent != "detail" and not read_count(text):
        # In a whole question, a bare figure is an amount if the model says so.
        figures = [read_amount(redact(span), expected=True) for span in heard.meaning.named("amount")]
        amounts = next((AmountRange(each, each) for each in figures if isinstance(each, Decimal)), None)
    is_a_figure = heard.asked or heard.meaning.named("amount") or any(map(str.isdecimal, text))
    if amounts is None or (not is_a_figure and isinstance(amounts, AmountRange) and (amounts.high or 2) < 2):
        return None  # "about one shop" is no amount
    accounts = [*(await errand.known(ACCOUNTS) or ()), *await errand.bank.accounts()]
    currencies = dict.fromkeys(account.currency for account in accounts)
    if not (currency := next((each for each in currencies if _may_be_in(each, text)), None)):
        return Doubt(f"I can search only by amounts in {listed(map(currency_name, currencies), 'or')}.")
    if isinstance(amounts, Unresolved):
        return doubt(amounts, lambda amount: errand.say.money(amount, currency))
    return Size(amounts, currency, not _may_be_in(_NO_CURRENCY, text))


def _may_be_in(currency: str, text: str) -> bool:
    reading = read_amount(text, currency=currency)
    return not (isinstance(reading, Unresolved) and reading.kind == "unsupported")


def goes(entry: Transaction, direction: Direction) -> bool:
    if direction == "purchases":
        return is_spending(entry) and entry.transaction_type not in _NO_PURCHASES
    return (entry.amount > 0) == (direction == "in")


def can_be_judged(subject: Subject, direction: Direction | None, entry: Transaction) -> bool:
    """Whether the bank gave the fields that tell if it is one of those asked about."""
    needed = {"description"} if subject.merchants else {"category"} if subject.categories else set()
    if subject.kinds and "category" not in entry.model_fields_set:
        needed.add("transaction_type")
    if direction == "purchases":
        needed.add("transaction_type")
    if direction and entry.transaction_type not in _NEVER_OWN_MONEY:
        needed.add("category")
    return needed <= entry.model_fields_set


SIZE = Detail("size", "An amount or a range, such as 'over 100'", "What amount?", _read_size)
_DIRECTIONS: dict[Mark, Direction] = {"purchases": "purchases", "money_in": "in", "money_out": "out"}
DIRECTION = marked("direction", "Deposits, or purchases", "Money in or out?", _DIRECTIONS)


def size_phrase(size: Size, say: Wording) -> str:
    def money(amount: Decimal) -> str:
        return say.money(amount, size.currency)

    low, high = size.amounts.low, size.amounts.high
    if low and high:
        return f" of {money(low)}" if low == high else f" between {money(low)} and {money(high)}"
    if low:
        return f" over {money(low - _CENT)}" if low % 1 == _CENT else f" of {money(low)} or more"
    if high:
        return f" under {money(high + _CENT)}" if (high + _CENT) % 1 == 0 else f" of up to {money(high)}"
    return ""


def transactions_card(
    title: str, transactions: Sequence[Transaction], accounts: Sequence[Account], say: Wording
) -> TableCard:
    names = {account.id: capitalized(account_name(account, accounts)) for account in accounts}
    rows = [
        [
            say.day(say.day_of(entry.transaction_date)),
            entry.description + f" ({entry.status})" * (entry.status != "posted"),
            names.get(entry.account_id, ""),
            say.money(entry.amount, entry.currency),
        ]
        for entry in transactions
    ]
    return table(title, ["Date", "Description", "Account", "Amount"], rows, figures=1)
