"""Looks for abuse, requests for advice and signs of a scam, and limits what the other words may then do."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.waiting import let_others_run
from orchestrator.dialogue import commands as c
from orchestrator.dialogue.exchange import Exchange
from orchestrator.safety.screening import asks_for_protection, screen

_SURE = 0.6
_WAYS_OUT = (c.RequestHuman, c.RequestCallback, c.CancelTask, c.Withdraw, c.Deny, c.SignOut, c.GiveCode)


@dataclass(frozen=True)
class Screening:
    concern: str | None = None
    commands: Sequence[c.Command] = ()
    protective: Sequence[str] | None = None
    """The tasks that may start in spite of a scam, if the customer asks for protection."""

    def allows(self, command: c.Command) -> bool:
        """An angry customer is still helped, and a yes beside any concern is no consent."""
        match self.concern, command:
            case (None, _) | (_, c.RequestCallback() | c.GiveCredentials() | c.Refer()):
                return True
            case "scam", c.StartTask(intent):
                return intent in (self.protective or ())
            case "scam", _:
                return isinstance(command, c.RequestHuman) and self.protective is not None
            case "abuse", c.StartTask() | c.AskDocuments() | c.FillSlot():
                return (command.confidence or 1) >= _SURE
        return isinstance(command, _WAYS_OUT) and (command.confidence or 1) >= _SURE


async def screen_turn(exchange: Exchange, text: str) -> Screening:
    filters = exchange.tenant.filters
    await let_others_run(text)
    concern = screen(text, filters)
    await let_others_run(text)
    likeness = (
        await exchange.services.scam_stories.weigh(text) if filters.scams and concern != "scam" else None
    )
    concern = "scam" if likeness == "likely" else concern
    doubt = [c.SuspectScam(likely=False)] if likeness or concern == "scam" else []
    if not concern or exchange.is_with_staff:  # the banker is silent then, and only keeps it in mind
        return Screening(commands=doubt)
    exchange.audit("content_filtered", concern=concern)
    if concern != "scam":
        return Screening(concern, [*doubt, c.Remark("abuse" if concern == "abuse" else "advice")])
    protective = exchange.context.protective if asks_for_protection(text) else None
    return Screening(concern, [c.SuspectScam(likely=True)], protective)
