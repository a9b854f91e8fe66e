"""What the banker is waiting for. It is always just one of these."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Literal, TypeAlias

from pydantic import Discriminator

from core.replies import Confirmation
from core.sessions import ContactKind
from orchestrator.records.actions import StoredOrder
from orchestrator.tasks.kit.answer import Offer
from orchestrator.tasks.kit.errand import Choice, Words


@dataclass(frozen=True)
class Callback:
    """Or a written reply. It changes the open one of its kind, and what it leaves out stays as it was."""

    kind: ContactKind
    contact: str | None = field(default=None, repr=False)
    notes: tuple[str, ...] = ()
    """The time and the reason that were given."""
    lacks: Literal["garbled", "wrong", "still"] | None = None
    """Why the contact must be asked for."""
    corrects: bool = False


@dataclass(frozen=True)
class Request:
    """Something that the customer asked for."""

    intent: str
    words: tuple[Words, ...] = ()
    steps: tuple[str, ...] = ()
    made_in: str = ""
    """The turn."""
    refers_back: bool = False
    """Its "it" is settled once the request before it, of the same turn, has ended."""
    asked: tuple[str, str] | None = None
    """The slot that was last asked for, and the problem that was told with the question."""
    digressions: int = 0
    """How many turns in a row have been about something else."""
    declined_in: str | None = None
    """The turn that ended it undone. A correction in the next one revives it."""
    callback: Callback | None = None


@dataclass(frozen=True)
class Clearance:
    """What the step-up rules made of a change when it was read back."""

    sent_to_others: Decimal = Decimal(0)
    """What it counts for in the daily totals."""
    on_code_alone: bool = False


@dataclass(frozen=True)
class Idle:
    """For a request, or for a yes to an offer."""

    offers: tuple[Offer, ...] = ()
    tag: Literal["idle"] = "idle"


@dataclass(frozen=True)
class ForSlot:
    slot: str
    part: str | None = None
    choices: tuple[Choice, ...] = ()
    tag: Literal["slot"] = "slot"


@dataclass(frozen=True)
class ForConsent:
    """To the read-back of the first request on the agenda."""

    confirmation: Confirmation
    task: str
    order: StoredOrder
    asked_at: datetime
    clearance: Clearance | None = None
    amount: Decimal | None = None
    step: str | None = None
    verbs: tuple[str, ...] = ()
    cancels: bool = False
    ends: tuple[str, str] | None = None
    timing: str = ""
    heard: bool = True
    """False when the read-back was cut off before its last detail."""
    tag: Literal["consent"] = "consent"

    def is_open(self, now: datetime) -> bool:
        return now < self.confirmation.expires_at


@dataclass(frozen=True)
class ForCredentials:
    """For the account number, and then the online code."""

    account_number: str | None = field(default=None, repr=False)
    misses: int = 0
    refused: bool = False
    """Whether the bank has turned this number down, with some code."""
    tag: Literal["credentials"] = "credentials"


@dataclass(frozen=True)
class Paused:
    """For a forgotten number or code to turn up. It lasts until something else is asked for."""

    sign_in: ForCredentials
    agenda: tuple[Request, ...]
    offers: tuple[Offer, ...] = ()
    tag: Literal["paused"] = "paused"


@dataclass(frozen=True)
class ForCode:
    """For the one-time code that the bank has sent."""

    tag: Literal["code"] = "code"


@dataclass(frozen=True)
class ForSignOn:
    """For a sign-in on the bank's site: the first, or a fresh one."""

    fresh: bool
    tag: Literal["sign_on"] = "sign_on"


@dataclass(frozen=True)
class ForContact:
    """For the number or address of a callback."""

    kind: ContactKind
    tag: Literal["contact"] = "contact"


Awaited: TypeAlias = Idle | ForSlot | ForConsent | ForCredentials | Paused | ForCode | ForSignOn | ForContact


@dataclass(frozen=True)
class Working:
    """For nothing: tasks are to run. No turn ends here."""

    interrupted: Annotated[Awaited, Discriminator("tag")] = Idle()
    """What may be resumed, once whatever came up has been dealt with."""
    tag: Literal["working"] = "working"


Waiting: TypeAlias = Annotated[Awaited | Working, Discriminator("tag")]
