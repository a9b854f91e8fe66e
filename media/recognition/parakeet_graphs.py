"""Turns Parakeet TDT's safetensors into the three ONNX graphs that `Parakeet` runs."""

import json
import math
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto
from onnx.external_data_helper import set_external_data
from safetensors import safe_open

from core.onnx_graph import FUSED, Graph, row_scales
from media.protocol import MAX_SPAN_SECONDS

_MOST_FRAMES = math.ceil(MAX_SPAN_SECONDS / 0.08) + 8
_LARGE_BYTES = 64 * 1024
_PAGE_BYTES = 4096
_BATCH_NORM_EPSILON = 1e-5
_SMALLEST_GAIN = 0.05
_HALF_STEP = np.float32(0.5)
"""A conformer block has two feed-forward modules, and adds half of each."""
_BLOCK = 128
_UNCLIPPED = 0.92
"""The share of a block's range that its levels cover. Finer steps are worth clipping its extremes."""

_Floats = NDArray[np.float32]


def write_parakeet_graphs(weights: Path, folder: Path) -> None:
    config = json.loads(weights.with_name("config.json").read_bytes())
    if config.get("model_type") != "parakeet_tdt":
        raise ValueError("it is not a Parakeet TDT model")
    _Encoder(weights, folder / "encoder.onnx").write(config["encoder_config"])
    _Decoder(weights, folder / "predictor.onnx").write_predictor(config)
    _Decoder(weights, folder / "joint.onnx").write_joint(config)
    for name in ("config.json", "tokenizer.json"):
        shutil.copyfile(weights.with_name(name), folder / name)


class _StreamedGraph(Graph):
    """Reads one weight at a time and writes it beside the graph, so that neither is ever all in memory."""

    def __init__(self, weights: Path, path: Path) -> None:
        super().__init__()
        self._weights = weights
        self._path = path

    def _tensor(self, name: str) -> _Floats:
        with safe_open(self._weights, "numpy") as tensors:
            return np.asarray(tensors.get_tensor(name), np.float32)

    def _pair(self, name: str) -> tuple[_Floats, _Floats]:
        return self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")

    def _dense(self, states: str, weight: _Floats, bias: _Floats | str = "") -> str:
        neighbours = weight[:, ::2] + weight[:, 1::2]
        return self.rounded_product(
            states, weight, np.maximum(row_scales(weight), row_scales(neighbours)), bias
        )

    def _four_bit_product(self, states: str, weight: _Floats) -> str:
        """Each block of a row gets 16 levels of its own."""
        outputs, inputs = weight.shape
        blocks = weight.reshape(outputs, -1, _BLOCK)
        low, high = blocks.min(axis=-1, keepdims=True), blocks.max(axis=-1, keepdims=True)
        steps = np.maximum(high - low, 1e-8) * _UNCLIPPED / 15
        zeros = np.round(7.5 - (low + high) / 2 / steps).clip(0, 15)
        levels = (np.round(blocks / steps) + zeros).clip(0, 15)
        offsets = levels - zeros
        scales = (offsets * blocks).sum(axis=-1) / np.square(offsets).sum(axis=-1).clip(
            min=1
        )  # least squares
        return self.node(
            "MatMulNBits",
            *(states, _two_to_a_byte(levels), scales, _two_to_a_byte(zeros[..., 0])),
            K=inputs,
            N=outputs,
            bits=4,
            block_size=_BLOCK,
            accuracy_level=4,  # multiplies in 8 bits
            domain=FUSED,
        )

    def _constant(self, values: NDArray[Any]) -> str:
        name = super()._constant(values)
        if values.nbytes >= _LARGE_BYTES:
            tensor, beside = self._graph.initializer[-1], self._path.with_suffix(".weights")
            with beside.open("ab") as file:
                file.write(bytes(-file.tell() % _PAGE_BYTES))
                set_external_data(tensor, beside.name, file.tell(), values.nbytes)
                file.write(tensor.raw_data)
            tensor.ClearField("raw_data")
        return name


