"""A word that is spelled out, as replies write it: "L-O-P-E-Z". The voice and redaction both read it."""

import re

HYPHEN = "\u2010"
"""Not the keyboard's, so that the hyphens of "R-4820193" stay its own."""
_WITHIN_A_RUN = re.compile(r"(?<=[^\W_])(?=[^\W_])")


def spelled(word: str) -> str:
    """Unchanged if that could be taken for a range, as "3-5" would."""
    parted = _WITHIN_A_RUN.sub(HYPHEN, word)
    return parted if is_spelled(parted) else word


def is_spelled(word: str) -> bool:
    fewest = 2 if any(map(str.isdigit, word)) else 1
    return word.count(HYPHEN) >= fewest and not _WITHIN_A_RUN.search(word)


def joined(text: str) -> str:
    return text.replace(HYPHEN, "")
