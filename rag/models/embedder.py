"""The embedding model for passages and questions. It is larger than the router's, and finds more."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from core.embedder import Embedder, embedding_graph
from core.model_files import ModelUnavailable, build_once, model_file

MAX_TOKENS = 256
_GRAPH_VERSION = 1
_MOST_THREADS = 8


class DocumentEmbedder(Hashable, Protocol):
    model: str

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector a text. Blocks, and may be called from any thread."""


@lru_cache(maxsize=1)
def open_embedder(model: str, cache_dir: Path) -> DocumentEmbedder:
    """A process's libraries share one. Blocks."""
    graph = fetch_embedder(model, cache_dir)
    return _Converted(model, graph) if graph else Embedder(model)


def fetch_embedder(model: str, cache_dir: Path) -> Path | None:
    """Downloads what isn't cached. An MPNet model is converted; any other brings its own graph."""

    def convert(folder: Path) -> None:
        model_file(model, "model.safetensors")
        # In a process of its own, since this one would keep the memory that it takes.
        command = [sys.executable, "-P", "-m", "rag.models.embedder_graph", model, str(folder / "model.onnx")]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}"
            raise ModelUnavailable(f"Can't convert the model {model} ({cause}).")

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
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
            return np.concatenate(list(pool.map(self._embedder.embed, ([text] for text in texts))))


class _Converted:
    def __init__(self, model: str, graph: Path) -> None:
        self.model = model
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(str(graph), options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(model_file(model, "tokenizer.json")))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return np.array([self._embed_one(text) for text in texts], np.float32)

    def _embed_one(self, text: str) -> NDArray[np.float32]:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        mean: NDArray[np.float32] = self._session.run(None, {"ids": ids})[0][0]
        return mean / np.linalg.norm(mean)
