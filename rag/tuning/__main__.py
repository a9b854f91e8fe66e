"""Tunes the reranker's model into the verifier, and writes the difference: python -m rag.tuning

Only this command needs PyTorch. It learns a low-rank change (LoRA) to each of the encoder's matrices.
"""

from random import Random

import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]
from numpy.typing import NDArray
from safetensors.numpy import save_file
from tokenizers import Tokenizer
from torch.nn import functional  # type: ignore[import-not-found, unused-ignore]

from rag.models.verifier import BASE_MODEL, CHANGES
from rag.tuning.lora import LowRankModel, Trainer
from rag.tuning.pairs import PairMaker, TrainingPair
from rag.tuning.swaps import with_other_words

_TABLE_PAIRS = 12000
_CLAUSE_ROUNDS = 5
_REWORDINGS = 3000
_RUNS = 2
_BATCH = 16
_LEARNING_RATE = 2e-3
_HEADS = 12
_LAYERS = 6
# The reranker's logits reach 11, which is surer than a verifier has reason to be at first.
_FIRST_SCALE = 0.35


class _Encoder(LowRankModel):
    def __init__(self) -> None:
        super().__init__(BASE_MODEL, norm_epsilon=1e-12)
        for name, weight in self.weights.items():
            if weight.dim() == 2 and ".encoder." in name:
                self.let_change(name)
            elif name.startswith("classifier."):
                self.changes[name] = (weight * _FIRST_SCALE).requires_grad_()

    def log_odds(self, pairs: list[tuple[str, str]]) -> torch.Tensor:
        ids, types, mask = self.encode(pairs, "ids", "type_ids", "attention_mask")
        words, positions, kinds = (
            self.weights[f"bert.embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        states = self.norm("bert.embeddings", words[ids] + positions[: ids.shape[1]] + kinds[types])
        for layer in range(_LAYERS):
            states = self._layer(f"bert.encoder.layer.{layer}", states, mask.bool(), layer == _LAYERS - 1)
        pooled = torch.tanh(self.dense("bert.pooler.dense", states[:, 0]))
        weight, bias = (self.changes[f"classifier.{part}"] for part in ("weight", "bias"))
        return functional.linear(pooled, weight, bias)[:, 0]

    def _layer(self, name: str, states: torch.Tensor, mask: torch.Tensor, is_last: bool) -> torch.Tensor:
        kept = states[:, :1] if is_last else states
        query, key, value = (
            self.dense(f"{name}.attention.self.{part}", source).unflatten(-1, (_HEADS, -1)).transpose(1, 2)
            for part, source in (("query", kept), ("key", states), ("value", states))
        )
        attention = functional.scaled_dot_product_attention(query, key, value, mask[:, None, None])
        return self.after_attention(name, attention.transpose(1, 2).flatten(2), kept)


def _batches(tokenizer: Tokenizer, seed: int) -> list[list[TrainingPair]]:
    """Pairs of one length go together, so that little is padding."""
    maker, random = PairMaker(seed), Random(seed)
    pairs = maker.of_tables(_TABLE_PAIRS) + maker.of_rewordings(_REWORDINGS)
    pairs += [pair for _ in range(_CLAUSE_ROUNDS) for pair in maker.of_clauses()]
    pairs = with_other_words(pairs, random)
    pairs.sort(key=lambda pair: len(tokenizer.encode(pair.question, pair.statement)) + 4 * random.random())
    batches = [pairs[start : start + _BATCH] for start in range(0, len(pairs), _BATCH)]
    random.shuffle(batches)
    return batches


def _tune(seed: int) -> dict[str, NDArray[np.float16]]:
    torch.manual_seed(seed)
    encoder = _Encoder()
    trainer, batches = Trainer(encoder, _LEARNING_RATE), _batches(encoder.tokenizer, seed)
    for step, batch in enumerate(batches, 1):
        log_odds = encoder.log_odds([(pair.question, pair.statement) for pair in batch])
        trainer.step(log_odds, [pair.label for pair in batch], step / len(batches))
    return encoder.stored()


def _mean(name: str, runs: list[NDArray[np.float16]]) -> NDArray[np.float16]:
    """Narrow matrices are set side by side, so that their product is the mean of the runs' products."""
    if name.endswith(".down"):
        return np.concatenate(runs)
    mean = np.concatenate(runs, axis=1) / len(runs) if name.endswith(".up") else np.mean(runs, axis=0)
    return np.asarray(mean, np.float16)


def main() -> None:
    """One run is sure of some things by chance, and the mean of two is so less often."""
    runs = [_tune(seed) for seed in range(_RUNS)]
    save_file({name: _mean(name, [run[name] for run in runs]) for name in runs[0]}, CHANGES)


if __name__ == "__main__":
    main()
