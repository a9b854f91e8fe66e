"""A gateway's side: leases an instance for a session, drives it, and finds it for the session's browser."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from uuid import UUID

import aiohttp
from redis import RedisError
from redis.asyncio import Redis

from core.cancellation import is_cancelled
from core.errors import BankerError
from core.events import VideoClock
from core.waiting import first_of
from unreal_bridge.protocol import AUDIO_HEADER, RENEW_SECONDS, Cue, Granted, Node, OpenRender, Renew

_OPEN_SECONDS = 5
_HEARTBEAT_SECONDS = 10
_CLAIM_SECONDS = 10
_MAX_UNSENT_FRAMES = 256
_UNREACHABLE = (aiohttp.ClientError, OSError, TimeoutError)


class NoRenderer(BankerError):
    """No instance can be had, or the one that was had is gone."""


class Lease:
    """One instance, for as long as `run` lasts. `cue` and `play` never block."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse, viewer_url: str) -> None:
        self.viewer_url = viewer_url
        """Signalling for this instance alone. Knowing it is the permission."""
        self._socket = socket
        self._unsent: asyncio.Queue[str | bytes] = asyncio.Queue(_MAX_UNSENT_FRAMES)
        self._overflowed = asyncio.Event()

    def cue(self, cue: Cue) -> None:
        self._put(cue.model_dump_json())

    def play(self, start_ms: float, pcm: bytes) -> None:
        self._put(AUDIO_HEADER.pack(start_ms) + pcm)

    async def run(self, on_clock: Callable[[VideoClock], None]) -> None:
        """Returns when the instance or its node is gone, or can't keep up."""
        with suppress(*_UNREACHABLE):
            await first_of(self._read(on_clock), self._write(), self._renew(), self._overflowed.wait())

    def _put(self, frame: str | bytes) -> None:
        try:
            self._unsent.put_nowait(frame)
        except asyncio.QueueFull:
            self._overflowed.set()

    async def _read(self, on_clock: Callable[[VideoClock], None]) -> None:
        while (message := await self._socket.receive()).type is aiohttp.WSMsgType.TEXT:
            on_clock(VideoClock.model_validate_json(message.data))

    async def _write(self) -> None:
        while True:
            frame = await self._unsent.get()
            await (self._socket.send_str(frame) if isinstance(frame, str) else self._socket.send_bytes(frame))

    async def _renew(self) -> None:
        while True:
            self.cue(Renew())
            await asyncio.sleep(RENEW_SECONDS)


@asynccontextmanager
async def lease_from(node: Node, opening: OpenRender) -> AsyncIterator[Lease]:
    async with _connected(f"{node.url}/lease", {"Authorization": f"Bearer {node.secret}"}) as socket:
        try:
            await socket.send_str(opening.model_dump_json())
            granted = Granted.model_validate_json(await socket.receive_str(timeout=_OPEN_SECONDS))
        except (*_UNREACHABLE, aiohttp.WSMessageTypeError):
            raise NoRenderer(f"{node.url} has no free instance.") from None
        yield Lease(socket, f"{node.url}/viewer/{granted.lease_id}")


@asynccontextmanager
async def lease_for(redis: Redis, session_id: UUID, opening: OpenRender) -> AsyncIterator[Lease]:
    """From the least loaded node that has a free instance. A session has one lease at most."""
    key = _claim_key(session_id)
    if not await redis.set(key, "", ex=_CLAIM_SECONDS, nx=True):
        raise NoRenderer("This session already has an instance.")

    async def keep_claim(lease: Lease) -> None:
        while not is_cancelled():
            await asyncio.sleep(RENEW_SECONDS)
            with suppress(RedisError):  # the video needs no Redis once it plays
                await redis.set(key, lease.viewer_url, ex=_CLAIM_SECONDS)

    try:
        async with AsyncExitStack() as stack:
            lease = await _least_loaded(redis, opening, stack)
            await redis.set(key, lease.viewer_url, ex=_CLAIM_SECONDS)
            stack.callback(asyncio.create_task(keep_claim(lease)).cancel)
            yield lease
    finally:
        with suppress(RedisError):
            await redis.delete(key)


async def viewer_url_of(redis: Redis, session_id: UUID) -> str:
    """Works on any gateway, not only the one that holds the lease."""
    if url := await redis.get(_claim_key(session_id)):
        return str(url)
    raise NoRenderer("This session has no instance. Ask for one on its stream first.")


@asynccontextmanager
async def viewing(viewer_url: str) -> AsyncIterator[aiohttp.ClientWebSocketResponse]:
    """A player's signalling socket."""
    async with _connected(viewer_url, {}) as socket:
        yield socket


async def _least_loaded(redis: Redis, opening: OpenRender, stack: AsyncExitStack) -> Lease:
    nodes = await Node.announced(redis)
    for node in sorted(nodes, key=lambda node: (node.leased / node.slots, -node.ready)):
        if node.ready:
            with suppress(NoRenderer):  # it has filled up or died since its announcement
                return await stack.enter_async_context(lease_from(node, opening))
    raise NoRenderer("No render node has a free instance.")


@asynccontextmanager
async def _connected(url: str, headers: dict[str, str]) -> AsyncIterator[aiohttp.ClientWebSocketResponse]:
    async with aiohttp.ClientSession(headers=headers) as http:
        try:
            async with asyncio.timeout(_OPEN_SECONDS):
                socket = await http.ws_connect(
                    url, heartbeat=_HEARTBEAT_SECONDS, timeout=aiohttp.ClientWSTimeout(ws_close=1)
                )
        except _UNREACHABLE as error:
            raise NoRenderer(f"The render node refused or didn't answer ({type(error).__name__}).") from None
        async with socket:
            yield socket


def _claim_key(session_id: UUID) -> str:
    return f"render:lease:{session_id}"
