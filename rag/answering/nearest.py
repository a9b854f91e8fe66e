"""A passage that is too doubtful to answer with, and may still be offered by its heading."""

from dataclasses import replace

from rag.answering.excerpts import SPOKEN_WORDS
from rag.answering.verdicts import for_the_question
from rag.content import SECTION_JOINT
from rag.results import DocumentAnswer, Nearest
from rag.search.finding import Found

PLAUSIBLE = 0.15
_LONGEST_HEADING_WORDS = 20


def to_offer(found: Found) -> Found | None:
    """A short passage is then said from its start, since its heading was offered and not one sentence."""
    best = found.weighed[0]
    statement, piece = best.statement, best.statement.ranked.piece
    is_named = 0 < len(_heading(found).split()) <= _LONGEST_HEADING_WORDS
    # An admin's answer has no heading but a customer's words.
    if best.confidence < PLAUSIBLE or not is_named or statement.ranked.candidate.curated_id:
        return None
    return replace(found, from_faq=not statement.row and len(piece.text.split()) <= SPOKEN_WORDS)


def as_nearest(found: Found, answer: DocumentAnswer) -> Nearest:
    """A yes or no would seem to answer the customer's question."""
    heading = _heading(found)
    text = for_the_question("", heading, answer.text)
    return Nearest(heading, replace(answer, text=text, from_faq=False))


def _heading(found: Found) -> str:
    statement = found.weighed[0].statement
    piece = statement.ranked.piece
    return statement.row.name if statement.row else piece.section.rpartition(SECTION_JOINT)[2] or piece.title
