"""`banker usage`: what a tenant has spent on the language model."""

from typing import Annotated

import typer
from rich.table import Table

from cli.common import DataDir, TenantId, blocking, console, open_tenant


@blocking
async def usage(
    tenant_id: TenantId = "demo",
    days: Annotated[int, typer.Option(min=1, max=3660, help="How far back to look.")] = 30,
    data_dir: DataDir = None,
) -> None:
    """Show a tenant's language model tokens and cost, by day."""
    from orchestrator.llm.usage import UsageLedger

    async with open_tenant(tenant_id, data_dir) as (stores, tenant):
        rows = await UsageLedger(stores.database).recent(tenant, days)
    table = Table("Day", "Model", "Requests", "Prompt tokens", "Completion tokens", "Cost, USD", box=None)
    for row in rows:
        table.add_row(*map(str, row))
    console.print(table if rows else "No language model was used.")
