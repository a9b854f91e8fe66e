"""The classifier on top of the embeddings: kernel ridge regression, which fits in one solve.

Two sentences are alike by their meaning (the embeddings) and by their wording (shared words and word pairs).
Meaning alone puts "what does a transfer cost?" next to "make a transfer"; wording tells them apart.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import hypot, log

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

_SHARPNESS = 2
"""How fast likeness of meaning falls off with the angle between two embeddings."""
_WORDING_WEIGHT = 0.2
_RIDGE = 0.1
_TEMPERATURE = 0.12
"""Turns scores into probabilities."""


class Head:
    def __init__(self, sentences: Sequence[str], vectors: Vectors) -> None:
        self._vectors = vectors
        holders = defaultdict(list)
        for row, sentence in enumerate(sentences):
            for term in _terms(sentence):
                holders[term].append(row)
        self._holders = {term: np.array(rows, np.int32) for term, rows in holders.items()}
        self._lengths = np.array([self._length(_terms(sentence)) for sentence in sentences], np.float32)

    def fit(self, sentences: Sequence[str], targets: Vectors) -> Vectors:
        """The weights for `probabilities`. `targets` has a row a sentence, with a one at its intent."""
        kernel = np.empty((len(sentences), len(sentences)), np.float32)
        np.matmul(self._vectors, self._vectors.T, out=kernel)
        for row, sentence in enumerate(sentences):
            kernel[row] = self._likeness(sentence, kernel[row])
            kernel[row, row] += _RIDGE
        return np.linalg.solve(kernel, targets).astype(np.float32)

    def probabilities(self, sentence: str, vector: Vectors, weights: Vectors) -> Vectors:
        # einsum stays on this thread; "@" may wake BLAS threads, which take the cores that speech needs.
        likeness = self._likeness(sentence, np.einsum("ij,j->i", self._vectors, vector))
        scores = np.einsum("i,ij->j", likeness, weights)
        odds: Vectors = np.exp((scores - scores.max()) / _TEMPERATURE)
        odds /= odds.sum()
        return odds

    def _likeness(self, sentence: str, cosines: Vectors) -> Vectors:
        terms = _terms(sentence)
        shared = np.zeros(len(self._vectors), np.float32)
        for term in terms & self._holders.keys():
            shared[self._holders[term]] += self._rarity(term) ** 2
        wording = shared / (self._lengths * self._length(terms))
        return (np.exp(_SHARPNESS * (cosines - 1)) + _WORDING_WEIGHT * wording).astype(np.float32)

    def _rarity(self, term: str) -> float:
        return log((len(self._vectors) + 1) / (len(self._holders.get(term, ())) + 1)) + 1

    def _length(self, terms: set[str]) -> float:
        return hypot(*map(self._rarity, terms))


def _terms(sentence: str) -> set[str]:
    tokens = ["^", *sentence.replace("'s", " 's").split(), "$"]
    return {*tokens[1:-1], *map(" ".join, pairwise(tokens))}
