"""The parts of a transformer as an 8-bit ONNX graph, made from its safetensors without PyTorch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from core.model_files import model_file

FUSED = "com.microsoft"
# Seven bits: without VNNI, x86 adds products of eight in 16 bits and overflows.
_LARGEST_WEIGHT = 63
_BLOCK = 64


class GraphBuilder:
    """Most methods add nodes and return the name of their output."""

    def __init__(self, model: str) -> None:
        self.config: dict[str, Any] = json.loads(model_file(model, "config.json").read_bytes())
        self._file = model_file(model, "model.safetensors")
        self._model = helper.make_model(
            onnx.GraphProto(name="model"),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)],
            ir_version=8,
        )

    def weights(self, name: str) -> NDArray[np.float32]:
        """Read one at a time, so that the whole model is never in memory at full width."""
        with safe_open(self._file, "numpy") as tensors:
            return np.asarray(tensors.get_tensor(name), np.float32)

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"node{len(self._model.graph.node)}"
        self._model.graph.node.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def exact_dense(self, name: str, states: str) -> str:
        product = self.node("MatMul", states, self.weights(f"{name}.weight").T)
        return self.node("Add", product, self.weights(f"{name}.bias"))

    def dense(self, name: str, states: str) -> str:
        rounded, scales = in_eight_bits(self.weights(f"{name}.weight"), _LARGEST_WEIGHT)
        bias = self.weights(f"{name}.bias")
        return self.node("DynamicQuantizeMatMul", states, rounded.T, scales, "", bias, domain=FUSED)

    def blockwise_dense(self, name: str, states: str) -> str:
        """Slower than `dense`, but a few huge inputs don't round all the others away."""
        weight = self.weights(f"{name}.weight")
        rounded, scales = in_eight_bits(weight.reshape(len(weight), -1, _BLOCK))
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
        return self.node(
            "LayerNormalization",
            self.node("Add", first, second),
            self.weights(f"{name}.LayerNorm.weight"),
            self.weights(f"{name}.LayerNorm.bias"),
            epsilon=self.config["layer_norm_eps"],
        )

    def save(self, path: Path, inputs: list[str], output: str, shape: list[int]) -> None:
        """Each input is one text's tokens, unpadded."""
        graph = self._model.graph
        graph.input.extend(
            helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]) for name in inputs
        )
        graph.output.append(helper.make_tensor_value_info(output, TensorProto.FLOAT, shape))
        onnx.save(self._model, path)

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self._model.graph.initializer)}"
        self._model.graph.initializer.append(numpy_helper.from_array(values, name))
        return name


def in_eight_bits(
    values: NDArray[np.float32], largest: int = 127
) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers, and the scale of each row of them."""
    scales = np.maximum(np.abs(values).max(axis=-1), 1e-8) / largest
    return np.round(values / scales[..., None]).astype(np.int8), scales
