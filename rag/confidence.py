"""How likely a ranked passage is to answer the question. docs/documents.md has the measurements."""

import math
from dataclasses import dataclass

from rag.subjects import Kind, priced_thing, product_kinds

# A logistic regression's weights, rounded, with the bias moved a little towards answering.
_BIAS = -7.2
_SCORE = 13.6
_COVERAGE = 3.4
_OTHER_KIND = -3.4
# For a passage that is silent on the thing whose figure is asked for, unless the reranker is convinced.
_OTHER_THING = -4.4
_CONVINCING_RELEVANCE = 1.0


@dataclass(frozen=True)
class Evidence:
    score: float
    relevance: float
    coverage: float
    """The share of the question's terms, by rarity, that the passage has."""
    terms: list[str]


def confidences(question: str, shortlist: list[Evidence]) -> list[float]:
    thing = priced_thing(question)
    # A passage may leave unsaid what its neighbours say: a page on credit cards calls them cards.
    kinds = product_kinds(question)
    unfamiliar = {kind for kind in kinds if sum(kind.is_named_in(each.terms) for each in shortlist) < 2}
    return [1 / (1 + math.exp(-_log_odds(each, thing, unfamiliar))) for each in shortlist]


def _log_odds(passage: Evidence, thing: set[str], unfamiliar: set[Kind]) -> float:
    lacks_thing = bool(thing) and 2 * len(thing & set(passage.terms)) <= len(thing)
    return (
        _BIAS
        + _SCORE * passage.score
        + _COVERAGE * passage.coverage
        + _OTHER_THING * (lacks_thing and passage.relevance < _CONVINCING_RELEVANCE)
        + _OTHER_KIND * any(not kind.is_named_in(passage.terms) for kind in unfamiliar)
    )
