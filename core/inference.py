"""Opens a text model's graph and tokenizer."""

from pathlib import Path

import onnxruntime
from tokenizers import Tokenizer


def open_session(graph: Path) -> onnxruntime.InferenceSession:
    """A run takes one core, and gives its memory back."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def open_tokenizer(path: Path, most_tokens: int | None) -> Tokenizer:
    """It pads nothing, and cuts off what is over `most_tokens`."""
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    if most_tokens:
        tokenizer.enable_truncation(most_tokens)
    return tokenizer
