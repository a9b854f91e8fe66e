"""Makes the encoder's 8-bit ONNX graph from the tuned layers and the base model's word embeddings."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from safetensors.numpy import load_file

from core.onnx_graph import FUSED, Graph

LAYERS, HEADS, NORM_EPSILON = 6, 12, 1e-12


def word_embeddings(base_graph: Path) -> list[NDArray[Any]]:
    """The 8-bit table, its scale and its zero point. Tuning leaves them alone, so they aren't shipped."""
    graph = onnx.load(base_graph).graph
    tensors = {tensor.name: tensor for tensor in graph.initializer}
    return [
        onnx.numpy_helper.to_array(tensors[f"embeddings.word_embeddings.weight_{part}"])
        for part in ("quantized", "scale", "zero_point")
    ]


def write_graph(base_graph: Path, tuned: Path, path: Path) -> None:
    graph, stored = Graph(), load_file(tuned)

    def weights(name: str) -> NDArray[np.float32]:
        return stored[name].astype(np.float32)

    @cache
    def levelled(states: str) -> tuple[str, str]:
        """Each token is divided by its own peak, or one's huge values would round the others' away."""
        peaks = graph.node("ReduceMax", graph.node("Abs", states), axes=[-1])
        return graph.node("Div", states, peaks), peaks

    def dense(name: str, states: str) -> str:
        scales, (inputs, peaks) = weights(f"{name}.scales"), levelled(states)
        product = graph.rounded_product(inputs, weights(f"{name}.weight") * scales[:, None], scales)
        return graph.node("Add", graph.node("Mul", product, peaks), weights(f"{name}.bias"))

    def add_and_norm(name: str, first: str, second: str) -> str:
        gain, bias = (weights(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        total = graph.node("Add", first, second)
        return graph.node("LayerNormalization", total, gain, bias, epsilon=NORM_EPSILON)

    ids = graph.input("ids", onnx.TensorProto.INT64, [1, "tokens"])
    asked = graph.node("Gather", weights("asked"), graph.input("asked", onnx.TensorProto.INT64, [1]))
    table, scale, zero = word_embeddings(base_graph)
    words = graph.node("DequantizeLinear", graph.node("Gather", table, ids), scale, zero)
    positions = graph.node("Slice", weights("positions"), np.array([0]), graph.node("Shape", ids, start=1))
    states = add_and_norm("embeddings", graph.node("Add", words, positions), asked)
    for name in (f"encoder.layer.{layer}" for layer in range(LAYERS)):
        parts = [dense(f"{name}.attention.self.{part}", states) for part in ("query", "key", "value")]
        attention = graph.node("MultiHeadAttention", *parts, num_heads=HEADS, domain=FUSED)
        attended = dense(f"{name}.attention.output.dense", attention)
        states = add_and_norm(f"{name}.attention.output", attended, states)
        widened = graph.node("Gelu", dense(f"{name}.intermediate.dense", states), domain=FUSED)
        states = add_and_norm(f"{name}.output", dense(f"{name}.output.dense", widened), states)
    scores = graph.node("Add", graph.node("MatMul", states, weights("head.weight").T), weights("head.bias"))
    graph.save(path, {"scores": scores})
