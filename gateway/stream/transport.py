"""What a stream needs of a WebSocket or a WebRTC connection."""

from typing import Protocol

from orchestrator.voice.outlet import Outlet


class StreamEnded(Exception):
    """The reason that the client is given as its stream's last event."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Transport(Outlet, Protocol):
    async def receive(self) -> str | bytes | None:
        """An event's JSON or the microphone's PCM; None once the client has gone. May raise `StreamEnded`."""

    async def close(self, code: str | None) -> None:
        """Delivers what it can of the last events. The code is that of the error which ended the stream."""
