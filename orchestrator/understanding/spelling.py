"""Mends typos before embedding: the model cuts "balence" into pieces that mean nothing."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

_WORD = re.compile(r"(?<![\w'])[a-z]{3,20}(?![\w'])")
_SHORTHAND = {
    "acc": "account",
    "acct": "account",
    "accts": "accounts",
    "bal": "balance",
    "bux": "bucks",
    "pmt": "payment",
    "txn": "transaction",
    "txns": "transactions",
    "xfer": "transfer",
    "wats": "what's",
    "wat": "what",
    "wut": "what",
}


class Speller:
    """Changes only words that the model doesn't know, and only into words that the examples use."""

    def __init__(self, sentences: Iterable[str], is_known: Callable[[str], bool]) -> None:
        self._is_known = is_known
        self._counts = Counter(word for sentence in sentences for word in _WORD.findall(sentence))
        self._commonest_first = [word for word, _ in self._counts.most_common()]

    def mend(self, text: str) -> str:
        return _WORD.sub(lambda found: self._mended(found[0]), text)

    def _mended(self, word: str) -> str:
        if word in _SHORTHAND:
            return _SHORTHAND[word]
        if word in self._counts or self._is_known(word):
            return word
        slips = 1 if len(word) < 8 else 2
        nearest = process.extractOne(word, self._commonest_first, scorer=OSA.distance, score_cutoff=slips)
        if nearest:
            return str(nearest[0])
        halves = ((word[:cut], word[cut:]) for cut in range(2, len(word) - 2))
        return next(
            (f"{a} {b}" for a, b in halves if (a == "my" or self._counts[a] > 5) and self._counts[b] > 5),
            word,
        )
