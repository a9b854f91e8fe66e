"""A task, and the two ways in which its work ends: an answer, or a change proposed to the customer."""

from abc import abstractmethod
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, ClassVar, Literal, TypeAlias
from uuid import UUID

from pydantic import BaseModel

from core.bank_api import Feature
from core.replies import Mood
from core.tickets import Desk, Ticket
from orchestrator.bank import CustomerBank
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.caveats import unmet_conditions
from orchestrator.tasks.kit.errand import Ask, Detail, Errand
from orchestrator.tasks.kit.wording import Wording

StepUp: TypeAlias = Literal["always", "to_change", "over_allowance", "never"]
"""When a task needs a one-time code: even to read, for any change, for larger payments, or never."""


class Order(BaseModel, frozen=True):
    """A change exactly as it was read back. It is stored, so any gateway can place it after the yes."""

    kinds: ClassVar[dict[str, type["Order"]]] = {}
    stored_kind: ClassVar[str]
    receipt: ClassVar[type[BaseModel]]
    """What the bank answers with."""

    def __init_subclass__(cls, kind: str = "", **options: Any) -> None:
        """`kind` names it in stored actions, so it must never change. Unset, it is the class's name."""
        super().__init_subclass__(**options)
        cls.stored_kind = kind or cls.__name__
        if Order.kinds.setdefault(cls.stored_kind, cls).__module__ != cls.__module__:
            raise TypeError(f"Two tasks have an order of the kind {cls.stored_kind}. Give one another kind.")

    @staticmethod
    def restored(kind: str, fields: Mapping[str, object]) -> "Order":
        return Order.kinds[kind].model_validate(fields)

    async def still_holds(self, bank: CustomerBank) -> bool:
        """Asked after the yes, for a read-back that rests on something which may change meanwhile."""
        return True

    @abstractmethod
    async def place(self, bank: CustomerBank, key: str) -> BaseModel:
        """Calls the bank with the idempotency `key`. After a time-out it may be called again with it."""

    def parts(self) -> list[tuple[str, "Order"]]:
        """For an order of several calls, each of which may fail by itself: their summaries and orders."""
        return []

    def shortfall(self, receipt: Any) -> str:
        """Why it wasn't carried out, if the receipt itself says so."""
        return ""

    @abstractmethod
    def report(self, receipt: Any, say: Wording) -> Answer:
        """Tells the customer that it is done: at once, or when the bank's answer turns up."""


class DeskOrder(Order, frozen=True):
    """One for the bank's staff. It goes to the desk, where a repeat does no harm, and not to the Bank API."""

    receipt = Ticket

    async def place(self, bank: CustomerBank, key: str) -> BaseModel:
        raise TypeError("A desk order is handed in.")

    @abstractmethod
    async def hand_in(self, desk: Desk, key: UUID) -> Ticket: ...


@dataclass(frozen=True)
class Proposal:
    """A change that is read back, and placed only if the customer agrees."""

    summary: str
    """Begins with a verb and holds every detail: "Send $50.00 from checking to City Power"."""
    details: dict[str, str]
    order: Order
    verbs: Sequence[str] = ()
    """Those that agree to it: "yes, freeze it" is a yes to a freeze, and not to a transfer."""
    preface: str = ""
    """Said before the summary."""
    amount: Decimal | None = None
    """The money that it moves, if any."""
    step: str | None = None
    """Names a proposal that is only a step: after a yes or a no, the task goes on."""
    currency: str | None = None
    """Of the amount. Unset, that of the account signed in with."""
    between_own_accounts: bool = False
    """Otherwise the amount counts in the customer's daily totals."""
    repeats: bool = False
    harmless: bool = False
    """Exempts this one from its task's step-up: it protects the customer, or undoes what they just did."""
    cancels: bool = False
    """Whether it cancels something, so that a no to it isn't answered with "I've cancelled that"."""
    ends: tuple[str, str] | None = None
    """Where the money leaves and arrives, so that the customer can turn it around."""
    timing: str = ""
    """Answers "how long will it take?", before the yes and after it."""
    counts_as: str | None = None
    """Another task that the tenant must offer for this, and whose guards hold for it."""


