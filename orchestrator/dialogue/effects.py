"""What the machine wants done. An `Answer` is said, and a command that needs I/O is passed on as it is."""

from dataclasses import dataclass, field
from typing import TypeAlias
from uuid import UUID

from orchestrator.dialogue.commands import CancelCallback, GiveCode, ResendCode
from orchestrator.dialogue.state import Customer
from orchestrator.dialogue.waiting import ForConsent
from orchestrator.records.conversations import TaskEnd
from orchestrator.staff.views import HandOffEnd, Reason
from orchestrator.tasks.kit.answer import Answer


@dataclass(frozen=True)
class About:
    """Names the turn's intent. The first counts, and a `weak` one only if there is no other."""

    intent: str
    weak: bool = False


@dataclass(frozen=True)
class Masked:
    """The turn's words, as they may be stored."""

    text: str


@dataclass(frozen=True)
class Audit:
    event: str
    actor: str | None
    details: dict[str, str]


@dataclass(frozen=True)
class PlaceOrder:
    read_back: ForConsent


@dataclass(frozen=True)
class RecordRefusal:
    read_back: ForConsent


@dataclass(frozen=True)
class TellWhatIsOwed:
    """Outcomes that an earlier conversation ended without."""


@dataclass(frozen=True)
class CheckCredentials:
    account_number: str = field(repr=False)
    online_code: str = field(repr=False)


@dataclass(frozen=True)
class CloseConversation:
    conversation_id: UUID
    customer: Customer
    with_this_turn: bool
    """Whether the turn's messages still belong to it."""


@dataclass(frozen=True)
class Escalate:
    """Calls a person unasked."""

    reason: Reason


@dataclass(frozen=True)
class EndHandOff:
    hand_off: UUID
    outcome: HandOffEnd


Effect: TypeAlias = (
    Answer | About | Audit | TaskEnd | PlaceOrder | RecordRefusal | TellWhatIsOwed | CheckCredentials
    | CloseConversation | GiveCode | ResendCode | Escalate | EndHandOff | Masked | CancelCallback
)  # fmt: skip
