"""What a check comes to."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from orchestrator.bank import BankError


@dataclass(frozen=True)
class Finding:
    name: str
    verdict: Literal["ok", "note", "FAIL"]
    detail: str = ""

    @property
    def ok(self) -> bool:
        return self.verdict != "FAIL"


class Note(str):
    """Worth knowing, and no fault."""


Check = Callable[[], Awaitable[str | list[str] | None]]
"""Returns what is wrong."""


async def run(checks: Mapping[str, Check]) -> list[Finding]:
    findings = []
    for name, check in checks.items():
        try:
            found = await check()
        except BankError as error:
            found = str(error)
        lines = [found] if isinstance(found, str) else found or []
        verdicts = [Finding(name, "note" if isinstance(line, Note) else "FAIL", line) for line in lines]
        findings += verdicts or [Finding(name, "ok")]
    return findings
