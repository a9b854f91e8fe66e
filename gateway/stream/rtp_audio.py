"""Opus in both directions, with none of the threads, queues and waiting of aiortc's own path."""

import asyncio
import time
from collections.abc import Callable
from fractions import Fraction

import av
from aiortc import MediaStreamTrack, RTCRtpReceiver
from aiortc.jitterbuffer import JitterFrame
from aiortc.rtp import RtpPacket

from core.events import MICROPHONE_RATE, SpeechClock
from orchestrator.voice.outlet import ReplyAudio

OPUS_RATE = 24_000
"""The lowest of Opus's rates that holds all of the voice."""
PACKET_SECONDS = 0.02

_RTP_RATE = 48_000
_PACKET_SAMPLES = round(OPUS_RATE * PACKET_SECONDS)
_ENCODER_DELAY = 312  # libopus's look-ahead, in RTP ticks
_REORDER_PACKETS = 3
_MAX_FILLED_PACKETS = 10
_RESTART_PACKETS = 100
_MAX_LATE_SECONDS = 0.1
_MAX_UNPLAYED_BYTES = 2 * OPUS_RATE


class OpusReceiver:
    """Stands in for the jitter buffer: a packet that comes in order is decoded at once.

    aiortc's holds every packet back for 80 ms. Nothing here is played, so only a gap is worth waiting for.
    """

    def __init__(self, on_audio: Callable[[bytes], None]) -> None:
        self._on_audio = on_audio
        self._decoder = av.CodecContext.create("libopus", "r")
        self._decoder.format, self._decoder.layout, self._decoder.sample_rate = "s16", "mono", _RTP_RATE
        self._resampler = av.AudioResampler("s16", "mono", MICROPHONE_RATE)
        self._early: dict[int, bytes] = {}
        self._next: int | None = None

    def attach(self, receiver: RTCRtpReceiver) -> None:
        vars(receiver)["_RTCRtpReceiver__jitter_buffer"] = self

    def add(self, packet: RtpPacket, retransmitted: bool = False) -> tuple[bool, list[JitterFrame]]:
        number = packet.sequence_number
        ahead = 0 if self._next is None else (number - self._next + 2**15) % 2**16 - 2**15
        if self._next is None or abs(ahead) > _RESTART_PACKETS:
            self._next, self._early, ahead = number, {}, 0
        if ahead >= 0:
            self._early[number] = packet.payload
        lost = 0
        while self._next in self._early or len(self._early) >= _REORDER_PACKETS:
            if (payload := self._early.pop(self._next, None)) is not None:
                self._decode(payload)
            elif (lost := lost + 1) <= _MAX_FILLED_PACKETS:
                self._on_audio(bytes(2 * round(MICROPHONE_RATE * PACKET_SECONDS)))
            self._next = (self._next + 1) % 2**16
        return False, []

    def _decode(self, payload: bytes) -> None:
        try:
            frames = self._decoder.decode(av.Packet(payload)) if payload else []
        except av.FFmpegError:
            return  # as good as lost
        for frame in frames:
            for piece in self._resampler.resample(frame):
                self._on_audio(bytes(piece.planes[0])[: 2 * piece.samples])


class OpusTrack(MediaStreamTrack):
    """A packet every 20 ms, of the reply or of silence, and the events that tie a reply to RTP time."""

    kind = "audio"

    def __init__(self, send: Callable[[SpeechClock], None], last_timestamp: Callable[[], int]) -> None:
        """`last_timestamp` gives the RTP timestamp with which the previous packet was sent."""
        super().__init__()
        self._send = send
        self._last_timestamp = last_timestamp
        self._encoder = av.CodecContext.create("libopus", "w")
        self._encoder.format, self._encoder.layout, self._encoder.sample_rate = "s16", "mono", OPUS_RATE
        self._encoder.bit_rate, self._encoder.time_base = 40_000, Fraction(1, OPUS_RATE)
        self._encoder.options = {"application": "voip", "compression_level": "4"}
        self._packets = 0
        self._due = 0.0
        self._unplayed = bytearray()
        self._reply_id = ""
        self._end_ms = 0.0
        self._playing: str | None = None

    def play(self, audio: ReplyAudio) -> None:
        if audio.reply_id != self._reply_id or len(self._unplayed) > _MAX_UNPLAYED_BYTES:
            self._unplayed.clear()
            self._playing = None
        self._unplayed += audio.pcm
        self._reply_id, self._end_ms = audio.reply_id, audio.start_ms + _ms(len(audio.pcm))

    def recall(self) -> bytes:
        pcm, self._unplayed = bytes(self._unplayed), bytearray()
        self._end_ms -= _ms(len(pcm))
        return pcm

    async def recv(self) -> "av.Packet[av.AudioStream]":
        now = time.monotonic()
        self._due = max(self._due + PACKET_SECONDS, now - _MAX_LATE_SECONDS) if self._packets else now
        await asyncio.sleep(self._due - now)
        frame = av.AudioFrame("s16", "mono", _PACKET_SAMPLES)
        frame.planes[0].update(self._take().ljust(frame.planes[0].buffer_size, b"\0"))
        frame.sample_rate, frame.pts = OPUS_RATE, self._packets * _PACKET_SAMPLES
        (packet,) = self._encoder.encode(frame)
        packet.pts, packet.time_base = frame.pts, Fraction(1, OPUS_RATE)
        self._packets += 1
        return packet

    def _take(self) -> bytes:
        if not self._packets:
            return b""  # the first packet's timestamp isn't known ahead
        if self._unplayed and self._playing != self._reply_id:
            self._mark(0, playing=True)
        pcm = bytes(self._unplayed[: 2 * _PACKET_SAMPLES])
        del self._unplayed[: len(pcm)]
        if self._playing and len(pcm) < 2 * _PACKET_SAMPLES:
            self._mark(len(pcm) // 2, playing=False)
        return pcm

    def _mark(self, samples_into_packet: int, *, playing: bool) -> None:
        self._playing = self._reply_id if playing else None
        ticks = (_PACKET_SAMPLES + samples_into_packet) * _RTP_RATE // OPUS_RATE + _ENCODER_DELAY
        self._send(
            SpeechClock(
                reply_id=self._reply_id,
                ms=round(self._end_ms - _ms(len(self._unplayed))),
                rtp_timestamp=(self._last_timestamp() + ticks) % 2**32,
                playing=playing,
            )
        )


def _ms(size: int) -> float:
    return size / 2 / OPUS_RATE * 1000
