"""From example sentences to probabilities of intents, with the slow steps kept on disk."""

import hashlib
import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from core.embedder import Embedder
from core.model_files import build_once, model_file
from orchestrator.understanding import head
from orchestrator.understanding.head import Head, Vectors
from orchestrator.understanding.spelling import Speller
from orchestrator.understanding.words import HESITATION, words

Examples = Mapping[str, Sequence[str]]

_ROUTING_EXAMPLES = Path(__file__).with_name("examples")
_LONGEST = 64
"""Words. The time to embed grows with the length, and a request is plain well before this."""


def built_in_examples(folder: Path = _ROUTING_EXAMPLES) -> dict[str, list[str]]:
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
        self._embedder = embedder
        self._folder = folder
        labels: dict[str, str] = {}
        vectors: dict[str, Vectors] = {}
        for examples in example_sets:
            for intent, written in examples.items():
                sentences = [sentence for sentence in map(_simplified, written) if sentence]
                labels |= dict.fromkeys(sentences, intent)
                vectors |= zip(sentences, self._embeddings(sentences), strict=True)
        self.intents = sorted(set(labels.values()))
        self._speller = Speller(labels, _vocabulary(embedder.model).__contains__)
        self._head = Head(list(labels), np.array([vectors[sentence] for sentence in labels]))
        targets = np.array(
            [[label == intent for intent in self.intents] for label in labels.values()], np.float32
        )
        recipe = [labels, Path(head.__file__).read_text("utf-8")]
        self._weights = self._kept(recipe, lambda: self._head.fit(list(labels), targets))

    def rank(self, text: str) -> list[tuple[str, float]]:
        """Every intent with its probability, likeliest first. Empty when the text has no words."""
        sentence = self._speller.mend(_simplified(text))
        if not sentence:
            return []
        probabilities = self._head.probabilities(sentence, self._embedder.embed([sentence])[0], self._weights)
        return sorted(zip(self.intents, probabilities.tolist(), strict=True), key=lambda pair: -pair[1])

    def _embeddings(self, sentences: list[str]) -> Vectors:
        return self._kept(sentences, lambda: self._embedder.embed(sentences))

    def _kept(self, recipe: object, compute: Callable[[], Vectors]) -> Vectors:
        key = hashlib.sha256(json.dumps([str(self._embedder.graph), recipe]).encode()).hexdigest()[:24]
        folder = build_once(self._folder / key, lambda draft: np.save(draft / "array.npy", compute()))
        array: Vectors = np.load(folder / "array.npy")
        return array


def _simplified(text: str) -> str:
    """Without case, punctuation and hesitations, typed and recognised text look the same."""
    text = re.sub(
        r"\b[A-Z][a-z]+Bank\b", "bank", re.sub(r"\b(?!robot)\w{3,12}bot\b", "assistant", text, flags=re.I)
    )
    return " ".join([word for word in words(text) if not re.fullmatch(HESITATION, word)][:_LONGEST])


@cache
def _vocabulary(model: str) -> frozenset[str]:
    tokens = json.loads(model_file(model, "tokenizer.json").read_text("utf-8"))["model"]["vocab"]
    return frozenset(token for token in tokens if isinstance(token, str) and token.isalpha())
