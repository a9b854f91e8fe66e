"""Gives a follow-up question the subject of the one before it."""

import re

from core.embedder import Embedder
from rag.words import terms

_INSTEAD = re.compile(
    r"\W*(?:(?:ok(?:ay)?|thanks|so)\W+)?(?:(?:and |but )?(?:what|how) about|and(?! (?:what|how|when|where|why|who"
    r"|which|is|are|do|does|can|will)\b)|what if it['’]?s|same for)\s+(?P<new>.+?)\W*$",
    re.IGNORECASE,
)
_PRONOUN = re.compile(
    r"\b(?:it|they|them|(?:that|this|those|these)(?: ones?)?|one(?=\W*$))\b(?!.*\bto \w+ \w)", re.IGNORECASE
)
_ASKING_WORDS = """
    cost take charge pay long work mean happen like make use go come give offer find apply much often soon
    fast free
"""
_ASPECT_WORDS = "fee price limit maximum minimum rate deadline amount time"
_ASKING = frozenset(terms(_ASKING_WORDS))
_ASPECTS = frozenset(terms(_ASPECT_WORDS))
_WORD = re.compile(r"[\w'’$%-]+")
_LONGEST_SUBJECT = 8
# Words that stand in for each other, such as "checking" and "savings", are at least this similar.
_ALTERNATIVE = 0.33


def is_follow_up(question: str) -> bool:
    """Whether it makes sense only after another: "and for savings?", "how long does that take?"."""
    own = [term for term in terms(question) if term not in _ASKING | _ASPECTS]
    if instead := _INSTEAD.match(question):
        return 0 < len(terms(instead["new"])) <= 4
    if _PRONOUN.search(question):
        return len(own) <= 1
    return not own and bool(terms(question) or re.search(r"\bhow m", question, re.IGNORECASE))


def with_subject(question: str, previous: str, embedder: Embedder) -> str:
    """A follow-up as a question that stands alone. Blocks."""
    if (instead := _INSTEAD.match(question)) and not _PRONOUN.search(question):
        return _substituted(previous, instead["new"], embedder)
    asks_anew = bool(set(terms(question)) & (_ASPECTS | _ASKING))
    dropped = _ASKING | _ASPECTS if asks_anew else _ASKING
    words = [word for word in _WORD.findall(previous) if set(terms(word)) - dropped]
    subject = " ".join(words[-_LONGEST_SUBJECT:])
    if not subject:
        return question
    if pronoun := _PRONOUN.search(question):
        return f"{question[: pronoun.start()]}the {subject}{question[pronoun.end() :]}"
    return f"{question.rstrip('?.! ')} for {subject}?"


def _substituted(previous: str, new: str, embedder: Embedder) -> str:
    """The new words take the place of those most like them: "fee for checking", "and savings?"."""
    old_words, new_words = _WORD.findall(previous), _WORD.findall(new)
    shared = set(terms(previous)) & set(terms(new))
    old = [word for word in old_words if set(terms(word)) - shared - _ASKING][-_LONGEST_SUBJECT:]
    fresh = [word for word in new_words if set(terms(word)) - shared]
    if not set(terms(new)) & _ASPECTS:
        old = [word for word in old if not set(terms(word)) & _ASPECTS]
    if old and fresh:
        phrase = " ".join(fresh)
        similarities = embedder.embed(old) @ embedder.embed([phrase])[0]
        if similarities.max() >= _ALTERNATIVE:
            replaced = old[int(similarities.argmax())]
            return " ".join(phrase if word == replaced else word for word in old_words) + "?"
    return f"{previous.rstrip('?.! ')} {new}?"
