"""A model's reading of a turn, as requests that hold nothing but the customer's own words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from pydantic import BaseModel, Field, ValidationError

from orchestrator.llm import labelling
from orchestrator.tasks.kit.task import Task
from orchestrator.understanding.amounts import read_amount
from orchestrator.understanding.labels import ACTIONS, ROLES, TASKS, Act, Mark
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.numerals import with_figures
from orchestrator.understanding.words import tidy

_MOST_REQUESTS = 4
_AROUND_A_WORD = ",.;:!?\"'()"


class InvalidReading(Exception):
    """Its message tells the model what to repair, and never repeats what the model wrote."""


class _Quote(BaseModel, extra="forbid"):
    role: str
    words: str


class _Request(BaseModel, extra="forbid"):
    begins: str = ""
    intent: str
    act: Act = "request"
    marks: list[Mark] = []
    spans: list[_Quote] = []


class _Reply(BaseModel, extra="forbid"):
    requests: list[_Request] = Field(min_length=1, max_length=_MOST_REQUESTS)
    ask: str = ""


class Reading(NamedTuple):
    requests: list[Meaning]
    details: dict[str, dict[str, str]]
    """By the text of a request for a bank's own task: the words that give each detail."""
    question: str
    """What the model would ask back."""


def read(written: str, text: str, shown: str, tasks: Mapping[str, Task]) -> Reading:
    """The model saw `text` as `shown`. One made-up value or label voids the whole reading."""
    try:
        reply = _Reply.model_validate_json(written)
    except ValidationError:
        raise InvalidReading("Reply with only the JSON, and use only the acts and marks listed.") from None
    if not {each.intent for each in reply.requests} <= {*labelling.intents(tasks)}:
        raise InvalidReading("Use only the intents listed.")
    turn = _Turn.of(text, shown)
    starts = [0]
    for request in reply.requests[1:]:
        starts.append(turn.find(request.begins, range(starts[-1] + 1, len(turn.shown))).start)
    found = [
        _meaning(request, turn, range(*ends), tasks.get(request.intent))
        for request, ends in zip(reply.requests, pairwise([*starts, len(turn.shown)]), strict=True)
    ]
    return Reading([each for each, _ in found], {each.text: details for each, details in found}, reply.ask)


def _meaning(
    request: _Request, turn: "_Turn", words: range, task: Task | None
) -> tuple[Meaning, dict[str, str]]:
    start, end = turn.bounds(words)
    end = len(turn.text) if words.stop == len(turn.shown) else end  # with whatever was too long to show
    text, spans, taken, details = turn.text[start:end], list[Span](), set[int](), dict[str, str]()
    for quote in request.spans:
        is_a_detail = quote.role in labelling.own_details(task)
        if not (is_a_detail or quote.role in (*ROLES, labelling.ASIDE)):
            raise InvalidReading("Use only the roles listed.")
        found = turn.find(quote.words, words, frozenset() if is_a_detail else taken)
        first, last = turn.bounds(found)
        quoted = turn.text[first:last].rstrip("" if quote.role == labelling.ASIDE else _AROUND_A_WORD)
        if is_a_detail:
            details[quote.role] = quoted
            continue
        span = Span(quote.role, first - start, first - start + len(quoted))
        if not quoted or any(span.start < other.end and other.start < span.end for other in spans):
            raise InvalidReading("Give each span words of its own.")
        spans.append(span)
        taken.update(found)
    has_acts = request.intent in ACTIONS or bool(task and task.changes and task.name not in TASKS)
    meaning = Meaning(
        text,
        request.intent,
        request.act if has_acts else "request",
        tuple(dict.fromkeys(request.marks)),
        tuple(sorted(spans, key=lambda span: span.start)),
        guesses=(request.intent,),
    )
    return meaning, details


@dataclass(frozen=True)
class _Turn:
    text: str
    shown: Sequence[str]
    """The words that the model saw."""
    places: Sequence[tuple[int, int]]
    """Where each of them stands in the text. A mask stands for all that it hid."""

    @classmethod
    def of(cls, text: str, shown: str) -> "_Turn":
        text = tidy(text)
        said, seen = text.split(), tidy(shown).split()
        starts = [0, *accumulate(len(word) + 1 for word in said)]
        places: list[tuple[int, int]] = []
        for kind, first, last, start, end in SequenceMatcher(None, said, seen, autojunk=False).get_opcodes():
            if kind == "equal":
                places += [(starts[at], starts[at + 1] - 1) for at in range(first, last)]
            else:
                places += [(starts[first], starts[last] - 1)] * (end - start)
        return cls(text, [*map(_comparable, seen)], places)

    def find(self, quote: str, within: range, taken: frozenset[int] | set[int] = frozenset()) -> range:
        wanted = [*map(_comparable, tidy(quote).split())]
        for start in within if wanted else ():
            found = range(start, start + len(wanted))
            if (
                self.shown[start : found.stop] == wanted
                and found.stop <= within.stop
                and not taken & {*found}
            ):
                return found
        raise InvalidReading("Copy `begins` and `words` exactly, in whole words, from the latest turn alone.")

    def bounds(self, words: range) -> tuple[int, int]:
        start, end = self.places[words[0]][0], self.places[words[-1]][1]
        if _parts_a_number(self.text, start) or _parts_a_number(self.text, end):
            raise InvalidReading("Keep each number whole, and with its unit.")
        return start, end


def _comparable(word: str) -> str:
    return word.strip(_AROUND_A_WORD).lstrip("$€£₹").casefold().removesuffix("'s")


def _numbers(text: str) -> list[str]:
    """Compared whole, "fifty thousand" holds neither "fifty" nor "5000"."""
    return [word for word in map(_comparable, with_figures(text).split()) if word[:1].isdecimal()]


def _parts_a_number(text: str, at: int) -> bool:
    before, after = text[:at].split(), text[at:].split()
    if not (after and _numbers(" ".join(before[-2:]))):
        return False
    if _numbers(text[:at]) + _numbers(text[at:]) != _numbers(text):
        return True
    # "50 | dollars" loses nothing, but "50 | cents" and "50 | euros" do.
    alone, whole = (
        read_amount(each, currency="USD", expected=True) for each in (before[-1], f"{before[-1]} {after[0]}")
    )
    return isinstance(alone, Decimal) and after[0][0].isalpha() and whole not in (alone, None)
