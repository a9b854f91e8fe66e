"""What the staff's routes answer with. The console's types are generated from these."""

from datetime import date, datetime
from decimal import Decimal
from typing import Literal
from uuid import UUID

from core.replies import Citation, Message, TracedCommand, Wire
from core.sessions import ContactKind
from core.tickets import Assurance, Ticket
from rag.results import CuratedAnswer

Role = Literal["agent", "admin"]
Reason = Literal["asked", "misses", "scam"]
HandOffEnd = Literal["handed_back", "customer_left", "unanswered", "nobody_on_duty"]


class StaffProfile(Wire):
    name: str
    role: Role
    bank_name: str
    banker_name: str
    color: str
    time_zone: str


class StaffSignIn(Wire):
    token: str
    expires_at: datetime
    profile: StaffProfile


class Identity(Wire):
    """Who a signed-in customer is, so that the person who serves them can find them at the bank."""

    name: str
    """Empty if the bank gives none."""
    account_number: str


class QueueEntry(Wire):
    id: UUID
    conversation_id: UUID
    reason: Reason
    signed_in: bool
    pseudonym: str | None
    identity: Identity | None
    """Only for the member who has taken the conversation."""
    created_at: datetime
    staff_name: str | None
    mine: bool
    topic: str
    """The customer's words that best tell what it is about, redacted."""
    last_words: str
    """The customer's, redacted."""
    awaits_reply: bool
    """Whether they have written since staff last did."""
    unanswered: int
    """How many messages they have sent to a person since then."""
    customer: Literal["here", "away", "left"]
    """Away is a closed page or a lost connection, from which they may come back."""


class ContactRequest(Wire):
    id: UUID
    conversation_id: UUID
    kind: ContactKind
    contact: str | None
    """A phone number or an email address, until a day after the request was done."""
    note: str | None
    """The time and the reason, in the customer's words, for as long."""
    on_file: bool
    """True when it came from the bank's own records, and false when a visitor gave it."""
    created_at: datetime
    pseudonym: str | None
    """Null for a visitor, whoever signed in afterwards."""
    identity: Identity | None
    """Only for the member who has taken the request."""
    staff_name: str | None
    """Who has taken it, or marked it done."""
    mine: bool
    tried_at: datetime | None
    """When a call last went unanswered."""
    closed_at: datetime | None


class TicketDetail(Ticket):
    id: UUID
    conversation_id: UUID
    session_id: UUID
    customer: str | None
    """A pseudonym. Null for a visitor, whoever signed in afterwards."""
    assurance: Assurance
    said: str
    """The words that asked for it, with secrets masked."""
    closed_by: str | None
    has_transcript: bool
    """False once retention has taken the conversation."""


class TicketPage(Wire):
    tickets: list[TicketDetail]
    """Up to 25."""
    more: bool
    due: int
    """How many are open in all."""


class Queue(Wire):
    on_duty: bool
    colleagues: list[str]
    """Everyone who is on duty."""
    hand_offs: list[QueueEntry]
    left: list[QueueEntry]
    """The caller's conversations that the customer has just left, or left within the hour unanswered."""
    contact_requests: list[ContactRequest]
    """The oldest 200."""
    contact_requests_due: int
    service_requests_due: int


class ConversationSummary(Wire):
    id: UUID
    started_at: datetime
    customer: str | None
    """A pseudonym."""
    turns: int
    first_words: str
    intents: list[str]
    handed_off: bool


class ConversationPage(Wire):
    conversations: list[ConversationSummary]
    more: bool


class TracedMessage(Message):
    id: int
    spoken: bool = False
    confidence: float | None = None
    commands: list[TracedCommand] = []
    tool_calls: list[str] = []
    timings_ms: dict[str, float] = {}


class PastHandOff(Wire):
    reason: Reason
    outcome: HandOffEnd | None
    staff_name: str | None
    created_at: datetime


class ConversationDetail(Wire):
    id: UUID
    session_id: UUID
    started_at: datetime
    customer: str | None
    messages: list[TracedMessage]
    """At most 1,000."""
    earlier: int
    """How many came before these. Send it as `before` to get them."""
    hand_offs: list[PastHandOff]


class AuditRow(Wire):
    position: int
    at: datetime
    event: str
    actor: str | None
    staff_name: str | None
    session_id: UUID | None
    details: dict[str, str]


class AuditPage(Wire):
    entries: list[AuditRow]
    more: bool


class ChainVerdict(Wire):
    valid: bool
    detail: str
    last_hash: str | None = None


class LoadedDocument(Wire):
    name: str
    title: str
    passages: int
    staff_only: int
    """How many of its pages or records customers never get."""
    held_back: list[str]
    """Why text was held back as staff-only."""
    unread: list[str]
    """What the file shows and wasn't read, such as a scanned page."""
    is_outdated: bool
    """Whether an earlier release read it, which may have missed a staff-only marking."""
    loaded_at: datetime


class FoundPassage(Wire):
    source: str
    section: str
    text: str
    confidence: float


class Trial(Wire):
    """What the documents make of a question."""

    answer: str | None
    citations: list[Citation]
    passages: list[FoundPassage]
    rest: str = ""
    """What the banker adds if the customer wants more."""
    curated: CuratedAnswer | None = None
    """For admins, where one of them wrote the answer."""


class QuestionGroup(Wire):
    """Unanswered questions that mean much the same."""

    questions: list[str]
    """The most asked first."""
    times: int
    last_asked_at: datetime


class DayFigures(Wire):
    day: date
    conversations: int
    needed_a_person: int
    gap_median_ms: int | None
    gap_p95_ms: int | None
    cost_usd: Decimal


class IntentCount(Wire):
    intent: str
    conversations: int


class TaskCount(Wire):
    task: str
    completed: int
    abandoned: int
    failed: int


class Figures(Wire):
    days: list[DayFigures]
    gap_median_ms: int | None
    intents: list[IntentCount]
    tasks: list[TaskCount]
