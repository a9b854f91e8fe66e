"""Fits the weights by which statements are chosen and trusted, into rag/search/weights.json.

    python -m benchmarks.document_weights

Run it after tuning the verifier or changing a signal. It learns from the practice banks that are named here
and from the demo bank. The other practice banks are kept for measuring.
"""

import asyncio
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp

import cli
from rag.evaluation import Case, contains, read_cases, scratch_library
from rag.folders import find_files
from rag.search.finding import Found
from rag.search.weighing import WEIGHTS_FILE, Signals, weighted

_HERE = Path(__file__).parent
_DEMO = Path(cli.__file__).with_name("demo_bank")
_BANKS = ("alder", "brook", "cedar", "dune", "gorse", "hazel", "kapok", "larch", "maple", "nettle")
_LIBRARIES = {
    _DEMO / "documents": [_DEMO / "document_questions.jsonl", _HERE / "documents_close_questions.jsonl"],
    **{_HERE / "practice_banks" / bank: [_HERE / "practice_banks" / f"{bank}.jsonl"] for bank in _BANKS},
}
_WORDS = """
    coverage passage_coverage unasked_name unasked_column swapped_name opposed same_quantity other_quantity
    lacks_figure whole_match
"""
CHOICE = f"verdict passage_verdict score prose_score relevance is_prose opens {_WORDS}"
CONFIDENCE = f"""
    bias verdict passage_verdict lesser prior prose_prior relevance prose_similarity is_prose story {_WORDS}
"""
_TIMES = {"maple": 3, "nettle": 3}
"""Their writer had seen nothing of the product, so their questions are furthest from the documents' words."""
_RIDGE = 0.5
_RUNNERS_UP = 2
_RUNNER_UP_WEIGHT = 0.15
_CAUTION = 0.5
"""Taken off the log-odds, since a wrong answer costs more than none."""

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Example:
    """A question's statements, and which of them are right."""

    signals: list[Signals]
    are_right: list[bool]


def example(case: Case, found: Found) -> Example:
    statements = [each.statement for each in found.weighed]
    texts = (each.ranked.piece.text if each.row else each.text for each in statements)
    labels = [bool(case.expect and contains(text, case.expect)) for text in texts]
    return Example([each.signals for each in found.weighed], labels)


def fit(examples: list[Example]) -> dict[str, dict[str, float]]:
    choice = _fit_choice([each for each in examples if any(each.are_right)], CHOICE.split())
    rows, labels, shares = [], [], []
    for each in examples:
        ordered = sorted(
            zip(each.signals, each.are_right, strict=True), key=lambda pair: -weighted(pair[0], choice)
        )
        for place, (signals, is_right) in enumerate(ordered[: 1 + _RUNNERS_UP]):
            rows.append(signals)
            labels.append(is_right)
            shares.append(_RUNNER_UP_WEIGHT if place else 1)
    confidence = _fit_confidence(rows, np.array(labels), np.array(shares), CONFIDENCE.split())
    confidence["bias"] = round(confidence["bias"] - _CAUTION, 3)
    return {"choice": choice, "confidence": confidence}


def _fit_choice(examples: list[Example], names: list[str]) -> dict[str, float]:
    """A softmax over each question's statements."""
    scales = _table([signals for each in examples for signals in each.signals], names).std(axis=0)
    most = max(len(each.signals) for each in examples)
    table = np.zeros((len(examples), most, len(names)))
    present, right = np.zeros((2, len(examples), most))
    for place, each in enumerate(examples):
        count = len(each.signals)
        table[place, :count], present[place, :count] = _table(each.signals, names) / scales, 1
        right[place, :count] = each.are_right

    def loss(weights: Numbers) -> float:
        merits = table @ weights
        misfit = logsumexp(merits, axis=1, b=present) - logsumexp(merits, axis=1, b=right)
        return float(misfit.sum() + _RIDGE * weights @ weights)

    return _named(names, minimize(loss, np.zeros(len(names))).x / scales)


def _fit_confidence(
    rows: list[Signals], labels: Numbers, shares: Numbers, names: list[str]
) -> dict[str, float]:
    """A logistic regression."""
    table = _table(rows, names)
    scales = np.where(table.std(axis=0) > 0, table.std(axis=0), 0.1)

    def loss(weights: Numbers) -> float:
        log_odds = (table / scales) @ weights
        return float(shares @ (np.logaddexp(0, log_odds) - labels * log_odds) + _RIDGE * weights @ weights)

    return _named(names, minimize(loss, np.zeros(len(names))).x / scales)


def _table(rows: list[Signals], names: list[str]) -> Numbers:
    return np.array([[signals[name] for name in names] for signals in rows], np.float64)


def _named(names: list[str], weights: Numbers) -> dict[str, float]:
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


async def _examples() -> list[Example]:
    examples = []
    async with scratch_library() as scratch:
        for folder, files in _LIBRARIES.items():
            tenant = await scratch.tenant_with(find_files([folder]))
            for case in (case for file in files for case in read_cases(file)):
                found = await scratch.library.find(tenant, case.question)
                examples += [example(case, found)] * _TIMES.get(folder.name, 1)
    return examples


if __name__ == "__main__":
    WEIGHTS_FILE.write_text(json.dumps(fit(asyncio.run(_examples())), indent=2) + "\n")
