"""What goes into turn-taking and what comes out.

A position is in microphone time: seconds of audio since the call began, however fast it arrived.
"""

from dataclasses import dataclass

from core.events import Interrupt, Microphone, Preferences, ReplyDelta, State, Transcript, TypedTurn
from core.replies import Reply
from orchestrator.turn import Expectation, Turn


@dataclass(frozen=True, slots=True)
class AudioArrived:
    """The microphone's audio has arrived up to this position."""

    position: float


@dataclass(frozen=True, slots=True)
class Frame:
    """The verdict on the 32 ms before this position."""

    position: float
    probability: float
    """That someone is speaking."""
    level_db: float
    echo: bool = False
    """Whether the sound is the banker's own voice."""
    pitch_hz: float = 0
    """0 when unvoiced."""


@dataclass(frozen=True)
class Transcribe:
    """Replaces any recognition that is still under way."""

    start: float
    end: float
    final: bool
    """Whether the turn may end here. Only other recognitions are shed under load."""


@dataclass(frozen=True)
class Transcribed:
    request: Transcribe
    text: str
    confidence: float = 1
    other_endings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Answered:
    """The banker has finished with one turn, with or without a reply."""


@dataclass(frozen=True)
class Synthesised:
    """The reply's audio is all sent, or no more of it can be."""

    reply_id: str


@dataclass(frozen=True)
class HearingLost:
    """Nothing more will be reported about the audio so far."""

    released: bool = False
    """The line was given up for lack of use, and the next sound takes another."""


@dataclass(frozen=True)
class Tick:
    """Time has passed."""


@dataclass(frozen=True)
class Prepare:
    """These words may become a turn. Work on them must have no effects."""

    text: str


@dataclass(frozen=True)
class Nudge:
    """Prompt a customer who has been silent for long."""


@dataclass(frozen=True)
class Synthesise:
    """Start this reply, or go on with it."""

    piece: Reply | ReplyDelta


@dataclass(frozen=True)
class Brace:
    """A sound may turn out to be a voice. Send less of the reply ahead, so that it can stop sooner."""


@dataclass(frozen=True)
class Hold:
    """Pause the reply, or resume it."""

    held: bool


@dataclass(frozen=True)
class Stop:
    """End the reply here."""

    forget_unheard: bool
    """False when the customer is reading, so that the record keeps the whole reply."""


Event = (
    AudioArrived
    | Frame
    | Transcribed
    | Answered
    | Synthesised
    | HearingLost
    | Tick
    | Expectation
    | Reply
    | ReplyDelta
    | Preferences
    | Microphone
    | TypedTurn
    | Interrupt
)
Command = Transcribe | Prepare | Turn | Nudge | Synthesise | Brace | Hold | Stop | State | Transcript
"""A `Turn` is to be answered. A `State` or `Transcript` is to be shown."""
