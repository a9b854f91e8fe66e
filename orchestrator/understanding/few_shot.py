"""A bank's own examples and tasks, which count at once and need no tuning.

They are compared with a sample of the built-in examples by the untuned embedder, which knows other subjects
better than the tuned one does.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from core.embedder import Embedder
from orchestrator.understanding.classifier import Classifier, Examples
from orchestrator.understanding.labelled import sample_sentences
from orchestrator.understanding.labels import OPTIONAL_TASKS, SERVICES, TASKS
from orchestrator.understanding.meaning import Meaning
from orchestrator.understanding.words import bare, word_set, words

_OWN = "own "
_BUILT_IN_SENTENCES = 2400
"""The fit's time grows with the cube of it."""
_SURE = 0.25
_WORTH_ASKING = 0.1
_UNPLACED = ("off_topic", "unclear", "other_service")
_CLEAR_LEAD = 1.4
"""How many times likelier than the next the first intent must be."""
_ANSWERS = ("yes", "no", "never_mind")
_INTERROGATIVES = word_set("what what's whats how why which where when who")
_TO_TAKE_OVER = {*SERVICES, *OPTIONAL_TASKS} - {"other_service"}


@dataclass(frozen=True, eq=False)
class FewShot:
    """Blocks while it is made or extended. `parse` gives what the tuned encoder makes of a sentence."""

    classifier: Classifier
    parse: Callable[[str], Meaning]
    parsed: dict[str, list[Meaning]] = field(default_factory=dict)
    """The bank's examples of each intent."""

    @classmethod
    def shared(cls, embedder: Embedder, cache_dir: Path, parse: Callable[[str], Meaning]) -> "FewShot":
        return cls(
            Classifier(embedder, cache_dir / "routing", [sample_sentences(_BUILT_IN_SENTENCES)]), parse
        )

    def extended(self, examples: Examples) -> "FewShot":
        parsed = {
            intent: [*self.parsed.get(intent, ()), *map(self.parse, sentences)]
            for intent, sentences in examples.items()
        }
        own = {_OWN + intent: sentences for intent, sentences in examples.items()}
        return FewShot(self.classifier.extended(own), self.parse, self.parsed | parsed) if own else self

    def overrule(self, meaning: Meaning) -> Meaning:
        if not self.parsed or meaning.intent in _ANSWERS:
            return meaning
        services = self._services_taken_over()
        chances: dict[str, float] = {}
        for intent, chance in self.classifier.rank(meaning.gist):
            intent = services.get(intent, intent)
            chances[intent] = chances.get(intent, 0) + chance
        if meaning.intent in services:
            return self._as_own(meaning, services[meaning.intent], meaning.confidence)
        own = max((each for each in chances if each.startswith(_OWN)), key=chances.__getitem__, default="")
        others = [chance for intent, chance in chances.items() if intent not in (own, own.removeprefix(_OWN))]
        if not own or chances[own] < _WORTH_ASKING:
            return meaning
        if chances[own] < max(_SURE, *others):
            guess = own.removeprefix(_OWN)
            if meaning.intent in _UNPLACED and chances[own] > max(others):
                return replace(meaning, intent="unclear", guesses=(guess,))
            return replace(meaning, guesses=(*meaning.guesses, guess))
        if chances[own] < _CLEAR_LEAD * max(others):
            rival = next(intent for intent, chance in chances.items() if chance == max(others))
            if rival.startswith(_OWN):
                guesses = (own.removeprefix(_OWN), rival.removeprefix(_OWN))
                return replace(meaning, intent="unclear", confidence=chances[own], guesses=guesses)
        return self._as_own(meaning, own, max(chances[own], meaning.confidence))

    def _services_taken_over(self) -> dict[str, str]:
        """A task whose examples are mostly of a service that the encoder knows gets all requests for it."""
        taken: dict[str, str] = {}
        for intent, parsed in self.parsed.items():
            for service, count in Counter(each.intent for each in parsed).most_common(1):
                if service in _TO_TAKE_OVER and 2 * count > len(parsed) and intent not in TASKS:
                    taken[service] = _OWN + intent
        return taken

    def _as_own(self, meaning: Meaning, own: str, confidence: float) -> Meaning:
        """An act or a name that the bank's examples have is how this thing is asked for."""
        intent = own.removeprefix(_OWN)
        examples = self.parsed[intent]
        act = "request" if _act(meaning) in map(_act, examples) else _act(meaning)
        spans = tuple(
            span
            for span in meaning.spans
            if span.role not in ("account", "subject")
            or not any(bare(meaning.words_of(span)) in bare(each.text) for each in examples)
        )
        return replace(meaning, intent=intent, act=act, spans=spans, confidence=confidence, guesses=(intent,))


def _act(meaning: Meaning) -> str:
    """The encoder tells no act for a question, and takes "can I get one" for a question too."""
    said = words(meaning.gist)
    asks_the_way = "how" in said[:1] and "i" in said[2:3]  # "how do I" starts a built-in task too
    opens_as_one = not (_INTERROGATIVES.isdisjoint(said[:2]) or asks_the_way)
    return "about" if meaning.intent == "question" and opens_as_one else meaning.act
