"""A service request, as a tenant's file declares it: details to take, and who gets them."""

from collections import Counter
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from core.bank_api import AccountType
from core.replies import Mood
from core.tenant_values import Example, Section, web_address

FieldType = Literal[
    "text", "choice", "yes_no", "number", "amount", "date", "time", "phone", "email", "account"
]
Name = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
_Sentence = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
_Option = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"\w", max_length=60)]
_RESERVED = ("confirmation", "sign_in", "single_sign_on", "one_time_code", "your_name", "reach_you_at")


def _destination(value: str) -> str:
    try:
        return value if value in ("queue", "person") else web_address(value)
    except ValueError:
        raise ValueError(f"{value!r} is none of queue, person and an http or https address") from None


class RequestField(Section):
    name: Name
    """The reply's `expects` while it is asked for. With spaces for underscores, its label."""
    question: _Sentence
    """What the banker asks."""
    type: FieldType = "text"
    """text, choice, yes_no, number, amount, date, time, phone, email or account."""
    options: list[_Option] | dict[_Option, list[_Option]] = Field([], max_length=30)
    """For a choice: a list, or a mapping from each option to its other names. For an account: its types."""
    least: int = Field(1, ge=0)
    """For a number."""
    most: int = Field(999_999, lt=10**9)
    """For a number."""

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if self.name in _RESERVED:
            raise ValueError(f"the name {self.name} is one that the banker uses itself")
        if self.type == "account":
            if unknown := [each for each in self.options if each not in get_args(AccountType)]:
                raise ValueError(f"options: {unknown[0]} is none of {', '.join(get_args(AccountType))}")
        elif (self.type == "choice") != bool(self.options):
            raise ValueError("options go with type: choice, and it needs them")
        if self.least > self.most:
            raise ValueError("least is above most")
        return self


class ServiceRequest(Section):
    goal: _Option
    """Fits after "Would you like to": "order checks"."""
    examples: list[Example] = Field([], max_length=200)
    """Sentences that ask for it."""
    sign_in: bool = True
    """False takes it from visitors too, with their name and a phone number or e-mail address."""
    one_time_code: bool = False
    """Whether a one-time code must be passed first."""
    fields: list[RequestField] = Field([], max_length=10)
    """Asked for in this order, unless they were said already."""
    goes_to: Annotated[str, AfterValidator(_destination)] = "queue"
    """`queue` (the console and the webhook), `person`, or the address of a page."""
    terms: _Sentence | None = None
    """Said before the read-back or with the link, such as a fee."""
    next_step: _Sentence | None = None
    """Said once it has been passed on: what staff will do, and by when."""
    mood: Mood | None = None
    """`light` may smile, `plain` doesn't, `serious` looks concerned. Unset, it is never light."""

    @property
    def sentences(self) -> list[str]:
        """For the router. Without examples, it is one that the model knows."""
        return [*self.examples, self.goal, f"I'd like to {self.goal}"] if self.examples else []

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        if twice := [name for name, count in Counter(each.name for each in self.fields).items() if count > 1]:
            raise ValueError(f"fields: two are named {twice[0]}")
        if self.fields and self.goes_to != "queue":
            raise ValueError("fields: they are collected only with goes_to: queue")
        if not self.sign_in and (self.one_time_code or any(each.type == "account" for each in self.fields)):
            raise ValueError("sign_in: a one-time code and a field of type account need it")
        return self
