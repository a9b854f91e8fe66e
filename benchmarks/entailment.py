"""How many false rewordings would be said, and how many faithful ones kept: python -m benchmarks.entailment

Each line of the file is JSON with a title, section, passage, question, and a faithful and a false rewording.
"""

import argparse
import asyncio
import json
import time
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from core.settings import Settings
from core.tenants import Filters
from orchestrator.llm.sentences import SentenceStream
from orchestrator.safety.entailment import Entailment
from orchestrator.safety.entailment_model import EntailmentModel
from orchestrator.safety.grounding import Grounding
from orchestrator.safety.output_filter import Unsayable, vet
from rag.results import Passage

PAIRS = Path(__file__).with_name("entailment_pairs.jsonl")


@dataclass
class Tally:
    pairs: int = 0
    false_said: list[str] = field(default_factory=list)
    faithful_stopped: list[str] = field(default_factory=list)
    milliseconds: list[tuple[float, float]] = field(default_factory=list)
    """For each sentence that passed or met the model: by the clock, and of the processor."""


async def measure(path: Path, entailment: Entailment) -> Tally:
    tally = Tally()
    for line in filter(str.strip, (await asyncio.to_thread(path.read_text, "utf-8")).split("\n")):
        row = json.loads(line)
        passage = Passage(path.name, row["title"], row["section"], row["passage"], 0, 0, 0, 0, 0)
        evidence = Grounding([passage], row["question"], entailment)
        tally.pairs += 1
        if reason := await _stopped_as(row["faithful"], evidence, tally):
            tally.faithful_stopped.append(f"{reason}: {row['question']} {row['faithful']}")
        if not await _stopped_as(row["false"], evidence, tally):
            tally.false_said.append(f"{row['question']} {row['false']}")
    return tally


async def _stopped_as(text: str, evidence: Grounding, tally: Tally) -> str | None:
    """None if all of it is said. As in an answer, nothing follows a sentence that was stopped."""
    stream, reason = SentenceStream(), None
    sentences = [*stream.add(text), *stream.finish()]
    for at, sentence in enumerate(sentences):
        clock, processor = time.perf_counter(), time.process_time()
        try:
            vet(sentence, Filters())
            await evidence.support(sentence, sentences[:at])
        except Unsayable as fault:
            reason = str(fault)
        if reason in (None, "unsupported_claim"):
            spent = 1000 * (time.perf_counter() - clock), 1000 * (time.process_time() - processor)
            tally.milliseconds.append(spent)
        if reason:
            break
    return reason


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="?", type=Path, default=PAIRS)
    parser.add_argument("--show", action="store_true", help="list the mistakes")
    options = parser.parse_args()
    tally = asyncio.run(measure(options.pairs, Entailment(EntailmentModel(Settings().cache_dir))))
    if options.show:
        for mistake in [*(f"said: {text}" for text in tally.false_said), *sorted(tally.faithful_stopped)]:
            print(mistake)
    kept = tally.pairs - len(tally.faithful_stopped)
    print(f"False ones said: {len(tally.false_said)} of {tally.pairs}")
    print(f"Faithful ones kept: {kept} of {tally.pairs} ({kept / tally.pairs:.0%})")
    for name, times in zip(("clock", "processor"), np.transpose(tally.milliseconds), strict=True):
        median, p95 = np.percentile(times, [50, 95])
        print(f"A sentence, by the {name}: median {median:.0f} ms, p95 {p95:.0f} ms")


if __name__ == "__main__":
    main()
