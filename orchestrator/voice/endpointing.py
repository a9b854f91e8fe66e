"""Endpointing: how long to wait for more words, and whether those so far were meant at all."""

import math
import re
from collections.abc import Sequence

import numpy as np
from rapidfuzz import fuzz

from orchestrator.turn import Expectation
from orchestrator.understanding.consent import has_only_assent
from orchestrator.understanding.digits import read_digits
from orchestrator.understanding.labels import asking_for
from orchestrator.voice.end_of_turn.model import Sequel, shipped_model
from orchestrator.voice.end_of_turn.prosody import sounds_finished
from orchestrator.voice.end_of_turn.tokens import NUMBER, tokens
from orchestrator.voice.signals import Frame

ANSWERED_SECONDS = 0.19
"""After a last digit, or the whole answer to a question. Recognition takes about as long."""
FINISHED_SECONDS = 0.27
"""After a finished request. Any less, and the gap before a "please" or a second sentence ends the turn."""
BREATH_SECONDS = 0.7
"""After words that are whole but mostly go on: an introduction, or a sentence of a long explanation."""
CONSENT_SECONDS = 1.2
"""After a yes, so that "yes... wait, no" moves nothing."""
CONSENT_CONFIDENCE = 0.5
"""Below this, recognition is guessing: it has made "Deal." of "zero"."""
UNFINISHED_SECONDS = 1.5
"""Inside a sentence or a number, where people pause for up to 1.2 s."""

_BY_WHOLENESS = ((-3.9, -2.5), (UNFINISHED_SECONDS, ANSWERED_SECONDS))
"""Log odds that the clause is whole, and the waits at them. Between the two, the wait changes evenly."""
_BY_NEW_CLAUSE = ((-0.2, 1.1), (ANSWERED_SECONDS, BREATH_SECONDS))
"""The same for another clause following it."""
_MOST_FROM_PROSODY = 0.25
"""In log odds. On real callers, the sound tells far less than the words."""
_STORY_WORDS = 20
_SMALL_WORD_LETTERS = 5
_WORD = re.compile(r"\d[\d,.]*\d|[^\W_]+(?:'\w+)?")
_HESITATION = re.compile(r"u+[hm]+|e+r+m*|e+[hm]+|h+m+|m+|a+h+|ahem")
_HUM = re.compile(r"[mhu]+|a++h*a*|o+h+|h+a+")
_ACKNOWLEDGEMENT = re.compile(
    r"(?:(?:yes|yeah|yep|yup|ok|okay|right|all right|alright|sure|i see|got it|good|great|cool|nice|wow) )*"
)
_ATTENTION = frozenset({"stop", "wait", "no", "nope", "hold", "hang", "cancel", "sorry", "don't", "enough"})
_SURE_OF_A_WORD = 0.65
_GUESSING = 0.6
_AFFIRMATIVE = frozenset({"yes", "yeah", "yep", "yup", "ok", "okay", "sure", "alright", "correct"})
_SAID_ALONE = _ATTENTION | _AFFIRMATIVE | {"hi", "hello", "hey", "thanks", "thank", "bye", "goodbye", "help"}
_JOINING = frozenset(
    {"and", "or", "but", "to", "from", "in", "on", "at", "of", "for", "with", "since", "into", "please"}
)


def silence_needed(
    text: str,
    expectation: Expectation,
    confidence: float = 1,
    other_endings: Sequence[str] = (),
    frames: Sequence[Frame] = (),
) -> float:
    """The seconds of silence after which these words are a whole turn, whichever word they ended in."""
    words = _words(text)
    if not words:
        # Half a number that couldn't be made out is heard again together with its rest.
        return UNFINISHED_SECONDS if expectation.digit_lengths else FINISHED_SECONDS
    digits = read_digits(text)
    if digits and expectation.digit_lengths:
        whole = len(digits) == max(expectation.digit_lengths)
        return ANSWERED_SECONDS if whole else UNFINISHED_SECONDS
    # No words tell whether a number is over.
    if is_hesitation(text) or text.endswith(("...", "…", "-")) or tokens(text)[-1:] == [NUMBER]:
        return UNFINISHED_SECONDS
    # Recognition makes a guess of a false start such as "set up a", and an answer to that guess helps nobody.
    if confidence < _GUESSING and (expectation.digit_lengths or _is_scrap(words, expectation)):
        return UNFINISHED_SECONDS
    prosody = float(np.clip(sounds_finished(frames) / 4, -_MOST_FROM_PROSODY, _MOST_FROM_PROSODY))
    wait = max(_wait(sequel, prosody) for sequel in _sequels(text, other_endings, expectation))
    if expectation.confirming and (words[0] in _AFFIRMATIVE or has_only_assent(text)):
        return max(wait, CONSENT_SECONDS)
    if len(words) >= _STORY_WORDS:
        return max(wait, BREATH_SECONDS)
    return wait if expectation.expects else max(wait, FINISHED_SECONDS)


