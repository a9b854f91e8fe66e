"""`banker tenant key`: the keys with which staff sign in to the console."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table

from cli.common import DataDir, TenantId, blocking, console, open_tenant

if TYPE_CHECKING:
    from orchestrator.staff.members import StaffKeys

app = typer.Typer(help="Add, list and revoke staff's keys to the console.", no_args_is_help=True)


@app.command()
@blocking
async def add(
    name: Annotated[str, typer.Argument(help="Whose key it is, as customers will see the name.")],
    admin: Annotated[bool, typer.Option("--admin", help="An admin's key, not an agent's.")] = False,
    tenant: TenantId = "demo",
    data_dir: DataDir = None,
) -> None:
    """Make a key and print it. Only its hash is stored, so it can't be shown again."""
    async with _opened(tenant, data_dir) as keys:
        console.print(await keys.add(name, "admin" if admin else "agent"))


@app.command("list")
@blocking
async def list_keys(tenant: TenantId = "demo", data_dir: DataDir = None) -> None:
    """List the keys."""
    table = Table("Id", "Name", "Role", "Added", "Last used", box=None)
    async with _opened(tenant, data_dir) as keys:
        for key in await keys.all():
            used = f"{key.used_at:%Y-%m-%d}" if key.used_at else "never"
            table.add_row(key.id, key.name, key.role, f"{key.created_at:%Y-%m-%d}", used)
    console.print(table)


@app.command()
@blocking
async def revoke(
    key_id: Annotated[str, typer.Argument(help="The key's id, from `list`.")],
    tenant: TenantId = "demo",
    data_dir: DataDir = None,
) -> None:
    """Revoke a key, and sign out whoever is using it."""
    async with _opened(tenant, data_dir) as keys:
        await keys.revoke(key_id)
    console.print(f"Revoked {key_id}.")


@asynccontextmanager
async def _opened(tenant: str, data_dir: Path | None) -> AsyncIterator["StaffKeys"]:
    from orchestrator.staff.members import StaffKeys

    async with open_tenant(tenant, data_dir) as (stores, _):
        yield StaffKeys(stores.database, tenant)
