"""What the documented Unreal project does: wears the face, plays the bridge's voice, runs the Blueprint."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any
from weakref import WeakSet

import av
from aiortc import MediaStreamTrack
from aiortc.mediastreams import MediaStreamError

from core.waiting import Metronome
from unreal_bridge.live_link import VALUE_COUNT, FacePacket
from unreal_bridge.stand_in.picture import draw

_FRAME_RATE = 30
_MAX_UNSENT_PACKETS = 10
_AT_REST = (0.0,) * VALUE_COUNT


class Scene(asyncio.DatagramProtocol):
    def __init__(self) -> None:
        self.face: Sequence[float] = _AT_REST
        self.listeners: WeakSet[Sound] = WeakSet()

    def datagram_received(self, data: bytes, addr: object) -> None:
        with suppress(ValueError):
            self.face = FacePacket.decode(data).values

    def interact(self, descriptor: dict[str, Any]) -> str | None:
        """Handles a UIInteraction, and gives the response if it has one."""
        match descriptor:
            case {"type": "face", "values": str(values)} if values.count(",") == VALUE_COUNT - 1:
                self.face = [float(value) for value in values.split(",")]
            case {"type": "ping"}:
                return "ping"
            case {"type": "reset"}:
                self.face = _AT_REST
                print("reset", flush=True)
                return "reset"
            case {"type": str(kind)}:
                print(kind, descriptor.get("name", ""), flush=True)  # it has no body to move
        return None

    async def play(self, microphone: MediaStreamTrack) -> None:
        with suppress(MediaStreamError):
            while isinstance(frame := await microphone.recv(), av.AudioFrame):
                for listener in self.listeners:
                    listener.put(frame)


class Sound(MediaStreamTrack):
    """The scene's sound for one viewer, at the pace at which it comes in."""

    kind = "audio"

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene
        self._frames: asyncio.Queue[av.AudioFrame] = asyncio.Queue(_MAX_UNSENT_PACKETS)

    def put(self, frame: av.AudioFrame) -> None:
        with suppress(asyncio.QueueFull):
            self._frames.put_nowait(frame)

    async def recv(self) -> av.AudioFrame:
        self._scene.listeners.add(self)  # only now, or what piled up while connecting would delay the rest
        return await self._frames.get()


class Camera(MediaStreamTrack):
    kind = "video"

    def __init__(self, scene: Scene, width: int, height: int) -> None:
        super().__init__()
        self._scene = scene
        self._size = width, height
        self._metronome = Metronome(_FRAME_RATE)

    async def recv(self) -> av.VideoFrame:
        await self._metronome.beat()
        frame = av.VideoFrame.from_ndarray(draw(self._scene.face), "rgb24").reformat(*self._size, "yuv420p")
        frame.pts, frame.time_base = self._metronome.beats, Fraction(1, _FRAME_RATE)
        return frame
