"""Text as the readers see it: one case, one kind of apostrophe, dash, digit and space."""

import re
import unicodedata

HESITATION = r"u+[hm]+|e+r+m*|e+h+m*|a+h+|h+m+"
SECOND_THOUGHT = re.compile(
    r"\b(?:no|sorry|actually|i meant?|make (?:it|that)|rather(?! than)|wait|scratch that)\b", re.I
)
"""What follows it replaces what came before."""

_PLAIN_MARKS = str.maketrans("’‘ʼ`“”‐‑–—−", "''''\"\"-----")
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


def tidy(text: str) -> str:
    """Plain marks, ASCII digits and single spaces, with the case kept."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.replace("´", "'")).translate(_PLAIN_MARKS)
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    if not text.isprintable():
        text = "".join(c for c in text if c.isprintable() or c.isspace())
    return " ".join(text.split())


def plain(text: str) -> str:
    return tidy(text).lower()


def words(text: str) -> list[str]:
    return _WORD.findall(plain(text))


def bare(text: str) -> str:
    """The words alone. Apostrophes go too, since typists leave them out: "dont", "thats"."""
    return " ".join(words(text)).replace("'", "")


def word_set(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())
