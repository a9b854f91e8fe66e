"""How likely a ranked passage is to answer the question. docs/documents.md has the measurements."""

import math
from dataclasses import dataclass

from rag.query.subjects import priced_thing, product_kinds
from rag.words import terms

# A logistic regression's weights, rounded, with the bias moved a little towards answering.
_BIAS = -2.6
_SCORE = 12.5
_COVERAGE = 3.1
_OTHER_FAMILY = -14.0
# Divided by the root of the question's length, since a long story names products in passing.
_OTHER_KIND = -6.3
# For a passage that is silent on the thing whose figure is asked for, unless the reranker is convinced.
_OTHER_THING = -2.9
_CONVINCING_RELEVANCE = 1.0


@dataclass(frozen=True)
class Evidence:
    score: float
    relevance: float
    coverage: float
    """The share of the question's terms, by rarity, that the passage has."""
    terms: list[str]


def confidences(question: str, shortlist: list[Evidence], family_mismatch: float) -> list[float]:
    thing = priced_thing(question)
    # A passage may leave unsaid what its neighbours say: a page on credit cards calls them cards.
    kinds = product_kinds(question)
    unfamiliar = {kind for kind in kinds if sum(kind.is_named_in(each.terms) for each in shortlist) < 2}
    length = len(set(terms(question))) or 1

    def confidence(passage: Evidence) -> float:
        lacks_thing = bool(thing) and 2 * len(thing & set(passage.terms)) <= len(thing)
        lacks_kind = any(not kind.is_named_in(passage.terms) for kind in unfamiliar)
        log_odds = (
            _BIAS
            + _SCORE * passage.score
            + _COVERAGE * passage.coverage
            + _OTHER_FAMILY * family_mismatch
            + _OTHER_THING * (lacks_thing and passage.relevance < _CONVINCING_RELEVANCE)
            + _OTHER_KIND * lacks_kind / math.sqrt(length)
        )
        return 1 / (1 + math.exp(-log_odds))

    return [confidence(each) for each in shortlist]
