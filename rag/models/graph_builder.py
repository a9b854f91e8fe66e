"""The parts of a transformer as an 8-bit ONNX graph, made from its safetensors without PyTorch."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto
from safetensors import safe_open
from safetensors.numpy import load_file

from core.model_files import model_file
from core.onnx_graph import FUSED, Graph, row_scales

_LARGEST_WEIGHT = 63
_BLOCK = 64
_Dense = Callable[[str, str], str]


class GraphBuilder(Graph):
    def __init__(self, model: str, *inputs: str, changes: Path | None = None) -> None:
        """Each input is one text's tokens, unpadded.

        A change replaces a tensor, or adds the product of two narrow matrices to it (LoRA).
        """
        super().__init__()
        for name in inputs:
            self.input(name, TensorProto.INT64, [1, "tokens"])
        self.config: dict[str, Any] = json.loads(model_file(model, "config.json").read_bytes())
        self._file = model_file(model, "model.safetensors")
        stored = load_file(changes) if changes else {}
        self._changes = {name: values.astype(np.float32) for name, values in stored.items()}

    def weights(self, name: str) -> NDArray[np.float32]:
        """Read one at a time, so that the whole model is never in memory at full width."""
        if name in self._changes:
            return self._changes[name]
        with safe_open(self._file, "numpy") as tensors:
            values = np.asarray(tensors.get_tensor(name), np.float32)
        if f"{name}.up" in self._changes:
            values = values + self._changes[f"{name}.up"] @ self._changes[f"{name}.down"]
        return values

    def word_embeddings(self, name: str) -> str:
        """Of the input `ids`."""
        rounded, scales = _in_eight_bits(self.weights(f"{name}.word_embeddings.weight"))
        whole = self.node("Cast", self.node("Gather", rounded, "ids"), to=TensorProto.FLOAT)
        return self.node("Mul", whole, self.node("Gather", scales[:, None], "ids"))

    def feed_forward(self, layer: str, states: str, widen: _Dense, narrow: _Dense) -> str:
        widened = self.node("Gelu", widen(f"{layer}.intermediate.dense", states), domain=FUSED)
        return self.add_and_norm(f"{layer}.output", narrow(f"{layer}.output.dense", widened), states)

    def exact_dense(self, name: str, states: str) -> str:
        product = self.node("MatMul", states, self.weights(f"{name}.weight").T)
        return self.node("Add", product, self.weights(f"{name}.bias"))

    def dense(self, name: str, states: str) -> str:
        weight, bias = self.weights(f"{name}.weight"), self.weights(f"{name}.bias")
        return self.rounded_product(states, weight, row_scales(weight, _LARGEST_WEIGHT), bias)

    def blockwise_dense(self, name: str, states: str) -> str:
        """Slower than `dense`, but a few huge inputs don't round all the others away."""
        weight = self.weights(f"{name}.weight")
        rounded, scales = _in_eight_bits(weight.reshape(len(weight), -1, _BLOCK))
        product = self.node(
            "MatMulNBits",
            states,
            (rounded.astype(np.int16) + 128).astype(np.uint8),
            scales,
            N=weight.shape[0],
            K=weight.shape[1],
            bits=8,
            block_size=_BLOCK,
            accuracy_level=4,
            domain=FUSED,
        )
        return self.node("Add", product, self.weights(f"{name}.bias"))

    def add_and_norm(self, name: str, first: str, second: str) -> str:
        return self.norm(name, self.node("Add", first, second))

    def norm(self, name: str, states: str) -> str:
        return self.node(
            "LayerNormalization",
            states,
            self.weights(f"{name}.LayerNorm.weight"),
            self.weights(f"{name}.LayerNorm.bias"),
            epsilon=self.config["layer_norm_eps"],
        )


def _in_eight_bits(values: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers, and the scale of each row of them."""
    scales = row_scales(values)
    return np.round(values / scales[..., None]).astype(np.int8), scales
