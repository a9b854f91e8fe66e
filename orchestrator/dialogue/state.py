"""Where a session's conversation stands between turns. It is stored sealed, and any gateway can carry on."""

from datetime import datetime, timedelta
from decimal import Decimal
from hashlib import sha256
from typing import Literal
from uuid import UUID, uuid4

from pydantic import BaseModel, Field

from core.bank_api import Channel
from core.replies import Confirmation, Emotion
from core.sessions import ContactKind
from core.tenants import Tenant
from orchestrator.records.actions import StoredOrder
from orchestrator.tasks.kit.answer import Offer, Referent
from orchestrator.tasks.kit.errand import Choice, Words
from orchestrator.tasks.kit.holdings import Vocabulary

ONE_TIME_CODE = "one_time_code"
_MOST_WORDS = 16
_MOST_DETOURS = 3


class Challenge(BaseModel):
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

    def spend(self, code: str) -> None:
        self.spent_code = self._digest(code)

    def may_be(self, number: str) -> bool:
        return len(number) == self.digits and self.spent_code in (None, self._digest(number))

    def _digest(self, code: str) -> str:
        return sha256(f"{self.id} {code}".encode(errors="replace")).hexdigest()


class Customer(BaseModel):
    pseudonym: str
    bank_token: str = Field(repr=False)
    first_name: str
    currency: str
    payees: list[str]
    vocabulary: Vocabulary = Field(default_factory=Vocabulary)
    signed_on_at: datetime | None = None
    """When they last came through the bank's single sign-on."""
    passed_code_at: datetime | None = None
    challenge: Challenge | None = None
    """The latest."""


class SigningIn(BaseModel):
    """A sign-in in conversation: the account number is due, and then the code."""

    account_number: str | None = Field(None, repr=False)
    misses: int = 0


class Request(BaseModel):
    """Something that the customer asked for."""

    intent: str
    words: list[Words] = []
    steps: list[str] = []
    made_at: datetime | None = None
    asked: str | None = None
    """The detail that the banker's last question was about."""
    part: str | None = None
    choices: list[Choice] = []
    problem: str = ""
    """The last that the customer was told of."""
    detours: int = 0
    """How many turns in a row have been about something else."""
    declined_in: str | None = None
    """The reply that took a plain no to its read-back. A correction may still follow that."""
    called_off: bool = False
    """The customer declined its read-back, in whatever way."""

    @property
    def forgotten(self) -> bool:
        return self.detours > _MOST_DETOURS

    def add(self, *words: Words) -> None:
        """The first words say most, so when there are too many it is those after them that go."""
        if words:
            self.words += words
            del self.words[1 : 1 - _MOST_WORDS]
            self.detours = 0

    def set_aside(self) -> None:
        """It can still be amended, but the banker won't come back to it after anything else."""
        self.detours = _MOST_DETOURS


class PausedSignIn(BaseModel):
    """The customer couldn't find their number or code. It lasts until they ask for something else."""

    progress: SigningIn
    agenda: list[Request]


class Clearance(BaseModel):
    """What the step-up rules made of a change when it was read back."""

    sent_to_others: Decimal = Decimal(0)
    """What it counts for in the daily totals."""
    on_code_alone: bool = False


class Pending(BaseModel):
    """A change that has been read back, and belongs to the first request on the agenda."""

    confirmation: Confirmation
    task: str
    order: StoredOrder
    amount: Decimal | None
    clearance: Clearance | None = None
    step: str | None
    verbs: list[str]
    asked_at: datetime
    heard: bool = True
    """False when the read-back was cut off before its last detail."""


class LastReply(BaseModel):
    id: str
    intent: str
    text: str
    emotion: Emotion
    expects: str | None
    question: str
    """The one that it ended with."""
    suggestions: list[str]
    public: bool


class State(BaseModel):
    conversation_id: UUID = Field(default_factory=uuid4)
    active_at: datetime
    customer: Customer | None = None
    signing_in: SigningIn | None = None
    paused_sign_in: PausedSignIn | None = None
    agenda: list[Request] = []
    """The first is the one being worked on."""
    pending: Pending | None = None
    unsettled: list[UUID] = []
    """Actions whose outcome the customer has yet to learn."""
    offers: list[Offer] = []
    it: Referent | None = None
    finished: Request | None = None
    """What a follow-up follows."""
    last_question: str | None = None
    """Of the documents, with its subject."""
    last_reply: LastReply | None = None
    last_outcome: str | None = None
    """How the last change was reported, until something else is asked for."""
    misses: int = 0
    scam_warned: bool = False
    scam_possible: bool = False
    """Something said was a little like a scam's story: not enough to stop a payment."""
    hand_off: UUID | None = None
    """Set from joining the queue for a person. Its record says whether it is still open."""
    getting_back: Literal["offered"] | ContactKind | None = None
    """A call back or a written reply was just offered, or where it should go was just asked."""
    contact_notes: list[str] = []
    """The time and the reason that were given for it, until it is known where it should go."""
    contact_read_back: str | None = None
    """The reply that last read such a request back."""
    introduced: bool = False
    lapsed: bool = False
    """Whether the next reply has to say that the sign-in before this conversation lapsed."""
    request_keys: list[str] = []
    """Of the latest turns that came with a client's id."""
    before: "State | None" = None
    """As it was before the last turn, if that was spoken and can be taken back."""

    def lapses_at(self, tenant: Tenant) -> datetime:
        return self.active_at + timedelta(minutes=tenant.sign_in.idle_minutes)

    def open_confirmation(self, now: datetime) -> Confirmation | None:
        if self.pending and now < self.pending.confirmation.expires_at:
            return self.pending.confirmation
        return None

    def expects(self, now: datetime) -> str | None:
        expects = self.last_reply.expects if self.last_reply else None
        return None if expects == "confirmation" and not self.open_confirmation(now) else expects

    def awaited_challenge(self) -> Challenge | None:
        """The code that the first request on the agenda is waiting for."""
        asked = self.agenda and self.last_reply and self.last_reply.expects == ONE_TIME_CODE
        return self.customer.challenge if self.customer and asked else None

    def successor(self, now: datetime) -> "State":
        """A new conversation in the same session, which knows nothing of this one."""
        return State(active_at=now, request_keys=self.request_keys)
