"""How often the router agrees with labelled sentences."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.tenants import Tenant
from orchestrator.understanding.router import Route, Router


@dataclass(frozen=True)
class Labelled:
    text: str
    intents: tuple[str, ...]
    """Any of these is right."""


@dataclass(frozen=True)
class Judgement:
    labelled: Labelled
    route: Route

    @property
    def is_right(self) -> bool:
        return self.route.intent in self.labelled.intents


async def judge(router: Router, rows: Iterable[Labelled], tenant: Tenant | None = None) -> list[Judgement]:
    if tenant:
        await router.tenants.prepare(tenant.id, tenant.examples)
    return [Judgement(row, await router.route(row.text, tenant)) for row in rows]


def score_line(name: str, right: int, total: int) -> str:
    return f"{name:52}{right:6} of {total:<6}{right / total:7.1%}"
