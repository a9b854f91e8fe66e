"""The details that pick out transactions: what they were for, how large, and in which direction."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_DOWN, ROUND_UP, Decimal
from typing import Literal

from core.bank_api import Account, Transaction
from core.redaction import redact
from core.replies import TableCard
from orchestrator.tasks.kit.answer import table
from orchestrator.tasks.kit.details import ACCOUNTS, describes_an_account, doubt
from orchestrator.tasks.kit.errand import Detail, Doubt, Hearing
from orchestrator.tasks.kit.holdings import OWN_MONEY
from orchestrator.tasks.kit.wording import Wording, account_name, capitalized, currency_name, listed
from orchestrator.understanding.amounts import AmountRange, read_amount, read_amount_range
from orchestrator.understanding.categories import read_categories
from orchestrator.understanding.names import is_only_a_name, may_hold_a_name, read_merchant, read_name
from orchestrator.understanding.problem import Unresolved

Direction = Literal["in", "out", "purchases"]

THE_RIGHT_PRICE = re.compile(r"\b(should(?: have|'ve| of) been|supposed to be|instead of)( only)? \S+", re.I)
"""What a charge ought to have been, which is no help in finding it."""

_CENT = Decimal("0.01")
# So that a category in which the customer has spent nothing is still taken for one.
_USUAL_CATEGORIES = (
    "groceries",
    "dining",
    "transport",
    "shopping",
    "subscriptions",
    "travel",
    "entertainment",
)
_EVERYTHING = re.compile(r"\b(overall|altogether|everything|all categories)\b|^\W*(and )?in total", re.I)
_EXCEPT = re.compile(
    r"\b(except|excluding|apart from|other than|besides|without|not (counting|including))\b", re.I
)
_PROPER_NAME = re.compile(r"(?<=[^.?!] )[A-Z][\w'&-]+(?: (?:& )?[A-Z][\w'&-]+){0,3}")
_NO_CURRENCY = "XXX"
_NEVER_OWN_MONEY = ("purchase", "deposit", "fee", "interest")
_MONEY_IN = re.compile(
    r"\b(deposit(s|ed)?|credits|incom(e|ing)|(came|come|coming) in|money in|refunds?|earn\w*|received?"
    r"|much (money )?(do|did) i (make|bring)|g[eo]t paid|(was|am) i (last )?paid|salary|wages"
    r"|pay ?checks?|(sent|paid|transferred) me)\b",
    re.I,
)
_MONEY_OUT = re.compile(
    r"\b(purchases?|charges?|debits|withdrawals?|outgoing|bought|i buy|expenses?|went out)\b", re.I
)


@dataclass(frozen=True)
class Subject:
    """Categories or merchants. With neither, everything."""

    categories: Sequence[str] = ()
    merchants: Sequence[str] = ()
    are_payees: bool = False
    left_out: bool = False
    """Everything but those."""

    def covers(self, transaction: Transaction) -> bool:
        if self.left_out:
            return not replace(self, left_out=False).covers(transaction)
        if self.merchants:
            # A name that the latest transactions don't have may also be a category.
            description, category = transaction.description.casefold(), category_name(transaction.category)
            return any(name in description or name == category for name in map(str.casefold, self.merchants))
        own = "transfer" if transaction.category == "internal_transfer" else transaction.category
        return not self.categories or own in self.categories

    def phrase(self, for_categories: str = "on", for_merchants: str = "at") -> str:
        """ " on groceries" or " at Corner Grocer"."""
        if self.left_out:
            return f" apart from {listed(self.merchants or map(category_name, self.categories))}"
        if self.merchants:
            link = "on payments to" if self.are_payees and for_merchants == "at" else for_merchants
            return f" {link} {listed(self.merchants)}"
        return f" {for_categories} {listed(map(category_name, self.categories))}" if self.categories else ""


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


def category_name(category: str) -> str:
    return "transfers" if category == "transfer" else category.replace("_", " ")


def is_spending(transaction: Transaction) -> bool:
    return transaction.amount < 0 and transaction.category not in OWN_MONEY


async def _read_subject(heard: Hearing[Subject]) -> Subject | None:
    exception = _EXCEPT.search(heard.text)
    if exception and (subject := await _subject_in(heard.text[exception.end() :], heard)):
        return replace(subject, left_out=subject != Subject())
    return await _subject_in(heard.text, heard)


async def _subject_in(text: str, heard: Hearing[Subject]) -> Subject | None:
    if not (
        may_hold_a_name(text) or re.search(r"\b(transfers?|bills|cash|g[eo]t paid)\b", text, re.IGNORECASE)
    ):
        return Subject() if _EVERYTHING.search(text) else None
    vocabulary = await heard.errand.bank.vocabulary()
    merchants = [name for name in vocabulary.merchants if name.casefold() not in vocabulary.categories]
    within = [name for name in merchants if name.casefold() in text.casefold()]
    if in_full := [name for name in within if re.search(rf"\b{re.escape(name)}(?!\w)", text, re.IGNORECASE)]:
        return _of_merchants(in_full)
    if not vocabulary.whole and (older := await _older_merchant(text, heard, merchants)):
        return older
    if categories := read_categories(text, vocabulary.categories):
        # "The electric" is one of the utilities, and not all of them.
        is_one_bill = set(categories) <= {"utilities", "bills"} and not re.search(
            r"utilit|bills", text, re.IGNORECASE
        )
        biller = read_name(text, sorted({*map(counterparty, merchants)})) if is_one_bill else None
        return _of_merchants([biller]) if isinstance(biller, str) else Subject(categories)
    if named := read_name(text, merchants, spoken=heard.words.spoken):
        return _of_merchants(named.choices if isinstance(named, Unresolved) else [named])
    if categories := read_categories(text, [*_USUAL_CATEGORIES, "transfer"]):
        return Subject(categories[:1])
    if payee := read_name(text, await heard.errand.bank.payee_names()):
        return Subject(merchants=payee.choices if isinstance(payee, Unresolved) else [payee], are_payees=True)
    unknown = read_merchant(text)
    if not unknown or await describes_an_account(heard.errand, unknown):
        return None
    return Subject(merchants=[redact(unknown)])


async def _older_merchant(text: str, heard: Hearing[Subject], known: Sequence[str]) -> Subject | None:
    """Looking through the whole history is slow, so it is done only for what stands out as a name."""
    is_the_answer = heard.words.asked and is_only_a_name(text)
    names = [text.strip(" .?!")] if is_the_answer else _PROPER_NAME.findall(text)
    name = next(filter(may_hold_a_name, names), None)
    if not name or read_name(name, [*known, *await heard.errand.bank.payee_names()]):
        return None
    if await describes_an_account(heard.errand, name):
        return None
    if not (description := await heard.errand.bank.older_merchant(name)):
        return None
    return Subject(merchants=[description if description.casefold() == name.casefold() else redact(name)])


def _of_merchants(descriptions: Sequence[str]) -> Subject:
    names = list(dict.fromkeys(map(counterparty, descriptions)))
    return Subject(merchants=names, are_payees=not set(names) & set(descriptions))


def counterparty(description: str) -> str:
    """Sam Lee, in "Transfer to Sam Lee"."""
    return re.sub(r"^(transfer|payment) to ", "", description, flags=re.IGNORECASE)


async def _read_size(heard: Hearing[Size]) -> Size | Doubt | None:
    """Unless its currency is named, it is in that of the account in question."""
    errand, text = heard.errand, redact(THE_RIGHT_PRICE.sub("", heard.text))
    if (amounts := read_amount_range(text)) is None:
        return None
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


async def _read_direction(heard: Hearing[Direction]) -> Direction | None:
    money_in, money_out = _MONEY_IN.search(heard.text), _MONEY_OUT.search(heard.text)
    if bool(money_in) == bool(money_out):
        return None
    return "in" if money_in else "purchases" if re.search("purchase|bought|buy", heard.text, re.I) else "out"


def goes(entry: Transaction, direction: Direction) -> bool:
    if direction == "purchases":
        return is_spending(entry) and entry.transaction_type not in ("transfer", "payment", "fee")
    return (entry.amount > 0) == (direction == "in")


def can_be_judged(subject: Subject, direction: Direction | None, entry: Transaction) -> bool:
    """Whether the bank gave the fields that tell if it is one of those asked about."""
    needed = {"description"} if subject.merchants else {"category"} if subject.categories else set()
    if direction == "purchases":
        needed.add("transaction_type")
    if direction and entry.transaction_type not in _NEVER_OWN_MONEY:
        needed.add("category")
    return needed <= entry.model_fields_set


SUBJECT = Detail("subject", "A merchant or a spending category", "Which merchant or category?", _read_subject)
SIZE = Detail("size", "An amount or a range, such as 'over 100'", "What amount?", _read_size)
DIRECTION = Detail[Direction]("direction", "Deposits, or purchases", "Money in or out?", _read_direction)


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
            entry.description,
            names.get(entry.account_id, ""),
            say.money(entry.amount, entry.currency),
        ]
        for entry in transactions
    ]
    return table(title, ["Date", "Description", "Account", "Amount"], rows, figures=1)
