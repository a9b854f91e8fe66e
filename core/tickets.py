"""A ticket is a service request that a customer has made, for the bank's staff to act on."""

from datetime import datetime
from typing import Literal, Protocol
from uuid import UUID

from core.errors import BankerError
from core.replies import Message, Wire
from core.sessions import ContactKind

Assurance = Literal["visitor", "signed_in", "verified"]
"""How well the banker knew who asked. `verified` is by a one-time code or a recent single sign-on."""
MOST_OPEN = 10
"""For one customer, or one visitor's conversation."""


class NewTicket(Wire):
    name: str
    """The service request's, in the tenant's file."""
    title: str
    details: dict[str, str]
    """Label and value, as they were read back."""
    said: str
    """The asker's words about it, with secrets masked."""


class Ticket(Wire):
    reference: str
    """ "R-" and seven digits."""
    name: str
    title: str
    status: Literal["open", "closed", "withdrawn"]
    created_at: datetime
    closed_at: datetime | None = None
    details: dict[str, str] = {}
    note: str | None = None
    """What staff wrote for the customer on closing it."""


class ContactStanding(Wire):
    """What has become of a request for a call back or a written reply."""

    kind: ContactKind
    status: Literal["open", "done", "cancelled", "closed"]
    """`closed` by an earlier release, which didn't record how or when."""
    created_at: datetime
    tried_at: datetime | None
    """When a call last went unanswered."""
    closed_at: datetime | None


class TooManyTickets(BankerError):
    """The asker has `MOST_OPEN`, or the tenant's queue is full. The message can be said to the customer."""


class Desk(Protocol):
    """The tickets, as one customer or visitor may see and change them."""

    async def own(self) -> list[Ticket]:
        """A customer's, and those made in this conversation before a sign-in. Newest first."""

    async def find(self, reference: str) -> Ticket | None:
        """One of `own`, or any that a visitor made, but that without its details and note."""

    async def file(self, key: UUID, ticket: NewTicket) -> Ticket:
        """Once for its `key`, together with its audit entry and webhook. Raises TooManyTickets."""

    async def withdraw(self, reference: str) -> Ticket:
        """One of `own`. One that isn't open stays as it is."""

    async def contact_requests(self) -> list[ContactStanding]:
        """Whose they are is as for `own`. The open ones first, and then the newest."""

    async def staff_messages(self) -> list[Message]:
        """What people at the bank have lately written in this conversation."""
