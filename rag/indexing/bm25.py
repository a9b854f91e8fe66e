"""BM25, in its two halves: a term's weight in a passage, and its rarity in the library."""

import math
from collections import Counter

from rag.words import terms

_SATURATION = 1.2
_LENGTH_EFFECT = 0.75
# Fixed, so that a stored weight doesn't depend on the other documents.
_USUAL_TERMS = 50


def term_weights(text: str) -> dict[str, float]:
    """Each from 0 to 1."""
    counts = Counter(terms(text))
    half = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * counts.total() / _USUAL_TERMS)
    return {term: count / (count + half) for term, count in counts.items()}


def rarity(passages_with_term: int, passages: int) -> float:
    return math.log(1 + (passages - passages_with_term + 0.5) / (passages_with_term + 0.5))
