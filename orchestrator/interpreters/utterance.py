"""The customer's words with their route, and what their shape says about how they fit in."""

import re
from dataclasses import dataclass
from functools import cached_property

from orchestrator.tasks.kit.errand import Words
from orchestrator.understanding.accounts import read_card_trouble
from orchestrator.understanding.consent import is_correction
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.requests import is_fragment, read_objection
from orchestrator.understanding.router import Route

_BRIEF_WORDS = 6
_BRIEF_WORDS_OFF_TOPIC = 4
_SURELY_OFF_TOPIC = 0.9
_A_GUESS = 0.6
_POINTS_BACK = re.compile(
    r"\b(it|them|these|those|that(?! i\b)|this (one|charge|card)|instead"
    r"|(a (new one|replacement)|the last time)\W*$)\b",
    re.I,
)
_ADDS = re.compile(r"\b(also|another|as well|too\W*$|after that|and then)", re.I)
_BARE_NUMBER = re.compile(r"[\d\s.,]+")


@dataclass(frozen=True)
class RoutedWords:
    text: str
    route: Route
    spoken: bool

    @property
    def intent(self) -> str:
        return self.route.intent

    @property
    def words(self) -> Words:
        return Words(text=self.text, spoken=self.spoken)

    @cached_property
    def asks_nothing(self) -> bool:
        """The router knows sentences, and makes wild guesses at words such as "the credit card"."""
        card_is_gone = self.intent == "replace_card" and read_card_trouble(self.text)
        return is_fragment(self.text) and not card_is_gone

    @property
    def is_brief_detail(self) -> bool:
        most = _BRIEF_WORDS_OFF_TOPIC if self.intent == "off_topic" else _BRIEF_WORDS
        return len(self.text.split()) <= most and self.asks_nothing

    @property
    def is_astray(self) -> bool:
        """Whether it plainly has nothing to do with banking, whatever numbers are in it."""
        return self.intent == "off_topic" and self.route.confidence >= _SURELY_OFF_TOPIC

    @property
    def is_sure(self) -> bool:
        return self.route.confidence >= _A_GUESS

    @property
    def is_unplaced(self) -> bool:
        """Whether it is short, and the router has little idea what it asks for."""
        unsure = self.intent == "unclear" or (self.intent == "off_topic" and self.route.confidence < _A_GUESS)
        return unsure and "question" not in self.route.candidates and len(self.text.split()) <= _BRIEF_WORDS

    @property
    def is_bare_number(self) -> bool:
        return bool(_BARE_NUMBER.fullmatch(with_figures(self.text)))

    @cached_property
    def corrects(self) -> bool:
        return is_correction(self.text)

    @property
    def objects(self) -> bool:
        return read_objection(self.text) is not None

    @property
    def points_back(self) -> bool:
        return bool(_POINTS_BACK.search(self.text))

    @property
    def adds(self) -> bool:
        """Whether it asks for one more thing, rather than for something else."""
        return bool(_ADDS.search(self.text))
