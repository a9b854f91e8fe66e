"""What the bank holds for the signed-in customer. A task's work can read it and change none of it."""

from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from datetime import date
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from core.bank_api import Account, Card, Dispute, Payee, Payment, Profile, Transaction
from orchestrator.bank import CustomerBank

T = TypeVar("T")

RECENT = 500
"""How many of the latest transactions are searched when no period is named."""
OWN_MONEY = ("internal_transfer", "opening_balance")
"""The categories that are neither spending nor income."""
_MOST_MERCHANTS = 150


class Vocabulary(BaseModel):
    """The merchants and categories in a customer's history, kept for as long as they are signed in."""

    known: bool = False
    merchants: list[str] = []
    categories: list[str] = []


@dataclass(frozen=True)
class Holdings:
    currency: str
    """Of the account that the customer signed in with."""
    _audited_bank: Callable[[], Awaitable[CustomerBank]]
    _fetched: dict[Hashable, Any]
    """Shared by a turn's tasks, so that nothing is fetched twice."""
    _vocabulary: Vocabulary

    async def accounts(self) -> list[Account]:
        """The one signed in with comes first."""
        accounts = await self._once("accounts", CustomerBank.accounts)
        return sorted(accounts, key=lambda account: not account.primary)

    async def payees(self) -> list[Payee]:
        return await self._once("payees", CustomerBank.payees)

    async def cards(self) -> list[Card]:
        return await self._once("cards", CustomerBank.cards)

    async def scheduled_payments(self) -> list[Payment]:
        return await self._once("payments", CustomerBank.scheduled_payments)

    async def disputes(self) -> list[Dispute]:
        return await self._once("disputes", CustomerBank.disputes)

    async def profile(self) -> Profile:
        return await self._once("profile", CustomerBank.profile)

    async def transactions(
        self,
        account: Account | None = None,
        start: date | None = None,
        end: date | None = None,
        limit: int | None = None,
    ) -> list[Transaction]:
        """Newest first."""
        account_id = account.id if account else None
        return await self._once(
            (account_id, start, end, limit),
            lambda bank: bank.transactions(account_id=account_id, start=start, end=end, limit=limit),
        )

    async def vocabulary(self) -> Vocabulary:
        if not self._vocabulary.known:
            history = [
                entry for entry in await self.transactions(limit=RECENT) if entry.category not in OWN_MONEY
            ]
            names = Counter(entry.description for entry in history).most_common(_MOST_MERCHANTS)
            self._vocabulary.merchants = sorted(name for name, _ in names)
            self._vocabulary.categories = sorted({entry.category for entry in history})
            self._vocabulary.known = True
        return self._vocabulary

    async def _once(self, key: Hashable, fetch: Callable[[CustomerBank], Awaitable[T]]) -> T:
        bank = await self._audited_bank()
        if key not in self._fetched:
            self._fetched[key] = await fetch(bank)
        return cast(T, self._fetched[key])
