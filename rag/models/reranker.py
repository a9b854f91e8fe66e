"""A cross-encoder, which reads a question and a passage together and says how well one answers the other."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from core.inference import open_session, open_tokenizer
from core.model_files import build_once, model_file
from core.priority import give_way

_MAX_TOKENS = 256
_THREADS = 2
_GRAPH_VERSION = 1


def fetch_reranker(model: str, cache_dir: Path) -> Path:
    """The model's graph, downloaded and converted unless it is cached."""

    def convert(folder: Path) -> None:
        from rag.models.reranker_graph import write_graph

        write_graph(model, folder / "model.onnx")

    model_file(model, "tokenizer.json")
    name = hashlib.sha256(f"{_GRAPH_VERSION} {model}".encode()).hexdigest()[:16]
    return build_once(cache_dir / "rerankers" / name, convert) / "model.onnx"


class CrossEncoder:
    """`score` blocks, and may be called from any thread."""

    def __init__(self, graph: Path, tokenizer: Path) -> None:
        self._session = open_session(graph)
        self._tokenizer = open_tokenizer(tokenizer, _MAX_TOKENS)
        self._pool = ThreadPoolExecutor(_THREADS, "reranker", initializer=give_way)

    def score(self, question: str, texts: Sequence[str]) -> list[float]:
        """A logit for each text."""
        return list(self._pool.map(partial(self._score_one, question), texts))

    def knows(self, word: str) -> bool:
        """Whether it reads a lower-case word whole."""
        return self._tokenizer.token_to_id(word) is not None

    def _score_one(self, question: str, text: str) -> float:
        pair = self._tokenizer.encode(question, text)
        inputs = {"ids": np.array([pair.ids], np.int64), "types": np.array([pair.type_ids], np.int64)}
        return float(self._session.run(None, inputs)[0].item())


class Reranker(CrossEncoder):
    """Its logits go from about -11 for unrelated to 11."""

    def __init__(self, model: str, cache_dir: Path) -> None:
        super().__init__(fetch_reranker(model, cache_dir), model_file(model, "tokenizer.json"))
