"""`banker customer`: export or erase what is stored about one customer."""

import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.common import DataDir, TenantId, blocking, console, open_tenant, run

if TYPE_CHECKING:
    from orchestrator.customer_data import CustomerData

app = typer.Typer(help="Export or erase one customer's data.", no_args_is_help=True)

Who = Annotated[str, typer.Argument(help="One of their account numbers, or their id at the bank.")]


@app.command()
@blocking
async def export(customer: Who, tenant: TenantId = "demo", data_dir: DataDir = None) -> None:
    """Print their conversations, actions and audit entries as JSON."""
    async with _found(customer, tenant, data_dir) as data:
        print(json.dumps(await data.export(), indent=2, ensure_ascii=False))


@app.command()
def erase(
    customer: Who,
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False,
    tenant: TenantId = "demo",
    data_dir: DataDir = None,
) -> None:
    """Delete their conversations, actions and requests for good. The audit chain stays valid."""

    async def command() -> None:
        async with _found(customer, tenant, data_dir) as data:
            console.print(f"Erased the customer's data. Conversations deleted: {await data.erase()}.")

    if not yes:
        typer.confirm("Erase this customer's conversations, actions and requests for good?", abort=True)
    run(command())


@asynccontextmanager
async def _found(customer: str, tenant: str, data_dir: Path | None) -> AsyncIterator["CustomerData"]:
    from orchestrator.customer_data import CustomerData

    async with open_tenant(tenant, data_dir) as (stores, _):
        yield await CustomerData.find(stores, tenant, _as_the_bank_writes_it(customer))


def _as_the_bank_writes_it(customer: str) -> str:
    """An account number is often copied with the spaces that a statement shows."""
    return re.sub(r"(?<=\d) (?=\d)", "", customer.strip())
