"""A call's work with the banker, done in the order in which it was asked for."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from core.events import Error, ReplyDelta, ReplyEvent, Transcript
from core.replies import Reply
from core.sessions import Session
from orchestrator.banker import Banker
from orchestrator.turn import Expectation, Turn
from orchestrator.understanding.digits import read_digits
from orchestrator.voice.signals import Answered

MAX_WAITING_TURNS = 8

_PARTIAL_DIGITS = 3
_TOO_MANY = Error(code="session_busy", message="Too many turns are waiting. Wait for a reply, then resend.")

News = ReplyEvent | ReplyDelta | Transcript | Error | Answered | Expectation | Exception
Job = Callable[[], Awaitable[None]]


class TurnQueue:
    def __init__(
        self,
        banker: Banker,
        session: Session,
        admit_turn: Callable[[Session], Awaitable[Session]],
        report: Callable[[News], None],
    ) -> None:
        """`admit_turn` may refuse a turn by raising. It returns the session with its tenant up to date."""
        self.session = session
        self._banker = banker
        self._admit_turn = admit_turn
        self._report = report
        self._jobs: asyncio.Queue[Job] = asyncio.Queue()  # turns are counted, and the rest is tied to them
        self._waiting_turns = 0
        self._listening = False
        self._generating: tuple[str, asyncio.Task[Reply]] | None = None

    async def run(self) -> None:
        while True:
            job = await self._jobs.get()
            try:
                await job()
            except Exception as error:
                self._report(error)

    def answer(self, turn: Turn) -> None:
        if self._waiting_turns >= MAX_WAITING_TURNS:
            self._report(_TOO_MANY)
            asyncio.get_running_loop().call_soon(self._report, Answered())
            return
        self._waiting_turns += 1
        self._jobs.put_nowait(partial(self._answer, turn))
        self.refresh_expectation()

    def greet(self) -> None:
        self._jobs.put_nowait(partial(self._prompt, self._banker.greet))

    def nudge(self) -> None:
        self._jobs.put_nowait(partial(self._prompt, self._banker.nudge))

    def refresh_expectation(self) -> None:
        self._jobs.put_nowait(self._refresh_expectation)

    def begin_to_listen(self) -> None:
        """Only speech needs to know what is expected, so a typed conversation never asks."""
        if not self._listening:
            self._listening = True
            self.refresh_expectation()

    def show(self, transcript: Transcript) -> None:
        if transcript.final or not self._waiting_turns:
            self._jobs.put_nowait(partial(self._show, transcript))

    def prepare(self, text: str) -> None:
        if not self._waiting_turns:
            self._jobs.put_nowait(lambda: self._banker.prepare(self.session, text))

    def cut_off(self, reply_id: str, heard_text: str) -> None:
        """Stops generating the reply, and keeps only what was heard of it."""
        if self._generating and self._generating[0] == reply_id:
            self._generating[1].cancel()
        self._jobs.put_nowait(partial(self.record_heard, reply_id, heard_text))
        self.refresh_expectation()

    async def record_heard(self, reply_id: str, heard_text: str) -> None:
        await self._banker.record_heard(self.session, reply_id, heard_text)

    async def _answer(self, turn: Turn) -> None:
        async def on_sentence(delta: ReplyDelta) -> None:
            self._generating = delta.reply_id, answering
            self._report(delta)

        try:
            self.session = await self._admit_turn(self.session)
            if turn.spoken:
                await self._show(Transcript(text=turn.text, final=True, continues=turn.continues))
            answering = asyncio.create_task(self._banker.answer(self.session, turn, on_sentence))
            try:
                await asyncio.wait([answering])
            finally:
                answering.cancel()
            if not answering.cancelled():
                self._report(ReplyEvent(**dict(answering.result())))
        finally:
            self._generating = None
            self._waiting_turns -= 1
            self._report(Answered())

    async def _prompt(self, make: Callable[[Session], Awaitable[Reply | None]]) -> None:
        if reply := await make(self.session):
            self._report(ReplyEvent(**dict(reply)))
            await self._refresh_expectation()

    async def _refresh_expectation(self) -> None:
        if self._listening:
            self._report(await self._banker.expectation(self.session))

    async def _show(self, transcript: Transcript) -> None:
        text = await self._banker.mask(self.session, transcript.text) if transcript.text else ""
        # Half a card number doesn't look like one yet, so a partial with many digits isn't shown.
        if transcript.final or len(read_digits(text)) <= _PARTIAL_DIGITS:
            self._report(transcript.model_copy(update={"text": text}))
