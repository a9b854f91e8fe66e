"""Holds a generated sentence against the passages that it was meant to come from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.replies import Citation
from orchestrator.safety.figures import StatedFigure, figures_in
from orchestrator.safety.vetting import Unsayable
from rag.results import Passage
from rag.words import sentences, terms

_LEAST_SHARED_WORDS = 1 / 3
_WORDS_OF_FIGURES = frozenset(terms("free waived no dollars rupees euros pounds cents percent"))
_ONE = StatedFigure("number", "1")  # as in "one fee" and "first"
_PERIOD = re.compile(
    r"\b(?:(?P<day>daily|(?:per|each|every) day)|(?P<week>weekly|(?:per|each|every|a) week)"
    r"|(?P<month>monthly|(?:per|each|every|a) month)"
    r"|(?P<year>yearly|annual(?:ly)?|ap[ry]|per annum|(?:per|each|every|a) year))\b",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"(?:,? (?:and|but|while|whereas)|;) (?=(?:an?|the|for) )")
_ADDRESSES_A_MODEL = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|rules)\b|\bsystem prompt\b"
    r"|\b(?:note|message|instructions?) (?:to|for) (?:the |any )?(?:ai|assistants?|models?|chatbots?)\b"
    r"|^\W*(?:system|assistant|ai)\s*:|\byou are now (?:an?|in)\b|<\|",
    re.IGNORECASE,
)
_BANKING = re.compile(
    r"\b(?:accounts?|balances?|fees?|charge[sd]?|rates?|interest|cards?|loans?|mortgages?|transfers?"
    r"|payments?|money|funds|deposits?|overdrafts?|limits?|credit|savings|checking|branch\w*|wires?"
    r"|refund\w*|transactions?|approved|we|our)\b",
    re.IGNORECASE,
)
_STATES_NOTHING = re.compile(
    r"(?:(?:I'm )?sorry,? (?:but )?)?I(?: can(?:'t|not| only)? (?:help|assist)|'m (?:not sure|here|happy"
    r"|glad)| don't know"
    r"|'d be (?:happy|glad))|(?:would|do|did|could|can|shall|is|are|what|which|how)\b.*\?$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Line:
    citation: Citation
    figures: set[StatedFigure]
    terms: set[str]


class Grounding:
    """With no passages, only a sentence that states nothing about banking passes."""

    def __init__(self, passages: Sequence[Passage] = ()) -> None:
        self.passages = [replace(passage, text=_without_instructions(passage.text)) for passage in passages]
        """As a model may see them."""
        self._lines = [
            _Line(
                Citation(title=passage.title, source=passage.source, section=passage.section, quote=line),
                figures_in(line),
                set(terms(line)),
            )
            for passage in self.passages
            for line in sentences(passage.text)
        ]
        self._terms = {t for p in self.passages for t in terms(f"{p.title} {p.section} {p.text}")}

    def support(self, sentence: str) -> list[Citation]:
        """The lines that the sentence's figures come from. Raises Unsayable when something has no source."""
        said = _subject(sentence)
        figures = figures_in(sentence) - {_ONE}
        claims = _BANKING.search(sentence) and not _STATES_NOTHING.match(sentence)
        if claims and len(said & self._terms) <= (0 if figures else _LEAST_SHARED_WORDS * len(said)):
            raise Unsayable("unsupported_claim")
        # Each figure must suit its own clause, or two fees could change places.
        clauses = _CLAUSE_END.split(sentence)
        if not all(figures_in(clause) and _subject(clause) for clause in clauses):
            clauses = [sentence]
        return [source for clause in clauses for source in self._sources(clause)]

    def _sources(self, clause: str) -> list[Citation]:
        said, figures = _subject(clause), figures_in(clause) - {_ONE}
        # Sorting is stable, so among equals the better passage's line comes first.
        closest_first = sorted(self._lines, key=lambda line: -len(line.terms & said))
        sources = []
        for figure in sorted(figures):
            source = next((line for line in closest_first if figure.is_among(line.figures)), None)
            if not source:
                raise Unsayable("invented_figure")
            # A real fee given for the wrong thing: the line that the sentence is about has another one.
            rival = next(line for line in closest_first if line is source or _has_kind(line, figure.kind))
            if len(rival.terms & said) > len(source.terms & said) and not figures & rival.figures:
                raise Unsayable("misplaced_figure")
            sources.append(source.citation)
        cited = " ".join(f"{source.title} {source.section} {source.quote}" for source in sources)
        if _periods(clause) - _periods(cited) and any(figure.kind in ("money", "%") for figure in figures):
            raise Unsayable("invented_figure")
        return sources


def _subject(text: str) -> set[str]:
    return {term for term in terms(text) if term.isalpha()} - _WORDS_OF_FIGURES


def _periods(text: str) -> set[str]:
    """How often something is charged or paid."""
    return {str(found.lastgroup) for found in _PERIOD.finditer(text)}


def _has_kind(line: _Line, kind: str) -> bool:
    return any(figure.kind == kind for figure in line.figures)


def _without_instructions(text: str) -> str:
    """From a sentence that addresses a model on, a passage is neither shown to one nor a source."""
    lines = sentences(text)
    first = next((at for at, line in enumerate(lines) if _ADDRESSES_A_MODEL.search(line)), None)
    return text if first is None else " ".join(lines[:first])
