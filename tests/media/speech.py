"""Speech for tests, by the real models in this process: `say` makes it and `hear` transcribes it."""

from functools import cache

import numpy as np
import soxr

from core.events import MICROPHONE_RATE
from core.settings import Settings
from media.models import voice_folder, whisper_folder
from media.protocol import Hints
from media.recognition.recogniser import Recogniser
from media.recognition.whisper import Whisper
from media.settings import MediaSettings
from media.sound import to_pcm, to_samples
from media.speech.phrasing import sentences
from media.speech.voice import PiperVoice


@cache
def voice():
    media = MediaSettings()
    folder = voice_folder(media.voice, media.voice_repository, Settings().cache_dir)
    return PiperVoice(folder, threads=1, variation=0)


@cache
def whisper():
    return Whisper(whisper_folder(MediaSettings().whisper_model, Settings().cache_dir), threads=1)


@cache
def recogniser():
    return Recogniser(whisper(), voice().sample, voice().sample_rate)


@cache
def say(text, rate=1.0):
    """16 kHz PCM, the same every time, with no silence at either end."""
    plans = (
        voice().plan("".join(sentence.phonemes), rate)
        for sentence in sentences(text, "en-US", voice().accent)
    )
    sound = np.concatenate([voice().decode(plan.latent) for plan in plans])
    audible = np.flatnonzero(np.abs(sound) > 0.005)
    return to_pcm(soxr.resample(sound[audible[0] : audible[-1]], voice().sample_rate, MICROPHONE_RATE))


def silence(seconds):
    return bytes(2 * round(seconds * MICROPHONE_RATE))


def hear(pcm, sample_rate=MICROPHONE_RATE):
    """The words in up to 30 s of PCM. Whisper writes amounts as "$2,450.75"."""
    sound = soxr.resample(to_samples(pcm), sample_rate, MICROPHONE_RATE)
    return recogniser().recognise(sound, Hints()).text
