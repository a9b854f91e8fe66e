"""How the labelled examples use each word in requests, which shows what the model has missed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from orchestrator.understanding.calendar_phrases import find_phrases
from orchestrator.understanding.labelled import ASIDE, LabelledRequest, read_examples
from orchestrator.understanding.labels import TASKS, Mark
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.names import may_hold_a_name
from orchestrator.understanding.words import WORD, bare, lead_up, word_set

MONEY_QUESTIONS = ("transactions", "spending", "insights")
ARTICLES = word_set("my the a an our any some")

_ERRANDS = (*TASKS, "detail")
_NAMES = ("subject", "excluded")
_OFTEN, _NEARLY_ALWAYS, _REACH = 10, 0.9, 2
_LONGEST_TYPO, _MOST_CHARACTERS = 20, 600


@dataclass(frozen=True)
class WordUsage:
    ordinary: frozenset[str]
    """Words, and pairs of them, that make up a question and name nothing in it."""
    marks: Mapping[str, frozenset[Mark]]
    """Those that a word nearly always comes with."""
    ruling_out: frozenset[str]
    """Words that nearly always lead to what is left out."""
    of_errands: frozenset[str]
    """Words that make up a request for any task, or a detail of one, and name nothing in it."""

    def unaccounted_for(self, said: Meaning) -> bool:
        """Whether a request for a task may name something that no span holds."""
        if said.intent in MONEY_QUESTIONS:
            return any(not self.is_a_typo(said.words_of(span)) for span in self.strays(said))
        return said.intent in _ERRANDS and any(
            word not in self.of_errands and word.isalpha() and may_hold_a_name(word)
            for word in bare(said.keeping()[:_MOST_CHARACTERS]).split()
        )

    def strays(self, said: Meaning) -> list[Span]:
        """Runs of words that are in no span, and that such questions don't have outside one."""
        runs: list[Span] = []
        before = ""
        for found in WORD.finditer(said.text, 0, _MOST_CHARACTERS):
            word, start, end = bare(found[0]), *found.span()
            is_spanned = any(span.start <= start < span.end for span in said.spans)
            if not (is_spanned or f"{before} {word}" in self.ordinary or self._is_ordinary(word)):
                joins = runs and not said.text[runs[-1].end : start].strip(" &-")
                runs.append(Span("", runs.pop().start if joins else start, end))
            before = word
        return runs

    def _is_ordinary(self, word: str) -> bool:
        return (
            word in self.ordinary or not word.isalpha() or not (may_hold_a_name(word) or find_phrases(word))
        )

    def is_a_typo(self, word: str) -> bool:
        """Of an ordinary word."""
        is_likely = 4 <= len(word) <= _LONGEST_TYPO
        return is_likely and bool(
            process.extractOne(word, self.ordinary, scorer=OSA.distance, score_cutoff=1)
        )

    def rules_out(self, said: Meaning, span: Span) -> bool:
        return not self.ruling_out.isdisjoint(words_before(said, span)[-_REACH:])


def words_before(said: Meaning, span: Span) -> list[str]:
    """Back to the span before it, and without articles."""
    start = max((each.end for each in said.spans if each.end <= span.start), default=0)
    return _without_articles(lead_up(said.text[start:], span.start - start))


@cache
def usage() -> WordUsage:
    """Blocks the first time."""
    return learn(request for example in read_examples() for request in example.requests)


def learn(requests: Iterable[LabelledRequest]) -> WordUsage:
    outside, inside, leading, ruling_out = (Counter[str]() for _ in range(4))
    marks: dict[str, Counter[Mark]] = defaultdict(Counter)
    pairs = set[str]()
    loose, spanned = Counter[str](), Counter[str]()
    for request in requests:
        for text, role in request.pieces if request.intent in _ERRANDS else ():
            (spanned if role and role != ASIDE else loose).update(bare(text).split())
        if request.intent not in MONEY_QUESTIONS and (
            request.intent != "detail" or "follows" not in request.marks
        ):
            continue
        stretches = [bare(text).split() for text, role in request.pieces if not role]
        said = {word for stretch in stretches for word in stretch}
        outside.update(said)
        inside.update(word for text, role in request.pieces if role in _NAMES for word in bare(text).split())
        pairs.update(
            f"{one} {other}" for each in stretches for one, other in pairwise(each) if one not in ARTICLES
        )
        for word in said:
            marks[word].update(request.marks)
        for lead, (_, role) in pairwise(request.pieces):
            if not lead.role and role in (*_NAMES, "account"):
                leading.update(near := _without_articles(lead.text)[-_REACH:])
                ruling_out.update(near * (role == "excluded"))
    common = {word: count for word, count in outside.items() if count >= _OFTEN}
    return WordUsage(
        frozenset(word for word in outside if outside[word] * 2 > inside[word]) | pairs,
        {
            word: frozenset(mark for mark, times in marks[word].items() if times >= count * _NEARLY_ALWAYS)
            for word, count in common.items()
        },
        frozenset(
            word for word, times in ruling_out.items() if times >= max(leading[word] * _NEARLY_ALWAYS, 2)
        ),
        frozenset(word for word in loose if loose[word] * 2 > spanned[word]),
    )


def _without_articles(text: str) -> list[str]:
    return [word for word in bare(text).split() if word not in ARTICLES]
