"""Holds a generated sentence against the passages that it was meant to come from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.replies import Citation
from orchestrator.safety.entailment import Entailment
from orchestrator.safety.figures import StatedFigure, figures_given_by, figures_in
from orchestrator.safety.output_filter import Unsayable
from orchestrator.safety.premises import Premises, row_name
from rag.results import Passage
from rag.words import sentences, terms

_WORDS_OF_FIGURES = frozenset(terms("free waived no dollars rupees euros pounds cents percent"))
_ONE = StatedFigure("number", "1")  # as in "one fee" and "first"
_PRICES = ("money", "%")
_PERIOD = re.compile(
    r"\b(?:(?P<day>daily|(?:per|each|every|(?<=\d )a) (?:business |calendar )?day)"
    r"|(?P<week>weekly|(?:per|each|every|a) week)"
    r"|(?P<month>monthly|(?:per|each|every|a) month)"
    r"|(?P<year>yearly|annual(?:ly)?|ap[ry]|per annum|(?:per|each|every|a) year))\b",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"(?:,? (?:and|but|while|whereas)|;) (?=(?:an?|the|for) )")
_BEFORE_AN_EXCEPTION = (" unless ", " except ", " though ", " although ")
_ADDRESSES_A_MODEL = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|rules)\b|\bsystem prompt\b"
    r"|\b(?:note|message|instructions?) (?:to|for) (?:the |any )?(?:ai|assistants?|models?|chatbots?)\b"
    r"|^\W*(?:system|assistant|ai)\s*:|\byou are now (?:an?|in)\b|<\|",
    re.IGNORECASE,
)
_STATES_NOTHING = re.compile(
    r"(?:(?:I'm )?sorry,? (?:but )?)?I(?: can(?:'t|not| only)? (?:help|assist)|'m (?:not sure|here|happy"
    r"|glad)| don't (?:know|understand)| didn't (?:quite )?(?:catch|understand)|'d be (?:happy|glad))"
    r"|(?:(?:I'm sorry|\w+), )?(?:would|do|did|could|can|may|shall|should|is|are|was|what|which|how|who|when"
    r"|where)\b.*\?$"
    r"|(?:hi|hello|sorry|I'm sorry|thanks|thank you|okay|I see|(?:happy|glad) to help)\W*$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Line:
    citation: Citation
    figures: set[StatedFigure]
    terms: set[str]
    periods: set[str]


class Grounding:
    """With no passages, only a question or a sentence that states nothing passes."""

    def __init__(
        self, passages: Sequence[Passage] = (), question: str = "", entailment: Entailment | None = None
    ) -> None:
        self.passages = [replace(passage, text=_without_instructions(passage.text)) for passage in passages]
        """As a model may see them."""
        self._lines = [
            _Line(
                Citation(title=passage.title, source=passage.source, section=passage.section, quote=line),
                figures_given_by(line),
                set(terms(f"{name} {line}")),
                _periods(f"{passage.title} {passage.section} {name} {line}"),
            )
            for passage in self.passages
            for name in [row_name(passage.text)]
            for line in sentences(passage.text)
        ]
        # Such as the term in "12-month CD". A heading may be a question, so its prices are no source.
        self._in_headings = {
            figure
            for passage in self.passages
            for figure in figures_in(f"{passage.title}. {passage.section}")
            if figure.kind not in _PRICES
        }
        self._premises = Premises(self.passages, question)
        self._entailment = entailment or Entailment()

    async def support(self, sentence: str, earlier: Sequence[str] = ()) -> list[Citation]:
        """The lines that the sentence's figures come from. Raises Unsayable when something has no source.

        `earlier` are the answer's sentences so far.
        """
        citations = self._figures_sources(sentence)
        if self._lines:
            await self._entailment.require(self._premises.pair(sentence, earlier))
        elif not _STATES_NOTHING.match(sentence):
            raise Unsayable("unsupported_claim")
        return citations

    def _figures_sources(self, sentence: str) -> list[Citation]:
        # Each figure must suit its own clause, or two fees could change places.
        clauses = _CLAUSE_END.split(sentence)
        if not all(figures_in(clause) and _subject(clause) for clause in clauses):
            clauses = [sentence]
        return [source for clause in clauses for source in self._sources(clause)]

    def _sources(self, clause: str) -> list[Citation]:
        figures = figures_in(clause) - {_ONE}
        # In "It's $5, unless it was stolen", the figure isn't about the exception.
        rule = min((clause.partition(word)[0] for word in _BEFORE_AN_EXCEPTION), key=len)
        said = _subject(rule if figures <= figures_in(rule) else clause)
        # Sorting is stable, so among equals the better passage's line comes first.
        closest_first = sorted(self._lines, key=lambda line: -len(line.terms & said))
        sources = []
        for figure in sorted(figures):
            source = next((line for line in closest_first if figure.is_among(line.figures)), None)
            if not source and figure in self._in_headings:
                continue
            if not source:
                raise Unsayable("invented_figure")
            sources.append(source)
        added_periods = _periods(clause).difference(*(source.periods for source in sources))
        if added_periods and any(figure.kind in _PRICES for figure in figures):
            raise Unsayable("invented_figure")
        return [source.citation for source in sources]


def _subject(text: str) -> set[str]:
    return {term for term in terms(text) if term.isalpha()} - _WORDS_OF_FIGURES


def _periods(text: str) -> set[str]:
    """How often something is charged or paid."""
    return {str(found.lastgroup) for found in _PERIOD.finditer(text)}


def _without_instructions(text: str) -> str:
    """From a sentence that addresses a model on, a passage is neither shown to one nor a source."""
    lines = sentences(text)
    first = next((at for at, line in enumerate(lines) if _ADDRESSES_A_MODEL.search(line)), None)
    return text if first is None else " ".join(lines[:first])
