"""A stream over a WebSocket: events as text frames, audio as binary ones."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from core.events import ServerEvent
from gateway.stream.transport import StreamEnded
from media.client import SPEECH_RATE
from orchestrator.voice.outlet import ReplyAudio

_MAX_UNSENT_FRAMES = 512  # about ten seconds of audio
_CLOSE_SECONDS = 2
_POLICY_VIOLATION = 1008
_CLOSE_CODES = {
    None: 1000,
    "idle": 1000,
    "replaced": 1000,
    "frame_too_large": 1009,
    "internal_error": 1011,
    "draining": 1012,
    "overloaded": 1013,
    "unavailable": 1013,
}
_GONE = (WebSocketDisconnect, RuntimeError, OSError)


class WebSocketTransport:
    sample_rate = SPEECH_RATE

    def __init__(self, socket: WebSocket, lead_seconds: float) -> None:
        self.lead_seconds = lead_seconds
        self._socket = socket
        self._unsent: asyncio.Queue[str | bytes | None] = asyncio.Queue()
        self._overflowed = False
        self._writing = asyncio.create_task(self._write())

    def send(self, event: ServerEvent) -> None:
        self._put(event.model_dump_json())

    def play(self, audio: ReplyAudio) -> None:
        self._put(audio.pcm)

    def recall(self) -> bytes:
        return b""

    async def receive(self) -> str | bytes | None:
        message = await self._socket.receive()
        if self._overflowed:
            raise StreamEnded("too_slow", "The client isn't reading its stream.")
        frame: str | bytes | None = message.get("text")
        return message.get("bytes") if frame is None else frame

    async def close(self, code: str | None) -> None:
        self._unsent.put_nowait(None)
        with suppress(TimeoutError, *_GONE):
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self._writing
                await self._socket.close(_CLOSE_CODES.get(code, _POLICY_VIOLATION), code)

    def _put(self, frame: str | bytes) -> None:
        self._overflowed |= self._unsent.qsize() >= _MAX_UNSENT_FRAMES
        if not self._overflowed:
            self._unsent.put_nowait(frame)

    async def _write(self) -> None:
        with suppress(*_GONE):
            while (frame := await self._unsent.get()) is not None:
                await (
                    self._socket.send_text(frame)
                    if isinstance(frame, str)
                    else self._socket.send_bytes(frame)
                )
