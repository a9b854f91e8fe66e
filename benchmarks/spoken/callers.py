"""Synthetic callers: people's own words, in many voices and at many speeds, with pauses in them."""

from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import soxr

from benchmarks.caller import MICROPHONE_RATE
from benchmarks.sayings import sayings
from benchmarks.spoken.clips import Request
from core.settings import Settings
from media.models import voice_folder
from media.settings import MediaSettings
from media.sound import Samples, to_pcm
from media.speech.phrasing import sentences
from media.speech.voice import PiperVoice

TURNS_A_SOURCE = 40

_MOST_WORDS = 20
_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
_STATURES = (0.86, 0.93, 1, 1.08, 1.16)
"""Played faster or slower, a voice has the pitch and formants of a smaller or larger person."""
_SPEEDS = (0.85, 1.35)
_ODDS_OF_A_HESITATION = 0.3
_SENTENCE_PAUSE_SECONDS, _HESITATION_SECONDS = 0.3, 0.45
"""The medians of log-normal lengths."""
_SPREAD = 0.5
_LONGEST_PAUSE_SECONDS = 1.2
_FADE_SAMPLES = 200


@cache
def turns(data: Path, *, held_out: bool) -> list[Request]:
    by_source = [
        [text for text in texts if len(text.split()) <= _MOST_WORDS][:TURNS_A_SOURCE]
        for texts in sayings(data, held_out=held_out).values()
    ]
    return [Request(text, spoken(text)) for texts in by_source for text in texts]


@cache
def _voice(name: str) -> PiperVoice:
    return PiperVoice(voice_folder(name, MediaSettings().voice_repository, Settings().cache_dir), threads=2)


def spoken(text: str, hesitating: float = _ODDS_OF_A_HESITATION) -> bytes:
    """By a caller whom the words pick, so that it is the same every time."""
    chance = Random(text)
    voice, stature, speed = _voice(chance.choice(_VOICES)), chance.choice(_STATURES), chance.uniform(*_SPEEDS)
    sample_rate = voice.sample_rate * stature
    said = [each.phonemes for each in sentences(text, "en-US", voice.accent) if "".join(each.phonemes)]
    places = [(number, word) for number, words in enumerate(said) for word in range(1, len(words))]
    hesitation = chance.choice(places) if places and chance.random() < hesitating else None

    def pause(median: float) -> Samples:
        seconds = min(median * chance.lognormvariate(0, _SPREAD), _LONGEST_PAUSE_SECONDS)
        return np.zeros(round(seconds * sample_rate), np.float32)

    pieces = [np.zeros(round(0.1 * sample_rate), np.float32)]
    for number, words in enumerate(said):
        plan = voice.plan("".join(words), speed / stature, variation=0)
        sound = voice.decode(plan.latent)
        pieces += [pause(_SENTENCE_PAUSE_SECONDS)] if number else []
        if hesitation and hesitation[0] == number:
            cut = plan.starts[len("".join(words[: hesitation[1]]))] * voice.frame_samples
            pieces += [_trimmed(sound[:cut]), pause(_HESITATION_SECONDS)]
            sound = sound[cut:]
        pieces.append(_trimmed(sound))
    return to_pcm(soxr.resample(np.concatenate(pieces), sample_rate, MICROPHONE_RATE))


def _trimmed(sound: Samples) -> Samples:
    """Without the voice's own silence at either end, and without a click."""
    audible = np.flatnonzero(np.abs(sound) > 0.005)
    sound = sound[audible[0] : audible[-1]] if len(audible) else sound
    from_an_end = np.minimum(np.arange(len(sound)), np.arange(len(sound))[::-1])
    return np.asarray(sound * np.minimum(1, from_an_end / _FADE_SAMPLES), np.float32)
