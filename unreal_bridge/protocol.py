"""What a gateway and a node say on a lease's WebSocket. The lease lasts as long as the socket."""

import struct
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from core.directory import Announcement
from core.events import Speech, State
from core.replies import Wire
from core.sessions import IceServer

RENEW_SECONDS = 1
AUDIO_HEADER = struct.Struct("<d")
"""A binary frame: where it starts in the latest `Speech`'s reply, in milliseconds, then 16-bit PCM."""


class Node(Announcement):
    directory = "render:nodes"

    url: str
    slots: int
    leased: int
    ready: int
    """Instances that can be leased now."""
    only_address: str | None = None
    """Set when its instances can be reached on this loopback address alone."""

    @property
    def address(self) -> str:
        return self.url


class OpenRender(Wire):
    """The gateway's first frame."""

    sample_rate: int = Field(ge=8_000, le=48_000, multiple_of=50)
    ice_servers: list[IceServer] = []


class Granted(Wire):
    """The node's first frame. After it, it sends only `VideoClock` events."""

    lease_id: str


class Recall(Wire):
    """The voice pauses: drop the audio from `ms` on, which will come again."""

    type: Literal["recall"] = "recall"
    ms: float


class Flush(Wire):
    """Barge-in: drop the audio and the face."""

    type: Literal["flush"] = "flush"


class Renew(Wire):
    type: Literal["renew"] = "renew"


Cue = Speech | State | Recall | Flush | Renew
CUES: TypeAdapter[Cue] = TypeAdapter(Annotated[Cue, Field(discriminator="type")])
