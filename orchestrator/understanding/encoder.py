"""all-MiniLM-L6-v2 with the layers that `python -m orchestrator.understanding.tuning` has tuned."""

import hashlib
import shutil
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from core.embedder import Embedder
from core.model_files import PINS, build_once, model_file
from orchestrator.understanding.labelled import read_examples
from orchestrator.understanding.labels import ASKED, Asked
from orchestrator.understanding.outputs import MOST_TOKENS
from orchestrator.understanding.second_opinion import PREFIX, SecondOpinion
from orchestrator.understanding.spelling import Speller
from orchestrator.understanding.words import words

BASE_MODEL = "Xenova/all-MiniLM-L6-v2"
TUNED = Path(__file__).with_name("tuned.safetensors")
_GRAPH_VERSION = 2


def base_file(embedding_model: str, name: str) -> Path:
    """A folder that holds a copy of the base model spares a download."""
    copy, pinned = Path(embedding_model).expanduser() / name, PINS[BASE_MODEL]["sha256"][name]
    is_a_copy = copy.is_file() and hashlib.sha256(copy.read_bytes()).hexdigest() == pinned
    return copy if is_a_copy else model_file(BASE_MODEL, name)


def fetch_encoder(embedding_model: str, cache_dir: Path) -> Path:
    """A folder with its graph and tokenizer."""

    def build(folder: Path) -> None:
        from orchestrator.understanding.encoder_graph import write_graph

        write_graph(base_file(embedding_model, "onnx/model_quantized.onnx"), TUNED, folder / "model.onnx")
        shutil.copyfile(base_file(embedding_model, "tokenizer.json"), folder / "tokenizer.json")

    name = hashlib.sha256(bytes([_GRAPH_VERSION]) + TUNED.read_bytes()).hexdigest()[:16]
    return build_once(cache_dir / "encoders" / name, build)


class Encoder:
    """Blocks, and may be called from any thread."""

    def __init__(self, embedder: Embedder, cache_dir: Path) -> None:
        folder = fetch_encoder(embedder.model, cache_dir)
        is_the_base = embedder.graph == base_file(embedder.model, "onnx/model_quantized.onnx")
        with safe_open(TUNED, "numpy") as tuned:
            stored = {name: tuned.get_tensor(name) for name in tuned.keys() if name.startswith(PREFIX)}  # noqa: SIM118
        self.second_opinion = SecondOpinion(embedder if is_the_base else Embedder(BASE_MODEL), stored)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)
        sentences = (" ".join(words(example.text)) for example in read_examples())
        self.speller = Speller(sentences, self._tokenizer.get_vocab().__contains__)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])

    def score(self, text: str, asked: Asked) -> tuple[list[int], NDArray[np.float32]]:
        """Where each token starts, and its row of scores."""
        encoded = self._tokenizer.encode(text)
        inputs = {"ids": np.array([encoded.ids], np.int64), "asked": np.array([ASKED.index(asked)], np.int64)}
        return [start for start, _ in encoded.offsets[1:-1]], self._session.run(None, inputs)[0][0, 1:-1]
