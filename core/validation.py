"""Says in one line what is wrong with input that a model refused."""

from collections.abc import Iterable, Mapping
from typing import Any

_MOST_FAULTS = 5


def describe_faults(faults: Iterable[Mapping[str, Any]]) -> str:
    """Names each field and its fault, but never repeats the value, which may be a secret."""
    lines = [
        f"{'.'.join(map(str, fault['loc'])) or 'input'}: {fault['msg'].removeprefix('Value error, ')}"
        for fault in faults
    ]
    more = f" (and {len(lines) - _MOST_FAULTS} more)" if len(lines) > _MOST_FAULTS else ""
    return "; ".join(lines[:_MOST_FAULTS]) + more
