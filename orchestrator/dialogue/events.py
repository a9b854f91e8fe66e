"""All that can happen to a conversation apart from the customer's commands."""

from typing import Literal
from uuid import UUID

from orchestrator.dialogue.frozen import Frozen
from orchestrator.dialogue.state import Challenge, Change, Customer, DialogueState, LastReply
from orchestrator.dialogue.waiting import ForCode, ForConsent, ForContact, ForSignOn, ForSlot
from orchestrator.staff.views import HandOffEnd
from orchestrator.tasks.kit.answer import Answer, Offer, Referent
from orchestrator.tasks.kit.holdings import Vocabulary


class Event(Frozen):
    pass


class Active(Event):
    """The customer has done something. With `rewinds`, it takes the place of their last turn."""

    rewinds: bool = False


class Silent(Event):
    """For so long that the banker prompts, or, with `lapsed`, gives up."""

    lapsed: bool = False


class Extended(Event):
    """The customer has asked for more time."""


class Greeted(Event):
    pass


class CutOff(Event):
    heard_the_read_back: bool


class Asked(Event):
    awaited: ForSlot | ForCode | ForSignOn | ForContact
    question: Answer
    problem: str = ""


class Proposed(Event):
    read_back: ForConsent
    preface: str = ""
    digest: str = ""
    """Of the order, for the audit log."""
    again: UUID | None = None
    """The action that never left, if this is another try at it."""


class NeedsSignIn(Event):
    reason: str


class Delegated(Event):
    """The task in hand has passed the request on to another."""

    intent: str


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


class OrderEnded(Event):
    change: Change
    read_back: ForConsent | None = None
    """Set when this ends the request in hand, or a step of it."""


class SignedIn(Event):
    customer: Customer
    method: str
    accounts: str
    """Their pseudonyms, for the audit log."""


class Welcomed(Event):
    asks_first: bool = False
    """Whether what is on the agenda may be another person's."""


class SignInFailed(Event):
    answer: Answer
    locked: bool = False


class SignedOut(Event):
    cause: Literal["asked", "left", "token_lapsed", "order_lapsed"]


class CodeChanged(Event):
    """One has been sent, or tried."""

    challenge: Challenge


class Queued(Event):
    hand_off: UUID


class PersonJoined(Event):
    name: str


class PersonWrote(Event):
    pass


class LookedOver(Event):
    """The accounts have been checked for something that needs attention."""


class HandOffEnded(Event):
    outcome: HandOffEnd | None
    """None when its record has ended already."""


class Replied(Event):
    reply: LastReply | None
    """None when it belongs to a conversation that has been closed."""
    offers: tuple[Offer, ...] = ()
    it: Referent | None = None
    vocabulary: Vocabulary | None = None
    request_key: str | None = None
    before: DialogueState | None = None
