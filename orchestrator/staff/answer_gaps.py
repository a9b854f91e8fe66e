"""Each tenant's answer gaps: from the end of a customer's speech to the first sound of the reply."""

from collections import Counter, defaultdict
from datetime import date, datetime

from core.database import Connection, Database
from core.tenants import Tenant

_STEP_MS = 10
_LONGEST_MS = 30_000


class AnswerGaps:
    """Counted in memory and stored now and then, so that a spoken turn waits for nothing."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unstored: defaultdict[tuple[str, date], Counter[int]] = defaultdict(Counter)

    def note(self, tenant: Tenant, seconds: float) -> None:
        ms = min(round(seconds * 1000 / _STEP_MS) * _STEP_MS, _LONGEST_MS)
        self._unstored[tenant.id, datetime.now(tenant.time_zone).date()][ms] += 1

    async def store(self) -> None:
        while self._unstored:
            (tenant_id, day), turns = self._unstored.popitem()
            async with self._database.tenant(tenant_id) as connection:
                await connection.execute(
                    """INSERT INTO answer_gaps AS old (day, ms, turns)
                       SELECT $1, * FROM unnest($2::int[], $3::int[]) ORDER BY 2
                       ON CONFLICT (tenant_id, day, ms) DO UPDATE SET turns = old.turns + excluded.turns""",
                    *(day, list(turns), list(turns.values())),
                )


async def gaps_by_day(connection: Connection, since: date) -> defaultdict[date, Counter[int]]:
    days: defaultdict[date, Counter[int]] = defaultdict(Counter)
    for day, ms, turns in await connection.fetch(
        "SELECT day, ms, turns FROM answer_gaps WHERE day >= $1", since
    ):
        days[day][ms] = turns
    return days


def percentile(turns: Counter[int], share: float) -> int | None:
    left = turns.total() * share
    for ms in sorted(turns):
        left -= turns[ms]
        if left <= 0:
            return ms
    return None
