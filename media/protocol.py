"""What a gateway and a media worker say to each other on a line: one TCP connection a call.

A frame is a header (payload size, channel) and a payload. Channel 0 carries a JSON message. Any other
carries mono 16-bit PCM: the microphone going up, and the speech of the request with that number going down.
"""

import asyncio
import struct
from typing import Annotated, Literal, NamedTuple, TypeVar

from pydantic import Field, TypeAdapter

from core.directory import Announcement
from core.events import TimedViseme, TimedWord
from core.replies import Wire

FRAME_SAMPLES = 512
"""Voice activity is reported for every 32 ms of the microphone."""
KEPT_SECONDS = 40
"""How much of the microphone's past a worker holds for recognition."""
MAX_SPAN_SECONDS = 30
MAX_SPEECH_CHARS = 8_000
MAX_FRAME_BYTES = 256 * 1024
MAX_REQUESTS = 16
"""Recognitions and speeches that one line may have under way."""
MICROPHONE_CHANNEL = 1

_MAX_UNSENT_BYTES = 4 * 1024 * 1024
_HEADER = struct.Struct("!II")
_Message = TypeVar("_Message")


class WorkerAddress(Announcement):
    directory = "media:workers"

    host: str
    port: int
    room: int
    """How many more calls the worker will take."""

    @property
    def address(self) -> str:
        return f"{self.host}:{self.port}"


class Open(Wire):
    """The first frame."""

    type: Literal["open"] = "open"
    secret: str
    voice: str
    locale: str
    sample_rate: int = Field(ge=8_000, le=48_000)


class Hints(Wire):
    """What the conversation expects. There is no hint for consent: any bias toward yes invents it."""

    digit_lengths: list[int] = []
    """A number with one of these lengths is due."""
    names: list[str] = []
    """Names that may be said, such as the customer's payees."""


class Recognise(Wire):
    type: Literal["recognise"] = "recognise"
    request: int
    start_sample: int
    end_sample: int
    final: bool
    hints: Hints


class Speak(Wire):
    type: Literal["speak"] = "speak"
    request: int = Field(gt=0)
    text: str = Field(max_length=MAX_SPEECH_CHARS)
    rate: float = Field(ge=0.5, le=2.0)


class Taken(Wire):
    """The caller has taken this much of a speech. The worker stays only a little ahead of it."""

    type: Literal["taken"] = "taken"
    request: int
    samples: int


class Cancel(Wire):
    type: Literal["cancel"] = "cancel"
    request: int


class Opened(Wire):
    type: Literal["opened"] = "opened"


class Activity(Wire):
    """One frame of the microphone: the `FRAME_SAMPLES` before `end_sample`, counted from the line's start."""

    type: Literal["activity"] = "activity"
    end_sample: int
    probability: float
    """That someone is speaking. It falls about 75 ms after they stop."""
    level_db: float
    """The frame's loudness, from -100 to 0 at full scale."""
    pitch_hz: float = 0
    """Over this frame and the last. 0 when unvoiced."""


class Recognised(Wire):
    type: Literal["recognised"] = "recognised"
    request: int
    text: str
    """Empty for silence and noise."""
    confidence: float = 0
    """The geometric mean of the tokens' probabilities."""
    other_endings: tuple[str, ...] = ()
    """What else the last word may have been."""
    dropped: bool = False
    """A partial that was given up, because the worker had more urgent work."""


class Timing(Wire):
    """Describes the audio that follows it. Times run from the first sample of this speech."""

    type: Literal["timing"] = "timing"
    request: int
    words: list[TimedWord]
    """Over a whole speech, exactly `text.split()`."""
    visemes: list[TimedViseme]


class Spoken(Wire):
    """A speech's audio is all sent."""

    type: Literal["spoken"] = "spoken"
    request: int


class Failed(Wire):
    """A request failed. With request 0, the line was refused."""

    type: Literal["failed"] = "failed"
    request: int = 0
    message: str
    busy: bool = False


class Audio(NamedTuple):
    channel: int
    pcm: bytes


Request = Open | Recognise | Speak | Taken | Cancel
Response = Opened | Activity | Recognised | Timing | Spoken | Failed
REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])
RESPONSES: TypeAdapter[Response] = TypeAdapter(Annotated[Response, Field(discriminator="type")])

READ_ERRORS = (OSError, EOFError, ValueError)
"""What `read_frame` raises when the other side has gone, or doesn't speak this protocol."""


def send_frame(writer: asyncio.StreamWriter, content: Request | Response | Audio) -> None:
    """Never blocks. A side that has stopped reading loses the line."""
    if writer.is_closing():
        return
    channel, payload = content if isinstance(content, Audio) else (0, content.model_dump_json().encode())
    writer.write(_HEADER.pack(len(payload), channel) + payload)
    if writer.transport.get_write_buffer_size() > _MAX_UNSENT_BYTES:
        writer.transport.abort()


async def read_frame(reader: asyncio.StreamReader, messages: TypeAdapter[_Message]) -> _Message | Audio:
    size, channel = _HEADER.unpack(await reader.readexactly(_HEADER.size))
    if size > MAX_FRAME_BYTES:
        raise ValueError(f"a frame of {size} bytes is over the limit of {MAX_FRAME_BYTES}")
    payload = await reader.readexactly(size)
    return Audio(channel, payload) if channel else messages.validate_json(payload)
