"""Orders the candidates, and says how sure it is that each one answers the question."""

import math
import re
from dataclasses import dataclass

from rag.reranker import Reranker
from rag.results import Passage
from rag.retrieval import Candidate, Retrieved
from rag.splitting import Piece
from rag.term_weights import term_weights
from rag.words import are_opposed, terms

# What each signal adds to a passage's similarity, for its rank. docs/documents.md has the measurements.
_WORD_MATCH = 0.1
_NAME_MATCH = 0.15
_OPPOSED_NAME = -0.15
_TITLE_TERM = 0.04
_RELEVANCE = 0.012
# Similarity ranks well, but is high for anything on a nearby subject. So confidence leans more on the
# reranker, and on how much of the question the passage mentions at all.
_MORE_RELEVANCE = 0.008
_COVERAGE = 0.05
_EVEN_ODDS = 0.45
_STEEPNESS = 12
# To the models one fee or rate is much like another. So a passage that is silent on the thing whose figure
# is asked for must convince the reranker outright.
_OTHER_SUBJECT = -0.35
_CONVINCING_RELEVANCE = 1.0
_FIGURE = r"(?:fees?|charges?|costs?|price|(?:interest )?rates?|ap[ry]|limits?)"
_PRICED_THING = re.compile(
    rf"\b(?:{_FIGURE} (?:for|on|of)|how much (?:is|are|does|do|for)) (?P<after>[\w' -]+?)(?: cost)?\W*$"
    rf"|^(?P<before>[\w' -]+?) {_FIGURE}\W*$",
    re.IGNORECASE,
)
_AN_ACTION = re.compile(r"\b(?:to|if|when|it|i|you)\b|^\w+ing\b", re.IGNORECASE)
_LONGEST_THING = 3

# The reranker's time goes by the word. Short passages are all read; long ones only while the budget lasts.
_RERANKED_WORDS = 600
_FEWEST_RERANKED = 5
_MOST_RERANKED = 12


@dataclass(frozen=True)
class Ranked:
    passage: Passage
    piece: Piece


@dataclass(frozen=True)
class _Matched:
    candidate: Candidate
    word_match: float
    coverage: float
    merit: float


def rank(question: str, retrieved: Retrieved, reranker: Reranker) -> list[Ranked]:
    """Best first. Blocks."""
    asked = f" {' '.join(terms(question))} "
    matched = [_match(candidate, asked, retrieved.rarities) for candidate in retrieved.candidates]
    shortlist = _shortlist(sorted(matched, key=lambda match: -match.merit))
    relevances = reranker.score(question, [match.candidate.piece.in_context for match in shortlist])
    thing = _priced_thing(question)
    ranked = [_ranked(*scored, thing) for scored in zip(shortlist, relevances, strict=True)]
    return sorted(ranked, key=lambda item: -item.passage.score)


def _match(candidate: Candidate, asked: str, rarities: dict[str, float]) -> _Matched:
    weights = term_weights(candidate.piece.in_context)
    most = sum(rarities.values()) or 1
    word_match = sum(rarity * weights.get(term, 0) for term, rarity in rarities.items()) / most
    coverage = sum(rarity for term, rarity in rarities.items() if term in weights) / most
    # A row is mostly figures, which the models make little of. Its name says what it answers.
    name = set(terms(candidate.piece.cells[0][1])) - {"fee"} if candidate.piece.cells else set()
    name_match = len(name & rarities.keys()) / (len(name) or 1)
    merit = candidate.similarity + _WORD_MATCH * word_match + _NAME_MATCH * name_match
    merit += _OPPOSED_NAME * are_opposed(name, set(rarities))
    merit += _TITLE_TERM * _named_in(asked, candidate.piece.title)
    return _Matched(candidate, word_match, coverage, merit)


def _named_in(asked: str, title: str) -> int:
    """How many of a title's first terms the question has in a row. Sister products differ in little else."""
    opening = terms(title)[:4]
    runs = (length for length in range(2, len(opening) + 1) if f" {' '.join(opening[:length])} " in asked)
    return max(runs, default=0)


def _priced_thing(question: str) -> set[str]:
    """The terms of "boat loan" in "the rate on a boat loan". An action can be put in too many ways."""
    found = _PRICED_THING.search(question)
    words = (found["after"] or found["before"]) if found else ""
    thing = set(terms(words))
    return thing if len(thing) <= _LONGEST_THING and not _AN_ACTION.search(words) else set()


def _shortlist(matches: list[_Matched]) -> list[_Matched]:
    chosen: dict[str, _Matched] = {}
    words = 0
    for match in matches:
        text = match.candidate.piece.in_context
        if text not in chosen:
            words += len(text.split())
            if len(chosen) == _MOST_RERANKED or (len(chosen) >= _FEWEST_RERANKED and words > _RERANKED_WORDS):
                break
            chosen[text] = match
    return list(chosen.values())


def _ranked(match: _Matched, relevance: float, thing: set[str]) -> Ranked:
    candidate, piece = match.candidate, match.candidate.piece
    score = match.merit + _RELEVANCE * relevance
    evidence = score + _MORE_RELEVANCE * relevance + _COVERAGE * match.coverage
    if thing and relevance < _CONVINCING_RELEVANCE:
        is_mentioned = 2 * len(thing & set(terms(piece.in_context))) > len(thing)
        evidence += 0 if is_mentioned else _OTHER_SUBJECT
    passage = Passage(
        source=candidate.source,
        title=piece.title or candidate.source,
        section=piece.section,
        text=piece.text,
        score=score,
        confidence=1 / (1 + math.exp(-_STEEPNESS * (evidence - _EVEN_ODDS))),
        similarity=candidate.similarity,
        word_match=match.word_match,
        relevance=relevance,
    )
    return Ranked(passage, piece)