def _sequels(text: str, other_endings: Sequence[str], expectation: Expectation) -> list[Sequel]:
    *start, last = tokens(text) or [""]
    # "My new addresses" and "my new address is" sound the same.
    endings = [[last], *([each, "is"] for each in other_endings if last == f"{each}es")]
    # Only small words are mistaken for one another. Other rivals are the first pieces of long ones.
    if len(last) <= _SMALL_WORD_LETTERS and last != "bye":  # it always sounds like "by"
        small = (each for each in other_endings if each.islower() and len(each) < _SMALL_WORD_LETTERS)
        endings += [tokens(each) for each in small if len(each) > 1 or each == "a"]
    asked = "consent" if expectation.confirming else asking_for(expectation.expects)
    return shipped_model().sequels(start, endings, "credentials" if expectation.digit_lengths else asked)


def _wait(sequel: Sequel, prosody: float) -> float:
    whole = math.log((sequel.nothing + sequel.new_clause) / sequel.same_clause) + prosody
    goes_on = math.log(sequel.new_clause / sequel.nothing) - prosody
    return float(max(np.interp(whole, *_BY_WHOLENESS), np.interp(goes_on, *_BY_NEW_CLAUSE)))


def _is_scrap(words: list[str], expectation: Expectation) -> bool:
    """A word or two that answer no question, and are none that people say alone."""
    return len(words) <= 2 and not expectation.expects and _SAID_ALONE.isdisjoint(words)


def is_hesitation(text: str) -> bool:
    """No words, or only the likes of "um"."""
    return all(_HESITATION.fullmatch(word) for word in _words(text))


def is_backchannel(text: str, confidence: float) -> bool:
    """Sounds of listening, such as "mm-hm" and "okay", which invite the speaker to go on.

    Recognition often makes a doubtful word or two of a hum or a cough, so those count too.
    """
    words = [word for word in _words(text) if not (_HUM.fullmatch(word) or _HESITATION.fullmatch(word))]
    if len(words) <= 2 and confidence < _SURE_OF_A_WORD:
        return _ATTENTION.isdisjoint(words) and len(read_digits(text)) < 3
    return bool(_ACKNOWLEDGEMENT.fullmatch("".join(f"{word} " for word in words)))


def objects(text: str) -> bool:
    return not _ATTENTION.isdisjoint(_words(text))


def word_count(text: str) -> int:
    return len(_words(text))


def quotes(text: str, source: str, at_least: int = 3) -> bool:
    """Whether these words are a stretch of the source, give or take recognition's errors."""
    words, known = _words(text), _words(source)
    if not at_least <= len(words) <= len(known) + 2:
        return False
    # "Send $60 to Bob" said over "Send $50 to Bob" is a correction.
    if len(words) < 10 and any(word[0].isdigit() and word not in known for word in words):
        return False
    return fuzz.partial_ratio(words, known) >= 80


def reads_card(text: str, card: str) -> bool:
    """Whether this is a screen reader going through the confirmation card."""
    words = _words(text)
    is_answer = bool(words) and (words[0] in _AFFIRMATIVE or words[0] == "no")
    return "button" in words or (not is_answer and quotes(text, card))


def names_button(text: str) -> bool:
    """A screen reader may say the card's button with nothing else, so its label is never consent."""
    return _words(text)[:1] == ["confirm"]


def join(first: str, second: str) -> str:
    """Recognition writes each piece as a sentence of its own, even one that carries on from the last."""
    words = _words(second)
    if first and words and words[0] in _JOINING:
        return f"{first.rstrip('.?!… ')} {second[0].lower()}{second[1:]}"
    return f"{first} {second}".strip()


def _words(text: str) -> list[str]:
    return [
        word.replace(",", "").removesuffix(".00") for word in _WORD.findall(text.lower().replace("’", "'"))
    ]
