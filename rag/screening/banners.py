"""Tells a staff-only banner in unforeseen words, by its likeness to examples of banners and other lines."""

import hashlib
import json
import re
from functools import cached_property
from pathlib import Path

import numpy as np

from core.kernel_head import Head, Vectors
from core.model_files import build_once
from rag.models.embedder import DocumentEmbedder

_EXAMPLES = Path(__file__).with_name("banner_examples")
_WORDING_WEIGHT = 1.5
"""A banner and a warning to customers mean much the same, and differ in a word or two."""
_THRESHOLD = 0.1
"""Examples of banners score 1, and the others -1."""
_LONGEST_WORDS = 60
_NEIGHBOURS = 3
_THING_LEAD = 0.03


class Banners:
    """It blocks, and fits itself when it is first asked."""

    def __init__(self, embedder: DocumentEmbedder, cache_dir: Path) -> None:
        self._embedder = embedder
        self._folder = cache_dir / "banners"

    def first_among(self, lines: list[str]) -> str | None:
        fitting = [line for line in lines if 0 < len(_words(line)) <= _LONGEST_WORDS and line[-1] != "?"]
        if not fitting:
            return None
        head, weights = self._fitted
        for line, vector in zip(fitting, self._embedder.embed(list(map(str.lower, fitting))), strict=True):
            if head.likeness(" ".join(_words(line)), vector) @ weights > _THRESHOLD:
                return line
        return None

    def is_thing(self, subject: str) -> bool:
        """Whether it is plainly more like a place or a thing than like information."""
        (vector,) = self._embedder.embed([subject])
        thing, information = (np.sort(each @ vector)[-_NEIGHBOURS:].mean() for each in self._subjects)
        return bool(thing > information + _THING_LEAD)

    @cached_property
    def _subjects(self) -> tuple[Vectors, Vectors]:
        return self._embedded(_examples("things")), self._embedded(_examples("information"))

    @cached_property
    def _fitted(self) -> tuple[Head, Vectors]:
        marked, public = _examples("staff_only"), _examples("public")
        lines = marked + public
        sentences = [" ".join(_words(line)) for line in lines]
        head = Head(sentences, self._embedded(lines), wording_weight=_WORDING_WEIGHT)
        return head, head.inverse() @ np.array([1] * len(marked) + [-1] * len(public), np.float32)

    def _embedded(self, lines: list[str]) -> Vectors:
        key = hashlib.sha256(json.dumps([self._embedder.model, lines]).encode()).hexdigest()[:24]
        kept = build_once(
            self._folder / key, lambda draft: np.save(draft / "vectors", self._embedder.embed(lines))
        )
        vectors: Vectors = np.load(kept / "vectors.npy")
        return vectors


def _examples(name: str) -> list[str]:
    lines = (_EXAMPLES / f"{name}.txt").read_text("utf-8").lower().splitlines()
    return [line for line in lines if not line.startswith("#")]


def _words(line: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub("['’]", "", line.lower()))
