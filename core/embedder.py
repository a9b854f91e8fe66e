"""Sentence embeddings on onnxruntime, for routing and for documents."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.inference import open_session, open_tokenizer
from core.model_files import ModelUnavailable, model_file

MAX_TOKENS = 256


def embedding_graph(model: str) -> Path:
    """The model's 8-bit export if it has one, which takes half the time and a quarter of the memory."""
    try:
        return model_file(model, "onnx/model_quantized.onnx")
    except ModelUnavailable:
        return model_file(model, "onnx/model.onnx")


class Embedder:
    """Mean-pooled unit vectors. `embed` blocks, and may be called from any thread."""

    def __init__(self, model: str, graph: Path | None = None) -> None:
        """`graph` takes the place of the model's own export. It may give the mean of the tokens' states."""
        self.model = model
        self._tokenizer = open_tokenizer(model_file(model, "tokenizer.json"), MAX_TOKENS)
        self.graph = graph or embedding_graph(model)
        self._session = open_session(self.graph)
        self._input_names = [graph_input.name for graph_input in self._session.get_inputs()]
        self.dimensions = len(self._embed_one(""))

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row a text. On a CPU, padded batches are no faster than one text at a time."""
        return np.array([self._embed_one(text) for text in texts], np.float32).reshape(-1, self.dimensions)

    def _embed_one(self, text: str) -> NDArray[np.float32]:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        others = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {name: others.get(name, ids) for name in self._input_names})[0]
        mean: NDArray[np.float32] = states.reshape(-1, states.shape[-1]).mean(axis=0)
        return mean / np.linalg.norm(mean)
