"""What a check comes to."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from orchestrator.bank import BankError


@dataclass(frozen=True)
class Finding:
    name: str
    verdict: Literal["ok", "note", "FAIL"]
    detail: str = ""

    @property
    def ok(self) -> bool:
        return self.verdict != "FAIL"


class Note(NamedTuple):
    """Worth knowing, and no fault. It stands in place of the check's name, which says what was hoped for."""

    subject: str
    detail: str


Check = Callable[[], Awaitable[Note | str | list[str] | None]]
"""Returns what is wrong."""


async def run(checks: Mapping[str, Check]) -> list[Finding]:
    findings = []
    for name, check in checks.items():
        try:
            found = await check()
        except BankError as error:
            found = str(error)
        if isinstance(found, Note):
            findings.append(Finding(found.subject, "note", found.detail))
        else:
            lines = [found] if isinstance(found, str) else found or []
            findings += [Finding(name, "FAIL", line) for line in lines] or [Finding(name, "ok")]
    return findings
