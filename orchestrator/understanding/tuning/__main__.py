"""Tunes the encoder on the examples, and writes its layers: python -m orchestrator.understanding.tuning"""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Annotated

import torch  # type: ignore[import-not-found, unused-ignore]
import typer
from safetensors.numpy import save_file
from tokenizers import Tokenizer

from core.embedder import Embedder
from core.model_files import model_file
from orchestrator.understanding import second_opinion
from orchestrator.understanding.encoder import BASE_MODEL, TUNED, base_file
from orchestrator.understanding.encoder_graph import word_embeddings
from orchestrator.understanding.labelled import digest, read_examples
from orchestrator.understanding.outputs import MOST_TOKENS
from orchestrator.understanding.tuning.network import Network
from orchestrator.understanding.tuning.targets import Target, target_of
from orchestrator.understanding.tuning.variation import Variation

_BATCH = 48
_BATCHES_SORTED = 4
_HEAD_FASTER = 20
_PULL = 2.0
_WARM_UP = 0.06
_COMMON_WORDS = 4000
"""The vocabulary's first, which make no names."""


def main(
    layers: Annotated[str, typer.Option(help="The base model's full weights: a name or a folder.")] = (
        "sentence-transformers/all-MiniLM-L6-v2"
    ),
    embeddings: Annotated[str, typer.Option(help="A folder with its 8-bit export.")] = BASE_MODEL,
    out: Path = TUNED,
    epochs: int = 12,
    rate: float = 1.5e-4,
    seed: int = 0,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the shipped layers.")] = False,
) -> None:
    torch.manual_seed(seed)
    torch.set_float32_matmul_precision("high")
    tokenizer = Tokenizer.from_file(str(base_file(embeddings, "tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    tokens = [str(tokenizer.id_to_token(at)) for at in range(_COMMON_WORDS, tokenizer.get_vocab_size())]
    examples = read_examples()
    variation = Variation(examples, [each for each in tokens if each.isascii() and each.isalpha()], seed)
    embedder = Embedder(embeddings)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network = Network(model_file(layers, "model.safetensors"), word_embeddings(embedder.graph), device)
    if resume:
        network.resume(TUNED)

    new = [network.weights[name] for name in ("head.weight", "head.bias")]
    old = [each for each in network.weights.values() if not any(each is other for other in new)]
    optimizer = torch.optim.AdamW(
        [{"params": old, "lr": rate}, {"params": new, "lr": rate * _HEAD_FASTER}], fused=True
    )
    steps = epochs * -(-len(variation.examples) // _BATCH)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / steps / _WARM_UP, (1 - step / steps) / (1 - _WARM_UP))
    )
    for epoch in range(epochs):
        losses = []
        for batch in _batches(tokenizer, variation, Random(f"{seed} {epoch}")):
            loss = network.loss(batch)
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.weights.values(), 1)
            optimizer.step()
            network.pull_back(_PULL * schedule.get_last_lr()[0])
            schedule.step()
            losses.append(loss.detach())
        print(f"Epoch {epoch + 1} of {epochs}: loss {torch.stack(losses).mean():.3f}", flush=True)
    save_file(network.stored() | second_opinion.fit(embedder, examples), out, {"examples": digest(examples)})


def _batches(tokenizer: Tokenizer, variation: Variation, random: Random) -> Iterator[list[Target]]:
    """Turns of like length go together, so that little is padding."""
    examples = random.sample(variation.examples, len(variation.examples))
    for start in range(0, len(examples), _BATCH * _BATCHES_SORTED):
        some = examples[start : start + _BATCH * _BATCHES_SORTED]
        targets = [target_of(tokenizer, *variation.vary(example)) for example in some]
        targets.sort(key=lambda each: len(each.ids) * random.uniform(0.4, 1))
        batches = [targets[at : at + _BATCH] for at in range(0, len(targets), _BATCH)]
        yield from random.sample(batches, len(batches))


if __name__ == "__main__":
    typer.run(main)
