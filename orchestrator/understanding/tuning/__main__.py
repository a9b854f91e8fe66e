"""Tunes the encoder on the examples, and writes its layers: python -m orchestrator.understanding.tuning"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Annotated

import torch  # type: ignore[import-not-found, unused-ignore]
import typer
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from core.embedder import Embedder
from core.model_files import model_file
from orchestrator.understanding.encoder import BASE_MODEL, TUNED, base_file
from orchestrator.understanding.encoder_graph import word_embeddings
from orchestrator.understanding.labelled import digest, read_examples, read_file
from orchestrator.understanding.outputs import MOST_TOKENS
from orchestrator.understanding.tuning import new_marks, opinions
from orchestrator.understanding.tuning.network import TunableEncoder
from orchestrator.understanding.tuning.targets import Target, target_of
from orchestrator.understanding.tuning.variation import Variation

_BATCH = 48
_BATCHES_SORTED = 4
_HEAD_FASTER = 20
_PULL = 2.0
_WARM_UP = 0.06
_EASY_ODDS = 0.15
"""Of an example that is never missed, against 1 more for one that has just been."""
_OTHERS_FOR_EACH = 7
"""Beside each example that is dwelt on, so that the rest isn't forgotten."""
_WORDINGS_OF_EACH = 5
_COMMON_WORDS = 4000
"""The vocabulary's first, which make no names."""


def main(
    layers: Annotated[str, typer.Option(help="The base model's full weights: a name or a folder.")] = (
        "sentence-transformers/all-MiniLM-L6-v2"
    ),
    embeddings: Annotated[str, typer.Option(help="A folder with its 8-bit export.")] = BASE_MODEL,
    out: Path = TUNED,
    epochs: int = 24,
    rate: float = 1.5e-4,
    seed: int = 0,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the shipped layers.")] = False,
    dwell_on: Annotated[
        Path | None, typer.Option(help="A file of the examples. Each epoch is then short, and about these.")
    ] = None,
    fit_marks: Annotated[
        int, typer.Option(help="With --resume and --dwell-on: only fit this many of the last marks.")
    ] = 0,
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
    network = TunableEncoder(model_file(layers, "model.safetensors"), word_embeddings(embedder.graph), device)
    if resume:
        network.resume(TUNED)

    new = [network.weights[name] for name in ("head.weight", "head.bias")]
    old = [each for each in network.weights.values() if not any(each is other for other in new)]
    optimizer = torch.optim.AdamW(
        [{"params": old, "lr": rate}, {"params": new, "lr": rate * _HEAD_FASTER}], fused=True
    )
    count = len(variation.examples)
    dwelt_on = {*read_file(dwell_on)} if dwell_on else set()
    few = [at for at, each in enumerate(variation.examples) if each in dwelt_on]
    if fit_marks:
        random = Random(seed)
        chosen = [*few * _WORDINGS_OF_EACH, *random.sample(range(count), len(few) * _OTHERS_FOR_EACH)]
        batches = ([*each.values()] for each in _batches(tokenizer, variation, chosen, random))
        new_marks.fit(network, batches, fit_marks)
        head = {name: each for name, each in network.stored().items() if name.startswith("head.")}
        save_file(load_file(TUNED) | head, out, {"examples": digest(examples)})
        return
    sizes = [len(few) * (1 + _OTHERS_FOR_EACH)] * epochs if few else [count, *[count // 2] * (epochs - 1)]
    steps = sum(-(-size // _BATCH) for size in sizes)
    misses = [0.0] * count
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / steps / _WARM_UP, (1 - step / steps) / (1 - _WARM_UP))
    )
    for epoch in range(epochs):
        losses, random = [], Random(f"{seed} {epoch}")
        if few:
            chosen = [*few, *random.sample(range(count), len(few) * _OTHERS_FOR_EACH)]
        else:
            chosen = _hardest_half(misses, random) if epoch else [*range(count)]
        for batch in _batches(tokenizer, variation, chosen, random):
            loss, missed = network.loss([*batch.values()])
            for at, was_missed in zip(batch, missed, strict=True):
                misses[at] = misses[at] / 2 + was_missed
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.weights.values(), 1)
            optimizer.step()
            network.pull_back(_PULL * schedule.get_last_lr()[0])
            schedule.step()
            losses.append(loss.detach())
        print(f"Epoch {epoch + 1} of {epochs}: loss {torch.stack(losses).mean():.3f}", flush=True)
    save_file(network.stored() | opinions.fit(embedder, examples), out, {"examples": digest(examples)})


def _hardest_half(misses: Sequence[float], random: Random) -> list[int]:
    """Most examples teach nothing new once they are learned, so those come only now and then."""
    odds = [random.expovariate(each + _EASY_ODDS) for each in misses]
    return sorted(range(len(misses)), key=odds.__getitem__)[: len(misses) // 2]


def _batches(
    tokenizer: Tokenizer, variation: Variation, chosen: list[int], random: Random
) -> Iterator[dict[int, Target]]:
    """By the example's index. Turns of like length go together, so that little is padding."""
    chosen = random.sample(chosen, len(chosen))
    for start in range(0, len(chosen), _BATCH * _BATCHES_SORTED):
        some = chosen[start : start + _BATCH * _BATCHES_SORTED]
        targets = [(at, target_of(tokenizer, *variation.vary(variation.examples[at]))) for at in some]
        targets.sort(key=lambda each: len(each[1].ids) * random.uniform(0.4, 1))
        batches = [dict(targets[at : at + _BATCH]) for at in range(0, len(targets), _BATCH)]
        yield from random.sample(batches, len(batches))


if __name__ == "__main__":
    typer.run(main)
