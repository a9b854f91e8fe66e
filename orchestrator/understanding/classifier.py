"""From example sentences to probabilities of intents, with the slow steps kept on disk."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cache, partial
from pathlib import Path

import numpy as np

from core import kernel_head
from core.embedder import Embedder
from core.kernel_head import Head, Vectors
from core.model_files import build_once, model_file
from orchestrator.understanding.spelling import Speller
from orchestrator.understanding.words import is_hesitation, words

Examples = Mapping[str, Sequence[str]]

_FEW_SHOT_WEIGHT = 2
"""A bank's own task has a dozen examples against the hundreds of `question` and `off_topic`."""
_LONGEST = 64
"""Words. The time to embed grows with the length, and a request is plain well before this."""


def read_sentences(folder: Path) -> dict[str, list[str]]:
    """One file an intent, one sentence a line."""
    return {
        path.stem: [
            line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")
        ]
        for path in sorted(folder.glob("*.txt"))
    }


class Classifier:
    """Blocks while it fits or loads. Where two sets hold the same sentence, the later one counts."""

    def __init__(self, embedder: Embedder, folder: Path, example_sets: Sequence[Examples]) -> None:
        self._few_shot: list[str] = []
        self._embedder = embedder
        self._folder = folder
        self._labels, vectors = self._read(example_sets)
        self.intents = sorted(set(self._labels.values()))
        self._speller = self._new_speller(self._labels)
        self._heads = [Head(list(self._labels), np.array(list(vectors.values())))]
        recipe = [self._labels, Path(kernel_head.__file__).read_text("utf-8")]
        self._inverse_file = partial(self._kept, [recipe, "inverse"], self._heads[0].inverse)
        self._weights: Vectors = np.load(self._kept(recipe, lambda: self._fit(self._labels)))

    def extended(self, examples: Examples) -> "Classifier":
        """With more examples, also of new intents. It shares this one's, so it is quick to fit and small."""
        labels, vectors = self._read([examples])
        added = {sentence: intent for sentence, intent in labels.items() if sentence not in self._labels}
        other = copy(self)
        other._speller = self._new_speller(self._labels | labels)
        new = sorted(set(labels.values()) - set(self.intents))
        other.intents, other._few_shot = [*self.intents, *new], [*self._few_shot, *new]
        other._weights = np.pad(self._weights, [(0, 0), (0, len(new))])
        if len(added) < len(labels):
            other._weights = other._fit({each: labels.get(each, was) for each, was in self._labels.items()})
        if added:
            own = Head(list(added), np.array([vectors[sentence] for sentence in added]), self._heads[0])
            other._heads = [*self._heads, own]
            other._weights = own.fit_beside_shared(self._inverse(), other._weights, other._targets(added))
        return other

    def rank(self, text: str) -> list[tuple[str, float]]:
        """Every intent with its probability, likeliest first. Empty when the text has no words."""
        sentence = self._speller.mend(_simplified(text))
        if not sentence:
            return []
        vector = self._embedder.embed([sentence])[0]
        likeness = np.concatenate([each.likeness(sentence, vector) for each in self._heads])
        chances = kernel_head.probabilities(likeness, self._weights).tolist()
        return sorted(zip(self.intents, chances, strict=True), key=lambda pair: -pair[1])

    def knows(self, word: str) -> bool:
        return word in _vocabulary(self._embedder.model)

    def _read(self, example_sets: Sequence[Examples]) -> tuple[dict[str, str], dict[str, Vectors]]:
        """Each sentence's intent, and its embedding."""
        labels: dict[str, str] = {}
        vectors: dict[str, Vectors] = {}
        for examples in example_sets:
            for intent, written in examples.items():
                sentences = [sentence for sentence in map(_simplified, written) if sentence]
                labels |= dict.fromkeys(sentences, intent)
                embeddings = np.load(self._kept(sentences, partial(self._embedder.embed, sentences)))
                vectors |= zip(sentences, embeddings, strict=True)
        return labels, vectors

    def _new_speller(self, sentences: Iterable[str]) -> Speller:
        return Speller(sentences, self.knows)

    def _fit(self, labels: dict[str, str]) -> Vectors:
        return self._inverse() @ self._targets(labels)

    def _targets(self, labels: dict[str, str]) -> Vectors:
        weights = [_FEW_SHOT_WEIGHT if intent in self._few_shot else 1 for intent in self.intents]
        return np.array(
            (np.array(list(labels.values()))[:, np.newaxis] == self.intents) * weights, np.float32
        )

    def _inverse(self) -> Vectors:
        """Read for each fit, since it is large and nothing else needs it."""
        inverse: Vectors = np.load(self._inverse_file(), mmap_mode="r")
        return inverse

    def _kept(self, recipe: object, compute: Callable[[], Vectors]) -> Path:
        key = hashlib.sha256(json.dumps([str(self._embedder.graph), recipe]).encode()).hexdigest()[:24]
        return (
            build_once(self._folder / key, lambda draft: np.save(draft / "array.npy", compute()))
            / "array.npy"
        )


def _simplified(text: str) -> str:
    """Without case, punctuation and hesitations, typed and recognised text look the same."""
    return " ".join([word for word in words(text) if not is_hesitation(word)][:_LONGEST])


@cache
def _vocabulary(model: str) -> frozenset[str]:
    tokens = json.loads(model_file(model, "tokenizer.json").read_text("utf-8"))["model"]["vocab"]
    return frozenset(token for token in tokens if isinstance(token, str) and token.isalpha())
