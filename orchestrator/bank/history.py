"""A walk back through a customer's transactions, which knows whether it has seen them all."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from datetime import date
from typing import Self
from zoneinfo import ZoneInfo

from core.bank_api import Transaction, TransactionStatus
from orchestrator.bank.errors import BankRefused, MissingRoute
from orchestrator.bank.rows import Rows

PAGE_SIZE = 500
MOST_TRANSACTIONS = 50_000
_MOST_SECONDS = 20
_MOST_FRUITLESS_PAGES = 50


class History:
    """Yields pages, newest first and maybe empty, and keeps none. Leave once the answer is known."""

    def __init__(
        self,
        fetch: Callable[[Mapping[str, str]], Awaitable[Rows[Transaction]]],
        time_zone: ZoneInfo,
        account_id: str | None = None,
        start: date | None = None,
        end: date | None = None,
        legible: Callable[[Transaction], bool] = bool,
        statuses: tuple[TransactionStatus, ...] = ("posted",),
    ) -> None:
        """Of one account or of all. Both days count. What isn't `legible` counts as unreadable."""
        self.page_size = PAGE_SIZE
        self.reached: date | None = None
        """The day of the oldest transaction so far. More of that day may follow."""
        self.exhausted = False
        """The bank has no more."""
        self.cut_short = False
        """More were wanted, but a limit was reached or the bank's cursor leads nowhere."""
        self.unreadable = 0
        self._fetch, self._time_zone, self._account_id = fetch, time_zone, account_id
        self._start, self._end, self._legible, self._statuses = start, end, legible, statuses
        self._cursors: list[str | None] = [None]
        self._seen: set[int] = set()
        self._deadline = time.monotonic() + _MOST_SECONDS

    @property
    def has_gaps(self) -> bool:
        """Whether what was asked for may be missing from what it gave."""
        return self.cut_short or self.unreadable > 0

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> list[Transaction]:
        for _ in range(_MOST_FRUITLESS_PAGES):
            if self.exhausted or self._must_stop():
                break
            if (page := await self._next_page()) is not None:
                return page
        self.cut_short = not self.exhausted
        if self.has_gaps and not self.reached:
            raise MissingRoute("transactions")
        raise StopAsyncIteration

    async def find(
        self, fits: Callable[[Transaction], object], enough: int | None = None
    ) -> list[Transaction]:
        """The latest `enough` that fit, or else all."""
        found: list[Transaction] = []
        async for page in self:
            found += filter(fits, page)
            if enough and len(found) >= enough:
                break
        return found[:enough]

    async def take(self, limit: int | None) -> list[Transaction]:
        """The latest `limit`, or all. Raises BankRefused if it can't get that far."""
        self.page_size = min(limit or PAGE_SIZE, PAGE_SIZE)
        found = await self.find(bool, limit or None)
        if self.cut_short:
            raise BankRefused(
                "too_many_transactions",
                f"I can't go through all of those transactions: I got through {len(found):,}. "
                "Please ask about a shorter period, or for a person.",
            )
        return found

    def _must_stop(self) -> bool:
        goes_round = self._cursors[-1] in self._cursors[:-1]
        return goes_round or len(self._seen) >= MOST_TRANSACTIONS or time.monotonic() > self._deadline

    async def _next_page(self) -> list[Transaction] | None:
        """None if it has nothing new."""
        query = {
            "account_id": self._account_id or "all",
            "time_zone": self._time_zone.key,
            "start_date": self._start,
            "end_date": self._end,
            "status": ",".join(self._statuses) if self._statuses != ("posted",) else None,
            "limit": self.page_size,
            "cursor": self._cursors[-1],
        }
        rows = await self._fetch({name: str(value) for name, value in query.items() if value})
        self._cursors.append(rows.next_cursor)
        self.exhausted = rows.next_cursor is None
        self.unreadable += rows.unreadable
        # Pages that are counted by position overlap when a transaction is made in between.
        marks = [hash((row.account_id, row.id, row.transaction_date, row.amount)) for row in rows]
        page = [
            row
            for row, mark in zip(rows, marks, strict=True)
            if mark not in self._seen and self._was_asked_for(row)
        ]
        self._seen.update(marks)
        if page:
            self.reached = self._day_of(page[-1])
        wanted = [row for row in page if row.status in self._statuses]
        legible = list(filter(self._legible, wanted))
        self.unreadable += len(wanted) - len(legible)
        await asyncio.sleep(0)
        return legible if legible or len(wanted) < len(page) else None

    def _was_asked_for(self, entry: Transaction) -> bool:
        """An adapter that ignores a filter must not make a total wrong."""
        in_period = (self._start or date.min) <= self._day_of(entry) <= (self._end or date.max)
        return in_period and self._account_id in (None, entry.account_id)

    def _day_of(self, entry: Transaction) -> date:
        return entry.transaction_date.astimezone(self._time_zone).date()
