"""An answer and its citations, from the weighed statements."""

from dataclasses import dataclass
from datetime import date

from core.replies import Citation
from rag.answering.disagreements import disagree
from rag.answering.excerpts import SPOKEN_WORDS, Excerpt, excerpt, opening
from rag.models.verifier import Verifier
from rag.quantities import quantities
from rag.query.expansion import with_sides
from rag.results import DocumentAnswer
from rag.search.finding import Found
from rag.search.ranking import Ranked
from rag.search.statements import PassageStatement
from rag.search.weighing import Weighed
from rag.words import sentences, terms

_CITATIONS = 3
_PASSAGES = 5
_VARIANTS_SAID = 3
_VARIANTS_READ = 6
_RIVALS = 3
# A passage this close behind the best one's score is worth a look too.
_ALSO_CITED = 0.25
# How far behind the best statement's verdict another may be, and still answer the question as well.
_AS_GOOD = 2.5
# And how far behind its merit another sentence of its passage may be, and still be said with it.
_ALSO_SAID = 3.0


@dataclass(frozen=True)
class Version:
    """What one document answers."""

    ranked: list[Ranked]
    excerpts: list[Excerpt]
    rest: str

    @property
    def text(self) -> str:
        return " ".join(each.spoken for each in self.excerpts)

    @property
    def document_id(self) -> int | None:
        return self.ranked[0].candidate.document_id


def versions(found: Found, verifier: Verifier, threshold: float) -> list[Version]:
    """The best answer, and then those of other documents that disagree with it. Blocks."""
    best, *others = found.weighed
    chosen = [_version(found, best, verifier, threshold)]
    if best.statement.ranked.candidate.curated_id:
        return chosen
    seen = {chosen[0].document_id, None}
    for other in others:
        document_id = other.statement.ranked.candidate.document_id
        if (
            document_id not in seen
            and len(seen) <= _RIVALS + 1
            and _answers_too(found, best, other, threshold)
        ):
            seen.add(document_id)
            if _differ(found.question, best.statement, other.statement, verifier):
                chosen.append(_version(found, other, verifier, threshold))
    return chosen


def compose(found: Found, rivals: list[Version], dates: list[date | None], today: date) -> DocumentAnswer:
    """`dates` are those that the documents of `rivals` state. The latest that is in effect wins."""
    known = [each for each in dates if each and each <= today]
    said = rivals[:2]
    if len(known) == len(rivals) and known.count(max(known)) == 1:
        said = [rivals[known.index(max(known))]]
    text, rest = said[0].text, said[0].rest
    if len(said) > 1:
        text = " ".join(["Our documents differ.", *map(_with_its_source, said, _names(said))])
    citations = [
        _citation(item, each.quote) for v in said for item, each in zip(v.ranked, v.excerpts, strict=True)
    ]
    first, cited = said[0].ranked[0], [item for version in said for item in version.ranked]
    outdated = {version.document_id for version in rivals if version not in said}
    others = [
        item
        for item in found.ranked
        if item not in cited
        and item.passage.score >= first.passage.score - _ALSO_CITED
        and item.candidate.document_id not in outdated
        and not first.candidate.curated_id
    ]
    for item in others:
        is_new = all((c.source, c.title) != (item.passage.source, item.passage.title) for c in citations)
        if is_new and len(citations) < _CITATIONS:
            citations.append(_citation(item, found.best_of(item) or _first_sentence(item)))
    passages = [found.passage(item) for item in (*cited, *others)][:_PASSAGES]
    return DocumentAnswer(
        text, citations, passages, found.question, rest, found.from_faq, first.candidate.curated_id
    )


def _version(found: Found, best: Weighed, verifier: Verifier, threshold: float) -> Version:
    question, statement = found.question, best.statement
    if found.from_faq and best is found.weighed[0]:
        said = opening(question, statement)
        return Version([statement.ranked], [said], said.rest)
    variants = [
        other.statement
        for other in found.weighed
        if other is not best and _is_variant(question, best, other, threshold)
    ][: _VARIANTS_READ - 1]
    statements = [statement, *variants]
    also = [
        each.statement.place
        for each in found.weighed
        if each.statement.ranked is statement.ranked and each.merit >= best.merit - _ALSO_SAID
    ]
    excerpts = [excerpt(question, each, verifier, also, with_notes=not variants) for each in statements]
    count = max(n for n in range(1, _VARIANTS_SAID + 1) if n <= 2 or _words(excerpts[:n]) <= SPOKEN_WORDS)
    rest = " ".join(each.spoken for each in excerpts[count:]) if variants else excerpts[0].rest
    return Version([each.ranked for each in statements[:count]], excerpts[:count], rest)


def _answers_too(found: Found, best: Weighed, other: Weighed, threshold: float) -> bool:
    """Unless the question names one's product and not the other's."""
    asked = set(terms(found.question))
    ours, theirs = (set(terms(each.statement.ranked.piece.title)) for each in (best, other))
    is_told_apart = bool(asked & ours - theirs - set(terms(other.statement.in_context)) - {"fee"})
    is_as_good = other.signals["verdict"] >= max(best.signals["verdict"] - _AS_GOOD, 0)
    return is_as_good and other.confidence >= threshold and not is_told_apart


def _differ(question: str, one: PassageStatement, other: PassageStatement, verifier: Verifier) -> bool:
    if one.row and other.row and _chooses_between(question, one.row.name, other.row.name):
        return False
    claims = (
        excerpt(question, each, verifier, with_notes=False).spoken if each.row else each.text
        for each in (one, other)
    )
    return disagree(*claims)


def _is_variant(question: str, best: Weighed, other: Weighed, threshold: float) -> bool:
    """Two rows of one subject that the question doesn't choose between, such as in and out of network."""
    ours, theirs = best.statement, other.statement
    if (
        not ours.row
        or not theirs.row
        or ours.ranked.candidate.document_id != theirs.ranked.candidate.document_id
    ):
        return False
    name, other_name = set(terms(ours.row.name)), set(terms(theirs.row.name))
    is_plainer = name < other_name and name - {"fee"} <= set(terms(question))
    if (
        is_plainer
        or not name & other_name - {"fee"}
        or _chooses_between(question, ours.row.name, theirs.row.name)
    ):
        return False
    return other.confidence >= threshold and other.signals["verdict"] >= best.signals["verdict"] - _AS_GOOD


def _chooses_between(question: str, name: str, other_name: str) -> bool:
    asked = quantities(question)
    holds = [any(own.holds(each) for own in quantities(n) for each in asked) for n in (name, other_name)]
    return holds[0] != holds[1] or bool(
        set(terms(with_sides(question)))
        & set(terms(with_sides(name))) - set(terms(with_sides(other_name))) - {"fee"}
    )


def _names(said: list[Version]) -> list[str]:
    """Their titles, unless only the files' names tell them apart."""
    passages = [version.ranked[0].passage for version in said]
    titles = [passage.title for passage in passages]
    is_telling = len(set(titles)) == len(titles) and not any(title.endswith("?") for title in titles)
    return titles if is_telling else [passage.source for passage in passages]


def _with_its_source(version: Version, name: str) -> str:
    return f"“{name}” says: {version.text}"


def _first_sentence(item: Ranked) -> str:
    return item.piece.text if item.piece.cells else " ".join(sentences(item.piece.text)[:1])


def _citation(item: Ranked, quote: str) -> Citation:
    passage = item.passage
    return Citation(title=passage.title, source=passage.source, section=passage.section, quote=quote)


def _words(excerpts: list[Excerpt]) -> int:
    return sum(len(each.spoken.split()) for each in excerpts)
