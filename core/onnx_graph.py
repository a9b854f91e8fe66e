"""Builds 8-bit ONNX graphs from a transformer's weights, without PyTorch."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

FUSED = "com.microsoft"
"""The domain of onnxruntime's own operators."""

_LARGEST_WEIGHT = 127


class Graph:
    """Each method adds nodes and returns the name of their output."""

    def __init__(self) -> None:
        self._inputs: list[onnx.ValueInfoProto] = []
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def input(self, name: str, kind: int, shape: Sequence[int | str]) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        return self.node_with_outputs(1, operator, *inputs, **attributes)[0]

    def node_with_outputs(
        self, count: int, operator: str, *inputs: str | NDArray[Any], **attributes: Any
    ) -> list[str]:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        outputs = [f"node{len(self._nodes)}.{index}" for index in range(count)]
        self._nodes.append(helper.make_node(operator, names, outputs, **attributes))
        return outputs

    def dense(self, states: str, weight: NDArray[Any], bias: NDArray[Any] | str = "") -> str:
        """`weight` is outputs by inputs, as PyTorch keeps it."""
        # Without VNNI, x86 adds the products of two neighbours in 16 bits, so their sum has to fit as well.
        neighbours = weight[:, ::2] + weight[:, 1::2]
        scales = np.abs(np.hstack([weight, neighbours])).max(axis=1, initial=1e-8) / _LARGEST_WEIGHT
        rounded = np.round(weight.T / scales).astype(np.int8)
        return self.node("DynamicQuantizeMatMul", states, rounded, scales, "", bias, domain=FUSED)

    def save(self, path: Path, outputs: Mapping[str, str]) -> None:
        """`outputs` gives a public name to each float that the graph returns."""
        named = [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        returned = [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes + named, path.stem, self._inputs, returned, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), path)

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name
