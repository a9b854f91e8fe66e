"""Each tenant's tokens and cost, by day and model."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from core.database import Database
from core.tenants import Tenant
from orchestrator.llm.completions import Usage


class DailyUsage(NamedTuple):
    day: date
    model: str
    requests: int
    prompt_tokens: int
    completion_tokens: int
    cost_usd: Decimal


class UsageLedger:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def record(self, tenant: Tenant, model: str, usage: Usage) -> None:
        async with self._database.tenant(tenant.id) as connection:
            await connection.execute(
                """INSERT INTO model_usage AS old
                       (day, model, requests, prompt_tokens, completion_tokens, cost_usd)
                   VALUES ($1, $2, 1, $3, $4, $5)
                   ON CONFLICT (tenant_id, day, model) DO UPDATE SET
                       requests = old.requests + 1, prompt_tokens = old.prompt_tokens + $3,
                       completion_tokens = old.completion_tokens + $4, cost_usd = old.cost_usd + $5""",
                datetime.now(tenant.time_zone).date(),
                model,
                usage.prompt_tokens,
                usage.completion_tokens,
                usage.dollars,
            )

    async def recent(self, tenant: Tenant, days: int) -> list[DailyUsage]:
        """Newest first. Today counts as one day."""
        async with self._database.tenant(tenant.id) as connection:
            rows = await connection.fetch(
                """SELECT day, model, requests, prompt_tokens, completion_tokens, cost_usd
                   FROM model_usage WHERE day > $1 ORDER BY day DESC, model""",
                datetime.now(tenant.time_zone).date() - timedelta(days),
            )
        return [DailyUsage(*row) for row in rows]

    async def within_budget(self, tenant: Tenant) -> bool:
        today, budget = await self.recent(tenant, days=1), tenant.language_model
        tokens = sum(row.prompt_tokens + row.completion_tokens for row in today)
        return (
            sum(row.cost_usd for row in today) < budget.daily_budget_usd
            and tokens < budget.daily_budget_tokens
        )
