"""One request of a turn, with how it reached the banker."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from orchestrator.dialogue.commands import Command
from orchestrator.dialogue.interpretation import UserInput
from orchestrator.tasks.kit.errand import Words
from orchestrator.understanding.labels import LANGUAGES, SERVICES, Mark
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.sentence_form import is_a_question
from orchestrator.understanding.words import bare

_SHORT = 4


@dataclass(frozen=True)
class Said:
    meaning: Meaning
    heard: UserInput

    @staticmethod
    def whole(turn: Sequence["Said"]) -> "Said":
        """With the intent of its first request that is more than a yes or a no."""
        first = next((each for each in turn if each.intent not in ("yes", "no", "thanks")), turn[0])
        meaning = first.meaning.with_words_of(reduce(Meaning.followed_by, (each.meaning for each in turn)))
        return Said(meaning, first.heard)

    @property
    def text(self) -> str:
        return self.meaning.text

    @property
    def intent(self) -> str:
        return self.meaning.intent

    @property
    def act(self) -> str:
        return self.meaning.act

    @property
    def words(self) -> Words:
        return Words(text=self.text, spoken=self.heard.spoken, meaning=self.meaning)

    @property
    def is_detail(self) -> bool:
        return self.intent == "detail"

    @property
    def is_unplaced(self) -> bool:
        """Whether it is no request that the model is sure of, and so may be a value that it has never met."""
        is_odd = self.intent in ("off_topic", "refused", *LANGUAGES) or (
            self.intent in SERVICES and self._is_short
        )
        return self.intent in ("detail", "unclear") or (is_odd and not self.meaning.is_sure)

    @property
    def opens_with_no(self) -> bool:
        """As in "hmm, no, keep it open"."""
        return self.is_unplaced and "no" in bare(self.text).split()[:2]

    @property
    def is_a_question(self) -> bool:
        """In form, whatever it means."""
        return is_a_question(self.text)

    @property
    def _is_short(self) -> bool:
        return len(self.text.split()) <= _SHORT

    def has(self, *marks: Mark) -> bool:
        return self.meaning.has(*marks)

    def mentions(self, names: Iterable[str]) -> bool:
        """Of a task's own verbs or nouns."""
        return any(f" {name} " in f" {bare(self.text)} " for name in names)

    def signed(self, command: Command) -> Command:
        return replace(command, confidence=self.meaning.confidence)
