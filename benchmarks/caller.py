"""A customer on a stream. It knows only the public protocol, and notes when everything arrives."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import aiohttp
import numpy as np

MICROPHONE_RATE = 16_000
FRAME_SECONDS = 0.02
FRAME_BYTES = 640
PATIENCE_SECONDS = 120

_AUDIBLE = 330  # -40 dB of full scale

Event = dict[str, Any]
"""As it was sent, with its time of arrival under "at"."""


class Piece(NamedTuple):
    """Reply audio, and when a loudspeaker with no buffer of its own would start to play it."""

    arrived: float
    plays: float
    pcm: bytes


@dataclass
class Visit:
    """A session, by the HTTP routes."""

    http: aiohttp.ClientSession
    url: str
    token: str

    async def call(self, method: str, route: str, body: dict[str, Any] | None = None) -> Any:
        headers = {"Authorization": f"Bearer {self.token}"}
        async with self.http.request(method, self.url + route, json=body, headers=headers) as response:
            response.raise_for_status()
            return await response.json() if response.status != 204 else None

    async def ask(self, text: str) -> Any:
        return await self.call("POST", "/messages", {"text": text})

    async def sign_in(self, account_number: str, online_code: str) -> None:
        await self.call("POST", "/sign-in", {"account_number": account_number, "online_code": online_code})


@asynccontextmanager
async def visiting(gateway_url: str, tenant: str = "demo") -> AsyncIterator[Visit]:
    async with aiohttp.ClientSession() as http:
        async with http.post(f"{gateway_url}/v1/sessions", json={"tenant": tenant}) as response:
            response.raise_for_status()
            session = await response.json()
        yield Visit(http, f"{gateway_url}/v1/sessions/{session['session_id']}", session["token"])


@dataclass
class Caller:
    """A transport fills in `send`, and calls `microphone`, `take_event` and `take_audio`."""

    send: Callable[[str | bytes], None]
    sample_rate: int = 0
    sent_ahead: bool = True
    """Whether audio comes before it is due, and so waits for the audio before it."""
    events: list[Event] = field(default_factory=list)
    audio: list[Piece] = field(default_factory=list)
    on_audio: Callable[[bytes], None] | None = None
    _unsaid: bytearray = field(default_factory=bytearray)
    _captured_until: float = 0
    _plays_until: float = 0
    _news: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, kind: str, **fields: object) -> None:
        self.send(json.dumps({"type": kind, **fields}))

    def say(self, pcm: bytes) -> float:
        """Queues sound for the microphone, and returns the time of its first sample."""
        self._captured_until = self._captured_until or time.monotonic()
        starts = self._captured_until + len(self._unsaid) / 2 / MICROPHONE_RATE
        self._unsaid += pcm
        return starts

    async def microphone(self) -> bytes:
        """The next 20 ms, no sooner than a real microphone could have captured it."""
        frame = bytes(self._unsaid[:FRAME_BYTES]).ljust(FRAME_BYTES, b"\0")
        del self._unsaid[:FRAME_BYTES]
        self._captured_until = (self._captured_until or time.monotonic()) + FRAME_SECONDS
        await asyncio.sleep(self._captured_until - time.monotonic())
        return frame

    def take_event(self, text: str) -> None:
        event = json.loads(text) | {"at": time.monotonic()}
        if event["type"] == "ready":
            self.sample_rate = self.sample_rate or event["sample_rate"]
        self.events.append(event)
        self._news.set()

    def take_audio(self, pcm: bytes) -> None:
        now = time.monotonic()
        self.audio.append(Piece(now, max(now, self._plays_until) if self.sent_ahead else now, pcm))
        self._plays_until = self.audio[-1].plays + len(pcm) / 2 / self.sample_rate
        if self.on_audio:
            self.on_audio(pcm)
        self._news.set()

    def seen(self, kind: str, since: float = 0, **fields: object) -> list[Event]:
        wanted = {"type": kind, **fields}.items()
        return [event for event in self.events if event["at"] >= since and wanted <= event.items()]

    async def until(self, condition: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> None:
        async with asyncio.timeout(seconds):
            while not condition():
                self._news.clear()
                await self._news.wait()

    async def next(self, kind: str, since: float = 0, **fields: object) -> Event:
        await self.until(lambda: self.seen(kind, since, **fields))
        return self.seen(kind, since, **fields)[0]

    def pcm(self, since: float = 0) -> bytes:
        return b"".join(piece.pcm for piece in self.audio if piece.arrived >= since)

    def audible(self, since: float = 0) -> list[tuple[float, float]]:
        """For each piece with sound in it, the times of its first and last audible sample."""
        spans = []
        for piece in self.audio:
            if piece.arrived >= since:
                loud = np.flatnonzero(np.abs(np.frombuffer(piece.pcm, np.int16).astype(int)) > _AUDIBLE)
                if len(loud):
                    first, last = piece.plays + loud[[0, -1]] / self.sample_rate
                    spans.append((float(first), float(last)))
        return spans


@asynccontextmanager
async def over_socket(http: aiohttp.ClientSession, url: str, *, live: bool = True) -> AsyncIterator[Caller]:
    """With `live`, the microphone runs in real time from the start. The socket's end is a "closed" event."""
    unsent: asyncio.Queue[str | bytes] = asyncio.Queue()
    caller = Caller(unsent.put_nowait)

    async def write() -> None:
        while True:
            frame = await unsent.get()
            await (socket.send_str(frame) if isinstance(frame, str) else socket.send_bytes(frame))

    async def read() -> None:
        async for message in socket:
            (caller.take_event if isinstance(message.data, str) else caller.take_audio)(message.data)
        caller.take_event(json.dumps({"type": "closed", "code": socket.close_code}))

    async def capture() -> None:
        while live:
            caller.send(await caller.microphone())

    async with http.ws_connect(url) as socket:
        tasks = [asyncio.create_task(work()) for work in (write, read, capture)]
        try:
            yield caller
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


@asynccontextmanager
async def over_websocket(visit: Visit, *, live: bool = True, **hello: object) -> AsyncIterator[Caller]:
    async with over_socket(visit.http, f"{visit.url}/stream", live=live) as caller:
        caller.tell("hello", token=visit.token, **hello)
        await caller.next("ready")
        yield caller
