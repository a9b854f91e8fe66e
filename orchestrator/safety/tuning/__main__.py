"""Tunes the entailment model, and writes the difference: python -m orchestrator.safety.tuning

Only this command needs PyTorch. It learns a low-rank change (LoRA) to the upper layers' matrices. A general
model takes a rule without its condition, or "or" in place of "and", as entailed.
"""

from collections.abc import Iterator
from random import Random

import torch  # type: ignore[import-not-found, unused-ignore]
from safetensors.numpy import save_file
from tokenizers import Tokenizer
from torch.nn import functional  # type: ignore[import-not-found, unused-ignore]

from orchestrator.safety.entailment_model import BASE_MODEL, CHANGES
from orchestrator.safety.tuning.pairs import Labelled, make_pairs
from rag.tuning.lora import LowRankModel, Trainer

_SHARES = (1, 0.7, 0.5, 0.5)
"""Of the pairs, in each pass. Later passes leave out the easiest, which teach little."""
_UNSEEN_MARGIN = 2.0
_BATCH = 16
_LEARNING_RATE = 7e-4
_HEADS = 12
_LAYERS = 12
_FROZEN_LAYERS = 3
_EXACT_DISTANCES = 128
_NO_DISTANCE = 256
"""Its row among the distances' vectors."""
# Attention's queries and keys stay as they are, and with them its tables of distances.
_CHANGED = ("attention.self.value_proj", "attention.output.dense", "intermediate.dense", "output.dense")


class _Encoder(LowRankModel):
    def __init__(self) -> None:
        super().__init__(BASE_MODEL, norm_epsilon=1e-7)
        for name, values in self.weights.items():
            if name.startswith("deberta.encoder.layer.") and "LayerNorm" not in name:
                self.weights[name] = values.bfloat16()
        self._distances = self.norm("deberta.encoder", self.weights["deberta.encoder.rel_embeddings.weight"])
        for layer in range(_FROZEN_LAYERS, _LAYERS):
            for part in _CHANGED:
                self.let_change(f"deberta.encoder.layer.{layer}.{part}.weight")
        self._tables = {
            name: _by_head(self.dense(name, self._distances[None].bfloat16()))
            for layer in range(_LAYERS)
            for name in (f"deberta.encoder.layer.{layer}.attention.self.{x}_proj" for x in ("query", "key"))
        }

    def log_odds(self, pairs: list[tuple[str, str]]) -> torch.Tensor:
        ids, mask = self.encode(pairs, "ids", "attention_mask")
        with torch.autocast("cpu", torch.bfloat16):  # several times faster, where the processor has it
            first = self._first_token(ids, mask.bool())
        logits = self.dense("classifier", functional.gelu(self.dense("pooler.dense", first.float())))
        return logits[:, 0] - logits[:, 1]

    def _first_token(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        words = self.weights["deberta.embeddings.word_embeddings.weight"][ids]
        states = self.norm("deberta.embeddings", words)
        for layer in range(_LAYERS):
            name = f"deberta.encoder.layer.{layer}"
            attended = self._attention(f"{name}.attention.self", states, mask)
            if layer == _LAYERS - 1:
                attended, states = attended[:, :1], states[:, :1]
            states = self.after_attention(name, attended, states)
        return states[:, 0]

    def _attention(self, name: str, states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        query, key, value = (
            _by_head(self.dense(f"{name}.{part}_proj", states)) for part in ("query", "key", "value")
        )
        places = torch.arange(states.shape[1])
        reach = len(places) - 1
        needed = slice(_NO_DISTANCE - reach, _NO_DISTANCE + reach + 1)
        columns = (places[:, None] - places + reach).expand(len(states), _HEADS, -1, -1)
        of_queries = (query @ self._tables[f"{name}.key_proj"][:, :, needed].mT).gather(-1, columns)
        of_keys = (key @ self._tables[f"{name}.query_proj"][:, :, needed].mT).gather(-1, columns.mT).mT
        scores = (query @ key.mT + of_queries + of_keys) / (3 * query.shape[-1]) ** 0.5
        weights = scores.masked_fill(~mask[:, None, None], -1e4).softmax(-1)
        return (weights @ value).transpose(1, 2).flatten(2)


def _by_head(states: torch.Tensor) -> torch.Tensor:
    return states.unflatten(-1, (_HEADS, -1)).transpose(1, 2)


def _batches(
    tokenizer: Tokenizer, random: Random, share: float, margins: dict[tuple[str, bool], float]
) -> list[list[Labelled]]:
    """`margins` say how surely each hypothesis was last judged right."""
    pairs = [each for each in make_pairs(random) if len(tokenizer.encode(*each[0])) <= _EXACT_DISTANCES]
    pairs.sort(
        key=lambda each: margins.get((each[0].hypothesis, each[1]), _UNSEEN_MARGIN) + random.gauss(0, 2)
    )
    del pairs[round(share * len(pairs)) :]
    # Pairs of one length go together, so that little is padding.
    pairs.sort(key=lambda each: len(tokenizer.encode(*each[0])) + 6 * random.random())
    batches = [pairs[start : start + _BATCH] for start in range(0, len(pairs), _BATCH)]
    random.shuffle(batches)
    return batches


def _schedule(
    tokenizer: Tokenizer, margins: dict[tuple[str, bool], float]
) -> Iterator[tuple[float, list[Labelled]]]:
    """Each batch, with the part of the work that is done by its middle."""
    random = Random(0)
    for at, share in enumerate(_SHARES):
        batches = _batches(tokenizer, random, share, margins)
        for number, batch in enumerate(batches):
            yield (sum(_SHARES[:at]) + share * (number + 0.5) / len(batches)) / sum(_SHARES), batch


def main() -> None:
    torch.manual_seed(0)
    encoder = _Encoder()
    trainer, margins = Trainer(encoder, _LEARNING_RATE), dict[tuple[str, bool], float]()
    for done, batch in _schedule(encoder.tokenizer, margins):
        log_odds = encoder.log_odds([pair for pair, _ in batch])
        for (pair, label), odds in zip(batch, log_odds.tolist(), strict=True):
            margins[pair.hypothesis, label] = odds if label else -odds
        trainer.step(log_odds, [label for _, label in batch], done)
    save_file(encoder.stored(), CHANGES)


if __name__ == "__main__":
    main()
