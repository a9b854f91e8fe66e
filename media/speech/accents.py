"""Picks the few syllables of a phrase that a speaker's head and brows would mark."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

_STRESS = "ˈ"
"""espeak puts it before a stressed vowel, and leaves it off words like "the" and "can"."""
_VOWELS = "aɑæʌɐeɛəɚɝɜiɪᵻoɔɒuʊː"
_PAUSES = tuple(",.;:!?")
_NEGATIONS = ("no", "not", "never", "nothing", "cannot")
_USUAL_VOWEL_MS = 120
_MEANING_BONUS = 1.25
_FAINTEST = 0.65
_FULLEST = 1.4
_SHORTEST_GAP_MS = 800


class Syllable(NamedTuple):
    word: int
    middle_ms: int
    """Of its vowel."""
    prominence: float
    """About 1 for a stressed vowel of usual length and loudness."""

    @property
    def strength(self) -> float:
        return round(min(1, self.prominence / _FULLEST), 2)


def accented(syllables: Sequence[Syllable]) -> list[Syllable]:
    """Those that stand out from their neighbours, in order."""
    chosen: list[Syllable] = []
    for each in sorted(syllables, key=lambda each: -each.prominence):
        is_clear = all(abs(each.middle_ms - other.middle_ms) >= _SHORTEST_GAP_MS for other in chosen)
        if is_clear and each.prominence >= _FAINTEST:
            chosen.append(each)
    return sorted(chosen)


def stressed(
    shown: Sequence[str], phonemes: Sequence[str], starts_ms: Sequence[int], loudness: Sequence[float]
) -> Iterator[Syllable]:
    """`phonemes` has a string a word. The other two have an entry a phoneme."""
    first = 0
    for word, (text, sounds) in enumerate(zip(shown, phonemes, strict=True)):
        for mark in (at for at, sound in enumerate(sounds) if sound == _STRESS):
            start = first + mark
            end = start + 1 + len(list(takewhile(_VOWELS.__contains__, sounds[mark + 1 :])))
            length_ms = starts_ms[end] - starts_ms[start]
            prominence = max(loudness[start:end]) * (length_ms / _USUAL_VOWEL_MS) ** 0.5
            ends_a_clause = sounds.rstrip().endswith(_PAUSES) and _STRESS not in sounds[mark + 1 :]
            if ends_a_clause or _is_a_figure_or_a_no(text):
                prominence *= _MEANING_BONUS
            yield Syllable(word, starts_ms[start] + length_ms // 2, prominence)
        first += len(sounds)


def _is_a_figure_or_a_no(text: str) -> bool:
    word = text.lower().replace("’", "'").strip("".join(_PAUSES))
    return any(map(str.isdigit, word)) or word in _NEGATIONS or word.endswith("n't")
