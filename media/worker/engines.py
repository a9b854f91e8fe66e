"""The models that a worker's lines share."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import ctranslate2

from core.errors import BankerError
from media.models import voice_folder, whisper_folder
from media.protocol import FRAME_SAMPLES, Hints
from media.recognition.microphone import Microphone
from media.recognition.recogniser import Recogniser, kept_tail
from media.recognition.whisper import Whisper
from media.settings import MediaSettings
from media.speech.stock import Recordings
from media.speech.voice import Voice
from media.worker.memory import release_free_memory
from media.worker.scheduler import Scheduler, Work
from media.worker.voices import Voices


@dataclass(frozen=True)
class Engines:
    scheduler: Scheduler
    finals: Recogniser
    partials: Recogniser
    """A second copy of the model, on a thread of low priority."""
    voices: Voices
    recordings: Recordings


async def load_engines(settings: MediaSettings, cache_dir: Path) -> Engines:
    """Each model has run once when this returns, so the first caller doesn't wait for that."""
    has_cuda = ctranslate2.get_cuda_device_count() > 0
    if settings.media_device == "cuda" and not has_cuda:
        raise BankerError("BANKER_MEDIA_DEVICE is cuda, but there is no CUDA device.")
    cuda = has_cuda and settings.media_device != "cpu"

    def load_voice(name: str) -> Voice:
        voice = Voice(voice_folder(name, settings.voice_repository, cache_dir), settings.media_threads, cuda)
        release_free_memory()
        return voice

    scheduler = Scheduler()
    voices = Voices(load_voice, settings.media_voices)
    folder = whisper_folder(settings.whisper_model, cache_dir)
    voice = await voices.get(settings.voice)
    whisper = Whisper(folder, settings.media_threads, cuda)
    tail = kept_tail(whisper, voice.sample, voice.sample_rate)
    finals = Recogniser(whisper, tail)
    finals.recognise(voice.sample, Hints())
    background = await scheduler.run(Work.PARTIAL, partial(Whisper, folder, 1, cuda))
    list(Microphone().feed(bytes(2 * FRAME_SAMPLES)))
    release_free_memory()
    return Engines(scheduler, finals, Recogniser(background, tail, retries=False), voices, Recordings())
