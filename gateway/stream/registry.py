"""The streams that this gateway holds: how many it takes, and how it lets them go."""

import asyncio
from collections.abc import Coroutine
from typing import Any, Protocol
from uuid import UUID

from gateway.problems import Problem
from gateway.stream.settings import StreamSettings
from gateway.stream.transport import StreamEnded

MAX_SESSION_STREAMS = 4
DRAIN_SECONDS = 8

_DRAINING = "This gateway is shutting down. Connect again to carry on."


class Held(Protocol):
    session_id: UUID | None
    """Known once its `hello` has been accepted."""

    @property
    def at_rest(self) -> bool: ...

    def end(self, reason: StreamEnded) -> None: ...

    def run(self) -> Coroutine[Any, Any, None]: ...


class Streams:
    def __init__(self) -> None:
        self.settings = StreamSettings()
        self._open: dict[Held, asyncio.Task[None]] = {}
        self._webrtc: set[Held] = set()
        self._draining = False

    def start(self, stream: Held, *, webrtc: bool) -> asyncio.Task[None]:
        """Runs the stream, or raises `Problem` when there is no room for it."""
        if self._draining:
            raise Problem(503, "draining", _DRAINING)
        if len(self._open) >= self.settings.max_streams:
            raise Problem(503, "overloaded", "This gateway has no room for another stream.")
        if webrtc and len(self._webrtc) >= self.settings.max_webrtc_streams:
            raise Problem(503, "webrtc_full", "This gateway has no room for WebRTC. Use the WebSocket.")
        task = self._open[stream] = asyncio.create_task(stream.run())
        task.add_done_callback(lambda _: self._forget(stream))
        if webrtc:
            self._webrtc.add(stream)
        return task

    def trim(self, session_id: UUID) -> None:
        """Ends a session's oldest streams, which are most likely dead connections."""
        streams = [stream for stream in self._open if stream.session_id == session_id]
        for stream in streams[:-MAX_SESSION_STREAMS]:
            stream.end(StreamEnded("replaced", f"A session may have {MAX_SESSION_STREAMS} streams."))

    async def drain(self) -> None:
        """Ends each stream between two turns, or when time is up."""
        self._draining = True
        clock = asyncio.get_running_loop().time
        deadline = clock() + DRAIN_SECONDS
        while self._open:
            for stream in self._open:
                if stream.at_rest or clock() >= deadline:
                    stream.end(StreamEnded("draining", _DRAINING))
            await asyncio.wait(self._open.values(), timeout=0.1)

    def _forget(self, stream: Held) -> None:
        del self._open[stream]
        self._webrtc.discard(stream)
