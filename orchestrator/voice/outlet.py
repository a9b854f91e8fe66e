"""Where a call's events and audio go."""

from typing import NamedTuple, Protocol

from core.events import ServerEvent


class ReplyAudio(NamedTuple):
    reply_id: str
    start_ms: float
    """From the reply's first sample, like the times in its `Speech` events."""
    pcm: bytes


class Outlet(Protocol):
    """A transport, or something in front of one, such as a render node. No method may block.

    An `Interrupted` event means that the audio not yet played is to be dropped.
    """

    @property
    def sample_rate(self) -> int: ...

    @property
    def lead_seconds(self) -> float:
        """How far ahead of real time it takes audio."""

    def send(self, event: ServerEvent) -> None: ...

    def play(self, audio: ReplyAudio) -> None: ...

    def recall(self) -> bytes:
        """For a pause: gives back the audio that it still holds, which is then played again later."""
