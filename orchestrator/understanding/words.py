"""Text as the readers see it: one case, one kind of apostrophe, dash, digit and space."""

import re
import unicodedata
from functools import lru_cache

HESITATION = r"u+[hm]+|e+r+m*|e+h+m*|a+h+|h+m+"
SECOND_THOUGHT = re.compile(
    r"\b(?:no|sorry|actually|i meant?|make (?:it|that)|rather(?! than)|wait|scratch that)\b", re.I
)
"""What follows it replaces what came before."""
RULED_OUT = re.compile(r"\b(?:not|instead of|rather than) (?:(?:on|at|to) )?(?:the )?$", re.I)
"""In the words before something that isn't wanted."""

_PLAIN_MARKS = str.maketrans("’‘ʼ`´“”‐‑–—−", "'''''\"\"-----")
_REPEATED_MARK = re.compile(r"(\W)\1{3,}")
_A_HESITATION = re.compile(HESITATION)
_LEAD_CHARACTERS = 60
WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


@lru_cache(maxsize=256)  # a turn's words go through many readers
def tidy(text: str) -> str:
    """Plain marks, ASCII digits and single spaces, with the case kept. No mark stands four times in a row."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", "".join(map(_plain_character, text)))
    if not text.isprintable():
        text = "".join(c for c in text if c.isprintable() or c.isspace())
    return _REPEATED_MARK.sub(r"\1\1\1", " ".join(text.split()))


def plain(text: str) -> str:
    return tidy(text).lower()


def words(text: str) -> list[str]:
    return WORD.findall(plain(text))


@lru_cache(maxsize=256)
def bare(text: str) -> str:
    """The words alone. Apostrophes go too, since typists leave them out: "dont", "thats"."""
    return " ".join(words(text)).replace("'", "")


def is_hesitation(word: str) -> bool:
    return _A_HESITATION.fullmatch(word) is not None


def lead_up(text: str, end: int) -> str:
    """The few words before a place, so that what is asked of them costs the same however long the text is."""
    start = max(0, end - _LEAD_CHARACTERS)
    return text[text.find(" ", start, end) + 1 or start if start else 0 : end]


def word_set(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    """One that stands for whole words stays as it is: "ﷺ" would make a message 18 times as long."""
    if character.isdecimal():
        return str(int(character))
    written = unicodedata.normalize("NFKC", character.translate(_PLAIN_MARKS)).translate(_PLAIN_MARKS)
    return written if len(written) <= 2 or character in "…ﬃﬄ" else character
