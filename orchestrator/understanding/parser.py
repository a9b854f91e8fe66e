"""From the encoder's scores to a turn's requests."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from orchestrator.understanding import outputs
from orchestrator.understanding.encoder import Encoder
from orchestrator.understanding.labels import (
    ACTIONS,
    ACTS,
    INTENTS,
    LANGUAGES,
    MARKS,
    SERVICES,
    TASKS,
    Asked,
    Role,
)
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.second_opinion import VOTES
from orchestrator.understanding.tagging import likeliest_tags
from orchestrator.understanding.words import tidy

_PAYING = ("transfer", "pay_bill")
_OF_MONEY = ("transactions", "spending")
_KIN = (
    _PAYING,
    _OF_MONEY,
    ("question", *SERVICES),
    ("balance", "payment_due"),
    ("dispute", "replace_card", "freeze_card"),
    ("thanks", "all_done", "goodbye", "noted"),
    ("greeting", "how_are_you"),
    ("no", "never_mind"),
    LANGUAGES,
)
"""Intents that are so close that the likelier one serves better than a question."""
_IS_KIN = np.array(
    [[one == other or any({one, other} <= {*kin} for kin in _KIN) for other in INTENTS] for one in INTENTS]
)
_ABOUT: tuple[Role, ...] = ("account", "subject", "date")
_BY_WORDING = ("detail", "unnamed", "slower", "faster", "louder", "quieter")
_TOO_UNSURE = 0.4
_SURE_OF_A_SERVICE = 0.5
_BEYOND_DOUBT = 0.95
_LONGEST_ANSWER = 6
_OPEN = ("nothing", "consent", "credentials")
_WORTH_ASKING = 0.02
_MOST_GUESSES = 3
_MARKED = 1.2
"""A logit. Tuning counts a mark that is there three times over, which this undoes."""
_AROUND_A_SPAN = ",.;:!?\"'()"
_LONGEST = 8 * outputs.MOST_TOKENS
"""Characters that the encoder is shown. What follows goes with the last request, for its grammars."""


class _Word(NamedTuple):
    start: int
    end: int
    scores: NDArray[np.float32]
    """A row for each of its tokens."""
    tag: str
    begins: bool


def parse(encoder: Encoder, text: str, asked: Asked) -> tuple[Meaning, ...]:
    """At least one request. Together they hold the whole text."""
    text = tidy(text)
    if not (words := _words(encoder, text[:_LONGEST], asked)):
        return (Meaning(text, "unclear"),)
    starts = [0, *(at for at, word in enumerate(words) if at and word.begins), len(words)]
    groups: list[list[_Word]] = []
    for group in (words[start:end] for start, end in pairwise(starts)):
        if groups and _are_one(_meaning(text, groups[-1]), _meaning(text, group), asked):
            groups[-1] += group
        else:
            groups.append(group)
    *first, last = (_weighed(encoder, text, group, asked) for group in groups)
    return (*first, replace(last, text=text[groups[-1][0].start :]))


def _words(encoder: Encoder, text: str, asked: Asked) -> list[_Word]:
    """The encoder sees typos mended. Spans keep the words as they were written."""
    mended = encoder.speller.mend(text)
    starts, scores = encoder.score(mended, asked)
    found = [
        (start, end, rows)
        for (start, end), (first, last) in zip(
            outputs.word_bounds(text), outputs.word_bounds(mended), strict=True
        )
        if len(rows := scores[bisect_left(starts, first) : bisect_left(starts, last)])
    ]
    means = [rows[0] if len(rows) == 1 else rows.mean(axis=0) for *_, rows in found]
    tags = likeliest_tags([text[start:end] for start, end, _ in found], [each[outputs.TAG] for each in means])
    return [
        _Word(*word, tag, bool(mean[outputs.PLACE].argmax()))
        for word, tag, mean in zip(found, tags, means, strict=True)
    ]


def _weighed(encoder: Encoder, text: str, words: Sequence[_Word], asked: Asked) -> Meaning:
    """The second opinion knows only a sentence's subject: not what was asked, nor slower from faster."""
    meaning = _meaning(text, words)
    is_an_answer = asked not in _OPEN or (len(words) <= _LONGEST_ANSWER and asked != "nothing")
    is_a_payment = meaning.intent in _PAYING and meaning.spans_of("to") and meaning.spans_of("amount")
    is_sure = meaning.confidence >= _BEYOND_DOUBT and meaning.intent in (*TASKS, "refused")
    is_gibberish = meaning.intent == "unclear" and not encoder.speller.knows_any(meaning.text)
    if (
        is_gibberish
        or is_an_answer
        or is_a_payment
        or is_sure
        or meaning.guesses[:1] in [(each,) for each in _BY_WORDING]
    ):
        return meaning
    weighed = _meaning(text, words, encoder.second_opinion.logits(encoder.speller.mend(meaning.gist)))
    return replace(weighed, guesses=tuple(dict.fromkeys((*weighed.guesses, *meaning.guesses))))


