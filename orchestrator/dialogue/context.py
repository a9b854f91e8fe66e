"""What the machine may know apart from the state."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from core.tenants import Tenant
from orchestrator.tasks.kit.answer import Offer
from orchestrator.tasks.kit.task import Task

QUESTION, SIGN_OUT, HUMAN = "question", "sign_out", "human"
"""The intents that wait on the agenda for AskDocuments, SignOut and RequestHuman."""
CALLBACK_OFFERS = (Offer(HUMAN, "call_back"), Offer(HUMAN, "written_reply"))


@dataclass(frozen=True)
class TurnContext:
    tenant: Tenant
    tasks: Mapping[str, Task]
    """Those that the tenant offers."""
    now: datetime
    turn_id: str
    """Also the id of the turn's reply."""

    @property
    def protective(self) -> list[str]:
        return [name for name, task in self.tasks.items() if task.protects]
