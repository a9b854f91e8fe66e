"""A stream over WebRTC: audio as Opus, events on the data channel that the client opens."""

import asyncio
import re
from contextlib import suppress
from functools import partial

from aiortc import (
    RTCConfiguration,
    RTCDataChannel,
    RTCIceServer,
    RTCPeerConnection,
    RTCRtpCodecCapability,
    RTCSessionDescription,
)

from core.events import Hello, Interrupted, ServerEvent
from core.sessions import IceServer
from gateway.problems import Problem
from gateway.stream.rtp_audio import OPUS_RATE, OpusReceiver, OpusTrack
from gateway.stream.transport import StreamEnded
from media.rtc import listen_only_on
from orchestrator.voice.outlet import ReplyAudio

MAX_CANDIDATES = 32

_MAX_UNREAD_FRAMES = 1_024
_MAX_UNSENT_BYTES = 1024 * 1024
_ANSWER_SECONDS = 8
_LAST_EVENT_SECONDS = 0.2
_OPUS = RTCRtpCodecCapability("audio/opus", clockRate=48_000, channels=2)


class WebRtcTransport:
    sample_rate = OPUS_RATE
    lead_seconds = 0.16  # held in the track, which sends at the pace of real time

    def __init__(self, ice_servers: list[IceServer], only_address: str | None) -> None:
        """With `only_address`, no other of the machine's addresses is listened on."""
        # Given no list at all, aiortc would contact a public STUN server.
        servers = [RTCIceServer(server.urls, server.username, server.credential) for server in ice_servers]
        self._peer = RTCPeerConnection(RTCConfiguration(iceServers=servers))
        self._peer.on("datachannel", self._on_channel)
        self._peer.on("connectionstatechange", self._on_state)
        self._only_address = only_address
        self._channel: RTCDataChannel | None = None
        self._track: OpusTrack | None = None
        self._unread: asyncio.Queue[str | bytes | None] = asyncio.Queue()
        self._greeted = self._overflowed = False

    async def answer(self, offer: str) -> str:
        """Raises `Problem` for an offer that can't be used."""
        kinds = re.findall(r"^m=(\w*)", offer, re.MULTILINE)
        if sorted(kinds) not in (["application", "audio"], ["application"], ["audio"]):
            raise Problem(422, "invalid_offer", "An offer has one audio section and one data channel.")
        if "audio" in kinds:
            self._add_audio()
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                await self._peer.setRemoteDescription(RTCSessionDescription(_trimmed(offer), "offer"))
                listen_only_on(self._peer, self._only_address)
                await self._peer.setLocalDescription(await self._peer.createAnswer())
        except Exception as error:  # aiortc's parser raises whatever it runs into
            detail = f"The offer can't be used ({type(error).__name__}). It needs Opus, ICE and DTLS."
            raise Problem(422, "invalid_offer", detail) from error
        return self._peer.localDescription.sdp

    def send(self, event: ServerEvent) -> None:
        if isinstance(event, Interrupted):
            self.recall()
        if self._channel and self._channel.readyState == "open":
            self._overflowed |= self._channel.bufferedAmount > _MAX_UNSENT_BYTES
            if not self._overflowed:
                self._channel.send(event.model_dump_json())

    def play(self, audio: ReplyAudio) -> None:
        if self._track:
            self._track.play(audio)

    def recall(self) -> bytes:
        return self._track.recall() if self._track else b""

    async def receive(self) -> str | bytes | None:
        frame = await self._unread.get()
        if self._overflowed:
            raise StreamEnded("too_slow", "One side of the connection can't keep up with the other.")
        return frame

    async def close(self, code: str | None) -> None:
        if code and self._channel:
            await asyncio.sleep(_LAST_EVENT_SECONDS)  # closing would discard the error that says why
        with suppress(Exception):  # a connection that never came up can't always be closed in order
            await self._peer.close()

    def _add_audio(self) -> None:
        transceiver = self._peer.addTransceiver("audio")
        transceiver.setCodecPreferences([_OPUS])
        sender = transceiver.sender
        self._track = OpusTrack(self.send, lambda: vars(sender)["_RTCRtpSender__rtp_timestamp"])
        sender.replaceTrack(self._track)
        OpusReceiver(self._on_audio).attach(transceiver.receiver)

    def _on_channel(self, channel: RTCDataChannel) -> None:
        if self._channel is None:
            self._channel = channel
            channel.on("message", self._on_frame)
            channel.on("close", partial(self._unread.put_nowait, None))

    def _on_state(self) -> None:
        if self._peer.connectionState in ("failed", "closed"):
            self._unread.put_nowait(None)
        elif self._peer.connectionState == "connected" and self._peer.sctp is None:
            self._on_frame(Hello().model_dump_json())  # a call with audio alone can't send its own

    def _on_audio(self, pcm: bytes) -> None:
        if self._greeted:
            self._on_frame(pcm)

    def _on_frame(self, frame: str | bytes) -> None:
        self._greeted = True
        self._overflowed |= self._unread.qsize() >= _MAX_UNREAD_FRAMES
        if not self._overflowed:
            self._unread.put_nowait(frame)


def _trimmed(offer: str) -> str:
    """Without mDNS candidates, whose look-up is a multicast. The client's own checks reveal its address."""
    lines, candidates = [], 0
    for line in offer.splitlines():
        if line.startswith("a=candidate:"):
            candidates += 1
            if ".local " in line or candidates > MAX_CANDIDATES:
                continue
        if line != "a=end-of-candidates":
            lines.append(line)
    return "\r\n".join([*lines, ""])
