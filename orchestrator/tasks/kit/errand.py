"""A task under way: what the customer has said about it, and the details that this amounts to.

Only the words are kept. Each detail is read from them afresh and the latest reading wins, which is all that
details in any order, corrections, follow-ups and a sign-in in between need.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import reduce
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from core.replies import Card
from core.tickets import Desk
from core.waiting import let_others_run
from orchestrator.bank import MissingRoute
from orchestrator.tasks.kit.answer import Offer
from orchestrator.tasks.kit.holdings import Holdings
from orchestrator.tasks.kit.wording import Wording, listed
from orchestrator.understanding.labels import MARKS, Asked, Mark, asking_for
from orchestrator.understanding.meaning import Meaning

if TYPE_CHECKING:
    from orchestrator.tasks.kit.task import Order

T = TypeVar("T")


class Words(BaseModel, frozen=True):
    """One thing that the customer said about an errand."""

    text: str
    spoken: bool = False
    asked: str | None = None
    """The detail that had been asked for."""
    part: str | None = None
    """Which part of it, for a detail that comes in pieces."""
    only: tuple[str, ...] | None = None
    """The details that may be read from it. Unset, all."""
    picked: bool = False
    """Whether it stands for a choice that was offered."""
    meaning: Meaning | None = None
    """Unset for words that no interpreter has read, such as an offer's."""

    @classmethod
    def pick(cls, slot: str, text: str) -> "Words":
        return cls(text=text, asked=slot, only=(slot,), picked=True)

    def restricted_to(self, slots: set[str]) -> "Words":
        only = slots if self.only is None else slots.intersection(self.only)
        return self.model_copy(update={"only": tuple(sorted(only))})


def words_of(offer: Offer) -> tuple[Words, ...]:
    picks = tuple(Words.pick(*each) for each in offer.picks)
    return (Words(text=offer.words), *picks) if offer.words or not picks else picks


class Choice(NamedTuple):
    label: str
    words: str
    """What picking it counts as having said."""


@dataclass(frozen=True)
class Doubt:
    """A reading that needs a question: the words were ambiguous, or the value is impossible."""

    reason: str
    choices: Sequence[str] = ()
    unseen: MissingRoute | None = None
    """Set when no answer could help, since the bank doesn't show what the words are about."""


@dataclass(frozen=True)
class Hearing(Generic[T]):
    """What a detail's reader is given."""

    words: Words
    asked: bool
    """Whether they answer a question about this very detail."""
    known: T | None
    """What the earlier words amounted to."""
    errand: "Errand"
    meaning: Meaning

    @property
    def text(self) -> str:
        return self.words.text


@dataclass(frozen=True)
class Detail(Generic[T]):
    name: str
    """The reply's `expects` while it is asked for, and in a bank's own task its name for a language model."""
    description: str
    question: str
    read: Callable[[Hearing[T]], Awaitable[T | Doubt | None]]
    follows_up: bool = False
    """Whether words that give only this detail go on from the last answer: "show more"."""
    open_ended: bool = False
    """Whether any words may answer it, however little they have to do with banking."""
    unmistakable: bool = False
    """Whether words that hold such a value answer it, whatever else they seem to be: a phone number."""


@dataclass
class Ask(Exception):
    """Stops a task's work until the customer has given a detail."""

    detail: Detail[Any]
    question: str
    choices: Sequence[Choice] = ()
    cards: Sequence[Card] = ()
    part: str | None = None
    problem: str = ""
    """What was wrong with what they gave. It is said first, and not again after a side question."""
    opening: str = ""
    """Said first if there is no problem. It is no part of the question, which may be asked again."""


class Placed(NamedTuple):
    """An order that has gone through, or may have."""

    order: "Order"
    at: datetime
    here: bool
    """Whether it was in this conversation."""


