"""A request to a model, what comes back, and how it can fail."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Literal

from pydantic import BaseModel, Field

from core.tenants import Job as Job

Blame = Literal["model", "job", "nobody"]
"""What a failure speaks against: the model, only its doing this job in this kind of turn, or neither."""

_CHARACTERS_A_TOKEN = 4


class ModelFailure(Exception):
    """The turn goes on without a model. `reason` is from a fixed set, and `advice` is for the operator."""

    def __init__(
        self, reason: str, advice: str = "", rest_seconds: float = 0, blame: Blame = "model"
    ) -> None:
        super().__init__(f"{reason}: {advice}" if advice else reason)
        self.reason = reason
        self.blame = blame
        self.rest_seconds = rest_seconds
        """Above zero when trying again sooner is known to be useless."""


@dataclass(frozen=True)
class Prompt:
    job: Job
    messages: Sequence[dict[str, str]]
    schema: dict[str, Any] | None = None
    """Of the JSON that is wanted in place of prose."""
    spoken: bool = True
    """Whether a caller waits in silence. Someone who typed can wait longer."""
    waited: float = 0
    """Seconds that this turn has already spent on a model. A typed turn's calls share its deadline."""
    most_tokens: int = 250


@dataclass(frozen=True)
class WaitingCustomer:
    """The customer who waits for a model."""

    spoken: bool
    waited: float
    left: asyncio.Event

    def waiting_for(self, prompt: Prompt) -> Prompt:
        return replace(prompt, spoken=self.spoken, waited=self.waited)


@dataclass(frozen=True)
class Deadlines:
    """In seconds from the start of a call, but for `stall`, which is from the latest token."""

    first_token: float
    stall: float
    total: float

    def less(self, seconds: float) -> "Deadlines":
        return Deadlines(self.first_token - seconds, self.stall, self.total - seconds)


class _CostDetails(BaseModel):
    upstream_inference_cost: Decimal | None = Field(None, ge=0, le=10**6)


class _TokenDetails(BaseModel):
    reasoning_tokens: int | None = None


class Usage(BaseModel):
    prompt_tokens: int = Field(0, ge=0, le=10**9)
    completion_tokens: int = Field(0, ge=0, le=10**9)
    completion_tokens_details: _TokenDetails | None = None
    cost: Decimal | None = Field(None, ge=0, le=10**6)
    """What OpenRouter charges. No other server reports it."""
    is_byok: bool | None = None
    """Whether OpenRouter used the bank's own key at the provider, who then sends a bill of its own."""
    cost_details: _CostDetails | None = None

    @property
    def dollars(self) -> Decimal:
        # Without the bank's own key the upstream cost is reported too, but is part of `cost`.
        upstream = self.cost_details.upstream_inference_cost if self.is_byok and self.cost_details else None
        return (self.cost or Decimal()) + (upstream or 0)


@dataclass
class Completion:
    """Filled in as the stream arrives, so that it is also the record of one that broke off."""

    text: str = ""
    thought: int = 0
    """How many characters of thinking came. They are no part of the text."""
    finish_reason: str | None = None
    usage: Usage | None = None
    accepted: bool = False
    """Whether the server took the request on, and so may charge for it."""

    @property
    def has_thought(self) -> bool:
        """Some models hide their thinking, and only count it."""
        details = self.usage and self.usage.completion_tokens_details
        return bool(self.thought or (details and details.reasoning_tokens))

    def usage_or_estimate(self, prompt: Prompt) -> Usage:
        """Usage comes in the last chunk, which a cancelled stream never gets to."""
        return self.usage or Usage(
            prompt_tokens=len(json.dumps(prompt.messages)) // _CHARACTERS_A_TOKEN,
            completion_tokens=(len(self.text) + self.thought) // _CHARACTERS_A_TOKEN,
        )
