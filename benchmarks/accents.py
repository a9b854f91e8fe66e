"""Whether the face's beats fall where the voice really is louder, longer or higher.

    python -m benchmarks.accents [voice ...]

Replies are spoken as the media worker speaks them, and the sound itself is measured at each vowel.
"""

import asyncio
import sys
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from core.events import TimedViseme, TimedWord
from core.settings import Settings
from media.models import voice_folder
from media.settings import MediaSettings
from media.sound import Samples, to_samples
from media.speech.speaker import Speaker
from media.speech.stock import Recordings
from media.speech.voice import PiperVoice

_SENTENCES = (
    "Your checking account has $2,450.75 available.",
    "I'll send $50.00 from your checking account to Maria Lopez today.",
    "Shall I go ahead?",
    "I'm so sorry for your loss.",
    "A person at the bank can go through the accounts with you, one step at a time.",
    "Would you like to talk to a person?",
    "I can't see a declined payment this week, but your debit card is frozen.",
    "Which account should it come from?",
    "You spent $312.40 on groceries in May, which is less than in April.",
    "No bank, company or police officer will ever ask you to move money to keep it safe.",
    "To freeze a card, I need to sign you in first.",
    "Your new card should arrive within five business days.",
    "Nothing happens unless you say yes.",
    "The monthly fee is waived when you keep a balance of $1,500 or more.",
    "I've passed on your request to order checks.",
    "Is there anything else I can do for you?",
    "Your rent is due on Friday, and you may be $200.00 short.",
    "A transcript is stored for 90 days, without your codes.",
    "I haven't changed your address, because the bank didn't answer.",
    "The largest purchase was at Noodle House, on the third of June.",
)
_VOWELS = ("aa", "E", "ih", "oh", "ou", "RR")
_WINDOW_MS = 50
_PITCH_RANGE_HZ = (70, 400)
_Result = TypeVar("_Result")


class Vowel(NamedTuple):
    has_beat: bool
    decibels: float
    length_ms: float
    semitones: float


async def _at_once(work: Callable[[], _Result]) -> _Result:
    return work()


async def _say(voice: PiperVoice, text: str) -> tuple[Samples, list[TimedWord], list[TimedViseme]]:
    pcm, words, visemes = b"", list[TimedWord](), list[TimedViseme]()
    async for piece in Speaker(voice, 1, Recordings(), _at_once).say(text, "en-US"):
        if isinstance(piece, bytes):
            pcm += piece
        else:
            words, visemes = words + piece.words, visemes + piece.visemes
    return to_samples(pcm), words, visemes


def _pitch(window: Samples, rate: int) -> float:
    """By autocorrelation."""
    shortest, longest = (rate // hz for hz in reversed(_PITCH_RANGE_HZ))
    likeness = np.correlate(window, window, "full")[len(window) - 1 :]
    return rate / (shortest + int(likeness[shortest:longest].argmax()))


def _vowels(sound: Samples, rate: int, beats: list[int], visemes: list[TimedViseme]) -> list[Vowel]:
    """A run of vowel shapes is one syllable's, and is measured at its middle, beat or no beat."""
    spans: list[tuple[int, int]] = []
    for each in (each for each in visemes if each.viseme in _VOWELS):
        goes_on = spans and spans[-1][1] == each.start_ms
        spans.append((spans.pop()[0] if goes_on else each.start_ms, each.end_ms))
    vowels = []
    for start, end in spans:
        window = sound[max(0, start + end - _WINDOW_MS) * rate // 2000 :][: _WINDOW_MS * rate // 1000]
        decibels, semitones = 10 * np.log10(np.square(window).mean()), 12 * np.log2(_pitch(window, rate))
        vowels.append(Vowel(any(start <= beat <= end for beat in beats), decibels, end - start, semitones))
    return vowels


async def measure(name: str) -> None:
    voice = PiperVoice(voice_folder(name, MediaSettings().voice_repository, Settings().cache_dir), threads=1)
    rows, seconds = [], 0.0
    for text in _SENTENCES:
        sound, words, visemes = await _say(voice, text)
        beats = [word.start_ms + accent.after_ms for word in words for accent in word.accents]
        vowels = np.array(_vowels(sound, voice.sample_rate, beats, visemes))
        vowels[:, 1:] -= np.median(vowels[:, 1:], axis=0)
        rows.append(vowels)
        seconds += len(sound) / voice.sample_rate
        print(
            "  ",
            *(word.text.upper() + "*" * len(word.accents) if word.accents else word.text for word in words),
        )
    table = np.concatenate(rows)
    print(f"{name}: against the median vowel of the same sentence, in {seconds:.0f} s of speech")
    for label, chosen in (("vowels with a beat", table[:, 0] == 1), ("without", table[:, 0] == 0)):
        over = table[chosen, 1:]
        decibels, length_ms, semitones = np.median(over, axis=0)
        print(
            f"  {len(over)} {label}: {decibels:+.1f} dB, {length_ms:+.0f} ms, {semitones:+.1f} semitones;"
            f" louder, longer or higher {(over > 0).any(axis=1).mean():.0%},"
            f" two of the three {((over > 0).sum(axis=1) >= 2).mean():.0%}"
        )


if __name__ == "__main__":
    for voice_name in sys.argv[1:] or [MediaSettings().voice]:
        asyncio.run(measure(voice_name))
