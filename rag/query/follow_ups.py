"""Gives a follow-up question the subject of the one before it."""

import re
from dataclasses import dataclass

from core.embedder import Embedder
from rag.words import are_opposed, terms

_INSTEAD = re.compile(
    r"\W*(?:(?:ok(?:ay)?|thanks|so)\W+)?"
    r"(?:(?:and |but )?(?:what|how) about|and(?! (?:what|how|when|where|why|who"
    r"|which|is|are|do|does|can|will)\b)|what if it['’]?s|same for)\s++(?P<new>.*?\w)(?: ones?)?\W*+$",
    re.IGNORECASE,
)
_PRONOUN = re.compile(
    r"\b(?:it|they|them|(?:that|this|those|these)(?: ones?)?|one(?=\W*$))\b(?!.{0,80}\bto \w+ \w)",
    re.IGNORECASE,
)
_ASKING_WORDS = """
    cost take charge pay long work mean happen like make use go come give offer find apply much often soon
    fast free
"""
_ASPECT_WORDS = "fee price limit maximum minimum rate interest deadline cutoff amount time"
_ASKING = frozenset(terms(_ASKING_WORDS))
_ASPECTS = frozenset(terms(_ASPECT_WORDS))
_MEASURES = _ASPECTS | frozenset(terms("APY APR penalty"))
_PERIOD = re.compile(r"(?i)\b(?:daily|weekly|monthly|annual)\b")
_WORD = re.compile(r"(?i)(?:in|out of) network|[\w'’$%-]+")
_QUALIFIES = re.compile(r"(?i)(?:on|in|at|with|by|to|from|if|when|per)\b")
_LONGEST_FOLLOW_UP = 300
_LONGEST_SUBJECT = 8
# Words that stand in for each other, such as "Saturday" and "Sunday", are at least this similar.
_ALTERNATIVE = 0.4
_SURE = 0.85


@dataclass(frozen=True)
class Rewrite:
    """What a customer may have meant, as a question that stands alone."""

    question: str
    news: str = ""
    """The follow-up's own words."""
    replaced: str = ""
    """The words of the previous question that they took the place of."""

    def fits(self, statement: str, confidence: float) -> bool:
        """It has all the new words. Or it surely has them in other words, and isn't the last answer again."""
        stated, replaced = set(terms(statement)), set(terms(self.replaced))
        return set(terms(self.news)) <= stated or (confidence >= _SURE and bool(replaced - stated))


def is_follow_up(question: str) -> bool:
    """Whether it makes sense only after another: "and for savings?", "how long does that take?"."""
    if len(question) > _LONGEST_FOLLOW_UP:
        return False
    own = [term for term in terms(question) if term not in _ASKING and term not in _ASPECTS]
    if instead := _INSTEAD.match(question):
        return 0 < len(terms(instead["new"])) <= 4
    if _PRONOUN.search(question):
        return len(own) <= 1
    return not own and bool(terms(question) or re.search(r"\bhow m", question, re.IGNORECASE))


def rewrites_of(question: str, previous: str, embedder: Embedder) -> list[Rewrite]:
    """Of a follow-up, the likeliest first. Blocks."""
    if (instead := _INSTEAD.match(question)) and not _PRONOUN.search(instead["new"]):
        return _substituted(previous, instead["new"], embedder)
    return [Rewrite(_with_subject(question, previous))]


def _with_subject(question: str, previous: str) -> str:
    asks_anew = bool(set(terms(question)) & (_ASPECTS | _ASKING))
    dropped = _ASKING | _ASPECTS if asks_anew else _ASKING
    words = [word for word in _WORD.findall(previous) if set(terms(word)) - dropped]
    subject = " ".join(words[-_LONGEST_SUBJECT:])
    if not subject:
        return question
    if pronoun := _PRONOUN.search(question):
        return f"{question[: pronoun.start()]}the {subject}{question[pronoun.end() :]}"
    return f"{question.rstrip('?.! ')} for {subject}?"


def _substituted(previous: str, new: str, embedder: Embedder) -> list[Rewrite]:
    """The new words take the place of those most like them: "fee for checking", "and savings?"."""
    shared = set(terms(previous)) & set(terms(new))
    kept = shared | _ASKING | (set() if set(terms(new)) & _MEASURES else _MEASURES)
    words = _WORD.findall(previous)
    changeable = [word for word in words if _PERIOD.search(new) or not _PERIOD.fullmatch(word)]
    old = [word for word in changeable if set(terms(word)) - kept][-_LONGEST_SUBJECT:]
    fresh = " ".join(word for word in _WORD.findall(new) if set(terms(word)) - shared)
    added = Rewrite(f"{previous.rstrip('?.! ')} {new}?", fresh)
    if not old or not fresh:
        return [added]

    def in_place_of(replaced: list[str]) -> Rewrite:
        swapped = (fresh if word == replaced[0] else word for word in words if word not in replaced[1:])
        return Rewrite(" ".join(swapped) + "?", fresh, " ".join(replaced))

    # "What about the limit?" asks something else of the same thing.
    if set(terms(fresh)) & _MEASURES and (aspects := [word for word in old if set(terms(word)) & _MEASURES]):
        return [in_place_of(aspects), in_place_of(old)]
    counterpart = _counterpart(fresh, old, embedder)
    is_a_thing = len(set(terms(fresh)) - shared) > 1 or re.match(r"(?i)(?:for )?an? ", new)
    if counterpart and (not is_a_thing or are_opposed(set(terms(counterpart)), set(terms(fresh)))):
        return [in_place_of([counterpart])]
    # "A money order" takes the place of the whole "cashier's check", though it is most like "check".
    readings = [in_place_of(old), in_place_of([counterpart]) if counterpart else added]
    return list(dict.fromkeys(readings if is_a_thing and not _QUALIFIES.match(new) else readings[::-1]))


def _counterpart(phrase: str, words: list[str], embedder: Embedder) -> str | None:
    if opposed := [word for word in words if are_opposed(set(terms(word)), set(terms(phrase)))]:
        return opposed[0]
    similarities = embedder.embed(words) @ embedder.embed([phrase])[0]
    return words[int(similarities.argmax())] if similarities.max() >= _ALTERNATIVE else None