@dataclass(frozen=True)
class Errand:
    words: Sequence[Words]
    steps: Sequence[str]
    """The steps that have been proposed and answered."""
    bank: Holdings
    say: Wording
    placed: Callable[[timedelta], Awaitable[list[Placed]]]
    """The customer's orders of that long a past, in any conversation, oldest first."""
    understand: Callable[[str, Asked], Awaitable[Sequence[Meaning]]]
    desk: Desk

    async def meaning(self, words: Words | None = None) -> Meaning:
        """Of these words, or of the latest."""
        words = words or self.words[-1]
        if words.meaning:
            return words.meaning
        if words.picked and words.text.lower() in MARKS:
            return Meaning(words.text, marks=(words.text.lower(),))
        meaning = reduce(Meaning.followed_by, await self.understand(words.text, asking_for(words.asked)))
        # Words that were put forward for one detail are that detail as a whole.
        return replace(meaning, spans=()) if words.only == (words.asked,) else meaning

    async def meanings(self) -> list[Meaning]:
        """Of all that the customer said about it, and not of what was picked or carried over."""
        return [await self.meaning(words) for words in self.words if words.only is None]

    async def get(self, detail: Detail[T], was: T | None = None) -> T | None:
        """The detail if it was given. A doubtful one is asked about. The words may amend what it `was`."""
        reading = await self.reading(detail, was)
        if not isinstance(reading, Doubt):
            return reading
        if reading.unseen:
            raise reading.unseen
        question = f"Did you mean {listed(reading.choices, 'or')}?" if reading.choices else detail.question
        raise Ask(detail, question, choices(reading.choices), problem=reading.reason)

    async def need(self, detail: Detail[T], question: str = "", suggest: Sequence[str] = ()) -> T:
        """The detail, which is asked for if it wasn't given."""
        value = await self.get(detail)
        if value is None:
            raise Ask(detail, question or detail.question, choices(suggest))
        return value

    async def reading(self, detail: Detail[T], known: T | None = None) -> T | Doubt | None:
        latest: T | Doubt | None = known
        for words in self.words:
            if (reading := await self.read(detail, words, known)) is not None:
                latest = reading
                known = known if isinstance(reading, Doubt) else reading
        return latest

    async def known(self, detail: Detail[T]) -> T | None:
        """The detail if it is clear, with no question if it isn't."""
        reading = await self.reading(detail)
        return None if isinstance(reading, Doubt) else reading

    async def slots_in(self, details: Sequence[Detail[Any]], words: Words) -> list[str]:
        """The names of the details that the words say something about."""
        return [
            each.name for each in details if await self.read(each, words, await self.known(each)) is not None
        ]

    async def has_news(self, details: Sequence[Detail[Any]]) -> bool:
        """Whether the latest words have changed any detail."""
        before = replace(self, words=self.words[:-1])
        return any([await self.reading(each) != await before.reading(each) for each in details])

    async def read(self, detail: Detail[T], words: Words, known: T | None = None) -> T | Doubt | None:
        """What one utterance says about a detail."""
        if words.only is not None and detail.name not in words.only:
            return None
        await let_others_run(words.text)
        heard = Hearing(words, words.asked == detail.name, known, self, await self.meaning(words))
        try:
            return await detail.read(heard)
        except MissingRoute as missing:
            return Doubt(str(missing), unseen=missing)


def marked(
    name: str, description: str, question: str, values: Mapping[Mark, T], *, follows_up: bool = False
) -> Detail[T]:
    """A detail that the model's marks give. Of several, the first in `values` counts."""

    async def read(heard: Hearing[T]) -> T | None:
        return next((value for mark, value in values.items() if heard.meaning.has(mark)), None)

    return Detail(name, description, question, read, follows_up)


def choices(labels: Sequence[str]) -> list[Choice]:
    return [Choice(label, label) for label in labels]


def refuse(detail: Detail[Any], reason: str, question: str = "", suggest: Sequence[str] = ()) -> Ask:
    """To raise when a detail is clear but won't do."""
    return Ask(detail, question or detail.question, choices(suggest), problem=reason)
