"""The gateway's side of the media workers: finds one with room and opens a line to it."""

import asyncio
import itertools
import random
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from redis import RedisError
from redis.asyncio import Redis

from core.errors import BankerError
from core.tenants import Tenant
from media import protocol
from media.protocol import Activity, Audio, Failed, Hints, Recognised, Spoken, Timing, WorkerAddress
from media.voice_names import voice_of

SPEECH_RATE = 22_050
"""The sample rate of the built-in voices. Speech at any other is resampled by the worker."""

_CONNECT_SECONDS = 1
_OPEN_SECONDS = 3
_ANSWER_SECONDS = 30
_MAX_UNREAD_ACTIVITY = 2_000

_Answer = Recognised | Timing | Spoken | Failed | Audio


class MediaError(BankerError):
    """A request failed. The line can still be used, unless this is a `MediaUnavailable`."""


class MediaBusy(MediaError):
    """Every worker is full."""


class MediaUnavailable(MediaError):
    """No worker can be reached, or the line's worker has gone."""


class MediaLine:
    """One call's line. Cancelling `recognise`, or closing `speak`, cancels the work in the worker too."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, sample_rate: int) -> None:
        self.sample_rate = sample_rate
        self._writer = writer
        self._numbers = itertools.count(1)
        # The worker sends a request's audio only a little ahead of what was taken, which bounds these.
        self._answers: dict[int, asyncio.Queue[_Answer | None]] = {}
        self._activity: asyncio.Queue[Activity | None] = asyncio.Queue(_MAX_UNREAD_ACTIVITY)
        self._reading = asyncio.create_task(self._read(reader))

    def send_audio(self, pcm: bytes) -> None:
        """Appends 16 kHz PCM to the microphone's timeline. Never blocks; a lost line shows in `activity`."""
        for start in range(0, len(pcm), protocol.MAX_FRAME_BYTES):
            self._send(Audio(protocol.MICROPHONE_CHANNEL, pcm[start : start + protocol.MAX_FRAME_BYTES]))

    async def activity(self) -> AsyncIterator[Activity]:
        """Every frame of the microphone, in order. Raises `MediaUnavailable` when the line is lost."""
        while frame := await self._activity.get():
            yield frame
        self._activity.put_nowait(None)
        raise MediaUnavailable("The media worker has gone.")

    async def recognise(
        self, start_sample: int, end_sample: int, *, final: bool = True, hints: Hints | None = None
    ) -> Recognised:
        """The words in a span of the microphone. Of a span over `MAX_SPAN_SECONDS`, only the end is heard."""
        with self._request() as request:
            self._send(
                protocol.Recognise(
                    request=request,
                    start_sample=start_sample,
                    end_sample=end_sample,
                    final=final,
                    hints=hints or Hints(),
                )
            )
            answer = await self._answer(request)
            assert isinstance(answer, Recognised)
            return answer

    async def speak(self, text: str, rate: float = 1.0) -> AsyncGenerator[Timing | bytes]:
        """PCM chunks, each after the `Timing` that covers it. They are made a little ahead of being taken."""
        if len(text) > protocol.MAX_SPEECH_CHARS:
            raise MediaError(f"Can't speak more than {protocol.MAX_SPEECH_CHARS} characters at once.")
        with self._request() as request:
            self._send(
                protocol.Speak(request=request, text=text.encode(errors="replace").decode(), rate=rate)
            )
            taken = 0
            while isinstance(answer := await self._answer(request), Timing | Audio):
                if isinstance(answer, Timing):
                    yield answer
                else:
                    taken += len(answer.pcm) // 2
                    self._send(protocol.Taken(request=request, samples=taken))
                    yield answer.pcm

    async def close(self) -> None:
        self._writer.transport.abort()
        await asyncio.wait([self._reading])

    @contextmanager
    def _request(self) -> Iterator[int]:
        if self._reading.done():
            raise MediaUnavailable("The media worker has gone.")
        request = next(self._numbers)
        self._answers[request] = asyncio.Queue()
        try:
            yield request
        finally:
            del self._answers[request]
            self._send(protocol.Cancel(request=request))

    async def _answer(self, request: int) -> _Answer:
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                answer = await self._answers[request].get()
        except TimeoutError:
            self._writer.transport.abort()
            raise MediaUnavailable(f"The media worker didn't answer in {_ANSWER_SECONDS} s.") from None
        if answer is None:
            raise MediaUnavailable("The media worker has gone.")
        if isinstance(answer, Failed):
            raise MediaError(answer.message)
        return answer

    def _send(self, content: protocol.Request | Audio) -> None:
        protocol.send_frame(self._writer, content)

    async def _read(self, reader: asyncio.StreamReader) -> None:
        try:
            while True:
                match await protocol.read_frame(reader, protocol.RESPONSES):
                    case Activity() as frame:
                        self._put_activity(frame)
                    case protocol.Opened():
                        pass
                    case answer:
                        request = answer.channel if isinstance(answer, Audio) else answer.request
                        if request in self._answers:
                            self._answers[request].put_nowait(answer)
        except protocol.READ_ERRORS:
            pass
        finally:
            self._writer.transport.abort()
            self._put_activity(None)
            for answers in self._answers.values():
                answers.put_nowait(None)

    def _put_activity(self, frame: Activity | None) -> None:
        if self._activity.full():
            self._activity.get_nowait()
        self._activity.put_nowait(frame)


class MediaClient:
    """One for a process. It holds no connection of its own, so there is nothing to close."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def can_serve(self) -> bool:
        """Whether a warm worker is announced. A full one counts: being busy is not being broken."""
        try:
            return bool(await WorkerAddress.announced(self._redis))
        except RedisError:
            return False

    @asynccontextmanager
    async def open_line(self, tenant: Tenant, sample_rate: int = SPEECH_RATE) -> AsyncIterator[MediaLine]:
        """A line that speaks in the tenant's voice. Raises `MediaBusy` or `MediaUnavailable`."""
        line = await self._connect(tenant, sample_rate)
        try:
            yield line
        finally:
            await line.close()

    async def _connect(self, tenant: Tenant, sample_rate: int) -> MediaLine:
        try:
            workers = await WorkerAddress.announced(self._redis)
        except RedisError as error:
            raise MediaUnavailable(f"Redis can't be reached: {error}") from error
        # Shuffled, so that gateways with the same news don't all pick the same worker. One that
        # announced no room is still asked, last: a call may have ended since.
        random.shuffle(workers)
        busy = False
        for worker in sorted(workers, key=lambda worker: -worker.room):
            try:
                return await _open_line(worker, tenant, sample_rate)
            except MediaBusy:
                busy = True
            except (MediaUnavailable, *protocol.READ_ERRORS):
                continue
        if busy:
            raise MediaBusy("Every media worker is full.")
        raise MediaUnavailable("No media worker is running.")


async def _open_line(worker: WorkerAddress, tenant: Tenant, sample_rate: int) -> MediaLine:
    request = protocol.Open(
        secret=worker.secret, voice=voice_of(tenant), locale=tenant.locale, sample_rate=sample_rate
    )
    async with asyncio.timeout(_CONNECT_SECONDS):
        reader, writer = await asyncio.open_connection(worker.host, worker.port)
    try:
        protocol.send_frame(writer, request)
        async with asyncio.timeout(_OPEN_SECONDS):
            answer = await protocol.read_frame(reader, protocol.RESPONSES)
        if isinstance(answer, Failed):
            raise (MediaBusy if answer.busy else MediaUnavailable)(answer.message)
    except BaseException:
        writer.transport.abort()
        raise
    return MediaLine(reader, writer, sample_rate)
