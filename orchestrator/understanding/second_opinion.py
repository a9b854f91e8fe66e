"""The untuned model's view of a request's intent, for when the tuned one has doubts.

Tuning costs the encoder some of what it knew about words that no example has. This is kernel ridge regression
on the untuned embeddings of all the examples, through a sample of them (Nyström's method).
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.embedder import Embedder
from orchestrator.understanding.labelled import ASIDE, Example
from orchestrator.understanding.labels import INTENTS
from orchestrator.understanding.words import words

_CENTRES = 4000
_SHARPNESS = 2
_RIDGE = 0.1
_TEMPERATURE = 0.06
_STEP = 1 / 400
"""Of the centres' 8-bit values. No part of a unit vector of this model comes near 127 of them."""
_LONGEST = 64


def fit(embedder: Embedder, examples: Sequence[Example]) -> dict[str, NDArray[Any]]:
    requests = [each.requests[0] for each in examples if len(each.requests) == 1 and not each.after]
    requests = [each for each in requests if each.intent not in (ASIDE, "detail")]
    gists = ["".join(text for text, role in each.pieces if role != ASIDE) for each in requests]
    vectors = embedder.embed([*map(_simplified, gists)])
    chosen = np.random.default_rng(0).choice(len(vectors), _CENTRES, replace=False)
    stored = np.round(vectors[chosen] / _STEP).clip(-127, 127).astype(np.int8)
    centres = stored * _STEP
    likeness, among = (np.exp(_SHARPNESS * (each @ centres.T - 1)) for each in (vectors, centres))
    targets = np.eye(len(INTENTS))[[INTENTS.index(each.intent) for each in requests]]
    penalty = _RIDGE * among + 1e-4 * np.eye(_CENTRES)  # two examples may be alike to the last bit
    weights = np.linalg.solve(likeness.T @ likeness + penalty, likeness.T @ targets)
    return {"opinion.centres": stored, "opinion.weights": weights.astype(np.float32)}


class SecondOpinion:
    def __init__(self, embedder: Embedder, stored: Mapping[str, NDArray[Any]]) -> None:
        self._embedder = embedder
        self._centres = stored["opinion.centres"].astype(np.float32) * _STEP
        self._weights = stored["opinion.weights"]

    def logits(self, text: str) -> NDArray[np.float32]:
        """One for each intent. Blocks."""
        # einsum stays on this thread; "@" may wake BLAS threads, which take the cores that speech needs.
        cosines = np.einsum("ij,j->i", self._centres, self._embedder.embed([_simplified(text)])[0])
        scores = np.einsum("i,ij->j", np.exp(_SHARPNESS * (cosines - 1)), self._weights)
        return np.asarray(scores / _TEMPERATURE, np.float32)


def _simplified(text: str) -> str:
    return " ".join(words(text)[:_LONGEST])
