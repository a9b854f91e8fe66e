"""What the end-of-turn model learns from: the understanding model's examples, as they might be spoken.

Examples are written for variety, so "stop" stands there once alone and a hundred times with more words,
though it is mostly said alone. The odds and weights here make up for that.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from orchestrator.understanding.labelled import Example, Segment
from orchestrator.understanding.labels import ASKED, ROLES, Asked
from orchestrator.understanding.words import word_set
from orchestrator.voice.end_of_turn.model import MOST_TOKENS, Sequel
from orchestrator.voice.end_of_turn.tokens import tokens

SAME_CLAUSE, NEW_CLAUSE, NOTHING = range(len(Sequel._fields))

_OPENINGS = ("greeting", "aside", "noted")
_SCRAPS = ("detail", "unnamed", "yes")
"""Their words are whole only after a question: "send", "will"."""
_SHORT_SAYING_WORDS, _TIMES_FOR_A_SHORT_SAYING = 5, 3
_ODDS_OF_BREVITY = 0.3
_ODDS_OF_STOPPING = 0.6
_ODDS_OF_AN_OPENING = 0.08
_ODDS_OF_THANKS = 0.02
_ODDS_OF_A_DIGRESSION = 0.25
_ODDS_OF_A_HESITATION = 0.01
_ODDS_OF_MISHEARING = 0.08
_SOUNDS_LIKE = {"to": ("too",), "my": ("mine",), "the": ("them", "that"), "is": ("as",), "on": ("it",)}
"""What recognition makes of a word that a pause follows, since it likes a sentence to be whole."""
_PREPOSITIONS = word_set("to from for on in at into by since")
_DETERMINERS = word_set("my the our a an")
_SHORTEST_REQUEST_WORDS = 4
_USUAL_ENDINGS = 0.3
"""The share of a noun's uses that end a clause."""
_MOST_HESITANCY = 8


class SpokenTurn(NamedTuple):
    asked: Asked
    tokens: Sequence[str]
    sequels: Sequence[int]
    """For each token, what follows it."""
    weights: Sequence[float]


class Speakers:
    def __init__(self, examples: Sequence[Example], random: Random) -> None:
        self._random = random
        self._examples = list(filter(_is_spoken, examples))
        self._openings, self._thanks = (
            [each for each in self._examples if len(each.requests) == 1 and _intent(each) in intents]
            for intents in (_OPENINGS, ("thanks",))
        )
        said = [tuple(tokens(each.text)) for each in self._examples]
        self.counts = Counter(token for each in said for token in each)
        self._endings = Counter(clause[-1] for each in self._examples for clause in _clauses(each))
        self._whole = {words: _intent(each) for words, each in zip(said, self._examples, strict=True)}
        self.sayings = {
            words
            for words, each in zip(said, self._examples, strict=True)
            if _intent(each) not in (*_SCRAPS, "aside") and words[-1] not in _PREPOSITIONS | _DETERMINERS
        }
        """Those that are whole whatever was asked."""
        starts = (words[:end] for words in said for end in range(1, len(words)))
        self._times_continued = Counter(start for start in starts if start in self.sayings)

    def turns(self) -> Iterator[SpokenTurn]:
        """Varied anew at every call."""
        for example in self._examples:
            is_short = len(example.text.split()) <= _SHORT_SAYING_WORDS
            for _ in range(_TIMES_FOR_A_SHORT_SAYING if is_short else 1):
                yield self._turn(example)

    def _turn(self, example: Example) -> SpokenTurn:
        parts = [self._without_details(example) if self._happens(_ODDS_OF_BREVITY) else example]
        if self._happens(_ODDS_OF_AN_OPENING):
            parts.insert(0, self._random.choice(self._openings))
        if self._happens(_ODDS_OF_THANKS):
            parts.append(self._random.choice(self._thanks))
        pairs = (pair for part in parts for clause in _clauses(part) for pair in self._say(clause))
        said, sequels = zip(*pairs, strict=True)
        stops = [
            end
            for end, sequel in enumerate(sequels, 1)
            if sequel == NEW_CLAUSE and self._whole.get(said[:end]) not in (None, *_OPENINGS)
        ]
        end = self._random.choice(stops) if stops and self._happens(_ODDS_OF_STOPPING) else len(said)
        sequels = (*sequels[: end - 1], NOTHING)
        weights = [
            self._weight(said[:at]) if each == SAME_CLAUSE else 1 for at, each in enumerate(sequels, 1)
        ]
        unprompted = ASKED if self._happens(_ODDS_OF_A_DIGRESSION) else ("nothing",)
        return SpokenTurn(self._random.choice(example.after or unprompted), said[:end], sequels, weights)

    def _weight(self, start: tuple[str, ...]) -> float:
        """Of a place within a clause. People pause most after words that seldom end one: "to", "my"."""
        if times := self._times_continued[start]:
            return float(times**-0.5 / 2)
        endings = (self._endings[start[-1]] + 5 * _USUAL_ENDINGS) / (self.counts[start[-1]] + 5)
        return min(max(_USUAL_ENDINGS / endings, 1), _MOST_HESITANCY)

    def _without_details(self, example: Example) -> Example:
        """People mostly leave them to be asked for: "make a payment[ to Sam]"."""
        request, shorter = example.requests[0], []
        for place, piece in enumerate(request.pieces):
            before = "".join(each.text for each in request.pieces[:place]).lower().split()
            if before and before[-1] in _DETERMINERS:
                before.pop()
            if piece.role in ROLES and len(before) > _SHORTEST_REQUEST_WORDS and before[-1] in _PREPOSITIONS:
                shorter.append(Segment(" ".join(before[:-1])))
        if not shorter:
            return example
        return replace(example, requests=(replace(request, pieces=(self._random.choice(shorter),)),))

    def _say(self, clause: list[str]) -> Iterator[tuple[str, int]]:
        for place, token in enumerate(clause, 1):
            if self._happens(_ODDS_OF_A_HESITATION):
                yield "um", SAME_CLAUSE
            if place < len(clause) and token in _SOUNDS_LIKE and self._happens(_ODDS_OF_MISHEARING):
                token = self._random.choice(_SOUNDS_LIKE[token])
            yield token, SAME_CLAUSE if place < len(clause) else NEW_CLAUSE

    def _happens(self, odds: float) -> bool:
        return self._random.random() < odds


def _intent(example: Example) -> str:
    return example.requests[-1].intent


def _is_spoken(example: Example) -> bool:
    """Recognition is English only, and what is unclear is mostly a fragment."""
    is_english = example.text.replace("’", "'").isascii()
    return is_english and _intent(example) != "unclear" and 0 < len(tokens(example.text)) <= MOST_TOKENS


def _clauses(example: Example) -> Iterator[list[str]]:
    clause: list[str] = []
    for word in (word for request in example.requests for word in (*request.text.split(), ".")):
        clause.append(word)
        if word[-1] in ",.?!;":
            if found := tokens(" ".join(clause)):
                yield found
            clause = []
