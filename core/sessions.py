"""A session as the gateway hands it on, and as the widget sees it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from core.events import HandOff
from core.replies import Card, Confirmation, Message, Wire
from core.tenants import Avatar, Branding, Tenant

ContactKind = Literal["call_back", "written_reply"]


@dataclass(frozen=True)
class Session:
    """One visitor's conversation, after their token has been checked."""

    id: UUID
    tenant: Tenant
    client_address: str = ""


class Appearance(Wire):
    """What the widget may know of a tenant before anyone signs in."""

    name: str
    banker_name: str
    locale: str
    branding: Branding
    avatar: Avatar
    sign_in_by_code: bool
    single_sign_on: bool


class SessionToken(Wire):
    token: str
    expires_at: datetime


class NewSession(SessionToken):
    session_id: UUID
    close_token: str
    """Good for nothing but closing the session, so it may be kept until the gateway can be reached."""


class IceServer(Wire):
    urls: list[str]
    username: str | None = None
    credential: str | None = None


class SessionStatus(Wire):
    """Where a conversation stands, for a page that has just loaded."""

    signed_in: bool
    customer_name: str | None = None
    sign_in_lapses_at: datetime | None = None
    expects: str | None = None
    confirmation: Confirmation | None = None
    hand_off: HandOff | None = None
    """While the customer waits for a person, or is with one."""


class Snapshot(Wire):
    """A conversation between two turns: all that a client needs after a reload or a lost connection."""

    conversation_id: UUID
    status: SessionStatus
    messages: list[Message]
    introduced: bool
    """Whether the banker has said, in this conversation, that it is an AI."""
    received: list[str]
    """Those of the client's ids that were asked about whose messages have been answered."""


class Overview(Wire):
    """A signed-in customer's balances, spending and insights."""

    cards: list[Card]


class EarlierConversation(Wire):
    id: UUID
    started_at: datetime
    first_words: str


class EarlierConversations(Wire):
    conversations: list[EarlierConversation]
    """At most 50, the newest first."""
    more: bool
    """Whether there are older ones. Send the last one's id as `before` to get them."""


class Messages(Wire):
    messages: list[Message]
    """At most 1,000."""
    earlier: int
    """How many came before these. Send it as `before` to get them."""
