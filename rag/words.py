"""Text as sentences and as search terms."""

import re
import unicodedata
from functools import cache, lru_cache

import Stemmer

_FUNCTION_WORDS = """
    a about also am an and any anything are as at be been being but by can could d did do does doing don for
    from get had has have having he hello her here hi him his how i if into is it its just know ll m many may
    me might much must my need of ok okay on or our please re s shall she should so some something t tell
    than thanks that the their them then there these they this those to uh um us ve want was we were what
    whats when where whether which who why will with would you your yours
"""
_STOP_WORDS = frozenset(_FUNCTION_WORDS.split())
_WORD = re.compile(r"[^\W_]+")
_LONGEST_TERM = 40
# Fee schedules and customers name these differently, and "in" and "out" alone would be lost.
_SAME_TERM = {
    "innetwork": r"in[- ]network",
    "outofnetwork": r"(?:out[- ]of|non)[- ]?network",
    "international": r"abroad|overseas|foreign",
    "fee": r"costs?|prices?",
    "atm": r"cash machines?",
    "cutoff": r"cut[- ]off",
    "phone": r"telephone",
    "checkingaccount": r"checking|chequing",  # its stem would be a paper check's
}
_VARIANT = re.compile("|".join(rf"\b(?P<{term}>{forms})\b" for term, forms in _SAME_TERM.items()))
# A customer chooses between these, but to the models they are nearly the same.
_CONTRASTS = (
    "checking savings CD credit debit",
    "domestic international",
    "incoming outgoing",
    "in-network out-of-network",
    "daily weekly monthly annual",
    "regular expedited",
    "weekday Saturday Sunday",
)
_SENTENCE_END = re.compile(
    r"""[.!?]["”’)\]*]*(?=\s+["“‘(\[]?[A-Z0-9$])
    | (?<=[a-z)]{2})[.!?](?=[A-Z][a-z]*\b\ )  # the space was lost when paragraphs were joined
    """,
    re.VERBOSE,
)
_ABBREVIATION = re.compile(
    r"(?:^\d+|\b(?:[A-Z]|(?:[A-Za-z]\.){1,6}[A-Za-z]"
    r"|Mrs?|Ms|Dr|Jr|Sr|St|Ave|No|Rs|Inc|Co|Corp|Ltd|vs|approx|ext))\.$"
)
_CLOCK = re.compile(r"\b[ap]\.m\.\s+(?:If|The|We|You|Your|On|It|Our|After|For)\b")


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, in order."""
    return list(_terms(text))


def folded(text: str) -> str:
    """Its words alone, whatever their case and punctuation."""
    return " ".join(_WORD.findall(re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold())))


def are_opposed(first: set[str], second: set[str]) -> bool:
    """Whether two sets of terms take different sides of a choice, such as domestic or international."""
    return any(first & sides and second & sides and not first & second & sides for sides in _contrasts())


def sentences(text: str) -> list[str]:
    """A line break ends a sentence too."""
    found = []
    for line in text.splitlines():
        start = 0
        for end in (match.end() for match in _SENTENCE_END.finditer(line)):
            abbreviated = _ABBREVIATION.search(line[max(start, end - 12) : end].lstrip())
            if not abbreviated or _CLOCK.match(line, end - len("a.m.")):
                found.append(line[start:end].strip())
                start = end
        found.append(line[start:].strip())
    return [sentence for sentence in found if sentence]


@lru_cache(maxsize=256)  # one answer goes over the same few texts many times
def _terms(text: str) -> tuple[str, ...]:
    lowered = unicodedata.normalize("NFKC", text).casefold()
    words = _WORD.findall(_VARIANT.sub(lambda match: str(match.lastgroup), lowered))
    return tuple(_stem(word[:_LONGEST_TERM]) for word in words if word not in _STOP_WORDS)


@cache
def _contrasts() -> list[set[str]]:
    return [set(terms(contrast)) for contrast in _CONTRASTS]


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    # A stemmer may not be shared between threads, and is cheap to make.
    return str(Stemmer.Stemmer("english").stemWord(word))


def full_stop(text: str) -> str:
    return text if re.search(r"[.!?][\"”’)\]]*$", text) else f"{text.rstrip(':;, ')}."
