"""An utterance's words: one quick attempt, and a thorough one only where the first can't be trusted."""

import re
from typing import Literal, NamedTuple

import soxr

from core.events import MICROPHONE_RATE
from media.protocol import Hints
from media.recognition.digits import read_digits
from media.recognition.network import Halt
from media.recognition.parakeet import Parakeet
from media.recognition.whisper import Hypothesis, Whisper
from media.sound import Samples

_MIN_WINDOW_SECONDS = 5
_PADDING_SECONDS = 2
_WIDE_SECONDS = 15
_NEAR_MISS_DIGITS = 2
_LONG_NUMBER_DIGITS = 4
_MAX_NAMES = 12

# No prompt may hold a word of assent: one of "Yes or no?" turns digits and noise into "Yes".
_TOPIC_OPENING = "I'm calling the bank about"
_TOPIC = f"{_TOPIC_OPENING} my balance, my debit card, a joint account, a direct debit and paying a bill."
_TOPIC_PHRASES = (
    *("balance", "checking", "savings", "joint account", "debit card", "credit card"),
    *("direct debit", "pay a bill", "transfer", "dollars", "PIN", "online code"),
)
_DIGIT_BY_DIGIT = "4, 0, 0, 7, 3."
"""A style to follow. Writing "1935" as one token is how Whisper loses the second 3 of 19335."""
_AMOUNT_OR_DATE = re.compile(r"[$£€₹/:%]|\d,\d{3}\b|\d\.\d\d?\b(?![.-]\d)")
_ASSENT = re.compile(r"\b(yes\w*|yeah|yep|yup|ok|okay|sure|confirm\w*|correct|right|approve\w*|go)\b", re.I)
_SAID_AGAIN = re.compile(r"(\d+|\S+(?: \S+){2,})( \1)+|(.+)( \3){2,}")
_NOT_SPEECH = re.compile(r"\[.*?\]|\(\D*?\)|\*.*?\*|[♪�]")
_SUBTITLE_HABITS = re.compile(r"you|(thanks|thank you) for watching.*|.*subtitles by.*|(please )?subscribe.*")


class Heard(NamedTuple):
    text: str = ""
    confidence: float = 0
    retried: bool = False
    other_endings: tuple[str, ...] = ()


class Recogniser:
    def __init__(self, whisper: Whisper, sentence: Samples, sample_rate: int) -> None:
        """`sentence` is any short one. The silence after it pads every utterance."""
        self._whisper = whisper
        self._tail = whisper.tail_after(soxr.resample(sentence, sample_rate, MICROPHONE_RATE))
        self.parakeet: Parakeet | None = None
        """For speech in noise. It may arrive at any time, or never."""

    def recognise(
        self,
        sound: Samples,
        hints: Hints,
        *,
        final: bool = True,
        noisy: bool = False,
        draft: str = "",
        halt: Halt | None = None,
    ) -> Heard:
        """Blocks. `draft` is what the utterance's start was heard as. Only a final gets a second attempt."""
        # A number that is due stays with Whisper, which gets as many right and is quicker.
        if self.parakeet and noisy and not hints.digit_lengths:
            best = self.parakeet.recognise(sound, [*_TOPIC_PHRASES, *_plain_names(hints.names)], halt)
            return Heard(spoken_words(best, hints), best.confidence)
        seconds = len(sound) / MICROPHONE_RATE

        def attempt(window_seconds: float, prompt: str, draft: str) -> Hypothesis:
            states = self._whisper.encode(sound, window_seconds, self._tail, halt)
            return self._whisper.decode(states, seconds, prompt, draft, halt)

        # The topic helps words and hurts numbers.
        topic = "" if hints.digit_lengths else _prompt(hints.names)
        best = attempt(max(_MIN_WINDOW_SECONDS, seconds + _PADDING_SECONDS), topic, draft)
        if doubt := doubt_about(best, hints) if final else None:
            # The due length never picks among hypotheses: a code that was really too short would be
            # completed by guesswork, and cost the customer an attempt.
            style = _DIGIT_BY_DIGIT if doubt == "number" else ""
            second = attempt(max(_WIDE_SECONDS, 2 * seconds), style, best.text)
            if doubt == "number" and not hints.digit_lengths:
                best = _as_digit_string(second) or best
            elif not second.ran_on:
                best = second
        return Heard(spoken_words(best, hints), best.confidence, bool(doubt), best.other_endings)


def doubt_about(first: Hypothesis, hints: Hints) -> Literal["loop", "number"] | None:
    """The faults of a short window: it repeats itself, and it drops or doubles a repeated digit."""
    digits, only_digits = read_digits(first.text)
    if len(digits) in hints.digit_lengths and not first.ran_on:
        return None
    if first.ran_on or _echoes_topic(first.text) or _SAID_AGAIN.fullmatch(_bare(first.text)):
        return "loop"
    if hints.digit_lengths:
        # A number that is far too short is one that the caller hasn't finished.
        return "number" if len(digits) >= max(3, min(hints.digit_lengths) - _NEAR_MISS_DIGITS) else None
    mostly_digits = only_digits or len(digits) > 2 * sum(map(str.isalpha, first.text))
    is_long = len(digits) >= _LONG_NUMBER_DIGITS
    return "number" if mostly_digits and is_long and not _AMOUNT_OR_DATE.search(first.text) else None


def spoken_words(hypothesis: Hypothesis, hints: Hints) -> str:
    """Without what Whisper learned to write for noise. A number that is due comes as plain digits."""
    text = " ".join(_NOT_SPEECH.sub("", hypothesis.text).split())
    if hypothesis.ran_on or not _bare(text) or _SUBTITLE_HABITS.fullmatch(_bare(text)):
        return ""
    digits, only_digits = read_digits(text)
    return digits if hints.digit_lengths and only_digits else text


def _as_digit_string(hypothesis: Hypothesis) -> Hypothesis | None:
    """None unless it was said digit by digit. "Fifteen hundred" is better left as it was first heard."""
    if hypothesis.ran_on or not re.fullmatch(r"[0-9]( [0-9])+", _bare(hypothesis.text)):
        return None
    return hypothesis._replace(text=read_digits(hypothesis.text)[0])


def _plain_names(names: list[str]) -> list[str]:
    plain = (" ".join(re.findall(r"[\w&'-]+", _ASSENT.sub("", name))) for name in names)
    return list(dict.fromkeys(filter(None, plain)))[:_MAX_NAMES]


def _prompt(names: list[str]) -> str:
    listed = ", ".join(_plain_names(names))
    # Without "send" before it, "send fifty dollars" is often written as "$150" or "$10.50".
    return f"{_TOPIC} Send money to {listed or 'savings'}."


def _echoes_topic(text: str) -> bool:
    """Given sound that it can't make out, Whisper may repeat its prompt."""
    return _bare(_TOPIC_OPENING) in _bare(text)


def _bare(text: str) -> str:
    return " ".join(re.findall(r"[\w']+", text.lower()))
