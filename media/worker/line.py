"""The worker's end of one call. It does what it is asked, and decides nothing about turns."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import numpy as np
import soxr
import structlog

from core.errors import BankerError
from media import protocol
from media.protocol import Audio, Cancel, Failed, Open, Recognise, Recognised, Speak, Spoken, Taken, Timing
from media.recognition.background import Background
from media.recognition.microphone import MicrophoneBuffer
from media.recognition.network import Halt, Halted
from media.sound import Samples, to_pcm, to_samples
from media.speech.speaker import Speaker
from media.speech.timeline import Timeline
from media.worker import metrics
from media.worker.engines import Engines
from media.worker.scheduler import Work

_AHEAD_SECONDS = 1.5

_Result = TypeVar("_Result")
_log = structlog.get_logger()


class _Playback:
    """How far a speech has got, and so when its next chunk is due."""

    def __init__(self, sample_rate: int) -> None:
        self._sample_rate = sample_rate
        self.sent = 0
        self._taken = 0
        self._runs_out_at = 0.0
        self._was_taken = asyncio.Event()

    @property
    def due(self) -> float:
        # What the caller hasn't taken yet is still to be played, even after a pause.
        return max(self._runs_out_at, time.monotonic() + (self.sent - self._taken) / self._sample_rate)

    def note_sent(self, samples: int) -> None:
        now = time.monotonic()
        if self.sent and self._taken == self.sent and now > self._runs_out_at:
            metrics.LATE_AUDIO.inc()
        self.sent += samples
        self._runs_out_at = max(self._runs_out_at, now) + samples / self._sample_rate

    def note_taken(self, samples: int) -> None:
        self._taken = samples
        self._was_taken.set()

    async def until_wanted(self) -> None:
        while self.sent - self._taken > _AHEAD_SECONDS * self._sample_rate:
            self._was_taken.clear()
            await self._was_taken.wait()


class WorkerLine:
    def __init__(self, engines: Engines, opening: Open, writer: asyncio.StreamWriter) -> None:
        self._engines = engines
        self._opening = opening
        self._writer = writer
        self._microphone = MicrophoneBuffer()
        self._background = Background()
        self._drafts: dict[int, str] = {}
        """What was last heard, by where its span began."""
        self._requests: dict[int, asyncio.Task[None]] = {}
        self._playbacks: dict[int, _Playback] = {}

    async def serve(self, reader: asyncio.StreamReader) -> None:
        """Until the gateway goes, which raises one of `protocol.READ_ERRORS`."""
        self._engines.voices.preload(self._opening.voice)
        self._send(protocol.Opened())
        try:
            while True:
                match await protocol.read_frame(reader, protocol.REQUESTS):
                    case Audio(pcm=pcm):
                        for activity in self._microphone.feed(pcm):
                            self._background.note(activity)
                            self._send(activity)
                        await asyncio.sleep(0)  # a backlog of audio mustn't hold up the other lines
                    case Recognise() | Speak() as request:
                        self._begin(request)
                    case Taken(request=number, samples=samples) if number in self._playbacks:
                        self._playbacks[number].note_taken(samples)
                    case Cancel(request=number) if number in self._requests:
                        self._requests.pop(number).cancel()
        finally:
            for task in self._requests.values():
                task.cancel()

    def _begin(self, request: Recognise | Speak) -> None:
        self._requests = {number: task for number, task in self._requests.items() if not task.done()}
        if len(self._requests) >= protocol.MAX_REQUESTS:
            message = f"A line may have {protocol.MAX_REQUESTS} requests under way."
            self._send(Failed(request=request.request, message=message))
        else:
            self._requests[request.request] = asyncio.create_task(self._answer(request))

    async def _answer(self, request: Recognise | Speak) -> None:
        try:
            self._send(
                await (self._speak(request) if isinstance(request, Speak) else self._recognise(request))
            )
        except Exception as error:  # one request's fault mustn't end the call
            # A library's message may quote the customer's words.
            message = str(error) if isinstance(error, BankerError) else type(error).__name__
            _log.error("media request failed", request=request.type, cause=message)
            metrics.FAILURES.labels(request.type).inc()
            self._send(Failed(request=request.request, message=message))

    async def _recognise(self, request: Recognise) -> Recognised:
        scheduler, halt = self._engines.scheduler, Halt()
        sound = self._microphone.speech(request.start_sample, request.end_sample)
        if sound is None:
            return Recognised(request=request.request, text="")
        draft = self._drafts.get(request.start_sample, "")
        noisy = request.final and self._background.is_loud(request.start_sample, request.end_sample)
        recognise = partial(
            self._engines.recogniser.recognise,
            sound,
            request.hints,
            final=request.final,
            noisy=noisy,
            draft=draft,
            halt=halt,
        )
        if request.final or scheduler.has_time_for_partial:
            with suppress(Halted):
                heard = await scheduler.run(
                    Work.FINAL if request.final else Work.PARTIAL, recognise, halt=halt
                )
                self._drafts = {request.start_sample: heard.text}
                metrics.RETRIES.inc(heard.retried)
                metrics.NOISY.inc(noisy)
                return Recognised(
                    request=request.request,
                    text=heard.text,
                    confidence=heard.confidence,
                    other_endings=heard.other_endings,
                )
        metrics.DROPPED_PARTIALS.inc()
        return Recognised(request=request.request, text="", dropped=True)

    async def _speak(self, request: Speak) -> Spoken:
        asked_at = time.monotonic()
        number, sample_rate = request.request, self._opening.sample_rate
        voice = await self._engines.voices.get(self._opening.voice)
        resampler = soxr.ResampleStream(voice.sample_rate, sample_rate, 1)
        playback = self._playbacks[number] = _Playback(sample_rate)

        async def compute(work: Callable[[], _Result]) -> _Result:
            if playback.sent:
                return await self._engines.scheduler.run(Work.LATER_AUDIO, work, playback.due)
            return await self._engines.scheduler.run(Work.FIRST_AUDIO, work, asked_at)

        def send(sound: Samples) -> None:
            if len(sound):
                if not playback.sent:
                    metrics.FIRST_AUDIO.observe(time.monotonic() - asked_at)
                playback.note_sent(len(sound))
                self._send(Audio(number, to_pcm(sound)))

        try:
            speaker = Speaker(voice, request.rate, self._engines.recordings, compute)
            async for piece in speaker.say(request.text, self._opening.locale):
                if isinstance(piece, Timeline):
                    self._send(Timing(request=number, words=piece.words, visemes=piece.visemes))
                else:
                    send(resampler.resample_chunk(to_samples(piece)))
                    await playback.until_wanted()
            send(resampler.resample_chunk(np.zeros(0, np.float32), last=True))
        finally:
            del self._playbacks[number]
        return Spoken(request=number)

    def _send(self, content: protocol.Response | Audio) -> None:
        protocol.send_frame(self._writer, content)
