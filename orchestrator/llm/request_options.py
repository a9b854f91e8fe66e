"""What a request holds, and what it goes without when a server or a model refuses a part of it."""

import json
from dataclasses import dataclass, replace
from typing import Any, Literal

from orchestrator.llm.completions import Prompt
from orchestrator.llm.settings import ModelSettings

_MOST_THINKING_TOKENS = 2_000
_ABOUT_THINKING = ("reasoning", "think")
_ABOUT_THE_SCHEMA = ("response_format", "schema", "structured", "grammar")
# OpenRouter's 404 when no provider takes every parameter. It doesn't say which is to blame.
_ABOUT_SOME_PARAMETER = "requested parameters"


@dataclass(frozen=True)
class Options:
    """At first, all that is wanted."""

    effort: Literal["none", "low"] | None = "none"
    sets_temperature: bool = True
    schema: Literal["strict", "loose", "in_prompt"] = "strict"

    def after_refusal(self, complaint: str, prompt: Prompt) -> "Options | None":
        """What to try next, if the complaint is about one of these."""
        if _ABOUT_SOME_PARAMETER in complaint and prompt.schema and self.schema != "in_prompt":
            if self.effort:
                return replace(self, effort=None)
            # Models that think often take no temperature.
            return Options(sets_temperature=False) if self.sets_temperature else Options(schema="in_prompt")
        if self.sets_temperature and "temperature" in complaint:
            return replace(self, sets_temperature=False)
        if self.effort and any(word in complaint for word in _ABOUT_THINKING):
            return replace(self, effort="low" if self.effort == "none" else None)
        if (
            prompt.schema
            and self.schema != "in_prompt"
            and any(word in complaint for word in _ABOUT_THE_SCHEMA)
        ):
            return replace(self, schema="loose" if self.schema == "strict" else "in_prompt")
        return None


def request_for(
    settings: ModelSettings, model: str, prompt: Prompt, options: Options, thinks: bool
) -> dict[str, Any]:
    """`thinks` is for a model that has been seen to, whatever it was asked. Thinking counts as tokens."""
    extra: dict[str, Any] = {}
    request: dict[str, Any] = {
        "model": model,
        "messages": prompt.messages,
        "stream": True,
        "stream_options": {"include_usage": True},
        "max_tokens": prompt.most_tokens
        + (_MOST_THINKING_TOKENS if thinks or options.effort == "low" else 0),
        "extra_body": extra,
    }
    if options.sets_temperature:
        request["temperature"] = 0
    if prompt.schema and options.schema == "in_prompt":
        first, *rest = prompt.messages
        order = f"Reply with nothing but JSON that fits this schema: {json.dumps(prompt.schema)}"
        request["messages"] = [first | {"content": f"{first['content']}\n\n{order}"}, *rest]
    elif prompt.schema:
        schema = {"name": prompt.job, "strict": options.schema == "strict", "schema": prompt.schema}
        request["response_format"] = {"type": "json_schema", "json_schema": schema}
    if settings.is_openrouter:
        extra["provider"] = _provider(settings, needs_schema="response_format" in request)
    if options.effort and settings.is_openrouter:
        extra["reasoning"] = {"effort": options.effort}
    elif options.effort:
        request["reasoning_effort"] = options.effort
    return request


def _provider(settings: ModelSettings, needs_schema: bool) -> dict[str, Any]:
    provider: dict[str, Any] = {
        "data_collection": "allow" if settings.llm_allow_data_collection else "deny",
        "sort": "latency",
    }
    if settings.llm_zero_data_retention:
        provider["zdr"] = True
    if needs_schema:
        provider["require_parameters"] = True
    return provider
