"""When each word, accent and mouth shape happens, from the voice's own phoneme durations."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from core.events import Accent, TimedViseme, TimedWord, Viseme
from media.speech.accents import accented, stressed

_PHONEMES: dict[Viseme, str] = {
    "sil": ",.;:!?",
    "PP": "pbm",
    "FF": "fv",
    "TH": "θð",
    "DD": "tdɾ",
    "kk": "kɡgŋxʔ",
    "CH": "ʃʒç",
    "SS": "sz",
    "nn": "nlɫɬ",
    "RR": "ɹrɚɝɜ",
    "aa": "aɑæʌɐ",
    "E": "eɛə",
    "ih": "iɪᵻɨj",
    "oh": "oɔɒ",
    "ou": "uʊwʍ",
}
_VISEMES = {phoneme: viseme for viseme, phonemes in _PHONEMES.items() for phoneme in phonemes}
_SHAPED_BY_NEXT = "ˈˌh"
_AFTER_A_WORD = " " + _PHONEMES["sil"]


class Timeline(NamedTuple):
    words: list[TimedWord]
    visemes: list[TimedViseme]

    @classmethod
    def of(
        cls,
        shown: Sequence[str],
        phonemes: Sequence[str],
        starts_ms: Sequence[int],
        loudness: Sequence[float],
    ) -> Self:
        """`phonemes` has a string a word; `starts_ms` has each phoneme's start, then the last one's end."""
        beats = accented(list(stressed(shown, phonemes, starts_ms, loudness)))
        words: list[TimedWord] = []
        first = 0
        for text, sounds in zip(shown, phonemes, strict=True):
            last = first + len(sounds.rstrip(_AFTER_A_WORD))
            start, end = starts_ms[first], starts_ms[last]
            accents = [
                Accent(after_ms=beat.middle_ms - start, strength=beat.strength)
                for beat in beats
                if beat.word == len(words)
            ]
            words.append(TimedWord(text=text, start_ms=start, end_ms=end, accents=accents))
            first += len(sounds)

        visemes: list[TimedViseme] = []
        for viseme, start, end in zip(_shapes("".join(phonemes)), starts_ms, starts_ms[1:], strict=False):
            if visemes and visemes[-1].viseme == viseme:
                start = visemes.pop().start_ms
            if end > start:
                visemes.append(TimedViseme(viseme=viseme, start_ms=start, end_ms=end))
        return cls(words, visemes)

    def later_by(self, ms: int) -> "Timeline":
        def times(item: TimedWord | TimedViseme) -> dict[str, int]:
            return {"start_ms": item.start_ms + ms, "end_ms": item.end_ms + ms}

        return Timeline(
            [word.model_copy(update=times(word)) for word in self.words],
            [viseme.model_copy(update=times(viseme)) for viseme in self.visemes],
        )


def _shapes(phonemes: str) -> list[Viseme]:
    """One for each phoneme. Length marks and spaces hold the shape before them."""
    shapes: list[Viseme] = []
    shape: Viseme = "sil"
    for index, phoneme in enumerate(phonemes):
        if phonemes[index : index + 2] in ("tʃ", "dʒ"):
            shape = "CH"
        elif phoneme in _SHAPED_BY_NEXT:
            shape = _VISEMES.get(phonemes[index:].lstrip(_SHAPED_BY_NEXT)[:1], shape)
        else:
            shape = _VISEMES.get(phoneme, shape)
        shapes.append(shape)
    return shapes
