"""Converts models into the forms that the worker runs. `media.models` runs this as a program."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from ctranslate2.specs import WhisperSpec
from onnx.utils import Extractor
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from media.recognition.whisper_graphs import write_graphs


def split_voice(graph: Path, folder: Path) -> None:
    """Cuts a Piper voice before its decoder, which can then turn a few frames at a time into audio."""
    model = onnx.load(graph)
    nodes = model.graph.node
    latents = [node.input[0] for node in nodes if node.op_type == "Conv" and "dec.conv_pre" in node.input[1]]
    durations = [node.output[0] for node in nodes if node.op_type == "Ceil"]
    if len(latents) != 1 or len(durations) != 1:
        raise ValueError("it is not a Piper VITS voice")
    # A voice with several speakers feeds the speaker's embedding to its decoder too.
    inputs = [graph_input.name for graph_input in model.graph.input]
    speaker = [name for name in inputs if name == "sid"]
    for name in (*latents, *durations):
        model.graph.value_info.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))
    extractor = Extractor(model)
    onnx.save(extractor.extract_model(inputs, latents + durations), folder / "planner.onnx")
    onnx.save(extractor.extract_model(latents + speaker, ["output"]), folder / "decoder.onnx")
    shutil.copyfile(f"{graph}.json", folder / "config.json")


def convert_for_ctranslate2(weights: Path, folder: Path) -> None:
    """Transformers' safetensors to CTranslate2's int8. CTranslate2's own converter needs PyTorch."""
    config = json.loads(weights.with_name("config.json").read_bytes())
    generation = json.loads(weights.with_name("generation_config.json").read_bytes())
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _WhisperWeights(weights).fill(spec)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation.get("alignment_heads", [])
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())

    ids = Tokenizer.from_file(str(weights.with_name("tokenizer.json"))).get_vocab()
    timestamps = [f"<|{step * 0.02:.2f}|>" for step in range(config["vocab_size"] - len(ids))]
    spec.register_vocabulary(sorted(ids, key=ids.__getitem__) + timestamps)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))
    shutil.copyfile(weights.with_name("tokenizer.json"), folder / "tokenizer.json")


class _WhisperWeights:
    def __init__(self, path: Path) -> None:
        self._tensors = {
            name.removeprefix("model."): tensor.astype(np.float32, copy=False)
            for name, tensor in load_file(path).items()
        }

    def fill(self, spec: Any) -> None:
        self._linear(spec.encoder.conv1, "encoder.conv1")
        self._linear(spec.encoder.conv2, "encoder.conv2")
        embeddings = self._tensors["decoder.embed_tokens.weight"]
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings
        for name, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            stack.position_encodings.encodings = self._tensors[f"{name}.embed_positions.weight"]
            self._norm(stack.layer_norm, f"{name}.layer_norm")
            for index, layer in enumerate(stack.layer):
                prefix = f"{name}.layers.{index}"
                self._attention(layer.self_attention, f"{prefix}.self_attn", ["q k v", "out"])
                if name == "decoder":
                    self._attention(layer.attention, f"{prefix}.encoder_attn", ["q", "k v", "out"])
                self._linear(layer.ffn.linear_0, f"{prefix}.fc1")
                self._linear(layer.ffn.linear_1, f"{prefix}.fc2")
                self._norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")

    def _attention(self, spec: Any, prefix: str, fused: list[str]) -> None:
        for linear, parts in zip(spec.linear, fused, strict=True):
            self._linear(linear, *(f"{prefix}.{part}_proj" for part in parts.split()))
        self._norm(spec.layer_norm, f"{prefix}_layer_norm")

    def _linear(self, spec: Any, *names: str) -> None:
        weights = [self._tensors[f"{name}.weight"] for name in names]
        no_bias = np.zeros(len(weights[0]), np.float32)  # the keys have none
        spec.weight = np.concatenate(weights)
        spec.bias = np.concatenate([self._tensors.get(f"{name}.bias", no_bias) for name in names])

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._tensors[f"{name}.weight"], self._tensors[f"{name}.bias"]


if __name__ == "__main__":
    conversions = {"whisper": write_graphs, "ctranslate2": convert_for_ctranslate2, "voice": split_voice}
    conversions[sys.argv[1]](Path(sys.argv[2]), Path(sys.argv[3]))
