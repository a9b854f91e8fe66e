"""One stream's conversation: feeds turn-taking, and carries out what it decides."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from core import events
from core.events import CallEvent, Hello, ReplyDelta, ReplyEvent, ServerEvent
from core.replies import Reply
from core.sessions import Session
from core.tenants import Tenant
from media.client import MediaClient, MediaError
from orchestrator.banker import Banker
from orchestrator.turn import Turn
from orchestrator.voice import signals
from orchestrator.voice.line import CallLine
from orchestrator.voice.outlet import Outlet
from orchestrator.voice.playback import Playback
from orchestrator.voice.states import Caller, Floor
from orchestrator.voice.turn_queue import News, TurnQueue
from orchestrator.voice.turn_taking import TurnTaking

_TICK_SECONDS = 0.02
_LAST_RECORD_SECONDS = 2
_CANCEL_AGAIN_SECONDS = 0.5


@dataclass(frozen=True)
class Host:
    """What a call needs of the process that it runs in."""

    banker: Banker
    media: MediaClient
    admit_turn: Callable[[Session], Awaitable[Session]]
    """Refuses a turn by raising, or returns the session with its tenant up to date."""
    on_failure: Callable[[Exception], None]
    """Is told why a turn went unanswered. The call goes on."""
    on_answer_gap: Callable[[Tenant, float], None]


class Call:
    """Both transports drive one of these. `hear` and `receive` never block, and work while `run` does."""

    def __init__(self, session: Session, hello: Hello, outlet: Outlet, host: Host) -> None:
        self._greet = hello.greet
        self._outlet = outlet
        self._host = host
        self._turns = TurnTaking(hello)
        self._queue = TurnQueue(host.banker, session, host.admit_turn, self._from_banker)
        self._line = CallLine(host.media, lambda: self._queue.session.tenant, outlet, self._handle)
        self._tasks = asyncio.TaskGroup()
        self._running = False
        self._playback: Playback | None = None
        self._speaking: asyncio.Task[None] | None = None
        self._recognising: asyncio.Task[None] | None = None
        self._generated: str | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._voice_ended_at: float | None = None

    @property
    def at_rest(self) -> bool:
        """Whether ending the call now would cut nothing short."""
        return self._turns.floor is Floor.LISTENING and self._turns.customer is Caller.QUIET

    async def run(self, client: Callable[[], Awaitable[None]], bus: AsyncIterator[ServerEvent]) -> None:
        """Lasts as long as `client`, which feeds `hear` and `receive`."""
        try:
            async with self._tasks:
                self._running = True
                self._outlet.send(events.Ready(sample_rate=self._outlet.sample_rate))
                self._handle(signals.Tick())
                if self._greet:
                    self._queue.greet()
                lasting = (self._queue.run(), self._line.run(), self._follow(bus))
                tasks = [self._tasks.create_task(work) for work in lasting]
                try:
                    await client()
                finally:
                    self._running = False
                    for task in tasks:
                        _cancel_for_good(task)
                raise _HungUp
        except* _HungUp:
            pass
        finally:
            await self._wind_up()

    def hear(self, pcm: bytes) -> None:
        if self._turns.microphone_open:
            self._queue.begin_to_listen()
            self._line.hear(pcm)

    def receive(self, event: CallEvent) -> None:
        if not isinstance(event, events.Played):
            self._handle(event)
        elif self._playback and self._playback.reply_id == event.reply_id:
            self._playback.report_played(event.ms)

    async def _follow(self, bus: AsyncIterator[ServerEvent]) -> None:
        async for event in bus:
            self._outlet.send(event)
            if isinstance(event, ReplyEvent):
                self._handle(event)
                self._queue.refresh_expectation()

    def _from_banker(self, news: News) -> None:
        match news:
            case Exception():
                self._host.on_failure(news)
            case ReplyEvent() | ReplyDelta():
                self._generated = news.reply_id if isinstance(news, ReplyDelta) else None
                self._outlet.send(news)
                self._handle(news)
            case events.Transcript() | events.Error():
                self._outlet.send(news)
            case signals.Answered() if self._playback and self._playback.reply_id == self._generated:
                self._playback.end_text()  # the rest of it will never come
                self._handle(news)
            case _:
                self._handle(news)

    def _handle(self, event: signals.Event) -> None:
        if not self._running:
            return
        if isinstance(event, Reply) and event.voice:  # the reply that tells of it is the first to have it
            self._handle(self._turns.preferences.following(event.voice))
        for command in self._turns.handle(event, time.monotonic()):
            self._carry_out(command)
        if self._turns.wants_ticks and self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(_TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        self._timer = None
        self._handle(signals.Tick())

    def _carry_out(self, command: signals.Command) -> None:
        match command:
            case events.State():
                self._outlet.send(command)
            case events.Transcript():
                self._queue.show(command)
            case signals.Transcribe():
                if self._recognising:
                    self._recognising.cancel()
                self._recognising = self._tasks.create_task(self._recognise(command))
            case signals.Prepare():
                self._queue.prepare(command.text)
            case Turn():
                self._voice_ended_at = self._turns.voice_ended_at if command.spoken else None
                self._queue.answer(replace(command, voice=self._turns.preferences.voice))
            case signals.Nudge():
                self._queue.nudge()
            case signals.Synthesise():
                self._speak(command.piece)
            case signals.Brace() if self._playback:
                self._playback.brace()
            case signals.Hold() if self._playback:
                self._playback.hold(command.held)
            case signals.Stop() if self._playback and self._speaking:
                self._speaking.cancel()
                reply_id, heard = self._playback.reply_id, self._playback.heard_text()
                self._playback = None
                self._outlet.send(events.Interrupted(reply_id=reply_id, heard_text=heard))
                if command.forget_unheard:
                    self._queue.cut_off(reply_id, heard)

    async def _recognise(self, request: signals.Transcribe) -> None:
        try:
            result = await self._line.recognise(request, self._turns.expectation)
        except MediaError as error:
            if request.final:
                self._line.tell_of(error)
                self._handle(signals.HearingLost())
        else:
            self._recognising = None
            if result:
                self._handle(result)

    def _speak(self, piece: Reply | ReplyDelta) -> None:
        if self._playback is None:
            reply_id = piece.id if isinstance(piece, Reply) else piece.reply_id
            self._playback = Playback(reply_id, self._outlet, self._line.echo, self._voice_ended_at)
            self._voice_ended_at = None
            self._speaking = self._tasks.create_task(self._play(self._playback))
        self._playback.add(piece)

    async def _play(self, playback: Playback) -> None:
        if delay_ms := self._turns.preferences.voice_delay_ms:
            await asyncio.sleep(delay_ms / 1000)
        voice = self._turns.preferences
        try:
            await playback.run(partial(self._line.speak, rate=voice.speech_rate), voice.gain_db)
        except MediaError as error:
            self._line.tell_of(error)
            # The text is on the screen, but a spoken yes mustn't confirm what was never heard.
            if playback.reads_back:
                self._queue.cut_off(playback.reply_id, playback.heard_text())
        finally:
            if playback.gap_seconds is not None:
                self._host.on_answer_gap(self._queue.session.tenant, playback.gap_seconds)
        self._playback = None
        self._outlet.send(events.SpeechEnd(reply_id=playback.reply_id))
        self._handle(signals.Synthesised(playback.reply_id))

    async def _wind_up(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._playback and self._playback.reads_back:
            with suppress(Exception):  # the stream is over, and there is nobody left to tell
                async with asyncio.timeout(_LAST_RECORD_SECONDS):
                    await self._queue.record_heard(self._playback.reply_id, self._playback.heard_text())


def _cancel_for_good(task: asyncio.Task[None]) -> None:
    """Again and again until it ends, since on Python 3.11 redis-py can swallow a cancellation."""
    if task.cancel():
        asyncio.get_running_loop().call_later(_CANCEL_AGAIN_SECONDS, _cancel_for_good, task)


class _HungUp(Exception):
    """Ends the call's tasks."""
