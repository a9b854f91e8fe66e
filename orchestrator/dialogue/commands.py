"""All that a customer can mean. Words and buttons become these, and the engine sees nothing else of them."""

from dataclasses import field
from typing import Literal, TypeAlias
from uuid import UUID

from core.bank_api import Channel
from core.replies import Pace
from core.sessions import ContactKind
from orchestrator.dialogue.context import HUMAN
from orchestrator.dialogue.frozen import Frozen
from orchestrator.dialogue.waiting import Callback
from orchestrator.tasks.kit.answer import Answer, Offer
from orchestrator.tasks.kit.errand import Words
from orchestrator.tasks.small_talk import Topic
from orchestrator.understanding.meaning import Meaning

Chatter: TypeAlias = Literal[
    "greeting", "how_are_you", "thanks", "all_done", "goodbye", "help", "refused", "off_topic",
]  # fmt: skip
Place: TypeAlias = Literal["now", "next", "instead"]
TIMING = "timing"


class Command(Frozen):
    confidence: float | None = field(default=None, kw_only=True, compare=False)
    """Unset when a grammar or a button gave it."""


class StartTask(Command):
    intent: str
    words: tuple[Words, ...] = ()
    place: Place = "now"
    """Before the request in hand, after it, or in its place."""
    refers_back: bool = False
    """It takes over the slots that its task shares with the one before: "unfreeze it"."""
    steps: tuple[str, ...] = ()


class FillSlot(Command):
    """An answer to the request in hand, or a correction of it."""

    words: tuple[Words, ...]
    slots: tuple[str, ...] = ()


class Confirm(Command):
    confirmation_id: str


class Deny(Command):
    """A no to the read-back. With `more`, other words came with it that weren't understood."""

    more: bool = False


class CancelTask(Command):
    """ "Never mind"."""


class AcceptOffer(Command):
    position: int = 0
    words: tuple[Words, ...] = ()


class Withdraw(Command):
    """Calls off the request in hand or takes the latest change back, if it is of one of these tasks."""

    tasks: tuple[str, ...] = ()
    intent: str = ""
    in_its_place: Offer | None = None
    """What may have been meant, if there is nothing to withdraw."""
    elsewhere: bool = False
    """It names a payee or a sum that neither has."""


class Redo(Command):
    words: tuple[Words, ...] = ()


class AskOutcome(Command):
    tasks: tuple[str, ...] = ()
    """Those that it may be about. With none, the latest change."""
    timing: bool = False
    action: UUID | None = None


class AskDetail(Command):
    """Of the read-back: one of its labels, or TIMING."""

    label: str


class AskDocuments(Command):
    question: str
    meaning: Meaning | None = None


class Refer(Command):
    """A trouble or a language that needs a person."""

    topic: str
    intent: str = HUMAN


class Preface(Command):
    topic: str


class Clarify(Command):
    """The words weren't understood. There may be guesses, or a language model's checked question."""

    guesses: tuple[Offer, ...] = ()
    question: Answer | None = None


class Repeat(Command):
    topic: Pace | None = None
    only_the_question: bool = False


class SmallTalk(Command):
    topic: Chatter
    guesses: tuple[Offer, ...] = ()


class Remark(Command):
    """Gets a fixed answer, and leaves whatever was asked open."""

    topic: Topic
    digits: int = 0


class StartSignIn(Command):
    pass


class GiveCredentials(Command):
    account_number: str | None = field(repr=False)
    online_code: str | None = field(repr=False)
    digits: int = 0
    """How many were heard."""


class PauseSignIn(Command):
    """The number or the code is forgotten."""


class ResumeSignIn(Command):
    pass


class SignOut(Command):
    pass


class GiveCode(Command):
    code: str = field(repr=False)


class ResendCode(Command):
    channel: Channel | None = None


class GiveUpCode(Command):
    """The phone or e-mail that it goes to is out of reach."""


class RequestHuman(Command):
    pass


class TellStaff(Command):
    """The words are for the person in the live chat."""


class LeaveHandOff(Command):
    pass


class RequestCallback(Command):
    callback: Callback
    shown: str | None = None
    """The turn's words with the contact masked."""
    place: Place = "instead"


class CancelCallback(Command):
    kind: ContactKind


class SuspectScam(Command):
    likely: bool
    """Otherwise it is too little to stop a payment for, and read-backs get a caution."""
