"""From what was retrieved to the statement that answers: an admin's, the FAQ's, or the best weighed."""

import math
from dataclasses import dataclass, replace

from core.embedder import Embedder
from rag.models.reranker import Reranker
from rag.models.verifier import Verifier
from rag.query.expansion import in_banks_words
from rag.results import Passage
from rag.search.families import Vectors
from rag.search.paraphrases import LIKELY, PROBABLE, SURE, Paraphrases, own_question
from rag.search.ranking import Ranked, rank
from rag.search.retrieval import Candidate, Retrieved
from rag.search.statements import PassageStatement, statements
from rag.search.weighing import Weighed, weigh

_FAQ_QUESTIONS_READ = 3
_PLAUSIBLE = 0.25
_SAME_QUESTION_CONFIDENCE = 0.95
# A curated answer to another question competes as a passage. It wins if its merit is this near the best.
_CURATED_LEAD = 2.0
_CURATED_SIMILARITY = 0.35


@dataclass(frozen=True)
class Found:
    question: str
    ranked: list[Ranked]
    weighed: list[Weighed]
    """Best first."""
    from_faq: bool = False

    def passage(self, item: Ranked) -> Passage:
        """With its best statement's confidence."""
        return replace(item.passage, confidence=next((each.confidence for each in self._of(item)), 0))

    def best_of(self, item: Ranked) -> str | None:
        """The sentence of a passage that comes nearest to answering."""
        return next((each.statement.text for each in self._of(item) if not each.statement.row), None)

    def passages(self) -> list[Passage]:
        """The one that would answer, and then the others by their scores."""
        chosen = self.weighed[0].statement.ranked if self.weighed else None
        return [self.passage(item) for item in sorted(self.ranked, key=lambda item: item is not chosen)]

    def _of(self, item: Ranked) -> list[Weighed]:
        return [each for each in self.weighed if each.statement.ranked is item]


class Finder:
    def __init__(
        self,
        reranker: Reranker,
        verifier: Verifier,
        word_embedder: Embedder,
        families: Vectors,
        threshold: float,
    ) -> None:
        self.verifier = verifier
        self.rewordings = Paraphrases(verifier, word_embedder)
        self.threshold = threshold
        self._reranker = reranker
        self._families = families

    def find(self, question: str, written: str, retrieved: Retrieved, curated: list[Candidate]) -> Found:
        """`written` is the question before its spelling was mended, as an admin may have saved it. Blocks."""
        wordings = [each.piece.title for each in curated]
        for asked in (written, question):
            if (same := self.rewordings.find(asked, wordings, PROBABLE)) is not None:
                return _curated(question, curated[same])
        near = {each.curated_id: each for each in reversed(curated) if each.similarity >= _CURATED_SIMILARITY}
        retrieved = replace(retrieved, candidates=[*retrieved.candidates, *near.values()])
        searched = in_banks_words(question)
        ranked = rank(searched, retrieved, self._reranker, self._families)
        stated = statements(searched, ranked, retrieved.rarities)
        weighed = weigh(question, stated, retrieved, self.verifier)
        first = self._curated_among(weighed)
        asked_before = None if first else self._faq_among(question, ranked, weighed)
        first = first or asked_before
        if first:
            weighed = [first, *(each for each in weighed if each.statement is not first.statement)]
        return Found(question, ranked, weighed, from_faq=asked_before is not None)

    def _curated_among(self, weighed: list[Weighed]) -> Weighed | None:
        likely = (each for each in weighed if each.merit >= weighed[0].merit - _CURATED_LEAD)
        curated = (each for each in likely if each.statement.ranked.candidate.curated_id)
        return next((each for each in curated if each.confidence >= self.threshold), None)

    def _faq_among(self, question: str, ranked: list[Ranked], weighed: list[Weighed]) -> Weighed | None:
        """It takes more to overrule the weighing than to agree with it."""
        entries = [
            item for item in ranked if own_question(item.piece) and not (item.piece.lead or item.piece.cells)
        ]
        entries = entries[:_FAQ_QUESTIONS_READ]
        wordings = [own_question(item.piece) for item in entries]
        if (same := self.rewordings.find(question, wordings, LIKELY)) is None:
            return None
        own = next((each for each in weighed if each.statement.ranked is entries[same]), None)
        if own is None:
            return None
        least = SURE if own.confidence >= _PLAUSIBLE else math.inf
        if self.rewordings.sameness(question, wordings[same]) >= least:
            return replace(own, confidence=max(own.confidence, _SAME_QUESTION_CONFIDENCE))
        return own if own is weighed[0] and own.confidence >= self.threshold else None


def _curated(question: str, candidate: Candidate) -> Found:
    piece = candidate.piece
    passage = Passage(candidate.source, piece.title, "", piece.text, 1, 1, candidate.similarity, 1, 0)
    item = Ranked(passage, candidate)
    return Found(question, [item], [Weighed(PassageStatement(item, [], piece.text), {}, 0, 1)], from_faq=True)
