"""Tunes the reranker's model into the verifier, and writes the difference: python -m rag.tuning

Only this command needs PyTorch. It learns a low-rank change (LoRA) to each of the encoder's matrices.
"""

from random import Random

import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer
from torch.nn import functional  # type: ignore[import-not-found, unused-ignore]

from core.model_files import model_file
from rag.models.verifier import BASE_MODEL, CHANGES
from rag.tuning.pairs import PairMaker, TrainingPair
from rag.tuning.swaps import with_other_words

_TABLE_PAIRS = 12000
_CLAUSE_ROUNDS = 5
_REWORDINGS = 3000
_RUNS = 2
_RANK = 16
_BATCH = 16
_LEARNING_RATE = 2e-3
_WARM_UP = 0.08
_HEADS = 12
_LAYERS = 6
# The reranker's logits reach 11, which is surer than a verifier has reason to be at first.
_FIRST_SCALE = 0.35


class _Encoder:
    def __init__(self) -> None:
        stored = load_file(model_file(BASE_MODEL, "model.safetensors"))
        self._weights = {name: torch.from_numpy(values) for name, values in stored.items()}
        self.changes: dict[str, torch.Tensor] = {}
        for name, weight in self._weights.items():
            if weight.dim() == 2 and ".encoder." in name:
                self.changes[f"{name}.down"] = torch.randn(_RANK, weight.shape[1]) / weight.shape[1] ** 0.5
                self.changes[f"{name}.up"] = torch.zeros(weight.shape[0], _RANK)
            elif name.startswith("classifier."):
                self.changes[name] = weight * _FIRST_SCALE
        for change in self.changes.values():
            change.requires_grad_()

    def logits(self, ids: torch.Tensor, types: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        words, positions, kinds = (
            self._weights[f"bert.embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        states = self._norm("bert.embeddings", words[ids] + positions[: ids.shape[1]] + kinds[types])
        for layer in range(_LAYERS):
            states = self._layer(f"bert.encoder.layer.{layer}", states, mask, layer == _LAYERS - 1)
        pooled = torch.tanh(self._dense("bert.pooler.dense", states[:, 0]))
        return functional.linear(pooled, self.changes["classifier.weight"], self.changes["classifier.bias"])[
            :, 0
        ]

    def _layer(self, name: str, states: torch.Tensor, mask: torch.Tensor, is_last: bool) -> torch.Tensor:
        kept = states[:, :1] if is_last else states
        query, key, value = (
            self._dense(f"{name}.attention.self.{part}", source).unflatten(-1, (_HEADS, -1)).transpose(1, 2)
            for part, source in (("query", kept), ("key", states), ("value", states))
        )
        attention = functional.scaled_dot_product_attention(query, key, value, mask[:, None, None])
        attended = self._dense(f"{name}.attention.output.dense", attention.transpose(1, 2).flatten(2))
        states = self._norm(f"{name}.attention.output", attended + kept)
        widened = functional.gelu(self._dense(f"{name}.intermediate.dense", states))
        return self._norm(f"{name}.output", self._dense(f"{name}.output.dense", widened) + states)

    def _dense(self, name: str, states: torch.Tensor) -> torch.Tensor:
        result = functional.linear(states, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])
        if (down := self.changes.get(f"{name}.weight.down")) is not None:
            result = result + states @ down.T @ self.changes[f"{name}.weight.up"].T
        return result

    def _norm(self, name: str, states: torch.Tensor) -> torch.Tensor:
        weight, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(states, weight.shape, weight, bias, 1e-12)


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
    tokenizer = Tokenizer.from_file(str(model_file(BASE_MODEL, "tokenizer.json")))
    tokenizer.enable_padding()
    encoder, batches = _Encoder(), _batches(tokenizer, seed)
    optimizer = torch.optim.AdamW(encoder.changes.values(), _LEARNING_RATE)
    losses = []
    for step, batch in enumerate(batches, 1):
        done = step / len(batches)
        optimizer.param_groups[0]["lr"] = _LEARNING_RATE * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        encoded = tokenizer.encode_batch([(pair.question, pair.statement) for pair in batch])
        ids, types, mask = (
            torch.tensor([getattr(each, part) for each in encoded])
            for part in ("ids", "type_ids", "attention_mask")
        )
        labels = torch.tensor([float(pair.label) for pair in batch])
        loss = functional.binary_cross_entropy_with_logits(encoder.logits(ids, types, mask.bool()), labels)
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(encoder.changes.values(), 1)
        optimizer.step()
        losses.append(loss.item())
        if step % 50 == 0:
            print(f"{done:.0%}: loss {sum(losses[-50:]) / 50:.3f}", flush=True)
    return {name: change.detach().half().numpy() for name, change in encoder.changes.items()}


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
