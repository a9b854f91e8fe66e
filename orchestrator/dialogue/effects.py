"""What the machine wants done. An `Answer` is said, and a command that needs I/O is passed on as it is."""

from dataclasses import field
from typing import TypeAlias
from uuid import UUID

from orchestrator.dialogue.commands import CancelCallback, GiveCode, ResendCode
from orchestrator.dialogue.frozen import Frozen
from orchestrator.dialogue.state import Customer
from orchestrator.dialogue.waiting import ForConsent
from orchestrator.records.conversations import TaskEnd
from orchestrator.staff.views import HandOffEnd, Reason
from orchestrator.tasks.kit.answer import Answer


class About(Frozen):
    """Names the turn's intent. The first counts, and a `weak` one only if there is no other."""

    intent: str
    weak: bool = False


class Masked(Frozen):
    """The turn's words, as they may be stored."""

    text: str


class Audit(Frozen):
    event: str
    actor: str | None
    details: dict[str, str]


class PlaceOrder(Frozen):
    read_back: ForConsent


class RecordRefusal(Frozen):
    read_back: ForConsent


class TellWhatIsOwed(Frozen):
    """Outcomes that an earlier conversation ended without."""


class CheckCredentials(Frozen):
    account_number: str = field(repr=False)
    online_code: str = field(repr=False)


class CloseConversation(Frozen):
    conversation_id: UUID
    customer: Customer
    with_this_turn: bool
    """Whether the turn's messages still belong to it."""


class Escalate(Frozen):
    """Calls a person unasked."""

    reason: Reason


class EndHandOff(Frozen):
    hand_off: UUID
    outcome: HandOffEnd


Effect: TypeAlias = (
    Answer | About | Audit | TaskEnd | PlaceOrder | RecordRefusal | TellWhatIsOwed | CheckCredentials
    | CloseConversation | GiveCode | ResendCode | Escalate | EndHandOff | Masked | CancelCallback
)  # fmt: skip
