"""Where a session's conversation stands. All of it is frozen: `machine/` makes each next state."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Literal
from uuid import UUID

from core.bank_api import Channel, Feature
from core.redaction import redact
from core.replies import Confirmation, Emotion
from core.tenants import Tenant
from orchestrator.dialogue.context import QUESTION
from orchestrator.dialogue.waiting import (
    Awaited,
    ForCode,
    ForConsent,
    ForContact,
    ForCredentials,
    ForSignOn,
    ForSlot,
    Idle,
    Paused,
    Request,
    Waiting,
    Working,
)
from orchestrator.records.actions import Status
from orchestrator.tasks.kit.answer import Bearing, Focus, Offer, Referent
from orchestrator.tasks.kit.holdings import Vocabulary
from orchestrator.understanding.labels import Asked, asking_for


@dataclass(frozen=True)
class Challenge:
    """A one-time code that the bank has sent."""

    id: str
    channel: Channel
    sent_to: str
    """As it is said: "your phone ending 0123"."""
    digits: int
    expires_at: datetime
    open: bool = True
    """False once it has passed, or been tried too often."""
    spent_code: str | None = None
    """A digest of the code once it has passed, which tells it from other numbers of its length."""

    def is_good(self, now: datetime) -> bool:
        return self.open and now < self.expires_at

    def may_be(self, number: str) -> bool:
        return len(number) == self.digits and self.spent_code in (None, self.digest(number))

    def digest(self, code: str) -> str:
        return sha256(f"{self.id} {code}".encode(errors="replace")).hexdigest()


@dataclass(frozen=True)
class Customer:
    pseudonym: str
    bank_token: str = field(repr=False)
    first_name: str
    currency: str
    payees: tuple[str, ...]
    vocabulary: Vocabulary | None = None
    signed_on_at: datetime | None = None
    """When they last came through the bank's single sign-on."""
    passed_code_at: datetime | None = None
    challenge: Challenge | None = None
    """The latest."""
    looked_over: bool = False
    features: frozenset[Feature] | None = None


@dataclass(frozen=True)
class Change:
    """What became of a change that was asked for."""

    task: str
    status: Status
    """ "declined" also for one that was dropped before any yes."""
    made_in: str = ""
    """The turn that asked for it."""
    told_in: str = ""
    action_id: UUID | None = None
    report: str = ""
    undo: Offer | None = None
    timing: str = ""
    cancels: bool = False

    @property
    def is_open(self) -> bool:
        return self.status in ("started", "unknown")


@dataclass(frozen=True)
class LastReply:
    id: str
    intent: str
    text: str
    """Without its question."""
    question: str
    emotion: Emotion = "neutral"
    suggestions: tuple[str, ...] = ()
    public: bool = False
    tells_of_a_change: bool = False
    bearing: Bearing = field(default_factory=Bearing)


@dataclass(frozen=True)
class DialogueState:
    conversation_id: UUID
    active_at: datetime
    customer: Customer | None = None
    agenda: tuple[Request, ...] = ()
    """The first is the one in hand."""
    waiting: Waiting = field(default_factory=Idle)
    finished: Request | None = None
    """What a follow-up follows."""
    changes: tuple[Change, ...] = ()
    """The latest few, and all whose outcome is still open."""
    it: Referent | None = None
    focus: Focus = field(default_factory=Focus)
    topic: str | None = None
    """The last question to the documents, with its subject."""
    last_reply: LastReply | None = None
    misses: int = 0
    """Turns in a row that weren't understood."""
    scam: Literal["possible", "warned"] | None = None
    trouble: str | None = None
    """The one that was told of, until the talk moves on."""
    hand_off: UUID | None = None
    """Set from joining the queue for a person. Its record says whether it is still open."""
    callback_filed_in: str | None = None
    introduced: bool = False
    lapsed: Literal["sign_in", "request"] | None = None
    """What the customer has yet to hear was ended by their silence."""
    request_keys: tuple[str, ...] = ()
    """Of the latest turns that came with a client's id."""
    before: "DialogueState | None" = None
    """As it was before the last turn, if that was spoken and can be taken back."""
    version: Literal[2] = 2

    @property
    def pseudonym(self) -> str | None:
        return self.customer.pseudonym if self.customer else None

    @property
    def asker(self) -> str:
        """Whose an action is. A visitor's belongs to their conversation."""
        return self.pseudonym or str(self.conversation_id)

    @property
    def subject(self) -> str | None:
        """What "it" is in a question to the documents: the task in hand or just done, or a question."""
        tasks = [
            each for each in (*self.agenda, self.finished) if each and each.intent != QUESTION and each.words
        ]
        first = tasks[0].words[0] if tasks else None
        return redact(first.meaning.gist, strict=True) if first and first.meaning else self.topic

    @property
    def awaited(self) -> Awaited:
        """Also while it is interrupted."""
        return self.waiting.interrupted if isinstance(self.waiting, Working) else self.waiting

    @property
    def read_back(self) -> ForConsent | None:
        return self.waiting if isinstance(self.waiting, ForConsent) else None

    @property
    def signing_in(self) -> ForCredentials | None:
        return awaited if isinstance(awaited := self.awaited, ForCredentials) else None

    @property
    def awaited_challenge(self) -> Challenge | None:
        return self.customer.challenge if self.customer and isinstance(self.awaited, ForCode) else None

    @property
    def offers(self) -> tuple[Offer, ...]:
        return self.waiting.offers if isinstance(self.waiting, Idle | Paused) else ()

    @property
    def is_busy(self) -> bool:
        """Whether there is anything to call off."""
        return bool(self.agenda) or not isinstance(self.awaited, Idle | Paused)

    @property
    def has_acted(self) -> bool:
        """Whether a change has gone through, or may have."""
        return any(each.is_open or each.status == "done" for each in self.changes)

    @property
    def latest_change(self) -> Change | None:
        """What "it" is in "did it go through?", until the talk has moved on."""
        if not self.changes:
            return None
        change = next((each for each in self.changes if each.is_open), self.changes[-1])
        in_view = [(each.made_in, each.intent) for each in (*self.agenda, self.finished) if each]
        lately = self.was_last_turn(change.told_in) or (change.made_in, change.task) in in_view
        return change if change.is_open or lately else None

    def was_last_turn(self, turn_id: str | None) -> bool:
        return self.last_reply is not None and self.last_reply.id == turn_id

    def lapses_at(self, tenant: Tenant) -> datetime:
        return self.active_at + timedelta(minutes=tenant.sign_in.idle_minutes)

    def open_confirmation(self, now: datetime) -> Confirmation | None:
        return self.read_back.confirmation if self.read_back and self.read_back.is_open(now) else None

    @property
    def asked(self) -> Asked:
        """As the understanding model knows it."""
        match self.awaited:
            case ForSlot(slot):
                return asking_for(slot)
            case ForConsent():
                return "consent"
            case ForCredentials() | Paused():
                return "credentials"
            case ForCode():
                return "code"
        is_of_a_callback = isinstance(self.waiting, ForContact) or self.was_last_turn(self.callback_filed_in)
        return "contact" if is_of_a_callback else "nothing"

    def expects(self, now: datetime) -> str | None:
        """As replies name it."""
        match self.waiting:
            case ForSlot(slot):
                return slot
            case ForConsent() as read_back if read_back.is_open(now):
                return "confirmation"
            case ForCredentials() | ForSignOn(fresh=False):
                return "sign_in"
            case ForSignOn():
                return "single_sign_on"
            case ForCode():
                return "one_time_code"
            case ForContact(kind):
                return "phone" if kind == "call_back" else "email"
        return None
