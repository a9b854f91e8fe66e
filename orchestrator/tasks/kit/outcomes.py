"""What became of an order at the bank, and how the customer is told."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from orchestrator.records.actions import Status
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.task import Order, Task
from orchestrator.tasks.kit.wording import Wording, uncapitalized

_UNTIL_IT_IS_KNOWN = "Please don't ask for it again: I'll check each time we talk, and tell you."


@dataclass(frozen=True)
class Outcome:
    """Of one call."""

    status: Status
    receipt: BaseModel | None = None
    """Unset also when the bank has done it, and its receipt can't be read."""
    why_not: str = ""
    """Fits before "so nothing was done"."""
    reason: str = ""
    """The bank's own sentence."""


UNKNOWN = Outcome("unknown")
UNREACHABLE = Outcome("failed", why_not="I can't reach the bank right now")
LAPSED = Outcome("failed", why_not="Your sign-in has lapsed", reason="Please sign in again.")
NEVER_ARRIVED = Outcome("failed", why_not="That never reached the bank")


def standing(task: Task | None, *, cancels: bool, is_of_its_time: bool) -> str:
    """Opens the news of a change. Of a cancellation, "it went through" would say the opposite."""
    if task and task.passes_on:
        return "It's with our staff."
    if is_of_its_time and not (task and task.moves_money):
        return ""
    return "That's done." if cancels else "It went through."


def refused(reason: str) -> Outcome:
    return Outcome("refused", why_not="The bank declined that", reason=reason)


def received(order: Order, receipt: BaseModel) -> Outcome:
    return refused(reason) if (reason := order.shortfall(receipt)) else Outcome("done", receipt)


def overall(outcomes: Sequence[Outcome]) -> Status:
    """An order stays open while any of its parts does, and has had an effect if any has."""
    statuses = {outcome.status for outcome in outcomes}
    in_order: tuple[Status, ...] = ("unknown", "done", "refused", "failed")
    return next(status for status in in_order if status in statuses)


def tell(order: Order, outcomes: Sequence[Outcome], say: Wording) -> Answer:
    """`outcomes` has one for each of the order's parts."""
    last = outcomes[-1]
    if all((each.status, each.why_not) == (last.status, last.why_not) for each in outcomes):
        return _of_the_whole(order, last, say)
    parts = zip(order.parts(), outcomes, strict=True)
    text = " ".join(_of_a_part(summary, outcome) for (summary, _), outcome in parts)
    if overall(outcomes) == "unknown":
        return Answer(f"{text} {_UNTIL_IT_IS_KNOWN}", "concerned", suggestions=["Did it go through?"])
    return Answer(text, "concerned", suggestions=["Talk to a person"])


def _of_the_whole(order: Order, outcome: Outcome, say: Wording) -> Answer:
    if outcome.receipt is not None:
        return order.report(outcome.receipt, say)
    if outcome.status == "done":
        return Answer("The bank has confirmed it.", "warm", "nod", opening="Done.")
    if outcome.status == "unknown":
        text = "The bank hasn't confirmed it, so I don't know yet whether that went through."
        return Answer(f"{text} {_UNTIL_IT_IS_KNOWN}", "concerned", suggestions=["Did it go through?"])
    text = f"{outcome.why_not}, so nothing was done. {outcome.reason}".strip()
    return Answer(text, "apologetic", "head_shake" if outcome.status == "refused" else None)


def _of_a_part(summary: str, outcome: Outcome) -> str:
    what = uncapitalized(summary)
    if outcome.status == "done":
        return f"I did {what}."
    if outcome.status == "unknown":
        return f"I don't know yet whether I could {what}."
    return f"I couldn't {what}. {outcome.why_not}. {outcome.reason}".strip()