Work: TypeAlias = Callable[[Errand], Awaitable["Answer | Proposal | Task"]]


@dataclass(frozen=True)
class Task:
    name: str
    description: str
    goal: str
    """Fits after "Would you like to": "check your balance"."""
    work: Work
    """Runs from the top on each of its turns, and so must change nothing. It may hand over to another."""
    details: Sequence[Detail[Any]]
    changes: bool
    needs_sign_in: bool
    examples: Sequence[str]
    step_up: StepUp = "to_change"
    moves_money: bool = False
    """Customers "pay" a friend and "send" the rent, so such tasks take each other's words."""
    protects: bool = False
    """It goes on in spite of a scam warning."""
    nouns: Sequence[str] = ()
    """What customers call its change: "did my payment go through?"."""
    tenant: str | None = None
    """The one tenant that has it. Unset, all do."""
    looked_up_by: str | None = None
    """The task that tells what became of such a change, if this conversation didn't make it."""
    withdrawn_by: str | None = None
    """The task that takes such a change back, if this conversation didn't make it."""
    feature: Feature | None = None
    """What the bank's adapter must have for it to be offered."""
    part_of: str | None = None
    """What a tenant demands for that task holds for this one, and listing it offers this if it only reads."""
    passes_on: bool = False
    """Its change is a request to staff, which is never called done."""
    mood: Mood = "light"
    """No reply is lighter than this while it is in hand."""

    def is_among(self, names: Collection[str]) -> bool:
        return self.name in names or (self.part_of is not None and self.part_of in names)

    def is_like(self, other: "Task") -> bool:
        return self.name == other.name or (self.moves_money and other.moves_money)

    async def run(self, errand: Errand) -> "Answer | Proposal | Task":
        """Its work, with a word on whatever it couldn't see of the record."""
        try:
            result = await self.work(errand)
        except Ask as ask:
            ask.problem = f"{ask.problem} {errand.bank.gaps.told(errand.say)}".strip()
            raise
        if isinstance(result, Task):
            return result
        gaps = errand.bank.gaps.told(errand.say)
        if isinstance(result, Proposal):
            sentences = [gaps, result.preface, await unmet_conditions(errand)]
            return replace(result, preface=" ".join(filter(None, sentences)))
        if not gaps:
            return result
        suggestions = list(dict.fromkeys([*result.suggestions, "Talk to a person"]))
        return replace(result, text=f"{result.text} {gaps}".strip(), suggestions=suggestions)


def task(
    goal: str,
    details: Sequence[Detail[Any]] = (),
    *,
    changes: bool = False,
    needs_sign_in: bool = True,
    examples: Sequence[str] = (),
    step_up: StepUp = "to_change",
    moves_money: bool = False,
    protects: bool = False,
    nouns: Sequence[str] = (),
    tenant: str | None = None,
    looked_up_by: str | None = None,
    withdrawn_by: str | None = None,
    feature: Feature | None = None,
    part_of: str | None = None,
    mood: Mood | None = None,
) -> Callable[[Work], Task]:
    """Makes a task of a function, whose name is the intent and whose docstring is the description.

    `changes` says that it may end in a proposal. `examples` are sentences that ask for it, for the router.
    Unset, `mood` is serious for a task that `protects`, and otherwise light.
    """

    def describe(work: Work) -> Task:
        name, description = work.__name__, work.__doc__ or goal
        traits = (step_up, moves_money, protects, nouns, tenant, looked_up_by, withdrawn_by, feature, part_of)
        made = Task(name, description, goal, work, details, changes, needs_sign_in, examples, *traits)
        return replace(made, mood=mood or ("serious" if protects else "light"))

    return describe
