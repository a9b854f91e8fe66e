"""Puts other words into the training pairs, so that the verifier can't get by on remembering a subject."""

import re
from random import Random

from rag.tuning.catalogue import read_nouns
from rag.tuning.pairs import TrainingPair
from rag.words import terms

_RENAMED = 0.3
_ALSO_MISMATCHED = 0.22
# These say what is asked about a thing, and not which thing it is.
_ASKING = frozenset(
    terms("fee charge limit rate long time day month year daily monthly minimum maximum same question bank")
)


def with_other_words(pairs: list[TrainingPair], random: Random) -> list[TrainingPair]:
    """A word changed on both sides leaves the label as it was. Changed on one, it makes a neighbour."""
    nouns = read_nouns()
    changed = []
    for pair in pairs:
        stated = set(terms(pair.statement)) - _ASKING
        shared = [
            term
            for word in re.findall(r"[A-Za-z]{4,}", pair.question)
            for term in terms(word)
            if term in stated
        ]
        if not shared:
            changed.append(pair)
            continue
        if random.random() < _RENAMED:
            term, noun = random.choice(shared), random.choice(nouns)
            changed.append(
                TrainingPair(
                    _swapped(pair.question, term, noun), _swapped(pair.statement, term, noun), pair.label
                )
            )
        else:
            changed.append(pair)
        if pair.label == 1 and random.random() < _ALSO_MISMATCHED:
            term, (asked, said) = random.choice(shared), random.sample(nouns, 2)
            statement = _swapped(pair.statement, term, said) if random.random() < 0.5 else pair.statement
            changed.append(TrainingPair(_swapped(pair.question, term, asked), statement, 0))
    return changed


def _swapped(text: str, term: str, noun: str) -> str:
    return re.sub(r"[A-Za-z]+", lambda word: noun if terms(word[0]) == [term] else word[0], text)
