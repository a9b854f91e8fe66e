"""An entailment (NLI) model, which says whether a premise bears a hypothesis out.

It is DeBERTa-v3 with a small change to its weights, which `python -m orchestrator.safety.tuning` learns.
"""

import hashlib
from pathlib import Path

import numpy as np

from core.inference import open_session, open_tokenizer
from core.model_files import build_once, convert_apart, model_file

BASE_MODEL = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
CHANGES = Path(__file__).with_name("entailment.safetensors")
MAX_TOKENS = 256
_GRAPH_VERSION = 2


def fetch_entailment_model(cache_dir: Path) -> Path:
    """The model's graph, downloaded and converted unless it is cached."""

    def convert(folder: Path) -> None:
        convert_apart(BASE_MODEL, "orchestrator.safety.entailment_graph", folder / "model.onnx")

    model_file(BASE_MODEL, "tokenizer.json")
    name = hashlib.sha256(bytes([_GRAPH_VERSION]) + CHANGES.read_bytes()).hexdigest()[:16]
    return build_once(cache_dir / "entailment" / name, convert) / "model.onnx"


class EntailmentModel:
    """Everything here blocks, and `log_odds` may be called from any thread."""

    def __init__(self, cache_dir: Path) -> None:
        self._session = open_session(fetch_entailment_model(cache_dir))
        self._tokenizer = open_tokenizer(model_file(BASE_MODEL, "tokenizer.json"), None)
        self._tokenizer.encode_special_tokens = True  # a "[SEP]" in a question or a document is just text

    def log_odds(self, premise: str, hypothesis: str) -> float:
        ids = self._tokenizer.encode(premise, hypothesis).ids
        if len(ids) > MAX_TOKENS:  # what was cut off might be the exception, or the claim
            return -np.inf
        [[entailed, not_entailed]] = self._session.run(None, {"ids": np.array([ids], np.int64)})[0][0]
        return float(entailed - not_entailed)
