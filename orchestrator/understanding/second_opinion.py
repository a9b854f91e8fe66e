"""Two simpler views of a request's intent, for when the tuned model has doubts. Each errs in other places.

Tuning costs the encoder some of what it knew about words that no example has, so one view is kernel ridge
regression on the untuned embeddings. The other is linear in the words and their pairs, and so is never
carried away by a sentence's general drift. `tuning/opinions.py` fits both.
"""

import zlib
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.embedder import Embedder
from orchestrator.understanding.words import words

PREFIX = "opinion."
SHARPNESS = 2
CENTRE_STEP = 1 / 400
"""Of the centres' 8-bit values. No part of a unit vector of this model comes near 127 of them."""
WORD_STEP = 1 / 20
VOTES = 2.4
"""What the sum of the model's logits and these is divided by."""
_BY_MEANING = 1 / 0.06
_BY_WORDING = 4
_LONGEST = 64


def simplified(text: str) -> str:
    return " ".join(words(text)[:_LONGEST])


def grams(sentence: str) -> list[int]:
    """The checksums of its words and pairs of words."""
    said = sentence.split()
    return sorted(
        {zlib.crc32(each.encode(errors="replace")) for each in [*said, *map(" ".join, pairwise(said))]}
    )


class SecondOpinion:
    def __init__(self, embedder: Embedder, stored: Mapping[str, NDArray[Any]]) -> None:
        self._embedder = embedder
        self._stored = {name.removeprefix(PREFIX): values for name, values in stored.items()}
        self._centres = self._stored.pop("centres").astype(np.float32) * CENTRE_STEP

    def logits(self, text: str) -> NDArray[np.float32]:
        """One for each intent. Blocks."""
        sentence = simplified(text)
        return np.asarray(
            _BY_MEANING * self._by_meaning(sentence) + _BY_WORDING * self._by_wording(sentence), np.float32
        )

    def _by_meaning(self, sentence: str) -> NDArray[Any]:
        # einsum stays on this thread; "@" may wake BLAS threads, which take the cores that speech needs.
        cosines = np.einsum("ij,j->i", self._centres, self._embedder.embed([sentence])[0])
        return np.asarray(np.einsum("i,ij->j", np.exp(SHARPNESS * (cosines - 1)), self._stored["weights"]))

    def _by_wording(self, sentence: str) -> NDArray[Any]:
        known, said = self._stored["grams"], np.array(grams(sentence), np.uint32)
        places = np.searchsorted(known, said).clip(max=len(known) - 1)
        places = places[known[places] == said]
        rarities = self._stored["rarities"][places]
        shares = rarities / (np.linalg.norm(rarities) or 1)
        scores = np.einsum("i,ij->j", shares, self._stored["gram_weights"][places] * WORD_STEP)
        return np.asarray(scores + self._stored["biases"])
