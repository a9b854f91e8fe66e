"""Speaks one reply: makes its audio, sends it at the pace of real time, and knows how much was heard."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import TypeVar

from core.events import ReplyDelta, Speech, TimedViseme, TimedWord
from core.replies import Emotion, Gesture, Reply
from core.telemetry import STAGE_SECONDS
from media.protocol import Timing
from media.speech.gain import amplified
from orchestrator.voice.echo import EchoDetector
from orchestrator.voice.outlet import Outlet, ReplyAudio

Voice = Callable[[str], AsyncGenerator[Timing | bytes]]

_SLICE_SECONDS = 0.02
_BRACED_SECONDS = 0.2
_BRACED_LEAD_SECONDS = 0.07
_Timed = TypeVar("_Timed", TimedWord, TimedViseme)


class Playback:
    def __init__(self, reply_id: str, outlet: Outlet, echo: EchoDetector, asked_at: float | None) -> None:
        """`asked_at` is when the speech that this answers ended."""
        self.reply_id = reply_id
        self._reply: Reply | None = None
        self._outlet = outlet
        self._echo = echo
        self._texts: asyncio.Queue[str | None] = asyncio.Queue()  # bounded by the reply's length
        self._taken = ""
        self._emotion: Emotion = "neutral"
        self._gesture: Gesture | None = None
        self._words: list[TimedWord] = []
        self._going = asyncio.Event()
        self._going.set()
        self._asked_at = asked_at
        self.gap_seconds: float | None = None
        self._unsent = b""
        self._sent_seconds = 0.0
        self._plays_until = 0.0
        self._braced_until = 0.0
        self._reported: tuple[float, float] | None = None

    @property
    def reads_back(self) -> bool:
        return self._reply is not None and self._reply.confirmation is not None

    def add(self, piece: Reply | ReplyDelta) -> None:
        if not self._words:
            self._emotion, self._gesture = piece.emotion, piece.gesture
        if isinstance(piece, ReplyDelta):
            self._taken += "".join(piece.text.split())
            self._texts.put_nowait(piece.text)
        elif self._reply is None:
            self._reply = piece
            self._texts.put_nowait(_rest(piece.text, self._taken))
            self.end_text()

    def end_text(self) -> None:
        self._texts.put_nowait(None)

    def brace(self) -> None:
        self._braced_until = time.monotonic() + _BRACED_SECONDS

    def hold(self, held: bool) -> None:
        if not held:
            self._going.set()
            return
        self._going.clear()
        if self._sent_seconds:
            recalled = self._outlet.recall()
            self._unsent = recalled + self._unsent
            self._sent_seconds -= self._seconds(recalled)
            self._plays_until -= self._seconds(recalled)

    def report_played(self, ms: float) -> None:
        self._reported = ms / 1000, time.monotonic()

    def heard_text(self) -> str:
        """The words that have left the loudspeaker, by the client's last report or else by the pacing."""
        now = time.monotonic()
        heard = self._sent_seconds - max(self._plays_until - now, 0)
        if self._reported:
            position, at = self._reported
            heard = min(heard, position + now - at)
        return " ".join(word.text for word in self._words if word.end_ms <= round(heard * 1000))

    async def run(self, voice: Voice, gain_db: float = 0) -> None:
        """Returns when the audio is all sent."""
        while (text := await self._texts.get()) is not None:
            if not text.strip():
                continue
            offset_ms = round((self._sent_seconds + self._seconds(self._unsent)) * 1000)
            async with aclosing(voice(text)) as pieces:
                async for piece in pieces:
                    if isinstance(piece, Timing):
                        await self._send_unsent()
                        self._describe(piece, offset_ms)
                    else:
                        self._unsent += amplified(piece, gain_db)
                        await self._send_unsent()
        await self._send_unsent()

    def _describe(self, timing: Timing, offset_ms: int) -> None:
        words = _shifted(timing.words, offset_ms)
        self._words += words
        self._outlet.send(
            Speech(
                reply_id=self.reply_id,
                emotion=self._emotion,
                gesture=self._gesture,
                words=words,
                visemes=_shifted(timing.visemes, offset_ms),
            )
        )
        self._gesture = None

    async def _send_unsent(self) -> None:
        rate, lead = self._outlet.sample_rate, self._outlet.lead_seconds
        while await self._going.wait() and self._unsent:
            now = time.monotonic()
            starts_at = max(self._plays_until, now)
            room = (min(lead, _BRACED_LEAD_SECONDS) if now < self._braced_until else lead) - (starts_at - now)
            if room < _SLICE_SECONDS / 2:
                await asyncio.sleep(_SLICE_SECONDS - room)
                continue
            if self._asked_at and not self._plays_until:
                self.gap_seconds = now - self._asked_at
                STAGE_SECONDS.labels("answer_gap").observe(self.gap_seconds)
            size = 2 * int(room * rate)
            pcm, self._unsent = self._unsent[:size], self._unsent[size:]
            self._outlet.play(ReplyAudio(self.reply_id, self._sent_seconds * 1000, pcm))
            self._echo.played(pcm, starts_at)
            self._sent_seconds += self._seconds(pcm)
            self._plays_until = starts_at + self._seconds(pcm)

    def _seconds(self, pcm: bytes) -> float:
        return len(pcm) / 2 / self._outlet.sample_rate


def _rest(text: str, taken: str) -> str:
    """What follows the sentences already taken. All of it, if the reply has fallen back to other words."""
    words = text.split()
    while taken and words and taken.startswith(words[0]):
        taken = taken.removeprefix(words.pop(0))
    return text if taken else " ".join(words)


def _shifted(items: list[_Timed], ms: int) -> list[_Timed]:
    if not ms:
        return items
    return [
        item.model_copy(update={"start_ms": item.start_ms + ms, "end_ms": item.end_ms + ms}) for item in items
    ]
