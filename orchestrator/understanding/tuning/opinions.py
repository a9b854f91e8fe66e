"""Fits the second opinion."""

import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer  # type: ignore[import-not-found, unused-ignore]
from sklearn.svm import LinearSVC  # type: ignore[import-not-found, unused-ignore]

from core.embedder import Embedder
from orchestrator.understanding.labelled import ASIDE, Example, LabelledRequest
from orchestrator.understanding.labels import INTENTS
from orchestrator.understanding.second_opinion import (
    CENTRE_STEP,
    PREFIX,
    SHARPNESS,
    WORD_STEP,
    grams,
    simplified,
)

_CENTRES = 4000
_RIDGE = 0.1
_SLACK = 0.5
_NEVER = -1.2
"""The score of an intent that only ever answers a question, as of any that doesn't fit."""


def fit(embedder: Embedder, examples: Sequence[Example]) -> dict[str, NDArray[Any]]:
    alone = [each.requests[0] for each in examples if len(each.requests) == 1 and not each.after]
    every = [request for each in examples if not each.after for request in each.requests]
    stored = _by_meaning(embedder, *_sentences(alone)) | _by_wording(*_sentences(every))
    return {PREFIX + name: np.ascontiguousarray(values) for name, values in stored.items()}


def _sentences(requests: Sequence[LabelledRequest]) -> tuple[list[str], list[int]]:
    requests = [each for each in requests if each.intent not in (ASIDE, "detail")]
    gists = ("".join(text for text, role in each.pieces if role != ASIDE) for each in requests)
    return [*map(simplified, gists)], [INTENTS.index(each.intent) for each in requests]


def _by_meaning(embedder: Embedder, sentences: list[str], intents: list[int]) -> dict[str, NDArray[Any]]:
    """Over all the examples, through a sample of them (Nyström's method)."""
    vectors = embedder.embed(sentences)
    # By their hashes, so that few change when examples are added.
    chosen = np.argsort([zlib.crc32(each.encode()) for each in sentences], kind="stable")[:_CENTRES]
    stored = np.round(vectors[chosen] / CENTRE_STEP).clip(-127, 127).astype(np.int8)
    centres = stored * CENTRE_STEP
    likeness, among = (np.exp(SHARPNESS * (each @ centres.T - 1)) for each in (vectors, centres))
    penalty = _RIDGE * among + 1e-4 * np.eye(_CENTRES)  # two examples may be alike to the last bit
    weights = np.linalg.solve(likeness.T @ likeness + penalty, likeness.T @ np.eye(len(INTENTS))[intents])
    return {"centres": stored, "weights": weights.astype(np.float32)}


def _by_wording(sentences: list[str], intents: list[int]) -> dict[str, NDArray[Any]]:
    counter = TfidfVectorizer(analyzer=grams, min_df=2)
    machine = LinearSVC(C=_SLACK, random_state=0).fit(counter.fit_transform(sentences), intents)
    weights, biases = np.zeros((len(counter.idf_), len(INTENTS))), np.full(len(INTENTS), _NEVER)
    weights[:, machine.classes_], biases[machine.classes_] = machine.coef_.T, machine.intercept_
    return {
        "grams": np.array(sorted(counter.vocabulary_), np.uint32),
        "rarities": counter.idf_.astype(np.float32),
        "gram_weights": np.round(weights / WORD_STEP).clip(-127, 127).astype(np.int8),
        "biases": biases.astype(np.float32),
    }
