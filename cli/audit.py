"""`banker audit`: list, export and verify a tenant's audit log."""

import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from uuid import UUID

import typer

from cli.common import DataDir, TenantId, blocking, console, open_tenant
from core.errors import BankerError

if TYPE_CHECKING:
    from orchestrator.records.audit import AuditLog, Link

app = typer.Typer(help="List, export and verify the audit log.", no_args_is_help=True)


class Format(StrEnum):
    jsonl = "jsonl"
    csv = "csv"


@app.command("list")
@blocking
async def list_entries(
    last: Annotated[int, typer.Option(min=1, help="How many of the latest entries.")] = 50,
    event: Annotated[str | None, typer.Option(help="Only this event, such as signed_in.")] = None,
    session: Annotated[UUID | None, typer.Option(help="Only this session's.")] = None,
    tenant: TenantId = "demo",
    data_dir: DataDir = None,
) -> None:
    """Show the latest entries, oldest first."""
    from orchestrator.records.audit import Entry

    lines = []
    async with _opened(tenant, data_dir) as log:
        async for link in log.read(event=event, session_id=session, newest_first=True):
            entry = Entry.model_validate_json(link.entry)
            details = " ".join(f"{name}={value}" for name, value in entry.details.items())
            when, who = f"{entry.at:%Y-%m-%d %H:%M:%S}", (entry.actor or "-")[:8]
            lines.append(f"{link.position:>6}  {when}  {who:<8}  {entry.event:<22} {details}".rstrip())
            if len(lines) == last:
                break
    console.print("\n".join(reversed(lines)) or "No entries.")


@app.command()
@blocking
async def export(
    form: Annotated[Format, typer.Option("--format", help="Only JSON Lines can be verified.")] = Format.jsonl,
    tenant: TenantId = "demo",
    data_dir: DataDir = None,
) -> None:
    """Print the whole log."""
    from orchestrator.records.audit_export import as_csv, as_json_lines

    async with _opened(tenant, data_dir) as log:
        async for line in (as_csv if form is Format.csv else as_json_lines)(log.read()):
            sys.stdout.write(line)


@app.command()
@blocking
async def verify(
    file: Annotated[Path | None, typer.Argument(help="An export, in place of the database's log.")] = None,
    anchor: Annotated[
        str | None, typer.Option(help="A hash noted earlier, which must be in the chain.")
    ] = None,
    tenant: TenantId = "demo",
    data_dir: DataDir = None,
) -> None:
    """Check that no entry was changed or removed."""
    from orchestrator.records.audit import verify_chain

    if file:
        head = await verify_chain(_exported(file), anchor)
        if not head.position:  # what a failed `export > file` leaves
            raise BankerError(f"{file} holds no entries.")
    else:
        async with _opened(tenant, data_dir) as log:
            head = await log.verify(anchor)
    console.print(f"The audit chain is valid. Entries: {head.position}. Last hash: {head.hash or 'none'}")


@asynccontextmanager
async def _opened(tenant: str, data_dir: Path | None) -> AsyncIterator["AuditLog"]:
    from orchestrator.records.audit import AuditLog

    async with open_tenant(tenant, data_dir) as (stores, _):
        yield AuditLog(stores.database, tenant)


async def _exported(file: Path) -> AsyncIterator["Link"]:
    from pydantic import TypeAdapter

    from orchestrator.records.audit import Link

    link = TypeAdapter(Link)
    try:
        with file.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip():
                        yield link.validate_python(json.loads(line))
                except ValueError:
                    raise BankerError(
                        f"Line {number} of {file} is not an entry of a JSON Lines export."
                    ) from None
    except OSError as error:
        raise BankerError(f"Can't read {file}: {error.strerror}.") from None
