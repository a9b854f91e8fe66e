"""The media worker: takes lines while it has room, and keeps Redis told of that."""

import asyncio
import contextlib
import gc
import secrets
import signal
import socket

import structlog
from prometheus_client import make_asgi_app
from redis import RedisError
from redis.asyncio import Redis

from core.directory import RENEW_SECONDS
from core.processes import listen
from core.settings import Settings
from core.stores import open_redis
from core.web_server import serving
from media import protocol
from media.parakeet_model import parakeet_folder, wants_parakeet
from media.settings import MediaSettings
from media.worker import metrics
from media.worker.engines import Engines, load_engines
from media.worker.line import WorkerLine
from media.worker.memory import release_free_memory
from media.worker.second_recogniser import add_parakeet

_OPEN_SECONDS = 3
_MAX_UNOPENED = 64
_KEEP_ALIVE_SECONDS = 10

_log = structlog.get_logger()


async def run_worker(settings: Settings, media: MediaSettings) -> None:
    """Until SIGTERM, which lets calls go on for a while, or SIGINT, which doesn't."""
    async with open_redis(settings.redis_url) as redis:
        engines = await load_engines(media, settings.cache_dir)
        chores = []
        if wants_parakeet(media, cuda=engines.cuda):
            adding = add_parakeet(engines.recogniser, media, settings.cache_dir)
            if parakeet_folder(media.parakeet_model, settings.cache_dir).is_dir():
                await adding
            else:  # no caller waits for a download
                chores.append(asyncio.create_task(adding))
        gc.freeze()  # or every full collection would walk the libraries' objects, with callers waiting
        worker = Worker(redis, engines, media)
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGTERM, worker.stop, media.media_drain_seconds)
        loop.add_signal_handler(signal.SIGINT, worker.stop, 0)
        chores.append(asyncio.create_task(engines.rehearse(media.voice)))
        try:
            async with _serving_metrics(media):
                await worker.serve()
        finally:
            for chore in chores:
                chore.cancel()
            engines.scheduler.close()


def _serving_metrics(settings: MediaSettings) -> contextlib.AbstractAsyncContextManager[None]:
    if not settings.media_metrics_port:
        return contextlib.nullcontext()
    listener = listen(settings.media_host, settings.media_metrics_port, "BANKER_MEDIA_METRICS_PORT")
    return serving(make_asgi_app(), listener, ws="none")


class Worker:
    def __init__(self, redis: Redis, engines: Engines, settings: MediaSettings) -> None:
        self._redis = redis
        self._engines = engines
        self._settings = settings
        self._secret = secrets.token_urlsafe(32)
        self._connections: set[asyncio.StreamWriter] = set()
        self._lines = 0
        self._stopping = False
        self._changed = asyncio.Event()

    def stop(self, drain_seconds: float) -> None:
        """Takes no more calls, and drops those that are left after `drain_seconds`."""
        self._stopping = True
        self._changed.set()
        asyncio.get_running_loop().call_later(drain_seconds, self._drop_connections)

    async def serve(self) -> None:
        host = self._settings.media_host
        listener = listen(host, self._settings.media_port, "BANKER_MEDIA_PORT")
        metrics.CAPACITY.set(self._settings.media_capacity)
        metrics.LINES.set_function(lambda: self._lines)
        metrics.KEPT_AUDIO.set_function(lambda: self._engines.recordings.size)
        if host in ("0.0.0.0", "::") and not self._settings.media_announced_host:
            host = socket.gethostbyname(socket.gethostname())
        address = protocol.WorkerAddress(
            host=self._settings.media_announced_host or host,
            port=listener.getsockname()[1],
            secret=self._secret,
            room=0,
        )
        server = await asyncio.start_server(self._accept, sock=listener)
        _log.info("media worker ready", host=address.host, port=address.port)
        try:
            await self._keep_announced(address)
            server.close()
            with contextlib.suppress(RedisError):
                await address.withdraw(self._redis)
            _log.info("media worker draining", lines=self._lines)
            while self._lines:
                self._changed.clear()
                await self._changed.wait()
        finally:
            server.close()
            self._drop_connections()

    @property
    def _room(self) -> int:
        if self._stopping or self._engines.scheduler.overloaded:
            return 0
        return self._settings.media_capacity - self._lines

    async def _keep_announced(self, address: protocol.WorkerAddress) -> None:
        while not self._stopping:
            self._changed.clear()
            try:
                await address.model_copy(update={"room": self._room}).announce(self._redis)
            except RedisError as error:
                _log.warning("media worker can't announce itself", cause=str(error))
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), RENEW_SECONDS)

    async def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._connections.add(writer)
        try:
            if len(self._connections) - self._lines <= _MAX_UNOPENED:
                await self._serve_line(reader, writer)
        except protocol.READ_ERRORS:
            pass
        finally:
            self._connections.discard(writer)
            writer.close()

    async def _serve_line(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async with asyncio.timeout(_OPEN_SECONDS):
            opening = await protocol.read_frame(reader, protocol.REQUESTS)
        if not isinstance(opening, protocol.Open) or not secrets.compare_digest(
            opening.secret.encode(), self._secret.encode()
        ):
            metrics.REFUSED.labels("secret").inc()
            protocol.send_frame(writer, protocol.Failed(message="The line's secret is wrong."))
        elif self._room <= 0:
            metrics.REFUSED.labels("full").inc()
            protocol.send_frame(writer, protocol.Failed(message="The media worker is full.", busy=True))
        else:
            _notice_dead_peer(writer.get_extra_info("socket"))
            self._lines += 1
            self._changed.set()
            try:
                await WorkerLine(self._engines, opening, writer).serve(reader)
            finally:
                self._lines -= 1
                self._changed.set()
                if not self._lines:
                    release_free_memory()

    def _drop_connections(self) -> None:
        for writer in self._connections:
            writer.transport.abort()


def _notice_dead_peer(connection: socket.socket) -> None:
    """Or a gateway's machine that vanished would hold its lines for ever."""
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for option in ("TCP_KEEPIDLE", "TCP_KEEPINTVL"):
        if hasattr(socket, option):
            connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), _KEEP_ALIVE_SECONDS)
