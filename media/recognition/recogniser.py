"""An utterance's words: one quick attempt, and a thorough one only where the first can't be trusted."""

import re
from collections.abc import Callable
from typing import NamedTuple

import soxr

from core.events import MICROPHONE_RATE
from media.protocol import Hints
from media.recognition.digits import read_digits
from media.recognition.whisper import FULL_WINDOW_SECONDS, Hypothesis, States, Whisper
from media.sound import Samples

_MIN_WINDOW_SECONDS = 5
_PADDING_SECONDS = 2
_WIDE_SECONDS = 15
_WIDE_BEAMS = 3
_NEAR_MISS_DIGITS = 2
_LONG_NUMBER_DIGITS = 4
_MAX_NAMES = 12

# No prompt may hold a word of assent: one of "Yes or no?" turns digits and noise into "Yes".
_TOPIC_OPENING = "I'm calling the bank about"
_TOPIC = f"{_TOPIC_OPENING} my balance, my debit card and a bill."
_ASSENT = re.compile(r"\b(yes\w*|yeah|yep|yup|ok|okay|sure|confirm\w*|correct|right|approve\w*|go)\b", re.I)
_SAID_AGAIN = re.compile(r"(\d+|\S+(?: \S+){2,})( \1)+|(.+)( \3){2,}")
_NOT_SPEECH = re.compile(r"\[.*?\]|\(.*?\)|\*.*?\*|[♪�]")
_SUBTITLE_HABITS = re.compile(r"you|(thanks|thank you) for watching.*|.*subtitles by.*|(please )?subscribe.*")


class Heard(NamedTuple):
    text: str = ""
    confidence: float = 0
    retried: bool = False


def kept_tail(whisper: Whisper, sentence: Samples, sample_rate: int) -> States:
    return whisper.encode(soxr.resample(sentence, sample_rate, MICROPHONE_RATE), FULL_WINDOW_SECONDS)


class Recogniser:
    def __init__(self, whisper: Whisper, tail: States, retries: bool = True) -> None:
        self._whisper = whisper
        self._tail = tail
        self._retries = retries

    def recognise(self, sound: Samples, hints: Hints, wanted: Callable[[], bool] = lambda: True) -> Heard:
        """Blocks. `wanted` is asked between steps, so that cancelled work stops early."""
        seconds = len(sound) / MICROPHONE_RATE
        states = self._whisper.encode(sound, max(_MIN_WINDOW_SECONDS, seconds + _PADDING_SECONDS), self._tail)
        if not wanted():
            return Heard()
        # A prompt helps words and hurts numbers.
        best = self._whisper.decode(states, seconds, "" if hints.digit_lengths else _prompt(hints.names))
        retry = self._retries and is_doubtful(best, hints) and wanted()
        if retry:
            states = self._whisper.encode(sound, max(_WIDE_SECONDS, 2 * seconds), self._tail)
            if not wanted():
                return Heard()
            # The due length never picks among hypotheses: a code that was really too short would be
            # completed by guesswork, and cost the customer an attempt.
            second = self._whisper.decode(states, seconds, beams=_WIDE_BEAMS)
            best = best if second.ran_on else second
        return Heard(spoken_words(best, hints), best.confidence, retry)


def is_doubtful(first: Hypothesis, hints: Hints) -> bool:
    """The faults of a short window: it loops, and it drops or doubles a repeated digit."""
    digits, only_digits = read_digits(first.text)
    if first.ran_on or _echoes_topic(first.text):
        return True
    if len(digits) in hints.digit_lengths:
        return False
    if _SAID_AGAIN.fullmatch(_bare(first.text)):
        return True
    if hints.digit_lengths:
        # A number that is far too short is one that the caller hasn't finished.
        return len(digits) >= max(3, min(hints.digit_lengths) - _NEAR_MISS_DIGITS)
    is_amount = re.search(r"[$£€₹]|\d,\d{3}\b", first.text)
    mostly_digits = only_digits or len(digits) > sum(map(str.isalpha, first.text))
    return mostly_digits and not is_amount and len(digits) >= _LONG_NUMBER_DIGITS


def spoken_words(hypothesis: Hypothesis, hints: Hints) -> str:
    """Without what Whisper learned to write for noise. A number that is due comes as plain digits."""
    text = " ".join(_NOT_SPEECH.sub("", hypothesis.text).split())
    if hypothesis.ran_on or not _bare(text) or _SUBTITLE_HABITS.fullmatch(_bare(text)):
        return ""
    digits, only_digits = read_digits(text)
    return digits if hints.digit_lengths and only_digits else text


def _prompt(names: list[str]) -> str:
    plain = (" ".join(re.findall(r"[\w&'-]+", _ASSENT.sub("", name))) for name in names)
    listed = ", ".join(list(dict.fromkeys(filter(None, plain)))[:_MAX_NAMES])
    return f"{_TOPIC} I pay {listed}." if listed else _TOPIC


def _echoes_topic(text: str) -> bool:
    """Given sound that it can't make out, Whisper may repeat its prompt."""
    return _bare(_TOPIC_OPENING) in _bare(text)


def _bare(text: str) -> str:
    return " ".join(re.findall(r"[\w']+", text.lower()))
