"""What one transaction is, going by the bank's fields."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from core.bank_api import Account, Transaction, TransactionStatus
from orchestrator.tasks.kit.holdings import OWN_MONEY, POSTED_OR_PENDING, Holdings
from orchestrator.understanding.words import word_set, words

Kind = Literal[
    "opening", "card_payment", "loan_payment", "own_transfer", "refund", "interest", "fee", "pay", "check",
    "atm", "income", "transfer", "other",
]  # fmt: skip

OWN_KINDS: tuple[Kind, ...] = ("card_payment", "loan_payment", "own_transfer")
PAY_SIGNS = word_set("payroll salary paycheck paycheque wages")
_REFUND_SIGNS = word_set("refund refunds refunded return reversal chargeback")
_LEADS = tuple(
    f"{what} {way} " for what in ("transfer", "payment", "refund", "zelle") for way in ("to", "from")
)


def is_spending(entry: Transaction) -> bool:
    return entry.amount < 0 and entry.category not in OWN_MONEY


def statuses_seen(bank: Holdings) -> tuple[TransactionStatus, ...]:
    return POSTED_OR_PENDING if "pending" in bank.features else ("posted",)


def loans_among(accounts: Sequence[Account]) -> frozenset[str]:
    """Their entries repeat the payments that other accounts show. Without other accounts, they are all."""
    loans = frozenset(each.id for each in accounts if each.account_type == "loan")
    return loans if len(loans) < len(accounts) else frozenset()


def kind_of(entry: Transaction) -> Kind:
    if entry.check_number and entry.amount < 0:
        return "check"
    return _kind(entry.transaction_type, entry.category, entry.description, entry.amount > 0)


def is_check(entry: Transaction, number: str) -> bool:
    """Without the bank's field for it, the description may have the number."""
    numbers = words(entry.check_number or entry.description)
    return kind_of(entry) == "check" and number.lstrip("0") in (each.lstrip("0") for each in numbers)


@lru_cache(maxsize=4_096)
def _kind(transaction_type: str, category: str, description: str, comes_in: bool) -> Kind:
    """Banks differ in which field tells, so the surer signs come first."""
    filed, named = {*words(transaction_type), *words(category)}, {*words(description)}
    if category == "opening_balance":
        return "opening"
    if category == "internal_transfer":
        if not comes_in and named & {"loan", "mortgage"}:
            return "loan_payment"
        return "card_payment" if "payment" in filed or "card" in named else "own_transfer"
    if comes_in and (_REFUND_SIGNS & (filed | named) or filed & {"purchase", "fee"}):
        is_mislaid_income = filed & {"income", "interest", *PAY_SIGNS} and not _REFUND_SIGNS & (filed | named)
        if not is_mislaid_income:
            return "refund"
    if filed & {"interest", "dividend", "dividends"} or ("interest" in named and "purchase" not in filed):
        return "interest"
    if filed & {"fee", "fees"} or ("fee" in named and "purchase" not in filed):
        return "fee"
    if not comes_in and "loan" in filed | named:
        return "loan_payment"
    if comes_in and PAY_SIGNS & (filed | named):
        return "pay"
    if (filed | named) & {"check", "cheque", "checks"} and not named & {"card", "engine", "in"}:
        return "check"
    if filed & {"atm", "cash"} or "atm" in named:
        return "atm"
    if comes_in and "income" in filed and "transfer" not in filed:
        return "income"
    return "transfer" if filed & {"transfer", "transfers"} else "other"


def category_name(category: str) -> str:
    names = {"transfer": "transfers", "internal_transfer": "transfers between your accounts"}
    return names.get(category) or category.replace("_", " ")


def counterparty(description: str) -> str:
    """Sam Lee, in "Transfer to Sam Lee"."""
    return description.split(" ", 2)[2] if description.lower().startswith(_LEADS) else description


def holds_name(description: str, name: str) -> bool:
    return spaced(name) in spaced(description)


@lru_cache(maxsize=4_096)
def spaced(name: str) -> str:
    """Its words, with a space at each end so that only whole ones match."""
    return f" {' '.join(words(name.replace('&', ' and ')))} ".replace("'", "")
