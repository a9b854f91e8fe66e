"""The models that a worker's lines share."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from core.model_files import ModelUnavailable
from media.cuda import give_up_cuda, uses_cuda
from media.models import voice_folder, whisper_folder
from media.protocol import FRAME_SAMPLES, Hints
from media.recognition.microphone import MicrophoneBuffer
from media.recognition.recogniser import Recogniser
from media.recognition.whisper import Whisper
from media.settings import MediaSettings
from media.speech.speaker import Speaker
from media.speech.stock import OPENINGS, Recordings
from media.speech.voice import PiperVoice
from media.worker.memory import release_free_memory
from media.worker.scheduler import Scheduler, Work
from media.worker.voices import Voices

_NO_HURRY_SECONDS = 60

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Engines:
    scheduler: Scheduler
    recogniser: Recogniser
    voices: Voices
    recordings: Recordings
    cuda: bool

    async def rehearse(self, voice: str) -> None:
        """Makes the commonest openings, giving way to every caller."""

        async def compute(work: Callable[[], _Result]) -> _Result:
            return await self.scheduler.run(Work.LATER_AUDIO, work, time.monotonic() + _NO_HURRY_SECONDS)

        speaker = Speaker(await self.voices.get(voice), 1.0, self.recordings, compute)
        for opening in OPENINGS:
            await speaker.rehearse(opening)


async def load_engines(settings: MediaSettings, cache_dir: Path) -> Engines:
    """Each model has run once when this returns, so the first caller doesn't wait for that."""
    if uses_cuda(settings):
        try:
            return await _load(settings, cache_dir, cuda=True)
        except (ModelUnavailable, RuntimeError) as error:  # an old driver, an unknown GPU, a full one
            give_up_cuda(settings, str(error).rstrip("."))
    return await _load(settings, cache_dir, cuda=False)


async def _load(settings: MediaSettings, cache_dir: Path, *, cuda: bool) -> Engines:
    def load_voice(name: str) -> PiperVoice:
        folder = voice_folder(name, settings.voice_repository, cache_dir)
        voice = PiperVoice(folder, settings.media_threads, cuda, settings.voice_variation)
        release_free_memory()
        return voice

    voices = Voices(load_voice, settings.media_voices)
    folder = whisper_folder(settings.whisper_model, cache_dir, ctranslate2=cuda)
    voice = await voices.get(settings.voice)
    scheduler = Scheduler()
    # On the thread that recognises, so that the model's own threads take its priority.
    whisper = await scheduler.run(Work.FINAL, partial(Whisper, folder, settings.media_threads, cuda))
    recogniser = Recogniser(whisper, voice.sample, voice.sample_rate)
    recogniser.recognise(voice.sample, Hints())
    list(MicrophoneBuffer().feed(bytes(2 * FRAME_SAMPLES)))
    release_free_memory()
    return Engines(scheduler, recogniser, voices, Recordings(), cuda)
