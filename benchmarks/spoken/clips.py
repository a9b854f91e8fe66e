"""Speech for the stream's benchmarks, and where in a clip it starts and ends."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.caller import MICROPHONE_RATE
from benchmarks.word_errors import read_clips
from media.sound import to_pcm, to_samples
from tests.media.speech import say

OPEN_WORDS = ("to", "my", "the", "a", "for", "from", "on", "in", "of", "and", "is", "with", "at", "about")
"""A request that breaks off after one of these is unfinished."""

_WINDOW_SECONDS = 0.01
_SPEECH_RMS = 0.06
_BELOW_PEAK_DB = 30
_ABOVE_NOISE_DB = 10
_SHORTEST_SOUND_WINDOWS = 3
_BEFORE_A_CLICK_WINDOWS, _LONGEST_CLICK_WINDOWS = 17, 5


class Request(NamedTuple):
    text: str
    pcm: bytes
    intents: tuple[str, ...] = ()
    """Those that a right answer may have. With none, any answer is right."""

    @property
    def seconds(self) -> float:
        return len(self.pcm) / 2 / MICROPHONE_RATE


def speech_span(pcm: bytes) -> tuple[float, float]:
    """The seconds at which sound starts and stops standing out, from the noise and beside the peak."""
    size = round(_WINDOW_SECONDS * MICROPHONE_RATE)
    samples = np.frombuffer(pcm, np.int16)[: len(pcm) // 2 // size * size].astype(float)
    levels = 10 * np.log10((samples.reshape(-1, size) ** 2).mean(axis=1) + 1)
    threshold = max(levels.max() - _BELOW_PEAK_DB, np.percentile(levels, 5) + _ABOVE_NOISE_DB)
    loud = levels >= min(threshold, levels.max() - _ABOVE_NOISE_DB)
    starts = np.flatnonzero(
        np.convolve(loud, np.ones(_SHORTEST_SOUND_WINDOWS), "valid") == _SHORTEST_SOUND_WINDOWS
    )
    # A click after the last word isn't speech.
    breaks = np.flatnonzero(np.diff(starts) > _BEFORE_A_CLICK_WINDOWS)
    if len(breaks) and starts[-1] - starts[breaks[-1] + 1] < _LONGEST_CLICK_WINDOWS:
        starts = starts[: breaks[-1] + 1]
    return float(starts[0] * _WINDOW_SECONDS), float((starts[-1] + _SHORTEST_SOUND_WINDOWS) * _WINDOW_SECONDS)


def silence(seconds: float) -> bytes:
    return bytes(2 * round(seconds * MICROPHONE_RATE))


def between(pcm: bytes, start: float, end: float) -> bytes:
    return pcm[2 * round(max(start, 0) * MICROPHONE_RATE) : 2 * round(end * MICROPHONE_RATE)]


def trimmed(pcm: bytes, margin: float = 0.3) -> bytes:
    """Without the long silences at the ends, which only make a run slower."""
    start, end = speech_span(pcm)
    return between(pcm, start - margin, end + margin)


def levelled(pcm: bytes) -> bytes:
    sound = to_samples(pcm)
    return to_pcm(sound * (_SPEECH_RMS / to_samples(between(pcm, *speech_span(pcm))).std()))


def recorded(data: Path) -> list[Request]:
    """Every clip of harper_valley and minds14. Those that ask for something have their right intents."""
    clips = read_clips(data / "harper_valley") + read_clips(data / "minds14")
    return [Request(clip.transcript, trimmed(clip.pcm), _intents(clip.transcript.lower())) for clip in clips]


def _intents(text: str) -> tuple[str, ...]:
    requests = {
        "lost my": ("replace_card", "freeze_card"),
        "new one": ("replace_card",),
        "to pay": ("pay_bill",),
        "freeze": ("freeze_card",),
        "joint account": ("question", "human", "open_account"),
        "abroad": ("question", "travel_notice"),
        "direct debit": ("question", "pay_bill", "scheduled_payments"),
        "thank": ("thanks", "goodbye"),
        "bye": ("goodbye",),
    }
    return next((intents for words, intents in requests.items() if words in text), ())


def synthetic(text: str, *intents: str) -> Request:
    """For what the recordings never ask."""
    return Request(text, silence(0.1) + say(text), intents)


def bank_figures() -> list[Request]:
    return [
        synthetic("What's my checking balance?", "balance"),
        synthetic("How much is in my savings account?", "balance"),
        synthetic("How much did I spend on groceries last month?", "spending"),
        synthetic("What do I owe on my credit card?", "balance"),
        synthetic("What was my last transaction?", "transactions"),
        synthetic("How much money do I have?", "balance"),
    ]


def document_questions() -> list[Request]:
    questions = (
        "What is the overdraft fee?",
        "How much does a wire transfer cost?",
        "What interest does the savings account pay?",
        "Is there a fee for using my card abroad?",
        "What is the daily limit for cash withdrawals?",
        "How long does a dispute take?",
    )
    return [synthetic(question, "question") for question in questions]
