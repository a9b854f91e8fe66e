"""What the entailment model reads: a sentence as the hypothesis, and the lines nearest it as the premise."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rag.content import SECTION_JOINT
from rag.results import Passage
from rag.words import folded, sentences, terms

# The model's time grows with what it reads, and its accuracy falls.
_PREMISE_WORDS = 56
_QUESTION_WORDS = 20
_LONGEST_CELL_HEADER = 40
_CONTEXT_WEIGHT = 0.4
_PRONOUNS = ("it", "its", "they", "their", "this", "that", "these", "those")


class Pair(NamedTuple):
    premise: str
    hypothesis: str


@dataclass(frozen=True, order=True)
class _Line:
    passage: int
    place: int
    text: str
    terms: frozenset[str]


class Premises:
    def __init__(self, passages: Sequence[Passage], question: str) -> None:
        self._headings = [_heading(passage) for passage in passages]
        self._lines = [
            _Line(number, place, line, frozenset(terms(line)))
            for number, passage in enumerate(passages)
            for place, line in enumerate(sentences(passage.text))
        ]
        self._terms = {term for line in self._lines for term in line.terms}
        self._question = _ended(" ".join(question.split()[-_QUESTION_WORDS:]), "?")

    def pair(self, sentence: str, earlier: Sequence[str] = ()) -> Pair:
        """`earlier` are the sentences that have passed, and so count as evidence.

        The first to say anything is read as a reply to the question, which gives "Yes" and "It's $15" their
        meaning. A later one is read after the one before, which its pronouns refer to.
        """
        before = next((said for said in reversed(earlier) if self._terms.intersection(terms(said))), "")
        context = set(terms(before or self._question))
        lines = self._lines
        if before and folded(sentence.replace("'", " ")).partition(" ")[0] in _PRONOUNS:
            # Or "It is free" would be borne out by any passage about something free.
            on_subject = {line.passage for line in lines if self._shared(line, context)}
            lines = [line for line in lines if line.passage in on_subject]
        lines = self._nearest(lines, set(terms(sentence)), context)
        parts = []
        for number in sorted({line.passage for line in lines}):
            parts += [self._headings[number], *(line.text for line in lines if line.passage == number)]
        premise = " ".join(_ended(part) for part in [*parts, before] if part)
        return Pair(premise, sentence if before else f"{self._question} {sentence}".strip())

    def _shared(self, line: _Line, words: set[str]) -> float:
        return len(line.terms & words) + len(words.intersection(terms(self._headings[line.passage]))) / 2

    def _nearest(self, lines: list[_Line], said: set[str], context: set[str]) -> list[_Line]:
        def closeness(line: _Line) -> float:
            return self._shared(line, said) + _CONTEXT_WEIGHT * self._shared(line, context - said)

        if not lines:
            return []
        best = max(lines, key=closeness)
        chosen = {best}
        # A sentence may join two lines. One from another passage must bring more than a chance word.
        missing = said - best.terms - set(terms(self._headings[best.passage]))
        second = max(lines, key=lambda line: _gain(line, missing, best))
        if _gain(second, missing, best) > 0:
            chosen.add(second)
        passages = {line.passage for line in chosen}
        others = [line for line in lines if line.passage in passages]
        chosen.update(line for line in others if line.place == 0 and row_name(line.text))
        # A condition or an exception tends to be next to its rule.
        for line in sorted(others, key=lambda line: _distance(line, best) - closeness(line)):
            if sum(len(each.text.split()) for each in chosen | {line}) <= _PREMISE_WORDS:
                chosen.add(line)
        return sorted(chosen)


def _gain(line: _Line, missing: set[str], best: _Line) -> float:
    return len(line.terms & missing) - (0 if line.passage == best.passage else 1.5)


def _distance(line: _Line, best: _Line) -> float:
    return abs(line.place - best.place - 0.25) if line.passage == best.passage else 2


def row_name(text: str) -> str:
    """The first cell of a passage that is a table's row. The other cells mean nothing without it."""
    first, *_ = sentences(text) or [""]
    return first if ": " in first[:_LONGEST_CELL_HEADER] else ""


def _heading(passage: Passage) -> str:
    names = [passage.title, *passage.section.split(SECTION_JOINT)[-2:]]
    return ": ".join(dict.fromkeys(filter(None, names)))


def _ended(text: str, mark: str = ".") -> str:
    return text if not text or text[-1] in ".?!" else text + mark
