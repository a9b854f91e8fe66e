"""An utterance's words: a quick attempt, and wider ones only where the first is plainly wrong."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import soxr

from core.events import MICROPHONE_RATE
from media.protocol import Hints
from media.recognition.digits import read_digits
from media.recognition.whisper import FULL_WINDOW_SECONDS, Hypothesis, States, Whisper
from media.sound import Samples

_MIN_WINDOW_SECONDS = 5
_PADDING_SECONDS = 2
_WIDER_SECONDS = 15
_NEAR_MISS_DIGITS = 2

_LOOP = re.compile(r"(\b[a-z][a-z' ]{7,}?) \1 \1|\b([a-z]+)( \2){5}")
_NOT_SPEECH = re.compile(r"\[.*?\]|\(.*?\)|\*.*?\*|[♪�]")
_SUBTITLE_HABITS = re.compile(r"you|(thanks|thank you) for watching.*|.*subtitles by.*|(please )?subscribe.*")
_ASSENT = re.compile(
    r"\b(yes\w*|yeah|yep|yup|ok|okay|sure|confirm\w*|correct|right|approve\w*|go|ahead)\b", re.I
)


class Heard(NamedTuple):
    text: str = ""
    confidence: float = 0
    attempts: int = 0


def kept_tail(whisper: Whisper, sentence: Samples, sample_rate: int) -> States:
    return whisper.encode(soxr.resample(sentence, sample_rate, MICROPHONE_RATE), FULL_WINDOW_SECONDS)


class Recogniser:
    def __init__(self, whisper: Whisper, tail: States, retries: bool = True) -> None:
        self._whisper = whisper
        self._tail = tail
        self._retries = retries

    def recognise(self, sound: Samples, hints: Hints, wanted: Callable[[], bool] = lambda: True) -> Heard:
        """Blocks. `wanted` is asked between steps, so that cancelled work stops early."""
        best: Hypothesis | None = None
        attempts = 0
        for hypothesis in self._attempts(sound, hints, wanted):
            attempts += 1
            if _loops(hypothesis):
                continue
            best = best or hypothesis
            if not _is_near_miss(hypothesis.text, hints):
                if best is hypothesis or len(read_digits(hypothesis.text)[0]) in hints.digit_lengths:
                    best = hypothesis
                    break
        if best is None or not (text := _spoken_words(best)):
            return Heard(attempts=attempts)
        digits, only_digits = read_digits(text)
        return Heard(digits if hints.digit_lengths and only_digits else text, best.confidence, attempts)

    def _attempts(self, sound: Samples, hints: Hints, wanted: Callable[[], bool]) -> Iterator[Hypothesis]:
        seconds = len(sound) / MICROPHONE_RATE
        prompt = _names_prompt(hints.names)
        windows = [max(_MIN_WINDOW_SECONDS, seconds + _PADDING_SECONDS)]
        if self._retries:
            windows.append(max(_WIDER_SECONDS, 2 * seconds))
        for window in windows:
            if wanted():
                states = self._whisper.encode(sound, window, self._tail)
            if not wanted():
                return
            yield self._whisper.decode(states, seconds, prompt)


def _names_prompt(names: list[str]) -> str:
    """A payee may be called Yes Bank, and a prompt with "yes" in it turns noise into consent."""
    plain = (" ".join(re.findall(r"[\w&'-]+", _ASSENT.sub("", name))) for name in names)
    listed = ", ".join(dict.fromkeys(filter(None, plain)))
    return f"{listed}." if listed else ""


def _letters(text: str) -> str:
    return " ".join(re.findall(r"[\w']+", text.lower()))


def _loops(hypothesis: Hypothesis) -> bool:
    return hypothesis.ran_on


def _is_near_miss(text: str, hints: Hints) -> bool:
    """A number that is far too short is one that the caller hasn't finished, and not worth a retry."""
    count = len(read_digits(text)[0])
    misses = [abs(count - length) for length in hints.digit_lengths]
    return count >= 3 and 0 < min(misses, default=0) <= _NEAR_MISS_DIGITS


def _spoken_words(hypothesis: Hypothesis) -> str:
    text = " ".join(_NOT_SPEECH.sub("", hypothesis.text).split())
    letters = _letters(text)
    return text if letters and not _SUBTITLE_HABITS.fullmatch(letters) else ""
