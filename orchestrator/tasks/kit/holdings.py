"""What the bank holds for the signed-in customer. A task's work can read it and change none of it."""

from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Any, TypeVar, cast
from zoneinfo import ZoneInfo

from core.bank_api import (
    Account,
    Card,
    Dispute,
    Feature,
    Payee,
    Payment,
    Profile,
    Statement,
    Transaction,
    TransactionStatus,
    TravelNotice,
)
from orchestrator.bank import BankUnavailable, CustomerBank, MissingRoute
from orchestrator.bank.customer import Route
from orchestrator.bank.history import PAGE_SIZE, History
from orchestrator.bank.responses import Body
from orchestrator.bank.rows import Rows
from orchestrator.tasks.kit.gaps import Gaps

T = TypeVar("T")

OWN_MONEY = ("internal_transfer", "opening_balance")
"""The categories that are neither spending nor income."""
POSTED_OR_PENDING: tuple[TransactionStatus, ...] = ("posted", "pending")
_MOST_MERCHANTS = 150


@dataclass(frozen=True)
class Vocabulary:
    """The merchants and categories in a customer's latest transactions, kept while they are signed in."""

    whole: bool
    """Whether the history has no other merchants."""
    merchants: tuple[str, ...]
    categories: tuple[str, ...]


@dataclass(frozen=True)
class Holdings:
    currency: str
    """Of the account that the customer signed in with. Empty for a visitor."""
    features: frozenset[Feature]
    _time_zone: ZoneInfo
    _audited_bank: Callable[[], Awaitable[CustomerBank]]
    _fetched: dict[Hashable, Any]
    """Shared by a turn's tasks, so that nothing is fetched twice."""
    gaps: Gaps = field(default_factory=Gaps)
    """What is missing from all that was read here."""

    @property
    def is_signed_in(self) -> bool:
        return bool(self.currency)

    async def accounts(self) -> list[Account]:
        """The one signed in with comes first."""
        return await self._rows("accounts", CustomerBank.accounts)

    async def payees(self) -> list[Payee]:
        return await self._rows("payees", CustomerBank.payees)

    async def cards(self) -> list[Card]:
        return await self._rows("cards", CustomerBank.cards)

    async def scheduled_payments(self) -> list[Payment]:
        return await self._rows("payments", CustomerBank.scheduled_payments)

    async def disputes(self) -> list[Dispute]:
        return await self._rows("disputes", CustomerBank.disputes)

    async def statements(self) -> list[Statement]:
        return await self._rows("statements", CustomerBank.statements)

    async def travel_notices(self) -> list[TravelNotice]:
        return await self._rows("travel notices", CustomerBank.travel_notices)

    async def profile(self) -> Profile:
        return await self._once("profile", CustomerBank.profile)

    async def read(self, path: Route, answer: type[Body], query: Mapping[str, str] | None = None) -> Body:
        """From a route of the bank's own."""
        key = (path, answer, *(query or {}).items())
        return await self._once(key, lambda bank: bank.read(path, answer, query))

    async def transactions(
        self,
        account: Account | None = None,
        start: date | None = None,
        end: date | None = None,
        limit: int | None = None,
    ) -> list[Transaction]:
        """Newest first: all, or the latest `limit`. Too many end the task, and it says so."""
        return await self.history(account, start, end).take(limit)

    def history(
        self,
        account: Account | None = None,
        start: date | None = None,
        end: date | None = None,
        legible: Callable[[Transaction], bool] = bool,
        statuses: tuple[TransactionStatus, ...] = ("posted",),
    ) -> History:
        account_id = account.id if account else None
        history = History(self._page, self._time_zone, account_id, start, end, legible, statuses)
        self.gaps.histories.append(history)
        return history

    async def or_none(self, read: Callable[["Holdings"], Awaitable[list[T]]]) -> list[T] | None:
        """For a list that the task goes on without. The customer is told if it can't be seen."""
        try:
            return await read(self)
        except MissingRoute as missing:
            self.gaps.missing.append(str(missing))
            return None

    async def if_any(self, read: Callable[["Holdings"], Awaitable[list[T]]]) -> list[T]:
        """For a list that may not matter to the task. Nothing is said of what is missing from it."""
        with suppress(MissingRoute):
            return await read(self.aside())
        return []

    async def payee_names(self) -> list[str]:
        """To recognise or suggest one. Nothing is said of any that can't be seen."""
        return [payee.name for payee in await self.if_any(Holdings.payees)]

    async def vocabulary(self) -> Vocabulary:
        if Vocabulary not in self._fetched:
            history, page = self.aside().history(statuses=POSTED_OR_PENDING), list[Transaction]()
            with suppress(MissingRoute):
                page = await history.find(bool, PAGE_SIZE)
            latest = [entry for entry in page if entry.category not in OWN_MONEY]
            names = Counter(entry.description for entry in latest)
            self._fetched[Vocabulary] = Vocabulary(
                whole=(history.exhausted or not page) and len(names) <= _MOST_MERCHANTS,
                merchants=tuple(sorted(name for name, _ in names.most_common(_MOST_MERCHANTS))),
                categories=tuple(sorted({entry.category for entry in latest})),
            )
        return cast(Vocabulary, self._fetched[Vocabulary])

    async def whole_vocabulary(self) -> Vocabulary:
        """Of all the history, for a name that the latest transactions lack. It is kept if it is small."""

        async def look_back(_: CustomerBank) -> Vocabulary:
            history = self.aside().history(statuses=POSTED_OR_PENDING)
            names, categories = set[str](), set[str]()
            with suppress(MissingRoute):
                async for page in history:
                    entries = [entry for entry in page if entry.category not in OWN_MONEY]
                    names.update(entry.description for entry in entries)
                    categories.update(entry.category for entry in entries)
            found = Vocabulary(history.exhausted, tuple(sorted(names)), tuple(sorted(categories)))
            if found.whole and len(names) <= _MOST_MERCHANTS:
                self._fetched[Vocabulary] = found
            return found

        latest = await self.vocabulary()
        return latest if latest.whole else await self._once("whole vocabulary", look_back)

    async def has_history_before(self, day: date) -> bool:
        """In doubt, it has."""
        history = self.aside().history(end=day - timedelta(1))
        history.page_size = 1
        with suppress(MissingRoute):
            return bool(await history.find(bool, 1)) or history.has_gaps
        return True

    def aside(self) -> "Holdings":
        """For a look that the answer doesn't rest on: nothing is said of its gaps."""
        return replace(self, gaps=Gaps())

    async def _page(self, query: Mapping[str, str]) -> Rows[Transaction]:
        if "cursor" in query:
            return await (await self._audited_bank()).page_of_transactions(query)
        return await self._once(tuple(query.items()), lambda bank: bank.page_of_transactions(query))

    async def _rows(self, key: str, fetch: Callable[[CustomerBank], Awaitable[Rows[Body]]]) -> list[Body]:
        rows = await self._once(key, fetch)
        if rows.unreadable:
            if not rows:
                raise MissingRoute(rows.noun)
            self.gaps.unreadable[rows.noun] = rows.unreadable
        return list(rows)

    async def _once(self, key: Hashable, fetch: Callable[[CustomerBank], Awaitable[T]]) -> T:
        bank = await self._audited_bank()
        if key not in self._fetched:
            try:
                self._fetched[key] = await fetch(bank)
            except (MissingRoute, BankUnavailable) as failure:  # a turn waits out one time-out, not several
                self._fetched[key] = failure
        if isinstance(fetched := self._fetched[key], Exception):
            raise fetched
        return cast(T, fetched)