def _meaning(text: str, words: Sequence[_Word], opinion: NDArray[np.float32] | float = 0) -> Meaning:
    telling = [word for word in words if word.tag != "aside"]
    scores = np.concatenate([word.scores for word in telling or words]).mean(axis=0)
    logits = (scores[outputs.INTENT] + opinion) / (VOTES if np.ndim(opinion) else 1)
    odds = np.exp(logits - logits.max())
    chances = odds / odds.sum()
    with_kin = (_IS_KIN * chances).sum(axis=1)
    best = int(np.lexsort((chances, with_kin))[-1])
    intent = INTENTS[best] if with_kin[best] >= _TOO_UNSURE else "unclear"
    if intent in SERVICES and chances[best] < _SURE_OF_A_SERVICE:
        intent = "question"  # the documents may say, and else the service is offered
    own = text[words[0].start : words[-1].end]
    act = ACTS[scores[outputs.ACT].argmax()] if intent in ACTIONS else "request"
    marks = tuple(MARKS[at] for at in np.flatnonzero(scores[outputs.MARK] > _MARKED))
    spans = _spans(own, words) if telling else ()
    return Meaning(
        own,
        intent,
        _agreed_act(intent, marks, spans) if act == "request" else act,
        marks,
        spans,
        round(min(float(with_kin[best]), 1), 3),
        tuple(INTENTS[at] for at in np.argsort(-chances)[:_MOST_GUESSES] if chances[at] >= _WORTH_ASKING),
    )


def _agreed_act(intent: str, marks: Sequence[str], spans: Sequence[Span]) -> str:
    """Where the labels disagree on whether something is to be done, it isn't."""
    if intent in _PAYING and {"whether", "money_in"} <= {*marks}:
        return "outcome"
    has_details = any(span.role != "aside" for span in spans)
    return "about" if intent in ACTIONS and "asks_fee" in marks and not has_details else "request"


def _spans(text: str, words: Sequence[_Word]) -> tuple[Span, ...]:
    spans: list[Span] = []
    before = ""
    for word in words:
        role, start, end = word.tag.rstrip("+"), word.start - words[0].start, word.end - words[0].start
        if role and role == before and (word.tag != role or role == "aside"):
            spans[-1] = spans[-1]._replace(end=end)
        elif role:
            spans.append(Span(role, start, end))
        before = role
    return tuple(
        Span(role, start, end if role == "aside" else start + len(text[start:end].rstrip(_AROUND_A_SPAN)))
        for role, start, end in spans
        if role == "aside" or any(map(str.isalnum, text[start:end]))
    )


def _are_one(first: Meaning, second: Meaning, asked: Asked) -> bool:
    """Whether the second only says more about the first, as in "I lost my card. I need a new one"."""
    if first.intent in _PAYING and second.intent in _PAYING and first.act == second.act:
        return second.has("corrects") or not (first.named("to") and second.named("to"))
    if first.intent in _PAYING and second.spans_of("until") and not second.spans_of("to", "subject"):
        return True
    if (first.intent, second.intent) == ("replace_card", "freeze_card") and not second.spans_of("account"):
        return first.has("lost")  # "I can't find it. Lock it for now" asks for no new one
    if (first.intent, first.act) == (second.intent, second.act):
        return first.intent != "question" and not (first.spans_of(*_ABOUT) and second.spans_of(*_ABOUT))
    if first.intent == "detail" and second.intent in _PAYING and asked in ("amount", "recipient", "source"):
        return True
    if first.intent == "off_topic" and first.spans_of("subject") and second.intent in _OF_MONEY:
        return True  # a shop's name, ahead of the question about it
    is_answer = asked not in ("nothing", "consent")
    return (second.intent == "detail" and bool(second.spans or second.marks) and first.intent != "yes") or (
        first.intent == "detail" and not is_answer and not first.has("follows", "corrects")
    )
