"""What every banking function works with: whose call it is, and how to say no."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, TypeAlias, TypeVar
from uuid import UUID

import asyncpg
from dateutil import rrule
from pydantic import BaseModel

from core.database import Connection

if TYPE_CHECKING:
    Pool: TypeAlias = asyncpg.Pool[asyncpg.Record]
else:
    Pool = asyncpg.Pool

Clock = Callable[[], datetime]
_Message = TypeVar("_Message", bound=BaseModel)


@dataclass(frozen=True)
class Visit:
    """For a change, `db` is a transaction that holds the customer's lock."""

    db: "Pool | Connection"
    customer_id: UUID
    account_id: UUID
    """The account that the customer signed in with."""
    now: datetime

    @property
    def earliest_today(self) -> date:
        """The days before it are over in every time zone."""
        return (self.now - timedelta(hours=12)).date()


class Refusal(Exception):
    def __init__(self, status: int, code: str, message: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.headers = headers


def not_found(thing: str) -> Refusal:
    """Also for what is another customer's, so that nobody learns what exists."""
    return Refusal(404, "not_found", f"There is no such {thing}.")


def from_row(message: type[_Message], row: asyncpg.Record, **others: object) -> _Message:
    columns = {name: str(value) if isinstance(value, UUID) else value for name, value in row.items()}
    return message(**columns | others)


def new_reference(prefix: str) -> str:
    """Seven digits: short enough to note down, and too short to be masked as an account number."""
    return f"{prefix}-{secrets.randbelow(9_000_000) + 1_000_000}"


def business_days_after(now: datetime, days: int) -> date:
    weekdays = rrule.rrule(rrule.DAILY, now.replace(microsecond=0), byweekday=range(5), count=days + 1)
    return [day.date() for day in weekdays if day.date() > now.date()][days - 1]
