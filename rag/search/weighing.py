"""Chooses among the statements, and says how likely each is to answer the question.

Both are weighted sums of the same signals. `python -m benchmarks.document_weights` fits the weights.
"""

import json
import math
import re
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from rag.models.verifier import Verifier
from rag.quantities import names_other_periods, quantities, with_digits, without_quantities
from rag.query.expansion import in_banks_words, with_sides, wordings
from rag.query.subjects import only_shares_words
from rag.search.paraphrases import own_question
from rag.search.ranking import Ranked
from rag.search.retrieval import Retrieved
from rag.search.statements import PassageStatement
from rag.search.table_rows import says_something
from rag.words import are_opposed, terms

Signals = dict[str, float]

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_WEIGHTS: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_bytes())

# What a question may ask for, and what a statement that gives it has.
_KINDS_OF_FIGURE = [
    (re.compile(asks, re.IGNORECASE), re.compile(has, re.IGNORECASE))
    for asks, has in {
        r"\bhow (?:long|soon|quickly|fast)\b": (
            r"\b(?:second|minute|hour|day|week|month|year)s?\b(?! (?:for|is))|immediate|instant"
        ),
        r"\b(?:what time|cut-?off|hours)\b": r"\d ?[ap]\.?m\b|\d:\d|noon|midnight|hours|closed|none",
        r"\b(?:rates?|ap[ry]|yield)\b": r"%|percent|\brates?\b|\bper hour|\bno interest",
        r"\b(?:fees?|costs?|price|you charge)\b": (
            r"[$£€₹%]|\b(?:free|fees?|charge[sd]?|costs?|none|n/a|waived)\b"
        ),
        r"\b(?:how (?:much|many)|limits?|m(?:in|ax)imum|number)\b": (
            r"\d|\b(?:free|no|not|none|n/a|whole|all|one)\b"
        ),
    }.items()
]
# Of a note, the verifier sees neither heading nor subject, so the passage's own score and confidence lead.
_NOTE_VERDICT_IN_SCORE = 0.02
_NOTE_SHARE_FOR_A_FIGURE = 0.5
_NOTE_CONFIDENCE = {"bias": -0.45, "prior": 1, "passage_verdict": 0.2}
# The verifier doubts what is in other words than the question. An FAQ's entry that is far ahead of all other
# passages is seldom a mere neighbour. An agreement's clause may be: it covers a subject, not one question.
# Either is suspect if it is behind.
_FAQ_CONFIDENCE: Signals = {"bias": -0.5, "lead": 10, "other_period": -3}
_CLAUSE_CONFIDENCE: Signals = {"behind": -20, "other_period": -3}
# A short section under a topic is trusted likewise, but only if it has most of the question's words.
_TOPIC_WORDS = 55
_TOPIC_COVERAGE = 0.6
# Both models take a passage with a thing's words for one about it, and are sure.
_LOOKALIKE = -3
_CLEAR_LEAD = 0.2
_NEAR_TIE = 0.03
_FEWEST_CANDIDATES = 40  # in a smaller library, any entry on the subject is far ahead
_PROMISE: Signals = {
    "score": 12,
    "coverage": 4,
    "same_quantity": 3,
    "opposed": -3,
    "other_quantity": -3,
    "lacks_figure": -1,
}
_VERIFIED_WORDS = 280
_FEWEST_VERIFIED = 5
_MOST_VERIFIED = 10
_SURE_PRIOR = 8
# The verifier learned from short questions. From here on it counts for less, and the passage's rank for more.
_SHORT_WORDS = 13
_STORY_WORDS = 24


@dataclass(frozen=True)
class Weighed:
    statement: PassageStatement
    signals: Signals
    merit: float
    """What statements are chosen by. One more makes it e times as likely to be the right one."""
    confidence: float


def weigh(
    question: str, statements: list[PassageStatement], retrieved: Retrieved, verifier: Verifier
) -> list[Weighed]:
    """Best first. Blocks."""
    of_words = {each: _of_words(in_banks_words(question), each, retrieved.rarities) for each in statements}
    passages = {each.ranked for each in statements}
    statements = _worth_verifying(of_words)
    texts = [each.in_context for each in statements]
    verdicts = [
        max(each) for each in zip(*(verifier.score(q, texts) for q in wordings(question)), strict=True)
    ]
    of_passage: dict[Ranked, float] = {}
    for statement, verdict in zip(statements, verdicts, strict=True):
        of_passage[statement.ranked] = max(verdict, of_passage.get(statement.ranked, verdict))
    weighed = []
    for statement, verdict in zip(statements, verdicts, strict=True):
        signals = _of_models(question, statement, verdict, of_passage[statement.ranked])
        signals |= of_words[statement] | _of_rank(statement.ranked, passages)
        merit, log_odds = (weighted(signals, _WEIGHTS[use]) for use in ("choice", "confidence"))
        if statement.ranked.is_note:
            as_note = weighted(signals, _NOTE_CONFIDENCE)
            for_a_figure = min(as_note, log_odds + _NOTE_SHARE_FOR_A_FIGURE * as_note)
            log_odds = for_a_figure if _asked_figure(question) else as_note
        elif not statement.row:
            is_entry = own_question(statement.ranked.piece) or _is_leading_topic(statement, signals)
            is_faq = is_entry and len(retrieved.candidates) >= _FEWEST_CANDIDATES
            log_odds += weighted(signals, _FAQ_CONFIDENCE if is_faq else _CLAUSE_CONFIDENCE)
            log_odds = min(log_odds, _LOOKALIKE) if _is_lookalike(question, statement) else log_odds
        weighed.append(Weighed(statement, signals, merit, 1 / (1 + math.exp(-log_odds))))
    weighed.sort(key=lambda each: -each.merit)
    best_of_row = {each.statement.ranked: each for each in reversed(weighed) if each.statement.row}
    weighed = [each for each in weighed if best_of_row.get(each.statement.ranked, each) is each]
    if weighed and weighed[0].statement.ranked.is_note and not _asked_figure(question):
        weighed.sort(key=_among_notes)
    return weighed


