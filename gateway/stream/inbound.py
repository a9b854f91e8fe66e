"""Checks what a client sends on a stream: its size, its rate and its form."""

import time

from pydantic import TypeAdapter, ValidationError

from core.events import MICROPHONE_RATE, ClientEvent, Error
from core.validation import describe_faults
from gateway.stream.transport import StreamEnded

MAX_AUDIO_FRAME_BYTES = 256 * 1024
MAX_EVENT_CHARS = 32 * 1024
AUDIO_BURST_SECONDS = 60
AUDIO_SPEED = 4
"""Beyond the burst, audio may come at this many times real time."""
EVENT_BURST = 200
EVENTS_PER_SECOND = 50

_SMALLEST_FRAME_SECONDS = 0.005  # a flood of tiny frames costs as much as one of large ones
_EVENT: TypeAdapter[ClientEvent] = TypeAdapter(ClientEvent)


class _Allowance:
    """A token bucket."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst = self._left = burst
        self._per_second = per_second
        self._at = time.monotonic()

    def spend(self, amount: float) -> bool:
        now = time.monotonic()
        self._left = min(self._left + (now - self._at) * self._per_second, self._burst) - amount
        self._at = now
        return self._left >= 0


class Inbound:
    def __init__(self) -> None:
        self._audio = _Allowance(AUDIO_BURST_SECONDS, AUDIO_SPEED)
        self._events = _Allowance(EVENT_BURST, EVENTS_PER_SECOND)

    def read(self, frame: str | bytes) -> ClientEvent | bytes | Error:
        """An `Error` is a mistake that the stream survives. Breaking a limit raises `StreamEnded`."""
        return self._read_event(frame) if isinstance(frame, str) else self._read_audio(frame)

    def _read_audio(self, pcm: bytes) -> bytes | Error:
        if len(pcm) > MAX_AUDIO_FRAME_BYTES:
            raise StreamEnded("frame_too_large", f"An audio frame may have {MAX_AUDIO_FRAME_BYTES} bytes.")
        if not self._audio.spend(max(len(pcm) / 2 / MICROPHONE_RATE, _SMALLEST_FRAME_SECONDS)):
            raise StreamEnded(
                "audio_too_fast",
                f"Audio may come at {AUDIO_SPEED} times real time, after a burst of {AUDIO_BURST_SECONDS} s.",
            )
        if len(pcm) % 2:
            return Error(code="bad_audio", message="An audio frame must hold whole 16-bit samples.")
        return pcm

    def _read_event(self, text: str) -> ClientEvent | Error:
        if len(text) > MAX_EVENT_CHARS:
            raise StreamEnded("frame_too_large", f"An event may have {MAX_EVENT_CHARS} characters.")
        if not self._events.spend(1):
            raise StreamEnded("too_many_events", f"A stream may send {EVENTS_PER_SECOND} events a second.")
        try:
            return _EVENT.validate_json(text)
        except ValidationError as error:
            return Error(code="bad_event", message=describe_faults(error.errors()))
