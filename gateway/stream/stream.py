"""A stream's life, the same on both transports: hello, the call, and the reason for its end."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from functools import partial
from uuid import UUID

import structlog
from prometheus_client import Gauge

from core.events import Error, Hello, ServerEvent, Video, VideoStatus
from core.sessions import Session
from core.telemetry import ERRORS
from core.waiting import first_of, set_within
from gateway.problems import as_problem
from gateway.services import GatewayServices
from gateway.stream.inbound import Inbound
from gateway.stream.transport import StreamEnded, Transport
from gateway.stream.video import VideoOutlet
from orchestrator.voice.call import Call, Host

_OPEN = Gauge("banker_streams", "Streams whose hello was accepted")
_WIND_UP_SECONDS = 3
_FINAL_REFUSALS = ("session_closed", "unknown_tenant")

log = structlog.get_logger()


class Stream:
    def __init__(
        self, services: GatewayServices, transport: Transport, admit: Callable[[Hello], Awaitable[Session]]
    ) -> None:
        self.session_id: UUID | None = None
        self._services = services
        self._settings = services.streams.settings
        self._transport = transport
        self._admit = admit
        self._inbound = Inbound()
        self._call: Call | None = None
        self._video: VideoOutlet | None = None
        self._reason: StreamEnded | None = None
        self._ended = asyncio.Event()
        self._active_at = time.monotonic()

    @property
    def at_rest(self) -> bool:
        return self._call is None or self._call.at_rest

    def end(self, reason: StreamEnded | None) -> None:
        if not self._ended.is_set():
            self._reason = reason
            self._ended.set()

    async def run(self) -> None:
        conversing = asyncio.create_task(self._converse())
        try:
            await self._watch()
        finally:
            while conversing.cancel():  # again if need be: a store's client can swallow a cancellation
                await asyncio.wait([conversing], timeout=_WIND_UP_SECONDS)
            if reason := self._reason:
                self._send_error(reason.code, str(reason))
            await self._transport.close(reason.code if reason else None)

    async def _watch(self) -> None:
        """Returns when the stream has ended, or has been open or idle for too long."""
        lapses_at = self._active_at + self._services.settings.session_hours * 3600
        idle_seconds = self._settings.stream_idle_seconds
        while not self._ended.is_set():
            now = time.monotonic()
            if now >= lapses_at:
                self.end(StreamEnded("session_closed", "This session has lasted as long as one may."))
            elif now - self._active_at >= idle_seconds:
                self.end(StreamEnded("idle", f"Nothing has happened for {idle_seconds:g} s."))
            await set_within(self._ended, min(self._active_at + idle_seconds, lapses_at) - now)

    async def _converse(self) -> None:
        try:
            if hello := await self._hello():
                await self._hold_call(await self._admit(hello), hello)
        except Exception as error:
            self.end(_explained(error))
        self.end(None)

    async def _hello(self) -> Hello | None:
        seconds = self._settings.hello_seconds
        try:
            frame = await asyncio.wait_for(self._transport.receive(), seconds)
        except TimeoutError:
            raise StreamEnded("hello_timeout", f"No hello came within {seconds:g} s.") from None
        first = None if frame is None else self._inbound.read(frame)
        if first is None or isinstance(first, Hello):
            return first
        fault = f" {first.message}" if isinstance(first, Error) else ""
        raise StreamEnded("hello_expected", f"The first frame must be a hello.{fault}")

    async def _hold_call(self, session: Session, hello: Hello) -> None:
        services = self._services
        self.session_id = session.id
        services.streams.trim(session.id)
        host = Host(services.banker, services.media, self._admit_turn, self._on_failure, services.gaps.note)
        if session.tenant.avatar.renderer == "unreal":
            self._video = VideoOutlet(services, session, self._transport)
        self._call = Call(session, hello, self._video or self._transport, host)
        with _OPEN.track_inprogress():
            async with services.bus.subscribe(session.id) as events:
                talking = self._call.run(partial(self._read, self._call), self._news(session, events))
                await (first_of(talking, self._video.run()) if self._video else talking)

    async def _read(self, call: Call) -> None:
        while (frame := await self._transport.receive()) is not None:
            match self._inbound.read(frame):
                case bytes() as pcm:
                    call.hear(pcm)
                case Error() as mistake:
                    self._send_error(mistake.code, mistake.message)
                case Hello():
                    self._send_error("bad_event", "Only the first frame may be a hello.")
                case Video(wanted=wanted):
                    if self._video:
                        self._video.want(wanted)
                    elif wanted:
                        self._transport.send(VideoStatus(ready=False))
                case event:
                    self._active_at = time.monotonic()
                    call.receive(event)

    async def _news(self, session: Session, events: AsyncIterator[ServerEvent]) -> AsyncIterator[ServerEvent]:
        """A hand-off that began before this stream did, then the bus's events until the session closes."""
        if hand_off := (await self._services.banker.status(session)).hand_off:
            yield hand_off
        async for event in events:
            self._active_at = time.monotonic()
            if isinstance(event, Error) and event.code == "session_closed":
                self.end(StreamEnded(event.code, event.message))
            else:
                yield event

    async def _admit_turn(self, session: Session) -> Session:
        self._active_at = time.monotonic()
        await self._services.guard.count_turn(session)
        return replace(session, tenant=await self._services.stores.tenants.get(session.tenant.id))

    def _on_failure(self, error: Exception) -> None:
        reason = _explained(error)
        if reason.code in _FINAL_REFUSALS:
            self.end(reason)
        else:
            self._send_error(reason.code, str(reason))

    def _send_error(self, code: str, message: str) -> None:
        ERRORS.labels(code).inc()
        self._transport.send(Error(code=code, message=message))


def _explained(error: Exception) -> StreamEnded:
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, StreamEnded):
        return error
    problem = as_problem(error)
    if problem.status == 500:
        log.error("stream_failed", exc_info=error)
    return StreamEnded(problem.code, problem.detail)
