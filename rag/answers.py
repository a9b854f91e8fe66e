"""An answer and its citations, from the ranked passages."""

from core.replies import Citation
from rag.ranking import Ranked
from rag.reranker import Reranker
from rag.results import Answer
from rag.wording import excerpt, say_row
from rag.words import terms

_CITATIONS = 3
_PASSAGES = 5
# A passage this close behind the best one's score is worth a look too.
_ALSO_CITED = 0.25


def compose(question: str, ranked: list[Ranked], reranker: Reranker) -> Answer:
    """Blocks."""
    best = ranked[0]
    others = [item for item in ranked[1:] if item.passage.score >= best.passage.score - _ALSO_CITED]
    chosen = excerpt(question, best.piece, reranker)
    text, citations = chosen.spoken, [_citation(best, chosen.quote)]
    if variants := [item for item in others if _is_variant(question, best, item)][: _CITATIONS - 1]:
        rows = (item.piece.cells or [] for item in (best, *variants))
        text = " ".join(say_row(question, cells, with_notes=False) for cells in rows)
        citations += [_citation(item, item.piece.text) for item in variants]
    for item in others:
        is_new = all((c.source, c.title) != (item.passage.source, item.passage.title) for c in citations)
        if is_new and len(citations) < _CITATIONS:
            citations.append(_citation(item, excerpt(question, item.piece, None).quote))
    return Answer(text, citations, [item.passage for item in (best, *others)][:_PASSAGES], question)


def _citation(item: Ranked, quote: str) -> Citation:
    passage = item.passage
    return Citation(title=passage.title, source=passage.source, section=passage.section, quote=quote)


def _is_variant(question: str, best: Ranked, other: Ranked) -> bool:
    """Two rows of one name that the question doesn't choose between, such as in and out of network."""
    if not best.piece.cells or not other.piece.cells or best.passage.source != other.passage.source:
        return False
    name, _, kind = best.piece.cells[0][1].partition("(")
    other_name, _, other_kind = other.piece.cells[0][1].partition("(")
    distinguishing = set(terms(kind)) ^ set(terms(other_kind))
    return name == other_name and kind != other_kind and distinguishing.isdisjoint(terms(question))
