"""A call's use of a media worker. It holds a line only while there is something to hear or say."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

import numpy as np

from core.events import MICROPHONE_RATE, Error
from core.telemetry import ERRORS
from core.tenants import Tenant
from media.client import MediaBusy, MediaClient, MediaError, MediaLine, MediaUnavailable
from media.protocol import KEPT_SECONDS, Hints, Timing
from orchestrator.turn import Expectation
from orchestrator.voice.echo import EchoDetector
from orchestrator.voice.listener import MAY_BE_VOICE
from orchestrator.voice.outlet import Outlet
from orchestrator.voice.signals import AudioArrived, Event, Frame, HearingLost, Transcribe, Transcribed

RELEASE_SECONDS = 15
"""A line that has heard no voice and said nothing for this long goes to another caller."""

_RETRY_SECONDS = 1
_LEAD_IN_BYTES = MICROPHONE_RATE  # half a second
_MAX_AHEAD_SAMPLES = (KEPT_SECONDS - 32) * MICROPHONE_RATE
_QUIETEST_VOICE = 30  # RMS of 16-bit samples: -61 dB
_IN_USE = 0.35  # of voice activity

_BUSY = Error(code="voice_busy", message="Voice is busy just now. You can type, or try again in a moment.")
_UNAVAILABLE = Error(
    code="voice_unavailable", message="Voice isn't available just now. You can type instead."
)


class CallLine:
    def __init__(
        self,
        media: MediaClient,
        tenant: Callable[[], Tenant],
        outlet: Outlet,
        report: Callable[[Event], None],
    ) -> None:
        self.echo = EchoDetector(outlet.sample_rate)
        self._media = media
        self._tenant = tenant
        self._outlet = outlet
        self._report = report
        self._line: MediaLine | None = None
        self._wanted = asyncio.Event()
        self._attempt: asyncio.Future[None] | None = None
        self._retry_at = 0.0
        self._told_of_failure = False
        self._used_at = 0.0
        self._speaking = 0
        self._room_level = 0.0
        self._recent = bytearray()
        # In samples since the call began:
        self._received = self._sent = self._judged = self._origin = 0

    def hear(self, pcm: bytes) -> None:
        """Takes the microphone's audio. The stream's rate limit bounds what waits for the worker."""
        self._recent += pcm
        self._received += len(pcm) // 2
        self._report(AudioArrived(self._received / MICROPHONE_RATE))
        if self._line:
            self._forward(self._line)
        elif self._stands_out(pcm) and time.monotonic() >= self._retry_at:
            self._wanted.set()
        elif not self._wanted.is_set():
            del self._recent[:-_LEAD_IN_BYTES]

    async def recognise(self, request: Transcribe, expectation: Expectation) -> Transcribed | None:
        """None for a partial that was shed."""
        if self._line is None:
            raise MediaUnavailable("The line is closed.")
        start, end = (
            max(round(at * MICROPHONE_RATE) - self._origin, 0) for at in (request.start, request.end)
        )
        hints = Hints(digit_lengths=list(expectation.digit_lengths), names=list(expectation.names))
        result = await self._line.recognise(start, end, final=request.final, hints=hints)
        if result.dropped:
            return None
        return Transcribed(request, result.text, result.confidence, result.other_endings)

    async def speak(self, text: str, rate: float) -> AsyncGenerator[Timing | bytes]:
        self._speaking += 1
        try:
            async with aclosing((await self._open()).speak(text, rate)) as pieces:
                async for piece in pieces:
                    yield piece
        finally:
            self._speaking -= 1
            self._used_at = time.monotonic()

    def tell_of(self, error: MediaError) -> None:
        """Tells the customer, once for each outage."""
        if not self._told_of_failure:
            event = _BUSY if isinstance(error, MediaBusy) else _UNAVAILABLE
            ERRORS.labels(event.code).inc()
            self._outlet.send(event)
        self._told_of_failure = isinstance(error, MediaBusy | MediaUnavailable)

    async def run(self) -> None:
        while await self._wanted.wait():
            try:
                async with self._media.open_line(self._tenant(), self._outlet.sample_rate) as line:
                    await self._use(line)
            except MediaError as error:
                # A worker that died may have a neighbour, so only a refusal delays the next try.
                self._retry_at = time.monotonic() + (0 if self._line else _RETRY_SECONDS)
                self.tell_of(error)
                self._report(HearingLost())
            finally:
                self._line = None
                self._wanted.clear()
                self._end_attempt()
                del self._recent[:-_LEAD_IN_BYTES]

    async def _open(self) -> MediaLine:
        if self._line is None:
            self._attempt = self._attempt or asyncio.get_running_loop().create_future()
            self._wanted.set()
            await asyncio.shield(self._attempt)
        if self._line is None:
            raise MediaUnavailable("No line could be opened.")
        return self._line

    def _end_attempt(self) -> None:
        if self._attempt:
            self._attempt.set_result(None)
        self._attempt = None

    async def _use(self, line: MediaLine) -> None:
        self._line, self._told_of_failure, self._used_at = line, False, time.monotonic()
        self._origin = self._sent = self._judged = self._received - len(self._recent) // 2
        self._forward(line)
        self._end_attempt()
        following = asyncio.create_task(self._follow(line))
        try:
            while (left := self._used_at + RELEASE_SECONDS - time.monotonic()) > 0 or self._speaking:
                if (await asyncio.wait([following], timeout=max(left, 1)))[0]:
                    following.result()
        finally:
            following.cancel()
        self._line = None
        self._room_level = _level(bytes(self._recent))
        self._report(HearingLost(released=True))

    async def _follow(self, line: MediaLine) -> None:
        async for activity in line.activity():
            self._judged = self._origin + activity.end_sample
            echo = False
            if activity.probability >= _IN_USE:
                self._used_at = time.monotonic()
            if activity.probability >= MAY_BE_VOICE:
                end = len(self._recent) - 2 * (self._received - self._judged)
                echo = self.echo.explains(
                    bytes(self._recent[max(end - _LEAD_IN_BYTES, 0) : end]), time.monotonic()
                )
            position = self._judged / MICROPHONE_RATE
            self._report(Frame(position, activity.probability, activity.level_db, echo, activity.pitch_hz))
            self._forward(line)

    def _forward(self, line: MediaLine) -> None:
        """Audio that came early is held back, or it would push the turn out of the worker's memory."""
        count = min(self._received, self._judged + _MAX_AHEAD_SAMPLES) - self._sent
        if count > 0:
            start = len(self._recent) - 2 * (self._received - self._sent)
            line.send_audio(bytes(self._recent[start : start + 2 * count]))
            self._sent += count
        del self._recent[: -(2 * (self._received - self._judged) + _LEAD_IN_BYTES)]

    def _stands_out(self, pcm: bytes) -> bool:
        """Whether this is louder than the room, whose hum is no reason to take a line."""
        level = _level(pcm)
        if level < self._room_level:
            self._room_level += 0.02 * (level - self._room_level)
        return level > max(_QUIETEST_VOICE, 2 * self._room_level)


def _level(pcm: bytes) -> float:
    return float(np.frombuffer(pcm, np.int16).std()) if pcm else 0
