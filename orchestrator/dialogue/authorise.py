"""Drops the commands that their source may not give, or not in this turn."""

from collections.abc import Sequence
from datetime import datetime

from core.replies import TracedCommand
from orchestrator.dialogue import commands as c
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.guardrails import Screening
from orchestrator.dialogue.interpretation import Sourced
from orchestrator.dialogue.transitions import admits
from orchestrator.turn import Turn

_ONLY_FROM: dict[type[c.Command], tuple[str, ...]] = {
    c.Confirm: ("consent", "button"),
    c.GiveCredentials: ("secrets",),
    c.GiveCode: ("secrets",),
    c.SuspectScam: ("guardrails",),
}
_BESIDE_A_SECRET = (
    c.StartTask,
    c.FillSlot,
    c.AskDocuments,
    c.RequestHuman,
    c.RequestCallback,
    c.CancelTask,
    c.Withdraw,
    c.SignOut,
    c.Preface,
)


def authorise(
    exchange: Exchange, proposed: Sequence[Sourced], screening: Screening, turn: Turn, arrived_at: datetime
) -> list[c.Command]:
    """What is left is never nothing. The trace has each command, and whether it was dropped."""
    has_secret = any(source == "secrets" for _, source in proposed)
    allowed: list[c.Command] = []
    for command, source in proposed:
        may = may_give(source, command) and admits(exchange.state, command)
        if source != "guardrails":
            may = may and screening.allows(command)
        if source not in ("guardrails", "secrets") and has_secret:
            may = may and isinstance(command, _BESIDE_A_SECRET)
        if isinstance(command, c.Confirm) and may and not _is_in_time(exchange, turn, arrived_at):
            may = False
            allowed.append(c.Remark("early_yes"))
        explain(exchange, Sourced(command, source), dropped=not may)
        allowed += [command] * may
    speaks = any(command != c.SuspectScam(likely=False) for command in allowed)
    return allowed if speaks else [*allowed, c.Clarify()]


def may_give(source: str, command: c.Command) -> bool:
    return source in _ONLY_FROM.get(type(command), (source,))


def explain(exchange: Exchange, sourced: Sourced, *, dropped: bool = False) -> None:
    """Names from the code and the tenant's tasks, and none of the customer's words."""
    command, source = sourced
    about = [getattr(command, name, None) for name in ("intent", "topic", "kind")]
    about += [*getattr(command, "slots", ()), *getattr(command, "tasks", ())]
    about += [command.callback.kind] if isinstance(command, c.RequestCallback) else []
    about += [guess.intent for guess in getattr(command, "guesses", ())]
    exchange.trace.commands.append(
        TracedCommand(
            name=type(command).__name__,
            about=[each for each in about if each],
            source=source,
            confidence=command.confidence and round(command.confidence, 3),
            dropped=dropped,
        )
    )
    exchange.trace.confidence = exchange.trace.confidence or exchange.trace.commands[-1].confidence
    if source == "model" and not (dropped or isinstance(command, c.Clarify)):
        exchange.audit("model_suggested", task=getattr(command, "intent", "") or type(command).__name__)


def _is_in_time(exchange: Exchange, turn: Turn, arrived_at: datetime) -> bool:
    """Whether the yes came after the very read-back that is open had been shown, or heard to its end."""
    read_back = exchange.state.read_back
    if not (read_back and turn.may_confirm and turn.shown_confirmation in (None, read_back.confirmation.id)):
        return False
    return arrived_at >= read_back.asked_at and (read_back.heard or not turn.spoken)