class _Encoder(_StreamedGraph):
    """A FastConformer: from mel frames of 10 ms to states of 80 ms."""

    def write(self, config: dict[str, Any]) -> None:
        self._heads: int = config["num_attention_heads"]
        self._width: int = config["hidden_size"]
        states = self._subsample(self.input("mel", TensorProto.FLOAT, ["frames", config["num_mel_bins"]]))
        self._note_places(states, config["conv_kernel_size"])
        for layer in range(config["num_hidden_layers"]):
            name = f"encoder.layers.{layer}"
            states = self.node("Add", states, self._feed_forward(states, name, 1))
            states = self.node("Add", states, self._attend(states, name))
            states = self.node("Add", states, self._convolve(states, name))
            states = self.node("Add", states, self._feed_forward(states, name, 2))
            states = self.node("LayerNormalization", states, *self._pair(f"{name}.norm_out"))
        self.save(self._path, {"states": self._levelled_dense(states, *self._pair("encoder_projector"))})

    def _subsample(self, mel: str) -> str:
        name, halving = "encoder.subsampling", {"pads": [1] * 4, "strides": [2, 2]}
        image = self.node("Unsqueeze", mel, np.array([0, 1]))
        image = self.node("Relu", self.node("Conv", image, *self._pair(f"{name}.layers.0"), **halving))
        for layer in (2, 5):
            weight, bias = self._pair(f"{name}.layers.{layer}")
            image = self.node("Conv", image, weight, bias, group=len(bias), **halving)
            image = self.node("Relu", self.node("Conv", image, *self._pair(f"{name}.layers.{layer + 1}")))
        frames = self.node("Reshape", self.node("Transpose", image, perm=[0, 2, 1, 3]), np.array([0, 0, -1]))
        return self._levelled_dense(frames, *self._pair(f"{name}.linear"))

    def _note_places(self, states: str, kernel: int) -> None:
        """What every layer needs to know of the utterance's length."""
        length = self.node("Shape", states, start=1, end=2)
        places = self.node("Range", np.array(0), self.node("Squeeze", length), np.array(1))
        column = self.node("Unsqueeze", places, np.array([1]))
        self._windows = self.node("Add", column, np.arange(kernel))
        self._distances_in_use = (
            self.node("Sub", np.array([_MOST_FRAMES]), length),
            self.node("Add", np.array([_MOST_FRAMES - 1]), length),
        )
        last = self.node("Sub", length, np.ones((1, self._heads, 1, 1), np.int64))
        self._distance_of_pair = self.node("Add", last, self.node("Sub", places, column))
        distances = np.arange(_MOST_FRAMES - 1, -_MOST_FRAMES, -1)
        angles = np.outer(distances, 1e4 ** -(np.arange(0, self._width, 2) / self._width))
        waves = np.stack([np.sin(angles), np.cos(angles)], axis=-1)
        self._distance_waves = waves.reshape(len(distances), -1).astype(np.float32)

    def _feed_forward(self, states: str, layer: str, number: int) -> str:
        """These hold two thirds of the weights, and lose nothing in 4 bits. 8 would be quicker."""
        widening, narrowing = (self._tensor(f"{layer}.feed_forward{number}.linear{n}.weight") for n in (1, 2))
        normed, widening, bias = self._normalise(states, f"{layer}.norm_feed_forward{number}", widening)
        widened = self.node("Add", self._four_bit_product(normed, widening), bias)
        return self._four_bit_product(self._silu(widened), narrowing * _HALF_STEP)

    def _attend(self, states: str, layer: str) -> str:
        name = f"{layer}.self_attn"
        weight = np.vstack([self._tensor(f"{name}.{kind}_proj.weight") for kind in "qkv"])
        projected = self._dense(*self._normalise(states, f"{layer}.norm_self_att", weight))
        queries, keys, values = self.node_with_outputs(3, "Split", projected, axis=-1)
        attention = self.node(
            "MultiHeadAttention",
            self.node("Add", queries, self._tensor(f"{name}.bias_u").ravel()),
            *(keys, values, "", "", self._distance_scores(queries, name)),
            num_heads=self._heads,
            domain=FUSED,
        )
        return self._levelled_dense(attention, self._tensor(f"{name}.o_proj.weight"))

    def _distance_scores(self, queries: str, name: str) -> str:
        """A distance's key doesn't depend on the sound, so each is worked out here."""
        head_width = self._width // self._heads
        table = self._distance_waves @ self._tensor(f"{name}.relative_k_proj.weight").T / head_width**0.5
        table = table.reshape(-1, self._heads, head_width).astype(np.float16)
        keys = self.node("Cast", self.node("Slice", table, *self._distances_in_use), to=TensorProto.FLOAT)
        by_head = self.node("Reshape", queries, np.array([1, -1, self._heads, head_width]))
        by_head = self.node("Add", by_head, self._tensor(f"{name}.bias_v"))
        scores = self.node(
            "MatMul",
            self.node("Transpose", by_head, perm=[0, 2, 1, 3]),
            self.node("Transpose", keys, perm=[1, 2, 0]),
        )
        return self.node("GatherElements", scores, self._distance_of_pair, axis=3)

    def _convolve(self, states: str, layer: str) -> str:
        name = f"{layer}.conv"
        widening, narrowing = (self._tensor(f"{name}.pointwise_conv{n}.weight")[..., 0] for n in (1, 2))
        widened = self._dense(*self._normalise(states, f"{layer}.norm_conv", widening))
        signal, gate = self.node_with_outputs(2, "Split", widened, axis=-1)
        gated = self.node("Mul", signal, self.node("Sigmoid", gate))
        gain, shift = self._pair(f"{name}.norm")
        gain = gain / np.sqrt(self._tensor(f"{name}.norm.running_var") + _BATCH_NORM_EPSILON)
        shift = shift - gain * self._tensor(f"{name}.norm.running_mean")
        taps = self._tensor(f"{name}.depthwise_conv.weight")[:, 0].T * gain
        # onnxruntime's Conv would take the channels one at a time.
        padded = self.node("Pad", gated, np.array([0, len(taps) // 2, 0] * 2))
        weighted = self.node("Mul", self.node("Gather", padded, self._windows, axis=1), taps)
        filtered = self.node("Add", self.node("ReduceSum", weighted, np.array([2]), keepdims=0), shift)
        return self._levelled_dense(self._silu(filtered), narrowing)

    def _silu(self, states: str) -> str:
        return self.node("QuickGelu", states, alpha=1.0, domain=FUSED)

    def _normalise(self, states: str, norm: str, weight: _Floats) -> tuple[str, _Floats, _Floats]:
        """The norm's shift and half of its uneven gain move into the next weights, which round better."""
        gain, shift = self._pair(norm)
        moved = np.sqrt(np.maximum(np.abs(gain), _SMALLEST_GAIN))
        return self.node("LayerNormalization", states, gain / moved), weight * moved, weight @ shift

    def _levelled_dense(self, states: str, weight: _Floats, bias: _Floats | None = None) -> str:
        """Some frames are far louder than the rest, so each is rounded by itself."""
        peaks = self.node("ReduceMax", self.node("Abs", states), axes=[-1])
        peaks = self.node("Max", peaks, np.array(1e-6, np.float32))
        product = self.node("Mul", self._dense(self.node("Div", states, peaks), weight), peaks)
        return product if bias is None else self.node("Add", product, bias)


class _Decoder(_StreamedGraph):
    def write_predictor(self, config: dict[str, Any]) -> None:
        """An LSTM's step: from a token and the memory of those before it, what it expects next."""
        layers, width = config["num_decoder_layers"], config["decoder_hidden_size"]
        embeddings = self._tensor("decoder.embedding.weight").astype(np.float16)
        embedding = self.node("Gather", embeddings, self.input("token", TensorProto.INT64, [1]))
        states = self.node("Cast", embedding, to=TensorProto.FLOAT)
        memory = self.input("memory", TensorProto.FLOAT, [2 * layers, width])
        before, after = self.node_with_outputs(2 * layers, "Split", memory), []
        for layer, (hidden, cell) in enumerate(zip(before[::2], before[1::2], strict=True)):
            gates = self.node(
                "Add", self._lstm_dense(states, f"ih_l{layer}"), self._lstm_dense(hidden, f"hh_l{layer}")
            )
            admit, keep, news, show = self.node_with_outputs(4, "Split", gates, axis=1)
            cell = self.node("Add", self._gate(keep, cell), self._gate(admit, self.node("Tanh", news)))
            states = self._gate(show, self.node("Tanh", cell))
            after += [states, cell]
        expected = self._dense(states, *self._pair("decoder.decoder_projector"))
        self.save(self._path, {"expected": expected, "remembered": self.node("Concat", *after, axis=0)})

    def write_joint(self, config: dict[str, Any]) -> None:
        """Scores every token, and then every number of frames that it may last."""
        shape = [1, config["decoder_hidden_size"]]
        both = self.node(
            "Add", *(self.input(name, TensorProto.FLOAT, shape) for name in ("heard", "expected"))
        )
        self.save(self._path, {"logits": self._dense(self.node("Relu", both), *self._pair("joint.head"))})

    def _lstm_dense(self, states: str, name: str) -> str:
        weight, bias = (self._tensor(f"decoder.lstm.{part}_{name}") for part in ("weight", "bias"))
        return self._dense(states, weight, bias)

    def _gate(self, gate: str, values: str) -> str:
        return self.node("Mul", self.node("Sigmoid", gate), values)


def _two_to_a_byte(levels: _Floats) -> NDArray[np.uint8]:
    return (levels[..., ::2] + 16 * levels[..., 1::2]).astype(np.uint8)
