"""Trains the end-of-turn model, and writes its weights: python -m orchestrator.voice.end_of_turn.training"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]
import typer
from safetensors.numpy import save_file
from tokenizers import Tokenizer

from core.model_files import model_file
from orchestrator.understanding.encoder import BASE_MODEL
from orchestrator.understanding.encoder_graph import word_embeddings
from orchestrator.understanding.labelled import read_examples
from orchestrator.understanding.labels import ASKED
from orchestrator.voice.end_of_turn.model import UNKNOWN, WEIGHTS, Sequel
from orchestrator.voice.end_of_turn.tokens import SUFFIXES, fingerprint, suffix
from orchestrator.voice.end_of_turn.turns import Speakers, SpokenTurn

_WORD_SIZE, _STATE_SIZE = 64, 160
_LONGEST_SAYING = 7
_BATCH = 128
_DROPOUT = 0.15
_UNKNOWN_ODDS = 1.0
"""Against the number of times that a word was seen: rare words teach what to make of unknown ones."""


def main(out: Path = WEIGHTS, epochs: int = 8, rate: float = 6e-3, seed: int = 0) -> None:
    torch.manual_seed(seed)
    random = Random(seed)
    speakers = Speakers(read_examples(), random)
    counts = speakers.counts
    rows = {token: row for row, token in enumerate((each for each in counts if counts[each] > 1), 1)}
    network = _network(list(rows))
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    steps = epochs * -(-len([*speakers.turns()]) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, total_steps=steps, pct_start=0.1)

    def row(token: str) -> int:
        forgotten = random.random() * (_UNKNOWN_ODDS + counts[token]) < _UNKNOWN_ODDS
        return UNKNOWN if forgotten else rows.get(token, UNKNOWN)

    for epoch in range(epochs):
        losses = []
        for batch in _batches([*speakers.turns()], random):
            words = network["words"](_padded([[*map(row, turn.tokens)] for turn in batch]))
            words += network["suffixes"](_padded([[*map(suffix, turn.tokens)] for turn in batch]))
            asked = network["asked"](torch.tensor([[ASKED.index(turn.asked) for turn in batch]])).tanh()
            states, _ = network["gru"](torch.nn.functional.dropout(words, _DROPOUT), asked)
            scores = network["sequel"](torch.nn.functional.dropout(states, _DROPOUT))
            wanted = _padded([turn.sequels for turn in batch])
            errors = torch.nn.functional.cross_entropy(scores.transpose(1, 2), wanted, reduction="none")
            loss = (errors * _padded([turn.weights for turn in batch])).sum() / _BATCH
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
            optimizer.step()
            schedule.step()
            losses.append(loss.item())
        print(f"Epoch {epoch + 1} of {epochs}: loss {np.mean(losses):.3f}", flush=True)
    stored = {name: tensor.half().numpy() for name, tensor in network.state_dict().items()}
    short = {fingerprint(each) for each in speakers.sayings if len(each) <= _LONGEST_SAYING}
    stored["sayings"] = np.array(sorted(short), np.uint32)
    save_file(stored, out, {"vocabulary": " ".join(rows)})


def _network(vocabulary: Sequence[str]) -> Any:
    network = torch.nn.ModuleDict(
        {
            "words": torch.nn.Embedding.from_pretrained(_first_meanings(vocabulary), freeze=False),
            "suffixes": torch.nn.Embedding(SUFFIXES, _WORD_SIZE),
            "asked": torch.nn.Embedding(len(ASKED), _STATE_SIZE),
            "gru": torch.nn.GRU(_WORD_SIZE, _STATE_SIZE, batch_first=True),
            "sequel": torch.nn.Linear(_STATE_SIZE, len(Sequel._fields)),
        }
    )
    for name in ("suffixes", "asked"):
        torch.nn.init.zeros_(network[name].weight)
    return network


def _first_meanings(vocabulary: Sequence[str]) -> Any:
    """The principal components of MiniLM's word embeddings, so that like words start alike."""
    tokenizer = Tokenizer.from_file(str(model_file(BASE_MODEL, "tokenizer.json")))
    tokenizer.no_padding()
    table, *_ = word_embeddings(model_file(BASE_MODEL, "onnx/model_quantized.onnx"))
    meanings = np.array([table[tokenizer.encode(word).ids[1:-1]].mean(axis=0) for word in vocabulary])
    components = np.linalg.svd(meanings - meanings.mean(axis=0), full_matrices=False).U[:, :_WORD_SIZE]
    return torch.tensor(np.insert(components / components.std() / 2, UNKNOWN, 0, axis=0)).float()


def _batches(turns: list[SpokenTurn], random: Random) -> Iterator[list[SpokenTurn]]:
    """Turns of like length go together, so that little is padding."""
    turns.sort(key=lambda turn: len(turn.tokens) * random.uniform(0.5, 1))
    batches = [turns[at : at + _BATCH] for at in range(0, len(turns), _BATCH)]
    yield from random.sample(batches, len(batches))


def _padded(rows: Sequence[Sequence[float]]) -> Any:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[0] * (width - len(row))] for row in rows])


if __name__ == "__main__":
    typer.run(main)
