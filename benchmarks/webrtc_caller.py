"""The same customer over WebRTC, with aiortc in the browser's place."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from fractions import Fraction

import av
import numpy as np
from aiortc import MediaStreamTrack, RTCConfiguration, RTCPeerConnection, RTCSessionDescription

from benchmarks.caller import MICROPHONE_RATE, PATIENCE_SECONDS, Caller, Visit
from gateway.stream.rtp_audio import OpusReceiver


class _Microphone(MediaStreamTrack):
    """Gives the encoder whole 48 kHz frames, or its resampler would hold each one back for the next."""

    kind = "audio"

    def __init__(self, caller: Caller) -> None:
        super().__init__()
        self._caller = caller
        self._resampler = av.AudioResampler("s16", "mono", 48_000)
        self._samples = 0

    async def recv(self) -> av.AudioFrame:
        captured = _frame(np.frombuffer(await self._caller.microphone(), np.int16), MICROPHONE_RATE)
        samples = np.concatenate([piece.to_ndarray()[0] for piece in self._resampler.resample(captured)])
        frame = _frame(np.pad(samples, (960 - len(samples), 0)), 48_000)
        frame.pts, frame.time_base = self._samples, Fraction(1, 48_000)
        self._samples += frame.samples
        return frame


def _frame(samples: np.ndarray, rate: int) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(samples[None], "s16", "mono")
    frame.sample_rate = rate
    return frame


@asynccontextmanager
async def over_webrtc(visit: Visit, *, buffered: bool = False, **hello: object) -> AsyncIterator[Caller]:
    """Audio is taken as it arrives, or, if `buffered`, from aiortc's 80 ms jitter buffer."""
    peer = RTCPeerConnection(RTCConfiguration(iceServers=[]))
    channel = peer.createDataChannel("events")
    caller = Caller(channel.send, sample_rate=48_000 if buffered else MICROPHONE_RATE, sent_ahead=False)
    channel.on("message", caller.take_event)
    channel.on("open", lambda: caller.tell("hello", token=visit.token, **hello))
    receiver = peer.addTransceiver(_Microphone(caller)).receiver
    if not buffered:
        OpusReceiver(caller.take_audio).attach(receiver)

    async def listen() -> None:
        while isinstance(frame := await receiver.track.recv(), av.AudioFrame):
            caller.take_audio(frame.to_ndarray()[0, ::2].tobytes())

    listening = None
    try:
        await peer.setLocalDescription(await peer.createOffer())
        answer = await visit.call("POST", "/webrtc", {"sdp": peer.localDescription.sdp, "type": "offer"})
        await peer.setRemoteDescription(RTCSessionDescription(**answer))
        listening = asyncio.create_task(listen())
        await caller.until(lambda: caller.seen("ready"), PATIENCE_SECONDS)
        yield caller
    finally:
        if listening:
            listening.cancel()
        await peer.close()
