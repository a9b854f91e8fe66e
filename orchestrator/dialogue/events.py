"""All that can happen to a conversation apart from the customer's commands."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from orchestrator.dialogue.state import Challenge, Change, Customer, DialogueState, LastReply
from orchestrator.dialogue.waiting import ForCode, ForConsent, ForContact, ForSignOn, ForSlot
from orchestrator.staff.views import HandOffEnd
from orchestrator.tasks.kit.answer import Answer, Offer, Referent
from orchestrator.tasks.kit.holdings import Vocabulary


class Event:
    pass


@dataclass(frozen=True)
class Active(Event):
    """The customer has done something. With `rewinds`, it takes the place of their last turn."""

    rewinds: bool = False


@dataclass(frozen=True)
class Silent(Event):
    """For so long that the banker prompts, or, with `lapsed`, gives up."""

    lapsed: bool = False


class Extended(Event):
    """The customer has asked for more time."""


class Greeted(Event):
    pass


@dataclass(frozen=True)
class CutOff(Event):
    heard_the_read_back: bool


@dataclass(frozen=True)
class Asked(Event):
    awaited: ForSlot | ForCode | ForSignOn | ForContact
    question: Answer
    problem: str = ""


@dataclass(frozen=True)
class Proposed(Event):
    read_back: ForConsent
    preface: str = ""
    digest: str = ""
    """Of the order, for the audit log."""
    again: UUID | None = None
    """The action that never left, if this is another try at it."""


@dataclass(frozen=True)
class NeedsSignIn(Event):
    reason: str


@dataclass(frozen=True)
class Delegated(Event):
    """The task in hand has passed the request on to another."""

    intent: str


@dataclass(frozen=True)
class Finished(Event):
    """The request in hand has got its answer."""

    answer: Answer
    outcome: Literal["completed", "failed"] = "completed"
    topic: str | None = None
    """For a question to the documents."""


class BankDown(Event):
    pass


class Drained(Event):
    """Nothing is left on the agenda."""


@dataclass(frozen=True)
class OrderEnded(Event):
    change: Change
    read_back: ForConsent | None = None
    """Set when this ends the request in hand, or a step of it."""


@dataclass(frozen=True)
class SignedIn(Event):
    customer: Customer
    method: str
    accounts: str
    """Their pseudonyms, for the audit log."""


@dataclass(frozen=True)
class Welcomed(Event):
    asks_first: bool = False
    """Whether what is on the agenda may be another person's."""


@dataclass(frozen=True)
class SignInFailed(Event):
    answer: Answer
    locked: bool = False


@dataclass(frozen=True)
class SignedOut(Event):
    cause: Literal["asked", "left", "token_lapsed", "order_lapsed"]


@dataclass(frozen=True)
class CodeChanged(Event):
    """One has been sent, or tried."""

    challenge: Challenge


@dataclass(frozen=True)
class Queued(Event):
    hand_off: UUID


@dataclass(frozen=True)
class PersonJoined(Event):
    name: str


class PersonWrote(Event):
    pass


class LookedOver(Event):
    """The accounts have been checked for something that needs attention."""


@dataclass(frozen=True)
class HandOffEnded(Event):
    outcome: HandOffEnd | None
    """None when its record has ended already."""


@dataclass(frozen=True)
class Replied(Event):
    reply: LastReply | None
    """None when it belongs to a conversation that has been closed."""
    offers: tuple[Offer, ...] = ()
    it: Referent | None = None
    vocabulary: Vocabulary | None = None
    request_key: str | None = None
    before: DialogueState | None = None
