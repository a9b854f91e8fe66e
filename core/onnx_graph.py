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


class Graph:
    """Most methods add nodes and return the name of their output."""

    def __init__(self) -> None:
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        self._model = helper.make_model(onnx.GraphProto(name="model"), opset_imports=opsets, ir_version=8)
        self._graph = self._model.graph

    def input(self, name: str, kind: int, shape: Sequence[int | str]) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        return self.node_with_outputs(1, operator, *inputs, **attributes)[0]

    def node_with_outputs(
        self, count: int, operator: str, *inputs: str | NDArray[Any], **attributes: Any
    ) -> list[str]:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        outputs = [f"node{len(self._graph.node)}.{index}" for index in range(count)]
        self._graph.node.append(helper.make_node(operator, names, outputs, **attributes))
        return outputs

    def rounded_product(
        self, states: str, weight: NDArray[Any], scales: NDArray[Any], bias: NDArray[Any] | str = ""
    ) -> str:
        """`weight` is outputs by inputs, and each of its rows is rounded to multiples of its scale.

        Without VNNI, x86 adds the products of two neighbours in 16 bits, so their sum must be within 127.
        """
        rounded = np.round(weight.T / scales).astype(np.int8)
        return self.node("DynamicQuantizeMatMul", states, rounded, scales, "", bias, domain=FUSED)

    def save(self, path: Path, outputs: Mapping[str, str]) -> None:
        """`outputs` gives a public name to each float that the graph returns."""
        for name, value in outputs.items():
            self._graph.node.append(helper.make_node("Identity", [value], [name]))
            self._graph.output.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))
        onnx.save(self._model, path)

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(values, name))
        return name


def row_scales(values: NDArray[np.float32], largest: int = 127) -> NDArray[np.float32]:
    """For each row, the step that brings its largest value to `largest`."""
    scales: NDArray[np.float32] = np.abs(values).max(axis=-1, initial=1e-8) / largest
    return scales
