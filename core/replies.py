"""What the banker answers with, on every route and transport."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, Literal
from uuid import UUID, uuid4

from pydantic import BaseModel, ConfigDict, Field

Emotion = Literal["neutral", "warm", "happy", "concerned", "apologetic", "thinking"]
Mood = Literal["light", "plain", "serious"]
"""Of a matter: the banker may smile, doesn't smile, or looks concerned."""
Pace = Literal["slower", "faster", "louder", "quieter", "more_time"]
Gesture = Literal["nod", "head_shake", "tilt", "greeting"]
MIN_GAIN_DB, MAX_GAIN_DB = -12, 8


class Wire(BaseModel):
    """A message between programs. The widget's types are generated from these."""

    model_config = ConfigDict(
        frozen=True, use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )


class Voice(Wire):
    """The preferences that a customer can also change by asking."""

    audio: bool = True
    """False turns the banker's speech off."""
    more_time: bool = False
    """Waits longer before ending a turn, for people who speak slowly or stammer."""
    speech_rate: float = Field(1.0, ge=0.5, le=2.0)
    volume: float | None = Field(None, ge=0, le=1)
    """Where the client's own volume control stands, if it has one and will follow a reply's `voice`."""
    gain_db: int = Field(0, ge=MIN_GAIN_DB, le=MAX_GAIN_DB)
    """The server makes the voice this much louder."""


class Column(Wire):
    label: str
    numeric: bool = False


class TableCard(Wire):
    """Rows of text as it is shown: accounts, transactions, payments, a profile."""

    type: Literal["table"] = "table"
    title: str
    columns: list[Column]
    rows: list[list[str]]


class Bar(Wire):
    label: str
    value: Decimal
    text: str
    previous_value: Decimal | None = None
    previous_text: str | None = None


class ChartCard(Wire):
    """Amounts in one period, beside those of the period before."""

    type: Literal["chart"] = "chart"
    title: str
    period: str
    previous_period: str | None = None
    bars: list[Bar]


class NoticeCard(Wire):
    """Something to keep or act on: a reference number, an insight, contact details."""

    type: Literal["notice"] = "notice"
    title: str
    text: str
    tone: Literal["info", "success", "warning"] = "info"


class LinkCard(Wire):
    """A page of the bank's, where the customer goes on by themselves."""

    type: Literal["link"] = "link"
    title: str
    url: str


class File(Wire):
    label: str
    name: str
    """To save it under."""
    path: str
    """On the gateway. It opens only with the token of a session in which its customer is signed in."""


class FilesCard(Wire):
    """Downloads, such as statements."""

    type: Literal["files"] = "files"
    title: str
    files: list[File]


Card = Annotated[TableCard | ChartCard | NoticeCard | LinkCard | FilesCard, Field(discriminator="type")]


class Citation(Wire):
    title: str
    source: str
    """The file's name."""
    section: str
    quote: str


class Confirmation(Wire):
    """A change that waits for the customer's yes."""

    id: str
    summary: str
    details: dict[str, str]
    """Label and value, as they are shown."""
    expires_at: datetime


class TracedCommand(Wire):
    """What a turn was taken to mean. It holds none of the customer's words."""

    name: str
    about: list[str] = []
    """Its task, topic or slots."""
    source: str
    confidence: float | None = None
    dropped: bool = False
    """Whether its source may not give it, or not in that turn."""

    def __str__(self) -> str:
        sure = "" if self.confidence is None else f", {self.confidence:.0%} sure"
        return f"{self.name}({', '.join(self.about)}) from {self.source}{sure}{', dropped' * self.dropped}"


class Reply(Wire):
    id: str = Field(default_factory=lambda: str(uuid4()))
    """The stream's events name it as `reply_id`."""
    text: str
    """As it is shown: "$2,450.75"."""
    intent: str
    """Of the task that this turn belongs to."""
    emotion: Emotion = "neutral"
    """neutral, warm, happy, concerned, apologetic or thinking."""
    gesture: Gesture | None = None
    """nod, head_shake, tilt or greeting."""
    expects: str | None = None
    """What is asked for: "sign_in", "confirmation", "amount" and so on."""
    confirmation: Confirmation | None = None
    """The change that waits for a yes: its `id`, `summary`, `details` and `expires_at`."""
    citations: list[Citation] = []
    """Where the answer stands: each has a `title`, `source`, `section` and `quote`."""
    cards: list[Card] = []
    """Each has the `type` table, chart, notice, link or files."""
    suggestions: list[str] = []
    """Things that the customer might say next."""
    pace: Pace | None = None
    """A change to the voice that was asked for: slower, faster, louder, quieter or more_time."""
    voice: Voice | None = None
    """If `pace` changed any: the new `audio`, `more_time`, `speech_rate`, `volume` and `gain_db`."""
    signed_in: bool = False
    """Whether the customer is signed in once this turn is over."""
    staff_name: str | None = None
    """Set when a person at the bank wrote this reply."""
    conversation_id: UUID | None = None
    """The session's conversation once this turn is over. When it changes, clear the screen."""
    said: str | None = None
    """The customer's words that this answers, as they are stored: secrets masked. Not in a transcript."""
    commands: list[TracedCommand] | None = None
    """For a message that was sent with `explain`: what it was taken to mean, and by which interpreter."""
    heard_text: str | None = None
    """In a transcript: how far the voice had come, if it was stopped."""


class Message(Wire):
    """One line of a transcript, redacted."""

    role: Literal["user", "assistant", "staff"]
    text: str
    timestamp: datetime
    reply: Reply | None = None
    """The banker's whole reply, so that a reloaded page can show its cards again."""
