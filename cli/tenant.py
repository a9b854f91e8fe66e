"""`banker tenant`: the banks that this installation serves."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table

from cli import staff_keys
from cli.common import DataDir, blocking, console, open_workspace, read_tenant, run
from core.errors import BankerError

if TYPE_CHECKING:
    from core.tenants import Tenant

app = typer.Typer(help="Add, list, show, update and remove tenants.", no_args_is_help=True)
app.add_typer(staff_keys.app, name="key")

File = Annotated[Path, typer.Argument(help="The tenant's YAML file.")]
Id = Annotated[str, typer.Argument(help="The tenant's id.")]


@app.command()
def add(file: File, data_dir: DataDir = None) -> None:
    """Add a tenant."""
    console.print(f"Added {run(_save(file, data_dir, new=True)).id}.")


@app.command()
def update(file: File, data_dir: DataDir = None) -> None:
    """Replace a tenant's settings. Running gateways follow within two seconds."""
    console.print(f"Updated {run(_save(file, data_dir, new=False)).id}.")


@app.command("list")
@blocking
async def list_tenants(data_dir: DataDir = None) -> None:
    """List the tenants."""
    async with open_workspace(data_dir) as (_, stores):
        tenants = await stores.tenants.all()
    table = Table("Id", "Name", "Bank API", "Origins", box=None)
    for tenant in tenants:
        table.add_row(tenant.id, tenant.name, tenant.bank.url, "\n".join(tenant.allowed_origins))
    console.print(table)


@app.command()
def show(tenant_id: Id, data_dir: DataDir = None) -> None:
    """Print a tenant as YAML that `update` accepts, with its secrets hidden."""
    from cli.tenant_file import tenant_as_yaml

    console.print(tenant_as_yaml(run(read_tenant(tenant_id, data_dir))), end="")


@app.command()
def remove(
    tenant_id: Id,
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Delete a tenant with its conversations, documents and audit log."""

    async def delete() -> None:
        async with open_workspace(data_dir) as (_, stores):
            await stores.tenants.remove(tenant_id)

    if not yes:
        typer.confirm(f"Delete {tenant_id} with its conversations, documents and audit log?", abort=True)
    run(delete())
    console.print(f"Removed {tenant_id}.")


async def _save(file: Path, data_dir: Path | None, *, new: bool) -> "Tenant":
    from cli.tenant_file import read_tenant_file, validate_tenant

    written = read_tenant_file(file)
    async with open_workspace(data_dir) as (_, stores):
        exists = written.get("id") in await stores.database.tenant_ids()
        tenant = validate_tenant(file, written, await stores.tenants.get(written["id"]) if exists else None)
        if new and exists:
            raise BankerError(f"The tenant {tenant.id} exists. Change it with: banker tenant update {file}")
        if not new and not exists:
            raise BankerError(f"There is no tenant {tenant.id}. Add it with: banker tenant add {file}")
        await stores.tenants.save(tenant)
    return tenant
