"""Cuts a model's stream into sentences as they become whole, and reads the mood that it starts with."""

import re
from typing import get_args

from core.replies import Emotion, Gesture
from orchestrator.understanding.words import tidy
from rag.words import sentences

# A tag that is still being written counts too, so that nothing is left and more is awaited.
_OPENING = re.compile(r"\s*(?:\[([\w ,]{1,40})\]\s*)?(?:\[[\w ,]{0,40}\Z)?")
_DECORATION = re.compile(r"[*`]|^\s*(?:#+|[-•]|\d\.)\s")


class SentenceStream:
    def __init__(self) -> None:
        self.emotion: Emotion = "neutral"
        self.gesture: Gesture | None = None
        self._text = ""
        self._begun = False

    def add(self, piece: str) -> list[str]:
        """The sentences that this piece completes. One is whole only once the next has begun: "$3." isn't."""
        self._text += piece
        if not self._begun and not self._read_opening():
            return []
        *whole, last = sentences(self._text) or [""]
        self._text = self._text[self._text.rfind(last) :]
        return _plain(whole)

    def finish(self) -> list[str]:
        """The last sentence, when the model has finished it."""
        return _plain(sentences(self._text)) if self._begun else []

    def _read_opening(self) -> bool:
        opening = _OPENING.match(self._text)
        rest = self._text[opening.end() :].lstrip() if opening else ""
        if not opening or not rest:
            return False
        tags = (opening[1] or "").lower().replace(",", " ").split()
        self.emotion = next((name for name in get_args(Emotion) if name in tags), "neutral")
        self.gesture = next((name for name in get_args(Gesture) if name in tags), None)
        # In "[Branches] are open" the brackets are part of the sentence, which the checks then refuse.
        self._text, self._begun = self._text if opening[1] and rest[0].islower() else rest, True
        return True


def _plain(found: list[str]) -> list[str]:
    texts = (tidy(_DECORATION.sub("", sentence)) for sentence in found)
    return [text for text in texts if any(map(str.isalnum, text))]
