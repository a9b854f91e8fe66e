"""Orders the candidates, and says how sure it is that each one answers the question."""

import math
from dataclasses import dataclass

from rag.reranker import Reranker
from rag.results import Passage
from rag.retrieval import Candidate, Retrieved
from rag.splitting import Piece
from rag.term_weights import term_weights
from rag.words import terms

# What each signal adds to a passage's similarity. docs/documents.md has the measurements.
_WORD_MATCH = 0.2
_NAME_MATCH = 0.1
_RELEVANCE = 0.012
# The sum at which a passage is as likely to answer as not, and how quickly that changes.
_EVEN_ODDS = 0.55
_STEEPNESS = 12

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
    merit: float


def rank(question: str, retrieved: Retrieved, reranker: Reranker) -> list[Ranked]:
    """Best first. Blocks."""
    matched = [_match(candidate, retrieved.rarities) for candidate in retrieved.candidates]
    shortlist = _shortlist(sorted(matched, key=lambda match: -match.merit))
    relevances = reranker.score(question, [match.candidate.piece.in_context for match in shortlist])
    ranked = [_ranked(match, relevance) for match, relevance in zip(shortlist, relevances, strict=True)]
    return sorted(ranked, key=lambda item: -item.passage.score)


def _match(candidate: Candidate, rarities: dict[str, float]) -> _Matched:
    weights = term_weights(candidate.piece.in_context)
    found = sum(rarity * weights.get(term, 0) for term, rarity in rarities.items())
    word_match = found / (sum(rarities.values()) or 1)
    # A row is mostly figures, which the models make little of. Its name says what it answers.
    name = set(terms(candidate.piece.cells[0][1])) if candidate.piece.cells else set()
    name_match = len(name & rarities.keys()) / (len(name) or 1)
    merit = candidate.similarity + _WORD_MATCH * word_match + _NAME_MATCH * name_match
    return _Matched(candidate, word_match, merit)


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


def _ranked(match: _Matched, relevance: float) -> Ranked:
    candidate, piece = match.candidate, match.candidate.piece
    score = 1 / (1 + math.exp(-_STEEPNESS * (match.merit + _RELEVANCE * relevance - _EVEN_ODDS)))
    passage = Passage(
        source=candidate.source,
        title=piece.title or candidate.source,
        section=piece.section,
        text=piece.text,
        score=score,
        similarity=candidate.similarity,
        word_match=match.word_match,
        relevance=relevance,
    )
    return Ranked(passage, piece)
