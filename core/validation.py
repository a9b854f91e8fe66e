"""Says in one line what is wrong with input that a model refused."""

from collections.abc import Iterable, Mapping
from typing import Any

_MOST_FAULTS = 5


def describe_faults(faults: Iterable[Mapping[str, Any]]) -> str:
    """Names each field and its fault, but never repeats the value, which may be a secret."""
    lines = [f"{_place(fault['loc']) or 'input'}: {_cause(fault)}" for fault in faults]
    more = f" (and {len(lines) - _MOST_FAULTS} more)" if len(lines) > _MOST_FAULTS else ""
    return "; ".join(lines[:_MOST_FAULTS]) + more


def _place(steps: Iterable[object]) -> str:
    """Pydantic also names the member of a union that it tried, such as "list[constrained-str]"."""
    return ".".join(step for step in map(str, steps) if not step.endswith("]"))


def _cause(fault: Mapping[str, Any]) -> str:
    if fault.get("type") == "extra_forbidden":
        return "there is no such key"
    return str(fault["msg"]).removeprefix("Value error, ")
