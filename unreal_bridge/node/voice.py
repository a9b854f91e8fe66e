"""The reply's audio as a microphone, and the clock that the face and the captions follow."""

from collections import deque
from fractions import Fraction
from typing import NamedTuple

import av
from aiortc import MediaStreamTrack

from core.events import VideoClock
from core.waiting import Metronome

_PACKETS_PER_SECOND = 50
_MAX_UNPLAYED_SECONDS = 5
_REMEMBERED_PACKETS = 100  # more than the longest face offset
_LATE_MS = 40  # a packet that is only late doesn't stop the lips


class _Packet(NamedTuple):
    due: float
    start_ms: float
    end_ms: float


class NodeVoice:
    """Holds one reply. No clock and no I/O."""

    def __init__(self, sample_rate: int) -> None:
        self.sample_rate = sample_rate
        self._reply_id: str | None = None
        self._unplayed = bytearray()
        self._played = 0  # samples of the reply that come before `_unplayed`
        self._sent: deque[_Packet] = deque(maxlen=_REMEMBERED_PACKETS)

    def begin(self, reply_id: str | None) -> None:
        """Drops all that is left of the last reply."""
        self._reply_id, self._played = reply_id, 0
        self._unplayed.clear()
        self._sent.clear()

    def add(self, start_ms: float, pcm: bytes) -> None:
        if self._reply_id is None or len(self._unplayed) > 2 * self.sample_rate * _MAX_UNPLAYED_SECONDS:
            return
        if not self._unplayed:
            self._played = max(self._played, self._samples(start_ms))
        # After a pause, some of what was recalled may have been played here already.
        known = self._played + len(self._unplayed) // 2 - self._samples(start_ms)
        self._unplayed += pcm[2 * max(known, 0) :]

    def recall(self, ms: float) -> None:
        del self._unplayed[2 * max(self._samples(ms) - self._played, 0) :]

    def take(self, due: float) -> bytes:
        """The next packet's samples, filled up with silence."""
        size = 2 * self.sample_rate // _PACKETS_PER_SECOND
        pcm = bytes(self._unplayed[:size])
        if pcm:
            del self._unplayed[:size]
            start, self._played = self._played, self._played + len(pcm) // 2
            self._sent.append(_Packet(due, self._ms(start), self._ms(self._played)))
        return pcm.ljust(size, b"\0")

    def clock(self, at: float) -> VideoClock | None:
        """Where the reply was at that time, or None if it hadn't begun."""
        packet = next((packet for packet in reversed(self._sent) if packet.due <= at), None)
        if packet is None or self._reply_id is None:
            return None
        ms = packet.start_ms + (at - packet.due) * 1000
        playing = ms < packet.end_ms + _LATE_MS
        return VideoClock(
            reply_id=self._reply_id, ms=round(ms if playing else packet.end_ms), playing=playing
        )

    def _samples(self, ms: float) -> int:
        return round(ms * self.sample_rate / 1000)

    def _ms(self, samples: int) -> float:
        return samples * 1000 / self.sample_rate


class VirtualMicrophone(MediaStreamTrack):
    kind = "audio"

    def __init__(self, voice: NodeVoice) -> None:
        super().__init__()
        self._voice = voice
        self._metronome = Metronome(_PACKETS_PER_SECOND)
        self._samples = 0

    async def recv(self) -> av.AudioFrame:
        pcm = self._voice.take(await self._metronome.beat())
        frame = av.AudioFrame("s16", "mono", len(pcm) // 2)
        frame.planes[0].update(pcm.ljust(frame.planes[0].buffer_size, b"\0"))
        frame.sample_rate, frame.time_base = self._voice.sample_rate, Fraction(1, self._voice.sample_rate)
        frame.pts, self._samples = self._samples, self._samples + frame.samples
        return frame
