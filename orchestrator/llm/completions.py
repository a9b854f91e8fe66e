"""A request to a model, what comes back, and how it can fail."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal

from pydantic import BaseModel, Field

Job = Literal["route", "answer"]

_CHARACTERS_A_TOKEN = 4


class ModelFailure(Exception):
    """The turn goes on without a model. `reason` is from a fixed set, and `advice` is for the operator."""

    def __init__(self, reason: str, advice: str = "", rest_seconds: float = 0) -> None:
        super().__init__(f"{reason}: {advice}" if advice else reason)
        self.reason = reason
        self.rest_seconds = rest_seconds
        """Above zero when trying again sooner is known to be useless."""


@dataclass(frozen=True)
class Prompt:
    job: Job
    messages: Sequence[dict[str, str]]
    tools: Sequence[dict[str, Any]] = ()


@dataclass
class ToolCall:
    name: str = ""
    arguments: str = ""


class Usage(BaseModel):
    prompt_tokens: int = Field(0, ge=0, le=10**9)
    completion_tokens: int = Field(0, ge=0, le=10**9)
    cost: Decimal | None = Field(None, ge=0, le=10**6)
    """In dollars. Only OpenRouter reports it."""


@dataclass
class Completion:
    """Filled in as the stream arrives, so that it is also the record of one that broke off."""

    text: str = ""
    tool_calls: dict[int, ToolCall] = field(default_factory=dict)
    finish_reason: str | None = None
    usage: Usage | None = None
    accepted: bool = False
    """Whether the server took the request on, and so may charge for it."""

    @property
    def length(self) -> int:
        return len(self.text) + sum(len(call.name + call.arguments) for call in self.tool_calls.values())

    def usage_or_estimate(self, prompt: Prompt) -> Usage:
        """Usage comes in the last chunk, which a cancelled stream never gets to."""
        return self.usage or Usage(
            prompt_tokens=len(json.dumps([prompt.messages, prompt.tools])) // _CHARACTERS_A_TOKEN,
            completion_tokens=self.length // _CHARACTERS_A_TOKEN,
        )
