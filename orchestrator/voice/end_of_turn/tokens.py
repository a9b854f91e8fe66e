"""Speech as the end-of-turn model reads it: words without case or marks, and every number alike."""

import zlib
from collections.abc import Sequence

from orchestrator.understanding.numerals import figures_for_words
from orchestrator.understanding.words import is_hesitation, plain, words

SUFFIXES = 512
"""A word's last letters tell its part of speech, even when the word is unknown. They share this many rows."""

NUMBER = "0"
_CURRENCY_SIGNS = "$£€₹"


def tokens(text: str) -> list[str]:
    """Recognisers put a full stop after anything, so marks say nothing."""
    found: list[str] = []
    for written in figures_for_words(plain(text)).split():
        for word in words(written):
            token = _token(word.replace("'", ""))
            if token != NUMBER or found[-1:] != [NUMBER]:
                found.append(token)
        if written[0] in _CURRENCY_SIGNS:
            found.append("dollars")
    return found


def suffix(token: str) -> int:
    return zlib.crc32(token[-3:].encode()) % SUFFIXES


def fingerprint(said: Sequence[str]) -> int:
    return zlib.crc32(" ".join(said).encode())


def _token(word: str) -> str:
    if word[0].isdigit():
        return f"{NUMBER}th" if word.endswith(("st", "nd", "rd", "th")) else NUMBER
    return "um" if is_hesitation(word) else word
