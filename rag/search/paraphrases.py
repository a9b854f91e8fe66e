"""Whether two questions are one. Embeddings alone would take an incoming wire's fee for an outgoing one's."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from core.embedder import Embedder
from rag.chunking.splitting import Piece
from rag.content import SECTION_JOINT
from rag.models.verifier import Verifier
from rag.quantities import quantities, without_quantities
from rag.words import are_opposed, folded, terms

# A logistic regression on 149 model-labelled pairs, over the verifier's verdict and the embeddings' cosine.
_BIAS = -7.4
_VERDICT = 1.1
_SIMILARITY = 8.7
_LEAST_SIMILARITY = 0.5

# In its log-odds.
LIKELY = 0.0
PROBABLE = 0.5
SURE = 2.0

_ASKS = re.compile(
    r".*\?$|(?:how|what|when|where|why|who|which|can|do|does|is|are|will) (?:\w+ )?(?:i|you|my)\b", re.I
)


def own_question(piece: Piece) -> str:
    """The question that a passage of an FAQ answers. Empty for any other passage."""
    heading = piece.section.rpartition(SECTION_JOINT)[2] or piece.title
    return heading if _ASKS.match(heading) else ""


class Paraphrases:
    def __init__(self, verifier: Verifier, embedder: Embedder) -> None:
        self._verifier = verifier
        self._vector = lru_cache(maxsize=1024)(lambda question: embedder.embed([question])[0])
        self.sameness = lru_cache(maxsize=4096)(self._sameness)

    def find(self, question: str, others: Sequence[str], least: float) -> int | None:
        """Which of the others asks the same. Blocks."""
        scores = [self.sameness(question, other) for other in others]
        return scores.index(max(scores)) if scores and max(scores) >= least else None

    def _sameness(self, one: str, other: str) -> float:
        """Log-odds: infinite for the same words."""
        if folded(one) == folded(other):
            return math.inf
        first, second = set(quantities(one)), set(quantities(other))
        if are_opposed(set(terms(one)), set(terms(other))) or (first and second and first != second):
            return -math.inf
        if first and second:
            one, other = without_quantities(one), without_quantities(other)
        if (similarity := float(self._vector(one) @ self._vector(other))) < _LEAST_SIMILARITY:
            return -math.inf
        # Both ways, since a narrower question is answered by a wider one and still isn't the same.
        verdicts = self._verifier.sameness(one, other), self._verifier.sameness(other, one)
        return _BIAS + _VERDICT * sum(verdicts) / 2 + _SIMILARITY * similarity
