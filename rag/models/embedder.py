"""The embedding model for passages and questions. It is larger than the router's, and finds more."""

import hashlib
import json
import os
from collections.abc import Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from core.embedder import Embedder, embedding_graph
from core.model_files import build_once, convert_apart, model_file

_GRAPH_VERSION = 1
_MOST_THREADS = 8


class DocumentEmbedder(Hashable, Protocol):
    model: str

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector a text. Blocks, and may be called from any thread."""


@lru_cache(maxsize=1)
def open_embedder(model: str, cache_dir: Path) -> DocumentEmbedder:
    """A process's libraries share one. Blocks."""
    return Embedder(model, fetch_embedder(model, cache_dir))


def fetch_embedder(model: str, cache_dir: Path) -> Path | None:
    """Downloads what isn't cached. An MPNet model is converted; any other brings its own graph."""

    def convert(folder: Path) -> None:
        convert_apart(model, "rag.models.embedder_graph", model, folder / "model.onnx")

    model_file(model, "tokenizer.json")
    if json.loads(model_file(model, "config.json").read_bytes()).get("model_type") != "mpnet":
        embedding_graph(model)
        return None
    name = hashlib.sha256(f"{_GRAPH_VERSION} {model}".encode()).hexdigest()[:16]
    return build_once(cache_dir / "embedders" / name, convert) / "model.onnx"


class OnAllCores:
    """For loading, where nothing else waits for a core."""

    def __init__(self, embedder: DocumentEmbedder) -> None:
        self.model = embedder.model
        self._embedder = embedder

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        if len(texts) < 2:
            return self._embedder.embed(texts)
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
            return np.concatenate(list(pool.map(self._embedder.embed, ([text] for text in texts))))
