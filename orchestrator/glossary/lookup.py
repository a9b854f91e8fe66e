"""Tells a question about what a term means from others that name it, and finds the term's entry."""

import asyncio
from itertools import cycle, pairwise
from pathlib import Path
from typing import Any

import yaml

from core.embedder import Embedder
from orchestrator.understanding.classifier import Classifier
from orchestrator.understanding.spelling import Speller
from orchestrator.understanding.words import bare

_TERM = "X"
"""Stands for one in `frames.yaml`. Bare words have no capitals."""
_LONGEST_NAME = 6
_LONGEST_QUESTION = 60
_MOST_TERMS = 3
_ASKS_FOR_A_MEANING = 0.6
_MAY_BE_GENERAL = 0.3


class Glossary:
    """Blocks while it is built."""

    def __init__(self, embedder: Embedder, cache_dir: Path) -> None:
        self._entries: dict[str, str] = {
            bare(str(name)): entry["means"] for entry in _read("terms.yaml") for name in entry["names"]
        }
        frames = _read("frames.yaml")
        self._frames = Classifier(embedder, cache_dir / "glossary", [frames])
        # A question about a term that the glossary lacks has no X, so these have terms in its place.
        names = cycle(self._entries)
        filled = {
            kind: [" ".join(next(names) if word == _TERM else word for word in _words(one)) for one in each]
            for kind, each in frames.items()
        }
        self._questions = Classifier(embedder, cache_dir / "glossary", [filled])
        pairs = {pair for frame in frames["meaning"] for pair in pairwise(_words(frame))}
        self._known = {word for pair in pairs for word in pair}
        self._leading = {one for one, other in pairs if other == _TERM} | {_TERM}
        self._speller = Speller([*self._entries, *self._known], self._frames.knows, common=1)

    def is_all_frame(self, question: str) -> bool:
        """Whether it names a term, and has no word that a question for its meaning wouldn't. It is quick."""
        frame, entries = self._frame(question)
        return bool(entries) and self._known.issuperset(frame)

    async def define(self, question: str) -> str | None:
        """The entries of the terms that it asks the meaning of. None unless the glossary has them all."""
        frame, entries = self._frame(question)
        has_another_term = any(
            (one in self._leading and other not in self._known) or (other == _TERM and one not in self._known)
            for one, other in pairwise(frame)
        )
        if has_another_term or not 0 < len(entries) <= _MOST_TERMS:
            return None
        chances = dict(await asyncio.to_thread(self._frames.rank, " ".join(frame)))
        return " ".join(entries) if chances["meaning"] >= _ASKS_FOR_A_MEANING else None

    async def may_be_general(self, question: str) -> bool:
        chances = dict(await asyncio.to_thread(self._questions.rank, question))
        return 1 - chances.get("other", 1) >= _MAY_BE_GENERAL

    def _frame(self, question: str) -> tuple[list[str], list[str]]:
        """The longest name counts: "compound interest" isn't "interest"."""
        words, frame, entries = bare(question).split(), list[str](), list[str]()
        words = self._speller.mend(" ".join(words)).split() if len(words) <= _LONGEST_QUESTION else []
        while words:
            length, entry = self._named_first(words)
            frame.append(_TERM if entry else words[0])
            entries += [entry] if entry and entry not in entries else []
            words = words[length:]
        return frame, entries

    def _named_first(self, words: list[str]) -> tuple[int, str | None]:
        for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
            name = " ".join(words[:length])
            if entry := self._entries.get(name) or self._entries.get(name.removesuffix("s")):
                return length, entry
        return 1, None


def _words(frame: str) -> list[str]:
    return [_TERM if word == _TERM.lower() else word for word in bare(frame).split()]


def _read(name: str) -> Any:
    return yaml.safe_load(Path(__file__).with_name(name).read_bytes())
