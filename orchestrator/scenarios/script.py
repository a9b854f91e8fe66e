"""The form of a scenario file: a list of conversations, each with what must be true of it."""

from decimal import Decimal
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from core.errors import BankerError
from core.replies import Emotion
from core.validation import describe_faults
from core.yaml_files import read_yaml

DATA = Path(__file__).with_name("data")


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class Step(_Part):
    """One thing that the customer does, and the checks on the reply.

    `{account}`, `{code}` and `{one_time_code}` are theirs.
    """

    type: str | None = None
    say: str | None = None
    press: Literal["confirm", "cancel"] | None = None
    wait: float | None = Field(None, gt=0)
    """Seconds."""

    intent: str | None = None
    expects: str | None = None
    """Checked whenever it is written, also as null."""
    emotion: Emotion | None = None
    has: list[str] = []
    """In the reply's text, whatever the case."""
    lacks: list[str] = []
    card: list[str] = []
    """On its cards."""
    cites: str | None = None
    signed_in: bool | None = None

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if sum(act is not None for act in (self.type, self.say, self.press, self.wait)) != 1:
            raise ValueError("a step has exactly one of type, say, press and wait")
        return self


class BankState(_Part):
    """As the bank must be afterwards. Whatever is left out must not have changed."""

    balances: dict[str, Decimal] = {}
    """By account type."""
    cards: dict[str, Literal["active", "frozen", "replaced"]] = {}
    """By card type."""
    scheduled: list[str] | None = None
    """Each as "City Power 80.00 2026-07-01 monthly", and any "until 2026-12-01". Soonest first."""
    disputes: list[str] | None = None
    """Their reasons."""
    address: str | None = None
    phone: str | None = None
    email: str | None = None
    payees: list[str] | None = None
    """In alphabetical order."""
    stopped: list[str] | None = None
    """The numbers of stopped checks."""
    trips: list[str] | None = None
    """Each as "Peru and Chile 2026-07-01 2026-07-14"."""
    calls: list[dict[str, dict[str, Any]]] | None = None
    """The changes made at the scenario's `routes`, in order: each a route with fields of its body."""


class Scenario(_Part):
    name: str
    signed_in: bool = True
    verified: bool = True
    """False has the banker ask for one-time codes, as it does outside scenarios."""
    tenant: dict[str, Any] = {}
    """Sections of a tenant's settings, in place of the standard ones."""
    customer: dict[str, Any] = {}
    """Fields as in a bank data file, in place of the standard customer's."""
    routes: dict[str, dict[str, Any]] = {}
    """The bank's own, such as "POST travel-notices", each with the answer that stands in for the bank's."""
    steps: list[Step] = Field(min_length=1)
    bank: BankState = BankState()
    requests: list[str] = []
    """The service requests that staff have afterwards, oldest first. Each as "order_checks open"."""


def read_scenarios(path: Path) -> list[Scenario]:
    """From a YAML file, or from every one in a folder."""
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.suffix.lower() in (".yaml", ".yml"))
        if not files:
            raise BankerError(f"{path} holds no YAML file.")
        return [scenario for file in files for scenario in read_scenarios(file)]
    try:
        return TypeAdapter(list[Scenario]).validate_python(read_yaml(path))
    except ValidationError as error:
        raise BankerError(f"{path} is not a list of scenarios. {describe_faults(error.errors())}") from None
