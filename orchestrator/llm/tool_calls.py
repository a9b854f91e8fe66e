"""Turns a model's tool call into a suggestion that holds nothing but the customer's own words."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from orchestrator.llm.completions import ToolCall
from orchestrator.understanding.numerals import with_figures

SEARCH_TOOL = {
    "type": "function",
    "function": {
        "name": "question",
        "description": "Looks up the bank's fees, rates, limits, products, opening hours and policies.",
        "parameters": {"type": "object", "properties": {}, "additionalProperties": False},
    },
}
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")


class InvalidCall(Exception):
    """Its message tells the model what to repair, and never repeats what the model wrote."""


@dataclass(frozen=True)
class Suggestion:
    intent: str
    details: dict[str, str]


def read_call(call: ToolCall, tools: Sequence[dict[str, Any]], customers_words: Sequence[str]) -> Suggestion:
    """Checks the call against its tool's schema, and drops the arguments that the customer never said."""
    schemas = {tool["function"]["name"]: tool["function"]["parameters"]["properties"] for tool in tools}
    if call.name not in schemas:
        raise InvalidCall(f"The only tools are: {', '.join(schemas)}.")
    try:
        arguments = json.loads(call.arguments.strip() or "{}", parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        arguments = None
    if not isinstance(arguments, dict) or not all(
        isinstance(value, str | None) for value in arguments.values()
    ):
        raise InvalidCall("The arguments must be a JSON object of strings.")
    if arguments.keys() - schemas[call.name].keys():
        raise InvalidCall(
            f"The only arguments of {call.name} are: {', '.join(schemas[call.name]) or 'none'}."
        )
    said = [_tokens(words) for words in customers_words]
    quoted = {name: value for name, value in arguments.items() if value and _is_quoted(value, said)}
    return Suggestion(call.name, quoted)


def _is_quoted(value: str, said: list[str]) -> bool:
    """Numbers are compared whole, so "fifty thousand" holds neither "fifty" nor "5000"."""
    tokens = _tokens(value)
    return value.isprintable() and bool(tokens.strip()) and any(tokens in words for words in said)


def _tokens(text: str) -> str:
    return f" {' '.join(_TOKEN.findall(with_figures(text)))} "
