"""When the local reading is worth a language model's too, and where that may not overrule it."""

from collections.abc import Sequence
from dataclasses import replace

from orchestrator.dialogue import commands as c
from orchestrator.dialogue.interpretation import View
from orchestrator.understanding.labels import Mark, Role
from orchestrator.understanding.meaning import Meaning, Span
from orchestrator.understanding.usage import usage
from orchestrator.understanding.words import tidy

_SURE = 0.8
_WITHOUT_A_READ_BACK = (c.SignOut, c.LeaveHandOff, c.CancelCallback, c.RequestCallback)
_WAYS_OUT = (c.Deny, c.CancelTask, c.Withdraw, c.RequestHuman, *_WITHOUT_A_READ_BACK)
_LOST_NO = c.Deny(more=True)
_TERMS: tuple[Role, ...] = ("date", "repeat", "until", "method", "condition")
_SUMS: tuple[Mark, ...] = ("everything", "most", "usual", "keep", "add_on", "take_off")


def is_unsure(view: View, requests: Sequence[Meaning], commands: Sequence[c.Command]) -> bool:
    """It has doubts, has left words unaccounted for, or could only ask back."""
    if any(isinstance(each, c.Clarify) or each == c.Deny(more=True) for each in commands):
        return True
    # An answer that its slot's own reader has taken is often of a kind that the model has never met.
    if view.state.asked in ("address", "other") and all(isinstance(each, c.FillSlot) for each in commands):
        return False
    return any(is_unsure_of(each) or usage().unaccounted_for(each) for each in requests)


def is_unsure_of(request: Meaning) -> bool:
    return request.confidence < _SURE


def is_final(locally: Sequence[c.Command]) -> bool:
    """No model stands between a customer and a no, or a person. It may find the correction in a no."""
    return any(isinstance(each, _WAYS_OUT) and each != _LOST_NO for each in locally)


def allowed(commands: Sequence[c.Command], locally: Sequence[c.Command]) -> Sequence[c.Command]:
    """Nothing, if the local interpreter's commands are to stand."""
    if _LOST_NO in locally and not all(isinstance(each, c.FillSlot) and each.slots for each in commands):
        return []
    # A person is where a call back is offered.
    commands = [c.RequestHuman() if isinstance(each, c.RequestCallback) else each for each in commands]
    return [] if any(isinstance(each, _WITHOUT_A_READ_BACK) for each in commands) else commands


def with_terms_kept(
    view: View, text: str, requests: Sequence[Meaning], locally: Sequence[Meaning]
) -> list[Meaning] | None:
    """With the days and conditions that it overlooked. None if it took one of them for something else."""
    text, marks = tidy(text), {mark for each in locally for mark in each.marks}
    kept = [
        replace(each, marks=tuple(mark for mark in each.marks if mark in marks or mark not in _SUMS))
        for each in requests
    ]
    if not any(_is_of_a_change(view, each) for each in kept):
        return kept
    starts = _starts(text, kept)
    for own, offset in zip(locally, _starts(text, locally), strict=True):
        for role, start, end in own.spans_of(*_TERMS) if _is_of_a_change(view, own) else ():
            at = sum(each <= offset + start for each in starts[1:])
            term = Span(role, offset + start - starts[at], offset + end - starts[at])
            if not (request := _with_term(kept[at], term) if _is_of_a_change(view, kept[at]) else None):
                return None
            kept[at] = request
    return kept


def _is_of_a_change(view: View, request: Meaning) -> bool:
    task = view.context.tasks.get(request.intent)
    return task.changes if task else request.intent == "detail" and bool(view.state.agenda)


def _starts(text: str, requests: Sequence[Meaning]) -> list[int]:
    starts, end = [], 0
    for request in requests:
        starts.append(max(text.find(request.text, end), end))
        end = starts[-1] + len(request.text)
    return starts


def _with_term(request: Meaning, term: Span) -> Meaning | None:
    others = [span for span in request.spans if span.start < term.end and term.start < span.end]
    if any(span.role in (*_TERMS, "excluded") for span in others):
        return request
    if term.start < 0 or term.end > len(request.text) or any(span.role != "aside" for span in others):
        return None
    spans = [*(span for span in request.spans if span not in others), term]
    return replace(request, spans=tuple(sorted(spans, key=lambda span: span.start)))
