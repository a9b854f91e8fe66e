"""Turns a BERT cross-encoder's safetensors into an 8-bit ONNX graph, without PyTorch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from core.model_files import ModelUnavailable, model_file

_FUSED = "com.microsoft"
# Seven bits: without VNNI, x86 adds products of eight in 16 bits and overflows.
_LARGEST_WEIGHT = 63


def write_graph(model: str, path: Path) -> None:
    """The graph takes one pair's `ids` and `types`, unpadded, and gives its `logit`."""
    config = json.loads(model_file(model, "config.json").read_bytes())
    if config.get("architectures") != ["BertForSequenceClassification"]:
        raise ModelUnavailable(f"The reranker {model} is not a BERT cross-encoder.")
    bert = _Bert(load_file(model_file(model, "model.safetensors")), config)
    states = bert.embeddings()
    layers = config["num_hidden_layers"]
    for layer in range(layers):
        states = bert.layer(f"bert.encoder.layer.{layer}", states, is_last=layer == layers - 1)
    pooled = bert.node("Tanh", bert.exact_dense("bert.pooler.dense", states))
    bert.nodes.append(helper.make_node("Identity", [bert.exact_dense("classifier", pooled)], ["logit"]))
    graph = helper.make_graph(
        bert.nodes,
        "reranker",
        [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]) for name in ("ids", "types")],
        [helper.make_tensor_value_info("logit", TensorProto.FLOAT, [1, 1, 1])],
        bert.constants,
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), path)


class _Bert:
    """Each method adds nodes and returns the name of their output."""

    def __init__(self, weights: dict[str, NDArray[Any]], config: dict[str, Any]) -> None:
        self._weights = {name: values.astype(np.float32, copy=False) for name, values in weights.items()}
        self._config = config
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def embeddings(self) -> str:
        def table(kind: str) -> NDArray[Any]:
            return self._weights[f"bert.embeddings.{kind}_embeddings.weight"]

        halved = self.node("Gather", table("word").astype(np.float16), "ids")
        words = self.node("Cast", halved, to=TensorProto.FLOAT)
        length = self.node("Shape", "ids", start=1)
        positions = self.node("Slice", table("position"), np.array([0]), length)
        types = self.node("Gather", table("token_type"), "types")
        return self._add_and_norm("bert.embeddings", self.node("Add", words, positions), types)

    def layer(self, name: str, states: str, is_last: bool) -> str:
        # Only the first token is classified, so the last layer works out no other.
        kept = self.node("Gather", states, np.array([0]), axis=1) if is_last else states
        attention = self.node(
            "MultiHeadAttention",
            self._dense(f"{name}.attention.self.query", kept),
            self._dense(f"{name}.attention.self.key", states),
            self._dense(f"{name}.attention.self.value", states),
            num_heads=self._config["num_attention_heads"],
            domain=_FUSED,
        )
        attended = self._dense(f"{name}.attention.output.dense", attention)
        states = self._add_and_norm(f"{name}.attention.output", attended, kept)
        widened = self.node("Gelu", self._dense(f"{name}.intermediate.dense", states), domain=_FUSED)
        return self._add_and_norm(f"{name}.output", self._dense(f"{name}.output.dense", widened), states)

    def exact_dense(self, name: str, states: str) -> str:
        product = self.node("MatMul", states, self._weights[f"{name}.weight"].T)
        return self.node("Add", product, self._weights[f"{name}.bias"])

    def _dense(self, name: str, states: str) -> str:
        weight = self._weights[f"{name}.weight"].T
        scales = np.maximum(np.abs(weight).max(axis=0), 1e-8) / _LARGEST_WEIGHT
        rounded = np.round(weight / scales).astype(np.int8)
        bias = self._weights[f"{name}.bias"]
        return self.node("DynamicQuantizeMatMul", states, rounded, scales, "", bias, domain=_FUSED)

    def _add_and_norm(self, name: str, first: str, second: str) -> str:
        return self.node(
            "LayerNormalization",
            self.node("Add", first, second),
            self._weights[f"{name}.LayerNorm.weight"],
            self._weights[f"{name}.LayerNorm.bias"],
            epsilon=self._config["layer_norm_eps"],
        )

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(values, name))
        return name
