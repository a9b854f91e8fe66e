"""Streams text as sound, each piece after the timeline that describes it."""

from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from functools import partial
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from media.sound import Samples, to_pcm
from media.speech.phrasing import Phrase, sentences
from media.speech.stock import Recording, Recordings
from media.speech.timeline import Timeline
from media.speech.voice import CONTEXT_FRAMES, Latent, PiperVoice

_FIRST_CHUNK_FRAMES = 20
_MAX_CHUNK_FRAMES = 80
_AUDIBLE = 0.02
_ONSET_MS = 8
_SENTENCE_PAUSE_MS = 180
_ANY_SEQUEL = "$27.50 since Saturday."
_HURRY_MS = 1_000
"""A sentence that starts this early in a speech has too little audio before it to be planned whole."""

_Result = TypeVar("_Result")


class Compute(Protocol):
    """Runs a model off the event loop, when its turn comes."""

    def __call__(self, work: Callable[[], _Result], /) -> Awaitable[_Result]: ...


class Speaker:
    """One speech. Its PCM is at the voice's sample rate."""

    def __init__(self, voice: PiperVoice, rate: float, recordings: Recordings, compute: Compute) -> None:
        self._voice = voice
        self._rate = rate
        self._recordings = recordings
        self._compute = compute

    async def say(self, text: str, locale: str) -> AsyncIterator[Timeline | bytes]:
        samples = 0
        for sentence in sentences(text, locale, self._voice.accent):
            if not "".join(sentence.phonemes):
                yield Timeline.of(sentence.shown, sentence.phonemes, [self._ms(samples)], [])
                continue
            if samples:
                pause = round(_SENTENCE_PAUSE_MS / self._rate * self._voice.sample_rate / 1000)
                samples += pause
                yield bytes(2 * pause)
            start_ms = self._ms(samples)
            hurry = start_ms < _HURRY_MS
            async for piece in self._say_phrases(list(sentence.phrases(short_opening=hurry)), hurry):
                if isinstance(piece, bytes):
                    samples += len(piece) // 2
                yield piece if isinstance(piece, bytes) else piece.later_by(start_ms)

    async def rehearse(self, opening: str) -> None:
        """Makes and keeps one of `stock.OPENINGS`, so that its first listener needn't wait for it."""
        sentence = next(sentences(opening.replace("…", _ANY_SEQUEL), "en-US", self._voice.accent))
        async for _ in self._say_phrases([next(sentence.phrases(short_opening=True))], hurry=False):
            pass

    async def _say_phrases(self, phrases: list[Phrase], hurry: bool) -> AsyncIterator[Timeline | bytes]:
        """Goes on from the longest start of their sentence that was kept."""
        keys: list[Hashable] = []
        words: tuple[tuple[str, str], ...] = ()
        for phrase in phrases:
            words += tuple(zip(phrase.shown, phrase.phonemes, strict=True))
            keys.append((self._voice.name, self._rate, words, bool(phrase.after)))
        kept = [(count, found) for count, key in enumerate(keys, 1) if (found := self._recordings.find(key))]
        done, recording = kept[-1] if kept else (0, None)
        for piece in recording.pieces if recording else ():
            yield piece
        take = _Take(self._voice, self._rate, self._compute, recording, hurry)
        for phrase, key in list(zip(phrases, keys, strict=True))[done:]:
            async for piece in take.add(phrase):
                yield piece
            if phrase.stock:
                self._recordings.keep(key, take.recording())

    def _ms(self, samples: int) -> int:
        return samples * 1000 // self._voice.sample_rate


class _Take:
    """One sentence in the making. Phrases are joined as latent frames, so the decoder smooths the joins."""

    def __init__(
        self, voice: PiperVoice, rate: float, compute: Compute, start: Recording | None, hurry: bool
    ) -> None:
        self._voice = voice
        self._rate = rate
        self._compute = compute
        self._pieces = list(start.pieces) if start else []
        self._latent: Latent | None = start.latent if start else None
        self._decoded = start.decoded_frames if start else 0
        self._first_sample = start.first_sample if start else 0
        self._chunk_frames = _FIRST_CHUNK_FRAMES if hurry else _MAX_CHUNK_FRAMES

    def recording(self) -> Recording:
        assert self._latent is not None
        spent = max(0, self._decoded - CONTEXT_FRAMES)
        first_sample = self._first_sample + spent * self._voice.frame_samples
        return Recording(
            tuple(self._pieces), self._latent[:, spent:].copy(), self._decoded - spent, first_sample
        )

    async def add(self, phrase: Phrase) -> AsyncIterator[Timeline | bytes]:
        starts, loudness = await self._plan(phrase)
        assert self._latent is not None
        ready = self._latent.shape[1] - (CONTEXT_FRAMES if phrase.after else 0)
        sound = None if self._pieces else await self._first_sound(ready)
        samples = np.maximum(0, self._first_sample + starts * self._voice.frame_samples)
        starts_ms = (samples * 1000 // self._voice.sample_rate).tolist()
        yield self._noted(Timeline.of(phrase.shown, phrase.phonemes, starts_ms, loudness))
        if sound is not None and len(sound):
            yield self._noted(to_pcm(sound))
        while self._decoded < ready:
            yield self._noted(to_pcm(await self._decode(ready)))

    async def _plan(self, phrase: Phrase) -> tuple[NDArray[np.int64], list[float]]:
        """Appends the phrase's frames. Gives the frame at which each phoneme starts, and its loudness."""
        own = "".join(phrase.phonemes)
        plan = await self._compute(partial(self._voice.plan, phrase.before + own + phrase.after, self._rate))
        starts = plan.starts[len(phrase.before) :][: len(own) + 1]
        first = int(starts[0]) if phrase.before else 0
        frames = plan.latent[:, first : int(starts[-1]) if phrase.after else None]
        earlier = frames[:, :0] if self._latent is None else self._latent
        self._latent = np.concatenate([earlier, frames], axis=1)
        return starts + (int(earlier.shape[1]) - first), self._voice.loudness.read(plan.latent, starts)

    async def _first_sound(self, ready: int) -> Samples:
        """Skips the silence that the voice starts with. The sentence's time runs from there."""
        while self._decoded < ready:
            sound = await self._decode(ready)
            audible = np.flatnonzero(np.abs(sound) > _AUDIBLE)
            if len(audible):
                onset = max(0, int(audible[0]) - _ONSET_MS * self._voice.sample_rate // 1000)
                self._first_sample -= onset
                return sound[onset:]
            self._first_sample -= len(sound)
        return np.zeros(0, np.float32)

    async def _decode(self, ready: int) -> Samples:
        """Chunks grow: a small one comes soon, and a large one spends less on its context."""
        assert self._latent is not None
        start, end = self._decoded, min(ready, self._decoded + self._chunk_frames)
        sound = await self._compute(partial(self._voice.decode, self._latent, start, end))
        self._decoded = end
        self._chunk_frames = min(_MAX_CHUNK_FRAMES, self._chunk_frames * 2)
        return sound

    def _noted(self, piece: Timeline | bytes) -> Timeline | bytes:
        self._pieces.append(piece)
        return piece
