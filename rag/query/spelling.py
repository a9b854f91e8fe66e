"""A question in standard spelling. The models cut "ur" and "intrest" into pieces that mean nothing."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rag.words import terms

_WRITTEN_OUT = {
    "you": "u ya yall y'all",
    "your": "ur",
    "are": "r",
    "with": "w w/",
    "without": "w/o",
    "what": "wat wut",
    "what's": "whats wats",
    "where's": "wheres",
    "I'm": "im",
    "I've": "ive",
    "can't": "cant",
    "don't": "dont",
    "doesn't": "doesnt",
    "didn't": "didnt",
    "isn't": "isnt",
    "won't": "wont",
    "want to": "wanna",
    "going to": "gonna",
    "have to": "gotta hafta",
    "through": "thru",
    "until": "til",
    "about": "abt",
    "because": "bc cuz",
    "please": "pls plz",
    "tomorrow": "tmrw tmr",
    "account": "acct",
    "accounts": "accts",
    "amount": "amt",
    "appointment": "appt",
    "credit card": "cc",
    "payment": "pmt pymt",
    "statement": "stmt",
    "transaction": "txn",
    "transfer": "xfer",
}
_SHORTHAND = {short: full for full, shorts in _WRITTEN_OUT.items() for short in shorts.split()}
# Not a part of "W-2", "U.S." or an address.
_WORD = re.compile(r"(?<![^\s(\"“])[A-Za-z][A-Za-z'’/]*(?=[.,;:?!)\"”]*(?:\s|$))")
_YOU_ALL = re.compile(r"\b(you) (?:guys|folks|people)\b", re.IGNORECASE)
# A shorter word is too often one slip from another.
_LENGTHS = range(5, 21)


def without_shorthand(question: str) -> str:
    """Capitals are left alone, as in "Regulation CC"."""

    def written_out(found: re.Match[str]) -> str:
        word = found[0].replace("’", "'")
        return _SHORTHAND.get(word[0].lower() + word[1:] if found.start() == 0 else word, found[0])

    return _YOU_ALL.sub(r"\1", _WORD.sub(written_out, question))


def without_typos(question: str, passages: Iterable[str], is_known: Callable[[str], bool]) -> str:
    """A word that neither the model nor the passages have becomes a word of theirs that is one slip away.

    The first letter must be right: "prepaid" is no slip for "repaid".
    """
    words = {word.lower() for word in _WORD.findall(question) if word.isalpha() and len(word) in _LENGTHS}
    if not (strange := [word for word in words if not is_known(word)]):
        return question
    text = " ".join(passages).lower()
    stems = set(terms(text))
    commonest_first = [word for word, _ in Counter(re.findall("[a-z]+", text)).most_common()]
    mended = {}
    for word in (word for word in strange if not stems.issuperset(terms(word))):
        alike = [each for each in commonest_first if each[0] == word[0]]
        if nearest := process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=1):
            mended[word] = nearest[0]
    return _WORD.sub(lambda found: mended.get(found[0].lower(), found[0]), question)
