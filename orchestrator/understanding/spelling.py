"""Mends typos before embedding: the model cuts "balence" into pieces that mean nothing."""

from collections import Counter
from collections.abc import Callable, Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

_LENGTHS = range(4, 21)
_COMMON = 5
"""Times in the examples, which have typos of their own."""
_MARKS = ".,?!"


class Speller:
    """Changes only words that the model doesn't know, and only into words that the examples use."""

    def __init__(
        self, sentences: Iterable[str], is_known: Callable[[str], bool], common: int = _COMMON
    ) -> None:
        self._is_known = is_known
        self._counts = Counter(word for sentence in sentences for word in sentence.split() if word.isalpha())
        self._commonest_first = [word for word, count in self._counts.most_common() if count >= common]

    def mend(self, text: str) -> str:
        """Word for word, so that the two texts can be matched up."""
        return " ".join(map(self._mended, text.split(" ")))

    def knows_any(self, text: str) -> bool:
        return any(self._is_known(word.rstrip(_MARKS)) for word in text.lower().split())

    def _mended(self, written: str) -> str:
        word = written.rstrip(_MARKS).lower()
        if not (word.isalpha() and len(word) in _LENGTHS) or word in self._counts or self._is_known(word):
            return written
        slips = 1 if len(word) < 8 else 2
        nearest = process.extractOne(word, self._commonest_first, scorer=OSA.distance, score_cutoff=slips)
        return f"{nearest[0]}{written[len(word) :]}" if nearest else written
