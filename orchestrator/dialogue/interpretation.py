"""The interface between the engine and whatever reads the customer's words."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeAlias

from core.database import Connection
from core.events import HandOff
from orchestrator.dialogue.commands import Command
from orchestrator.dialogue.context import TurnContext
from orchestrator.dialogue.state import DialogueState
from orchestrator.dialogue.waiting import Request
from orchestrator.llm.completions import WaitingCustomer
from orchestrator.records.conversations import Conversation
from orchestrator.services import Services
from orchestrator.tasks.kit.errand import Errand
from orchestrator.understanding.meaning import Meaning
from rag.results import DocumentAnswer


@dataclass(frozen=True)
class UserInput:
    text: str
    """Without codes."""
    spoken: bool = False
    shown: str = ""
    """As it may be stored, or leave the process."""
    partial: bool = False
    """Whether it is only what was said beside a secret, abuse or a scam's story."""
    beside_a_secret: bool = False


class View(Protocol):
    """The conversation, for reading only."""

    @property
    def state(self) -> DialogueState: ...
    @property
    def context(self) -> TurnContext: ...
    @property
    def services(self) -> Services: ...
    @property
    def conversation(self) -> Conversation: ...
    @property
    def hand_off(self) -> HandOff | None: ...
    @property
    def caller(self) -> WaitingCustomer: ...
    def errand(self, request: Request) -> Errand: ...
    def transaction(self) -> AbstractAsyncContextManager[Connection]: ...
    def timed(self, name: str) -> AbstractContextManager[None]: ...
    async def understand(self, text: str) -> Sequence[Meaning]: ...
    async def look_up(self, question: str) -> DocumentAnswer | None: ...


Interpreter: TypeAlias = Callable[[View, UserInput], Awaitable[Sequence[Command]]]


class Sourced(NamedTuple):
    command: Command
    source: str
    """The engine sets it, so no interpreter can pass for another."""
