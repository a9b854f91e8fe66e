"""Turns Whisper's safetensors into the two 8-bit ONNX graphs that `OnnxNetwork` runs."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto
from safetensors.numpy import load_file

from core.onnx_graph import FUSED, Graph, row_scales

_NEVER = -1e4
_SMALLEST_GAIN = 0.05
_GELU_FLOOR = 0.2
"""No value of GELU is further below zero."""


def write_graphs(weights: Path, folder: Path) -> None:
    config = json.loads(weights.with_name("config.json").read_bytes())
    generation = json.loads(weights.with_name("generation_config.json").read_bytes())
    tensors = {
        name.removeprefix("model."): tensor.astype(np.float32, copy=False)
        for name, tensor in load_file(weights).items()
    }
    _WhisperGraph(tensors, config).write_encoder(folder / "encoder.onnx")
    _WhisperGraph(tensors, config).write_decoder(folder / "decoder.onnx", generation)
    np.save(folder / "embeddings.npy", tensors["decoder.embed_tokens.weight"].astype(np.float16))
    np.save(folder / "positions.npy", tensors["decoder.embed_positions.weight"])
    for name in ("tokenizer.json", "generation_config.json"):
        shutil.copyfile(weights.with_name(name), folder / name)


class _WhisperGraph(Graph):
    def __init__(self, tensors: dict[str, NDArray[np.float32]], config: dict[str, Any]) -> None:
        super().__init__()
        self._tensors = tensors
        self._config = config
        self._heads: int = config["decoder_attention_heads"]
        self._width: int = config["d_model"]

    def write_encoder(self, path: Path) -> None:
        """Its outputs are the keys and values that each of the decoder's layers attends to."""
        states = self.input("mel", TensorProto.FLOAT, [1, self._config["num_mel_bins"], "frames"])
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            filtered = self.node("Conv", states, *self._pair(name), pads=[1, 1], strides=[stride])
            states = self.node("Gelu", filtered, domain=FUSED)
        length = self.node("Shape", states, start=2)
        positions = self.node("Slice", self._tensors["encoder.embed_positions.weight"], np.array([0]), length)
        states = self.node("Add", self.node("Transpose", states, perm=[0, 2, 1]), positions)
        for layer in range(self._config["encoder_layers"]):
            name = f"encoder.layers.{layer}"
            projected = self._project(states, f"{name}.self_attn", "qkv")
            attention = self.node("MultiHeadAttention", *projected, num_heads=self._heads, domain=FUSED)
            states = self._feed_forward(name, self._add_output(f"{name}.self_attn", attention, states))
        heard = {}
        for layer in range(self._config["decoder_layers"]):
            for kind in "kv":
                name = f"decoder.layers.{layer}.encoder_attn.{kind}_proj"
                [flat] = self._normed_dense(states, "encoder.layer_norm", name)
                by_head = self.node("Reshape", flat, np.array([1, -1, *self._head_shape]))
                heard[f"heard.{layer}.{kind}"] = self.node("Transpose", by_head, perm=[0, 2, 1, 3])
        self.save(path, heard)

    def write_decoder(self, path: Path, generation: dict[str, Any]) -> None:
        """Takes any number of new tokens, and scores the token that follows each from `first_scored` on."""
        states = self.input("tokens", TensorProto.FLOAT, [1, "tokens", self._width])
        first_scored = self.input("first_scored", TensorProto.INT64, [1])
        caches = {}
        for layer in range(self._config["decoder_layers"]):
            name = f"decoder.layers.{layer}"
            projected = self._project(states, f"{name}.self_attn", "qkv")
            attention, caches[f"after.{layer}.k"], caches[f"after.{layer}.v"] = self.node_with_outputs(
                3,
                "MultiHeadAttention",
                *(*projected, "", "", "", *self._keys_and_values("before", layer)),
                num_heads=self._heads,
                unidirectional=1,
                domain=FUSED,
            )
            states = self._add_output(f"{name}.self_attn", attention, states)
            asked = (
                *self._project(states, f"{name}.encoder_attn", "q"),
                *self._keys_and_values("heard", layer),
            )
            attention = self.node("MultiHeadAttention", *asked, num_heads=self._heads, domain=FUSED)
            states = self._feed_forward(name, self._add_output(f"{name}.encoder_attn", attention, states))
        scored = self.node("Slice", states, first_scored, np.array([2**31]), np.array([1]))
        # The tokens after the end of text are languages, tasks and times, which a transcript never has.
        words = self._tensors["decoder.embed_tokens.weight"][: generation["eos_token_id"] + 1]
        banned = np.isin(np.arange(len(words)), generation["suppress_tokens"])
        normed = self.node("LayerNormalization", scored, *self._pair("decoder.layer_norm"))
        self.save(path, {"logits": self._dense(normed, words, np.float32(_NEVER) * banned), **caches})

    @property
    def _head_shape(self) -> tuple[int, int]:
        return self._heads, self._width // self._heads

    def _keys_and_values(self, source: str, layer: int) -> list[str]:
        shape = 1, self._heads, source, self._head_shape[1]
        return [self.input(f"{source}.{layer}.{kind}", TensorProto.FLOAT, shape) for kind in "kv"]

    def _project(self, states: str, name: str, kinds: str) -> list[str]:
        return self._normed_dense(states, f"{name}_layer_norm", *(f"{name}.{kind}_proj" for kind in kinds))

    def _add_output(self, name: str, attention: str, states: str) -> str:
        return self.node("Add", states, self._dense(attention, *self._pair(f"{name}.out_proj")))

    def _feed_forward(self, name: str, states: str) -> str:
        [widened] = self._normed_dense(states, f"{name}.final_layer_norm", f"{name}.fc1")
        active = self.node("Gelu", widened, domain=FUSED)
        # A few positions are hundreds of times louder than the rest here, so each is rounded by itself.
        peaks = self.node("ReduceMax", active, axes=[-1])
        peaks = self.node("Max", peaks, np.array(_GELU_FLOOR, np.float32))
        weight, bias = self._pair(f"{name}.fc2")
        levelled = self.node("Mul", active, self.node("Reciprocal", peaks))
        narrowed = self.node("Mul", self._dense(levelled, weight), peaks)
        return self.node("Add", states, self.node("Add", narrowed, bias))

    def _normed_dense(self, states: str, norm: str, *names: str) -> list[str]:
        """The norm's shift and half of its uneven gain move into the weights, which round better."""
        gain, shift = self._pair(norm)
        moved = np.sqrt(np.maximum(np.abs(gain), _SMALLEST_GAIN))
        normed = self.node("LayerNormalization", states, gain / moved)
        layers = map(self._pair, names)
        return [self._dense(normed, weight * moved, bias + weight @ shift) for weight, bias in layers]

    def _dense(self, states: str, weight: NDArray[np.float32], bias: NDArray[Any] | str = "") -> str:
        neighbours = weight[:, ::2] + weight[:, 1::2]
        return self.rounded_product(states, weight, row_scales(np.hstack([weight, neighbours])), bias)

    def _pair(self, name: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        weight = self._tensors[f"{name}.weight"]
        return weight, self._tensors.get(f"{name}.bias", np.zeros(len(weight), np.float32))  # keys have none
