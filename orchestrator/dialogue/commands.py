"""All that a customer can mean. Words and buttons become these, and the engine sees nothing else of them."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias
from uuid import UUID

from core.bank_api import Channel
from core.replies import Pace
from core.sessions import ContactKind
from orchestrator.dialogue.context import HUMAN
from orchestrator.dialogue.waiting import Callback
from orchestrator.tasks.kit.answer import Answer, Offer
from orchestrator.tasks.kit.errand import Words
from orchestrator.understanding.meaning import Meaning

Chatter: TypeAlias = Literal[
    "greeting", "how_are_you", "thanks", "all_done", "goodbye", "help", "refused", "off_topic",
]  # fmt: skip
Place: TypeAlias = Literal["now", "next", "instead"]
Topic: TypeAlias = Literal[
    "yes", "okay", "no_thanks", "wait", "present", "found", "almost_yes", "early_yes", "why_sign_in",
    "why_code", "code_length", "spent_code", "online_code", "advice", "abuse", "fed_up", "bank_down",
]  # fmt: skip
TIMING = "timing"


@dataclass(frozen=True)
class Command:
    confidence: float | None = field(default=None, kw_only=True, compare=False)
    """Unset when a grammar or a button gave it."""


@dataclass(frozen=True)
class StartTask(Command):
    intent: str
    words: tuple[Words, ...] = ()
    place: Place = "now"
    """Before the request in hand, after it, or in its place."""
    refers_back: bool = False
    """It takes over the slots that its task shares with the one before: "unfreeze it"."""
    steps: tuple[str, ...] = ()


@dataclass(frozen=True)
class FillSlot(Command):
    """An answer to the request in hand, or a correction of it."""

    words: tuple[Words, ...]
    slots: tuple[str, ...] = ()


@dataclass(frozen=True)
class Confirm(Command):
    confirmation_id: str


@dataclass(frozen=True)
class Deny(Command):
    """A no to the read-back. With `more`, other words came with it that weren't understood."""

    more: bool = False


@dataclass(frozen=True)
class CancelTask(Command):
    """ "Never mind"."""


@dataclass(frozen=True)
class AcceptOffer(Command):
    position: int = 0
    words: tuple[Words, ...] = ()


@dataclass(frozen=True)
class Withdraw(Command):
    """Calls off the request in hand or takes the latest change back, if it is of one of these tasks."""

    tasks: tuple[str, ...] = ()
    intent: str = ""
    in_its_place: Offer | None = None
    """What may have been meant, if there is nothing to withdraw."""
    elsewhere: bool = False
    """It names a payee or a sum that neither has."""


@dataclass(frozen=True)
class Redo(Command):
    words: tuple[Words, ...] = ()


@dataclass(frozen=True)
class AskOutcome(Command):
    tasks: tuple[str, ...] = ()
    """Those that it may be about. With none, the latest change."""
    timing: bool = False
    action: UUID | None = None


@dataclass(frozen=True)
class AskDetail(Command):
    """Of the read-back: one of its labels, or TIMING."""

    label: str


@dataclass(frozen=True)
class AskDocuments(Command):
    question: str
    meaning: Meaning | None = None


@dataclass(frozen=True)
class Refer(Command):
    """A trouble or a language that needs a person."""

    topic: str
    intent: str = HUMAN


@dataclass(frozen=True)
class Preface(Command):
    topic: str


@dataclass(frozen=True)
class Clarify(Command):
    """The words weren't understood. There may be guesses, or a language model's checked question."""

    guesses: tuple[Offer, ...] = ()
    question: Answer | None = None


@dataclass(frozen=True)
class Repeat(Command):
    topic: Pace | None = None
    only_the_question: bool = False


@dataclass(frozen=True)
class SmallTalk(Command):
    topic: Chatter
    guesses: tuple[Offer, ...] = ()


@dataclass(frozen=True)
class Remark(Command):
    """Gets a fixed answer, and leaves whatever was asked open."""

    topic: Topic
    digits: int = 0


@dataclass(frozen=True)
class StartSignIn(Command):
    pass


@dataclass(frozen=True)
class GiveCredentials(Command):
    account_number: str | None = field(repr=False)
    online_code: str | None = field(repr=False)
    digits: int = 0
    """How many were heard."""


@dataclass(frozen=True)
class PauseSignIn(Command):
    """The number or the code is forgotten."""


@dataclass(frozen=True)
class ResumeSignIn(Command):
    pass


@dataclass(frozen=True)
class SignOut(Command):
    pass


@dataclass(frozen=True)
class GiveCode(Command):
    code: str = field(repr=False)


@dataclass(frozen=True)
class ResendCode(Command):
    channel: Channel | None = None


@dataclass(frozen=True)
class GiveUpCode(Command):
    """The phone or e-mail that it goes to is out of reach."""


@dataclass(frozen=True)
class RequestHuman(Command):
    pass


@dataclass(frozen=True)
class TellStaff(Command):
    """The words are for the person in the live chat."""


@dataclass(frozen=True)
class LeaveHandOff(Command):
    pass


@dataclass(frozen=True)
class RequestCallback(Command):
    callback: Callback
    shown: str | None = None
    """The turn's words with the contact masked."""
    place: Place = "instead"


@dataclass(frozen=True)
class CancelCallback(Command):
    kind: ContactKind


@dataclass(frozen=True)
class SuspectScam(Command):
    likely: bool
    """Otherwise it is too little to stop a payment for, and read-backs get a caution."""
