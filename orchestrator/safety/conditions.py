"""Notices a sentence that seems to give a rule without its condition, where the model is weakest."""

from orchestrator.safety.premises import Pair
from orchestrator.understanding.words import word_set, words
from rag.words import sentences, terms

_OPENINGS = (
    " if ",
    " unless ",
    " provided ",
    " as long as ",
    " only when ",
    " only after ",
    " subject to ",
    " except ",
)
_HEDGES = word_set("if unless provided long when once only except until subject depends depending may might")
_LEAST_SHARED = 2


def may_omit_a_condition(pair: Pair) -> bool:
    """By shared words, so it is a reason for doubt and no verdict. The question may supply the condition."""
    answer = pair.hypothesis.split("? ", 1)[-1]
    said = set(terms(answer))
    nearest = max(sentences(pair.premise), key=lambda line: len(said.intersection(terms(line))), default="")
    line = f" {nearest.lower()}"
    starts = [line.index(opening) for opening in _OPENINGS if opening in line]
    if not starts or not _HEDGES.isdisjoint(words(answer)):
        return False
    condition, _, rest = line[min(starts) :].partition(", ")
    rule = set(terms(f"{line[: min(starts)]} {rest}"))
    is_named = (set(terms(condition)) - rule).intersection(terms(pair.hypothesis))
    return not is_named and len(rule & said) >= _LEAST_SHARED
