"""What a node serves to gateways: leases, and each lease's signalling."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from core.waiting import first_of
from unreal_bridge.node.instance import Instance
from unreal_bridge.node.performance import Performance
from unreal_bridge.node.pool import Pool
from unreal_bridge.node.viewer import Viewer
from unreal_bridge.protocol import AUDIO_HEADER, CUES, Granted, OpenRender
from unreal_bridge.settings import RenderSettings

_CLOSE_SECONDS = 1


@dataclass
class _Lease:
    instance: Instance
    opening: OpenRender
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    watched: asyncio.Lock = field(default_factory=asyncio.Lock)


class Leases:
    def __init__(self, pool: Pool, settings: RenderSettings) -> None:
        self.secret = secrets.token_urlsafe(32)
        self._pool = pool
        self._settings = settings
        self._leases: dict[str, _Lease] = {}

    async def serve_holder(self, request: web.Request) -> web.StreamResponse:
        given = request.headers.get("Authorization", "").encode(errors="replace")
        if not secrets.compare_digest(given, f"Bearer {self.secret}".encode()):
            raise web.HTTPUnauthorized(text="The node's secret is wrong.")
        socket = web.WebSocketResponse(
            timeout=_CLOSE_SECONDS, receive_timeout=self._settings.render_lease_seconds
        )
        await socket.prepare(request)
        with suppress(TimeoutError, ConnectionError):
            if (first := await socket.receive()).type is WSMsgType.TEXT:
                opening = OpenRender.model_validate_json(first.data)
                with self._pool.lend() as instance:
                    if instance:
                        await self._hold(socket, _Lease(instance, opening))
        await socket.close()
        return socket

    async def serve_viewer(self, request: web.Request) -> web.StreamResponse:
        lease = self._leases.get(request.match_info["lease_id"])
        if lease is None:
            raise web.HTTPNotFound(text="There is no such lease.")
        if lease.watched.locked():
            raise web.HTTPConflict(text="This lease already has a viewer.")
        socket = web.WebSocketResponse(timeout=_CLOSE_SECONDS)
        async with lease.watched:
            await socket.prepare(request)
            viewer = Viewer(socket, lease.instance.signalling)
            await first_of(viewer.serve(lease.opening.ice_servers), lease.ended.wait())
        await socket.close()
        return socket

    async def _hold(self, socket: web.WebSocketResponse, lease: _Lease) -> None:
        lease_id = secrets.token_urlsafe(24)
        performance = Performance(
            lease.instance, lease.opening.sample_rate, self._settings.render_face_offset_ms
        )
        self._leases[lease_id] = lease
        try:
            await socket.send_str(Granted(lease_id=lease_id).model_dump_json())
            await first_of(
                _take_cues(socket, performance),
                performance.run(lambda clock: socket.send_str(clock.model_dump_json())),
                lease.instance.signalling.lost.wait(),
            )
        finally:
            del self._leases[lease_id]
            lease.ended.set()
            await lease.watched.acquire()  # the next customer gets it only when this one's viewer is gone


async def _take_cues(socket: web.WebSocketResponse, performance: Performance) -> None:
    async for frame in socket:
        if frame.type is WSMsgType.TEXT:
            performance.cue(CUES.validate_json(frame.data))
        elif frame.type is WSMsgType.BINARY:
            (start_ms,) = AUDIO_HEADER.unpack_from(frame.data)
            performance.voice.add(start_ms, frame.data[AUDIO_HEADER.size :])
