"""Orders the candidates."""

from dataclasses import dataclass

import numpy as np

from rag.chunking.splitting import Piece
from rag.indexing.bm25 import term_weights
from rag.models.reranker import Reranker
from rag.query.subjects import asks_how_to
from rag.results import Passage
from rag.search.confidence import Evidence, confidences
from rag.search.families import Vectors, family_mismatch
from rag.search.paraphrases import own_question
from rag.search.retrieval import Candidate, Retrieved
from rag.words import are_opposed, terms

# What each signal adds to a passage's similarity, for its rank. docs/documents.md has the measurements.
_WORD_MATCH = 0.1
_NAME_MATCH = 0.15
_OPPOSED_NAME = -0.15
_TITLE_TERM = 0.04
_STEPS = 0.06
_OWN_QUESTION = 0.2
_GENERALITY = -0.25
_RELEVANCE = 0.012

# The reranker's time goes by the word. Short passages are all read; long ones only while the budget lasts.
_RERANKED_WORDS = 400
_FEWEST_RERANKED = 6
_MOST_RERANKED = 8
_LONGEST_NOTE_PARTS = 4


@dataclass(frozen=True, eq=False)
class Ranked:
    passage: Passage
    candidate: Candidate
    is_note: bool = False
    """Whether it is from a short text with no heading at all, such as an answer without its question."""

    @property
    def piece(self) -> Piece:
        return self.candidate.piece


@dataclass(frozen=True)
class _Matched:
    candidate: Candidate
    word_match: float
    coverage: float
    terms: list[str]
    merit: float


def rank(question: str, retrieved: Retrieved, reranker: Reranker, families: Vectors) -> list[Ranked]:
    """Best first. Blocks."""
    if not retrieved.candidates:
        return []
    asked = f" {' '.join(terms(question))} "
    wants_steps = asks_how_to(question)
    nearby = np.array([candidate.embedding for candidate in retrieved.candidates])
    matched = [
        _match(candidate, asked, retrieved.rarities, wants_steps, generality)
        for candidate, generality in zip(retrieved.candidates, _generalities(nearby), strict=True)
    ]
    shortlist = _shortlist(sorted(matched, key=lambda match: -match.merit))
    relevances = reranker.score(question, [match.candidate.piece.in_context for match in shortlist])
    evidence = [
        Evidence(match.merit + _RELEVANCE * relevance, relevance, match.coverage, match.terms)
        for match, relevance in zip(shortlist, relevances, strict=True)
    ]
    mismatch = family_mismatch(families, retrieved.embedding, nearby)
    notes = [_is_note(match.candidate.piece, retrieved.candidates) for match in shortlist]
    ranked = map(_ranked, shortlist, evidence, confidences(question, evidence, mismatch), notes)
    return sorted(ranked, key=lambda item: -item.passage.score)


def _is_note(piece: Piece, candidates: list[Candidate]) -> bool:
    opening = " ".join((piece.lead or piece.text).split())
    parts = sum(bool(other.piece.lead) and opening.startswith(other.piece.lead) for other in candidates)
    return not (piece.title or piece.section or piece.cells) and parts <= _LONGEST_NOTE_PARTS


def _generalities(passages: Vectors) -> list[float]:
    """How much nearer than usual each is to the rest. An overview is near every question on its subject."""
    closeness = passages @ passages.mean(axis=0)
    return [float(each) for each in closeness - closeness.mean()]


def _match(
    candidate: Candidate, asked: str, rarities: dict[str, float], wants_steps: bool, generality: float
) -> _Matched:
    weights = term_weights(candidate.piece.in_context)
    most = sum(rarities.values()) or 1
    word_match = sum(rarity * weights.get(term, 0) for term, rarity in rarities.items()) / most
    coverage = sum(rarity for term, rarity in rarities.items() if term in weights) / most
    # A row is mostly figures, which the models make little of. Its name says what it answers.
    name = set(terms(candidate.piece.cells[0][1])) - {"fee"} if candidate.piece.cells else set()
    name_match = 0 if wants_steps else len(name & rarities.keys()) / (len(name) or 1)
    merit = candidate.similarity + _WORD_MATCH * word_match + _NAME_MATCH * name_match
    merit += _OPPOSED_NAME * are_opposed(name, set(rarities))
    merit += _STEPS * (wants_steps and candidate.piece.opens_steps)
    merit += _OWN_QUESTION * (terms(own_question(candidate.piece)) == asked.split() != [])
    merit += _GENERALITY * generality
    merit += _TITLE_TERM * _named_in(asked, candidate.piece.title)
    return _Matched(candidate, word_match, coverage, terms(candidate.piece.in_context), merit)


def _named_in(asked: str, title: str) -> int:
    """How many of a title's first terms the question has in a row. Sister products differ in little else."""
    opening = terms(title)[:4]
    runs = (length for length in range(2, len(opening) + 1) if f" {' '.join(opening[:length])} " in asked)
    return max(runs, default=0)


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


def _ranked(match: _Matched, evidence: Evidence, confidence: float, is_note: bool) -> Ranked:
    candidate, piece = match.candidate, match.candidate.piece
    passage = Passage(
        source=candidate.source,
        title=piece.title or candidate.source,
        section=piece.section,
        text=piece.text,
        score=evidence.score,
        confidence=confidence,
        similarity=candidate.similarity,
        word_match=match.word_match,
        relevance=evidence.relevance,
    )
    return Ranked(passage, candidate, is_note)
