"""The row of scores that the encoder gives each token, and how tokens make words. Tuning shares both."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from orchestrator.understanding.labels import ACTS, INTENTS, MARKS, ROLES

MOST_TOKENS = 192
PLACES = ("inside", "begins")
"""Of a word, in its request."""
TAGS = ("", "aside", *(f"{role}{place}" for role in ROLES for place in ("", "+")))
"""Of a word: none, or its span's role, with a plus if it isn't the span's first."""

_EDGES = [0, *accumulate(map(len, (PLACES, TAGS, INTENTS, ACTS, MARKS)))]
PLACE, TAG, INTENT, ACT, MARK = (slice(*edges) for edges in pairwise(_EDGES))
WIDTH = _EDGES[-1]


def word_bounds(text: str) -> Iterator[tuple[int, int]]:
    """Only spaces part words, so that no span ends inside "$12.40"."""
    start = 0
    for word in text.split(" "):
        if word:
            yield start, start + len(word)
        start += len(word) + 1
