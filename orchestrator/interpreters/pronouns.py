"""Whether a request names its subject, or only points to one."""

from dataclasses import replace
from itertools import pairwise

from orchestrator.interpreters.coreference import only_points
from orchestrator.tasks.ledger.direction import PAYING
from orchestrator.understanding.calendar_meanings import MONTHS, STEPS
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.words import bare, word_set

_SOMEONE = word_set("they he she him her")
_PRONOUNS = _SOMEONE | word_set("it its them")
_BE = word_set("is was are were be been")
_BEFORE_A_PARTY = PAYING | word_set("to from at with sent send owe")
_BEFORE_THAT = _BE | word_set("did does has will for of cover afford")
_LONGEST_WITHOUT_A_STORY = 10


def names(meaning: Meaning) -> bool:
    return bool(without_pronouns(meaning).spans_of("subject", "to", "from", "account"))


def without_pronouns(meaning: Meaning) -> Meaning:
    """The model may take one for a name."""
    pronouns = [
        each
        for each in meaning.spans_of("subject", "to", "from", "account")
        if bare(meaning.words_of(each)) in _PRONOUNS or only_points(meaning.words_of(each))
    ]
    return replace(meaning, spans=tuple(each for each in meaning.spans if each not in pronouns))


def points(meaning: Meaning) -> bool:
    """The model misses some. In a long sentence a pronoun mostly stands for a word of its own."""
    words = bare(meaning.gist).split()
    is_possessive = any(_is_possessive(meaning, each) for each in meaning.spans_of("date"))
    has_that = any(one in _BEFORE_THAT and other == "that" for one, other in pairwise(words))
    has_one = has_that or not _PRONOUNS.isdisjoint(words) or points_to_a_party(meaning)
    is_plain = len(words) <= _LONGEST_WITHOUT_A_STORY and not meaning.spans_of("amount")
    return meaning.has("points_back") or is_possessive or (has_one and is_plain)


def points_to_a_party(meaning: Meaning) -> bool:
    """Not in "list them" and "how much were they?", which are of entries, or in "is there one?"."""
    words = bare(meaning.gist).split()
    return any(
        (word in _SOMEONE and not (word == "they" and before in _BE))
        or (word == "them" and before in _BEFORE_A_PARTY)
        or (word == "there" and before not in ("", "in", *_BE - {"been"}) and after not in _BE)
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False)
    )


def _is_possessive(meaning: Meaning, date: Span) -> bool:
    """ "Did I pay last month's?" and "did May's go out?", but not "last month's purchases"."""
    *lead, last = bare(meaning.words_of(date)).split() or [""]
    stem, following = last.removesuffix("s"), bare(meaning.text[date.end :]).split()[:1]
    is_one = stem != last and (stem.title() in MONTHS or (stem in STEPS and lead in (["last"], ["this"])))
    return is_one and (meaning.has("whether") or not following) and not "".join(following).endswith("s")
