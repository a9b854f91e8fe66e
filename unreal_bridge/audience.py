"""A player without a browser, which notes what it sees and hears. `banker doctor` checks a node with it."""

import asyncio
from collections import deque
from contextlib import suppress

import aiohttp
import av
import numpy as np
from aiortc import MediaStreamTrack
from aiortc.mediastreams import MediaStreamError
from numpy.typing import NDArray

from unreal_bridge import peers

_THUMBNAIL = 96


class Audience:
    def __init__(self, only_address: str | None) -> None:
        self.pictures: deque[NDArray[np.int16]] = deque(maxlen=600)
        """The latest frames, small and grey."""
        self.peaks: deque[float] = deque(maxlen=1000)
        """Of the latest packets of sound, from 0 to 1."""
        self._only_address = only_address
        self._news = asyncio.Event()

    async def watch(self, signalling: aiohttp.ClientWebSocketResponse) -> None:
        """Until the socket closes."""
        peer = peers.new_peer()
        peer.on("track", self._note)
        try:
            await signalling.send_json({"type": "listStreamers"})
            async for frame in signalling:
                match message := frame.json():
                    case {"type": "streamerList", "ids": [streamer_id]}:
                        await signalling.send_json({"type": "subscribe", "streamerId": streamer_id})
                    case {"type": "offer"}:
                        answer = await peers.answer(
                            peer, message, {"audio": "recvonly", "video": "recvonly"}, self._only_address
                        )
                        await signalling.send_json(answer)
                    case {"type": "iceCandidate"}:
                        await peers.add_candidate(peer, message)
        finally:
            await peer.close()

    async def news(self) -> None:
        """Waits for the next frame or packet."""
        self._news.clear()
        await self._news.wait()

    async def _note(self, track: MediaStreamTrack) -> None:
        with suppress(MediaStreamError):
            while True:
                frame = await track.recv()
                if isinstance(frame, av.VideoFrame):
                    grey = frame.reformat(_THUMBNAIL, _THUMBNAIL, "gray")
                    self.pictures.append(grey.to_ndarray().astype(np.int16))
                elif isinstance(frame, av.AudioFrame):
                    self.peaks.append(float(np.abs(frame.to_ndarray() / 32768).max()))
                self._news.set()