def _is_leading_topic(statement: PassageStatement, signals: Signals) -> bool:
    piece = statement.ranked.piece
    is_short = bool(piece.section) and not piece.lead and len(piece.text.split()) <= _TOPIC_WORDS
    is_ahead = weighted(signals, _FAQ_CONFIDENCE) > 0
    return is_short and is_ahead and signals["passage_coverage"] >= _TOPIC_COVERAGE


def _is_lookalike(question: str, statement: PassageStatement) -> bool:
    piece = statement.ranked.piece
    return all(only_shares_words(each, own_question(piece), piece.text) for each in wordings(question))


def _worth_verifying(of_words: dict[PassageStatement, Signals]) -> list[PassageStatement]:
    """The verifier's time goes by the word, so it reads the most promising while its budget lasts."""

    def promise(statement: PassageStatement) -> float:
        signals = of_words[statement] | {"score": statement.ranked.passage.score}
        return weighted(signals, _PROMISE)

    ordered = sorted(of_words, key=promise, reverse=True)[:_MOST_VERIFIED]
    totals = accumulate(len(each.in_context.split()) for each in ordered)
    return ordered[: max(sum(total <= _VERIFIED_WORDS for total in totals), _FEWEST_VERIFIED)]


def _of_rank(item: Ranked, passages: set[Ranked]) -> Signals:
    """How far its score is above the best other's."""
    rival = max((each.passage.score for each in passages - {item}), default=item.passage.score)
    lead = min(max(item.passage.score - rival, -_CLEAR_LEAD), _CLEAR_LEAD)
    return {"lead": lead, "behind": max(-lead - _NEAR_TIE, 0)}


def _among_notes(weighed: Weighed) -> tuple[bool, float]:
    score = weighed.signals["score"] + _NOTE_VERDICT_IN_SCORE * weighed.signals["passage_verdict"]
    return not weighed.statement.ranked.is_note, -score


def _asked_figure(question: str) -> re.Pattern[str] | None:
    """A story names figures in passing."""
    kinds = _KINDS_OF_FIGURE if len(question.split()) <= _SHORT_WORDS else []
    return next((has for asks, has in kinds if asks.search(question)), None)


def weighted(signals: Signals, weights: dict[str, float]) -> float:
    return sum(weight * signals[name] for name, weight in weights.items())


def _of_models(question: str, statement: PassageStatement, verdict: float, best_verdict: float) -> Signals:
    passage = statement.ranked.passage
    story = min(max((len(question.split()) - _SHORT_WORDS) / (_STORY_WORDS - _SHORT_WORDS), 0), 1)
    is_prose = statement.row is None
    odds = max(passage.confidence, 1e-6) / max(1 - passage.confidence, 1e-6)
    prior = min(max(math.log(odds), -_SURE_PRIOR), _SURE_PRIOR)
    return {
        "bias": 1,
        "verdict": verdict,
        "passage_verdict": best_verdict,
        "score": passage.score,
        "prose_score": passage.score * is_prose,
        "prior": prior,
        "prose_prior": prior * is_prose,
        "lesser": min(verdict, prior),
        "relevance": passage.relevance,
        "similarity": passage.similarity,
        "prose_similarity": passage.similarity * is_prose,
        "is_prose": is_prose,
        "opens": is_prose and statement.place == 0,
        "story": story * is_prose,
    }


def _of_words(question: str, statement: PassageStatement, rarities: dict[str, float]) -> Signals:
    asked = set(terms(without_quantities(question)))
    stated = set(terms(statement.in_context))
    around = stated | set(terms(statement.ranked.piece.in_context))
    whole = sum(rarities.get(term, 0) for term in asked) or 1
    row = statement.row
    name = set(terms(without_quantities(row.short_name))) - {"fee"} if row else set()
    meant = set(terms(with_sides(question))) if row else asked
    labels = " ".join([row.short_name, *(header for header, _ in row.values)]) if row else ""
    wanted, named = quantities(question), quantities(labels)
    figure = _asked_figure(question)
    coverage = sum(rarities.get(term, 0) for term in asked & stated) / whole
    columns = [set(terms(header)) for header, _ in row.values if says_something(header)] if row else []
    # A row's notes may say in the customer's words what its name says in the bank's.
    in_notes = len(asked & set(terms(" ".join(row.notes)))) / (len(asked) or 1) if row else 0
    unasked_name = len(name - meant) / (len(name) or 1) * (1 - in_notes)
    return {
        "coverage": coverage,
        "passage_coverage": sum(rarities.get(term, 0) for term in asked & around) / whole,
        "unasked_name": unasked_name,
        "unasked_column": min((len(own - meant) / len(own) for own in columns if own), default=0)
        * (1 - coverage),
        "whole_match": bool(name) and name <= meant and asked <= stated,
        "swapped_name": unasked_name * (1 - coverage),
        "opposed": are_opposed(set(terms(with_sides(labels))) if row else stated, meant),
        "same_quantity": any(own.holds(each) for own in named for each in wanted),
        "other_quantity": any(
            each.unit in {own.unit for own in named} and not any(own.holds(each) for own in named)
            for each in wanted
        ),
        "other_period": names_other_periods(statement.ranked.piece.in_context, question),
        "lacks_figure": figure is not None and not figure.search(with_digits(statement.text)),
    }
