"""A cross-encoder that says whether a statement answers this very question, and not a neighbouring one.

It is the default reranker with a small change to its weights, which `python -m rag.tuning` learns.
"""

import hashlib
import shutil
from pathlib import Path

from core.model_files import PINS, build_once, model_file
from rag.models.reranker import CrossEncoder

BASE_MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
CHANGES = Path(__file__).with_name("verifier.safetensors")
_GRAPH_VERSION = 1


def fetch_verifier(reranker_model: str, cache_dir: Path) -> Path:
    """A folder with its graph and tokenizer. A copy of the base model as the reranker spares a download."""

    def convert(folder: Path) -> None:
        from rag.models.reranker_graph import write_graph

        with model_file(reranker_model, "model.safetensors").open("rb") as file:
            weights = hashlib.file_digest(file, "sha256").hexdigest()
        base = reranker_model if weights == PINS[BASE_MODEL]["sha256"]["model.safetensors"] else BASE_MODEL
        write_graph(base, folder / "model.onnx", CHANGES)
        shutil.copyfile(model_file(base, "tokenizer.json"), folder / "tokenizer.json")

    name = hashlib.sha256(bytes([_GRAPH_VERSION]) + CHANGES.read_bytes()).hexdigest()[:16]
    return build_once(cache_dir / "verifiers" / name, convert)


def as_rewording(question: str) -> str:
    """In place of a statement, it asks whether the two questions are one."""
    return f"Same question: {question}"


class Verifier(CrossEncoder):
    """Its logits are log-odds."""

    def __init__(self, reranker_model: str, cache_dir: Path) -> None:
        folder = fetch_verifier(reranker_model, cache_dir)
        super().__init__(folder / "model.onnx", folder / "tokenizer.json")

    def sameness(self, question: str, other: str) -> float:
        """The log-odds that the other question asks the same. Blocks."""
        return self.score(question, [as_rewording(other)])[0]
