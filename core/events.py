"""The events of a session's stream: JSON text frames, the same over WebSocket and WebRTC."""

from typing import Annotated, Literal, Self

from pydantic import Field

from core.replies import Emotion, Gesture, Reply, Voice, Wire

MICROPHONE_RATE = 16_000
MAX_TEXT_CHARS = 2_000

Viseme = Literal["sil", "PP", "FF", "TH", "DD", "kk", "CH", "SS", "nn", "RR", "aa", "E", "ih", "oh", "ou"]
TurnState = Literal["listening", "thinking", "speaking"]
Text = Annotated[str, Field(min_length=1, max_length=MAX_TEXT_CHARS, pattern=r"\S")]
ClientId = Annotated[str, Field(min_length=1, max_length=128)]


class Preferences(Voice):
    """How the customer wants to talk and listen."""

    listening: Literal["hands_free", "push_to_talk"] = "hands_free"
    confirm_by_button: bool = False
    """A spoken yes confirms nothing."""
    voice_delay_ms: int = Field(0, ge=0, le=5_000)
    """Each reply's voice waits this long, so that a screen reader can speak first."""

    @property
    def voice(self) -> Voice:
        return Voice.model_validate(dict(self))

    def following(self, voice: Voice) -> Self:
        """Only a client turns its `audio` on, since a tab that is out of sight gets the same reply."""
        return self.model_copy(update=voice.model_dump(exclude={"audio"}))


class Hello(Preferences):
    """The first frame."""

    type: Literal["hello"] = "hello"
    token: str = ""
    greet: bool = False


class Configure(Preferences):
    """Replaces the preferences."""

    type: Literal["configure"] = "configure"


class TypedTurn(Wire):
    """A typed turn."""

    type: Literal["text"] = "text"
    text: Text
    client_id: ClientId | None = None


class Microphone(Wire):
    """The talk button went down or up, or the microphone was unmuted or muted."""

    type: Literal["microphone"] = "microphone"
    open: bool


class Played(Wire):
    """How much of a reply has come out of the loudspeaker."""

    type: Literal["played"] = "played"
    reply_id: str
    ms: float = Field(ge=0, allow_inf_nan=False)


class Interrupt(Wire):
    """Stop speaking."""

    type: Literal["interrupt"] = "interrupt"


class Video(Wire):
    """Asks for an Unreal instance, or lets go of it. `video_status` answers a request."""

    type: Literal["video"] = "video"
    wanted: bool


CallEvent = Hello | Configure | TypedTurn | Microphone | Played | Interrupt
ClientEvent = Annotated[CallEvent | Video, Field(discriminator="type")]


class Ready(Wire):
    """The answer to `hello`."""

    type: Literal["ready"] = "ready"
    sample_rate: int


class State(Wire):
    """Whose turn it is."""

    type: Literal["state"] = "state"
    state: TurnState


class Transcript(Wire):
    """The customer's words, secrets masked."""

    type: Literal["transcript"] = "transcript"
    text: str
    final: bool
    continues: bool = False
    """The customer had not finished: these words replace the last final transcript and the reply to it."""


class ReplyEvent(Reply):
    """The whole reply."""

    type: Literal["reply"] = "reply"


class ReplyDelta(Wire):
    """One checked sentence of a generated reply, ahead of the whole."""

    type: Literal["reply_delta"] = "reply_delta"
    reply_id: str
    text: str
    emotion: Emotion = "neutral"
    gesture: Gesture | None = None


class Accent(Wire):
    """A syllable that the voice brings out. A sentence has a few."""

    after_ms: int
    """From the start of its word to the middle of its vowel."""
    strength: float
    """Up to 1."""


class TimedWord(Wire):
    text: str
    start_ms: int
    end_ms: int
    accents: list[Accent] = []


class TimedViseme(Wire):
    viseme: Viseme
    start_ms: int
    end_ms: int


class Speech(Wire):
    """Describes audio that is about to come. A reply has one or more; times run from its first sample."""

    type: Literal["speech"] = "speech"
    reply_id: str
    emotion: Emotion
    gesture: Gesture | None = None
    words: list[TimedWord]
    """Each may have `accents`, which the voice brings out `after_ms` its start with a `strength` up to 1."""
    visemes: list[TimedViseme]


class SpeechClock(Wire):
    """WebRTC only: the sample `ms` into the reply travels with this 48 kHz RTP timestamp."""

    type: Literal["speech_clock"] = "speech_clock"
    reply_id: str
    ms: int
    rtp_timestamp: int
    playing: bool = True
    """False: the audio pauses at `ms` until the next clock."""


class SpeechEnd(Wire):
    """The reply's audio is all sent."""

    type: Literal["speech_end"] = "speech_end"
    reply_id: str


class Interrupted(Wire):
    """Drop what is buffered."""

    type: Literal["interrupted"] = "interrupted"
    reply_id: str
    heard_text: str


class VideoStatus(Wire):
    """The session has an Unreal instance to connect to, or it got none, or it has lost it."""

    type: Literal["video_status"] = "video_status"
    ready: bool


class VideoClock(Wire):
    """The sound `ms` into the reply is leaving the Unreal instance now."""

    type: Literal["video_clock"] = "video_clock"
    reply_id: str
    ms: int
    playing: bool
    """False: the sound stays at `ms` until the next clock."""


class HandOff(Wire):
    """Who is answering, and the customer's place while they wait for a person."""

    type: Literal["hand_off"] = "hand_off"
    status: Literal["waiting", "with_staff", "ended"]
    place: int | None = None
    staff_name: str | None = None


class Error(Wire):
    """Something was refused or has failed."""

    type: Literal["error"] = "error"
    code: str
    message: str


ServerEvent = Annotated[
    Ready
    | State
    | Transcript
    | ReplyEvent
    | ReplyDelta
    | Speech
    | SpeechClock
    | SpeechEnd
    | Interrupted
    | VideoStatus
    | VideoClock
    | HandOff
    | Error,
    Field(discriminator="type"),
]
