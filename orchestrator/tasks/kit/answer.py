"""What the banker has to say. A reply is made of one or more of these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.replies import Card, Citation, Column, Emotion, Gesture, Mood, Pace, TableCard, Voice
from orchestrator.understanding.words import bare, word_set

_SMILES = ("warm", "happy")
_POINTERS = word_set("it its that they them")


class Offer(NamedTuple):
    """What a yes to the answer's closing question starts, as if the customer had asked in these words."""

    intent: str
    words: str = ""
    again: bool = False
    """Takes over all that was said about the last errand."""
    picks: tuple[tuple[str, str], ...] = ()
    """Details by name, each with what its reader takes as picked."""


class Referent(NamedTuple):
    """What "it" stands for after an answer, for a customer who goes on with one of the verbs."""

    verbs: tuple[str, ...]
    """With none, it is for a customer who asks for the intent with a word such as "now" or "new"."""
    offer: Offer


HEADS_UP = Offer("insights")


@dataclass(frozen=True)
class Focus:
    """What an answer was about, in words that the customer could have used. The next turn may lean on it."""

    account: str = ""
    party: str = ""
    """A merchant, a payee or a payer."""
    category: str = ""
    amount: str = ""
    """A sum that has yet to be found: a price, a payment or a shortfall."""
    day: str = ""
    """When that is due."""
    check: str = ""
    is_an_entry: bool = False
    is_a_shortfall: bool = False
    recurs: bool = False

    @property
    def subject(self) -> str:
        return self.party or self.category

    def after(self, question: str) -> "Focus":
        """One to the bank's documents is a change of subject, unless it points back."""
        return Focus() if _POINTERS.isdisjoint(bare(question).split()) else self

    @classmethod
    def of_a_read_back(cls, details: Mapping[str, str]) -> "Focus":
        party, is_own, _ = details.get("To", "").partition(" ending ")
        named = cls(account=party.lower()) if is_own else cls(party=party)
        return replace(named, amount=details.get("Amount", ""), day=details.get("Next", ""))


@dataclass(frozen=True)
class Answer:
    text: str
    emotion: Emotion = "neutral"
    gesture: Gesture | None = None
    cards: Sequence[Card] = ()
    citations: Sequence[Citation] = ()
    suggestions: Sequence[str] = ()
    question: str = ""
    """Closes the reply, unless there is an errand to go back to."""
    offers: Sequence[Offer] = ()
    it: Referent | None = None
    focus: Focus = Focus()
    public: bool = False
    """The bank's own words, such as its phone number, which are stored without redaction."""
    opening: str = ""
    """Such as "Done.", which is left out when the customer later asks what became of a change."""
    undo: Offer | None = None
    """For a change's report: what takes the change back."""
    pace: Pace | None = None
    voice: Voice | None = None
    """As `pace` has changed it."""
    look_up: str = ""
    """A question for the bank's documents, where the task's own word is that it can't."""


@dataclass(frozen=True)
class Bearing:
    """How the banker carries itself through a matter, whatever emotion each answer was written with."""

    mood: Mood = "light"
    lightest: Mood = "light"
    """For the rest of the conversation."""

    def emotion(self, written: Emotion) -> Emotion:
        if self.mood == "serious":
            return written if written == "apologetic" else "concerned"
        return "neutral" if self.mood == "plain" and written in _SMILES else written

    def gesture(self, written: Gesture | None) -> Gesture | None:
        """A greeting beams."""
        return "nod" if written == "greeting" and self.mood != "light" else written

    def leading(self, answers: Sequence[Answer]) -> Answer:
        """The one of a reply's answers that the face shows: the first with a feeling that fits."""
        unfit = ("neutral",) if self.mood == "light" else ("neutral", *_SMILES)
        answer = next((each for each in answers if each.emotion not in unfit), answers[-1])
        return replace(answer, emotion=self.emotion(answer.emotion), gesture=self.gesture(answer.gesture))


def offer_a_person(text: str) -> Answer:
    question = "Would you like to talk to a person?"
    return Answer(
        text, "apologetic", question=question, offers=[Offer("human")], suggestions=["Talk to a person"]
    )


def table(title: str, labels: Sequence[str], rows: Sequence[Sequence[str]], figures: int = 0) -> TableCard:
    """A card whose last `figures` columns hold numbers."""
    columns = [Column(label=label, numeric=at >= len(labels) - figures) for at, label in enumerate(labels)]
    return TableCard(title=title, columns=columns, rows=[list(row) for row in rows])
