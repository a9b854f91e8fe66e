"""Stands in for the routes of a bank's own, which the simulated bank doesn't have."""

import json
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from fnmatch import fnmatchcase
from typing import Any

from core.tenants import BankConnection
from orchestrator.bank import BankClient
from orchestrator.bank.responses import Response
from orchestrator.bank.transport import as_json


class OwnRoutes:
    def __init__(self, banks: BankClient, answers: Mapping[str, Mapping[str, Any]]) -> None:
        self.banks = copy(banks)
        self.banks.send = self._send
        self._pass_on = banks.send
        self._answers = answers
        self._changes: dict[str, tuple[str, Any]] = {}

    def differences(self, wanted: Sequence[Mapping[str, Mapping[str, Any]]]) -> Iterator[str]:
        """Values are compared as text, which is all that a scenario's file holds."""
        calls, made = [call for each in wanted for call in each.items()], list(self._changes.values())
        if len(calls) != len(made) or not all(
            route == its_route
            and all(_text(body.get(name)) == _text(value) for name, value in fields.items())
            for (route, fields), (its_route, body) in zip(calls, made, strict=True)
        ):
            yield f"at the bank, calls: {made}, not {calls}. `bank.calls` must list every change"

    async def _send(self, bank: BankConnection, method: str, path: str, **options: Any) -> Response:
        route = next((each for each in self._answers if fnmatchcase(f"{method} {path}", each)), None)
        if route is None:
            return await self._pass_on(bank, method, path, **options)
        answer = self._answers[route]
        is_refusal = {"error", "code"} <= answer.keys()
        if (key := options.get("key")) and not is_refusal:
            self._changes[key] = (route, as_json(options.get("body")) or {})
        return Response(422 if is_refusal else 200, {}, json.dumps(answer).encode(), route)


def _text(value: object) -> object:
    if isinstance(value, list | dict):
        return (
            [*map(_text, value)]
            if isinstance(value, list)
            else {name: _text(each) for name, each in value.items()}
        )
    return value if isinstance(value, str) else json.dumps(value)
