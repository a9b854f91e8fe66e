"""What the commands share: options, the console, and reaching the stores."""

import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ParamSpec, TypeVar

import structlog
import typer
import uvloop
from rich.console import Console

from core.settings import Settings

if TYPE_CHECKING:
    from core.stores import Stores
    from core.tenants import Tenant

P = ParamSpec("P")
T = TypeVar("T")

DataDir = Annotated[
    Path | None, typer.Option("--data-dir", help="The local servers' data folder.", show_default=False)
]
TenantId = Annotated[str, typer.Option("--tenant", help="The tenant's id.")]

# Names and documents are shown as they are, never read as rich's markup.
console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def run(command: Coroutine[Any, Any, T]) -> T:
    if not structlog.is_configured():  # a command says what went wrong itself; only a service keeps a log
        structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    return uvloop.run(command)


def blocking(command: Callable[P, Coroutine[Any, Any, None]]) -> Callable[P, None]:
    """Typer calls only plain functions. One that prompts uses `run` after it, or Ctrl-C wouldn't end that."""
    return wraps(command)(lambda *arguments, **options: run(command(*arguments, **options)))


def read_settings(data_dir: Path | None = None) -> Settings:
    return Settings(data_dir=data_dir) if data_dir else Settings()


@asynccontextmanager
async def open_workspace(data_dir: Path | None) -> AsyncIterator[tuple[Settings, "Stores"]]:
    """The configured stores, else the running demo's, else the data folder's, started for this command."""
    from core.local_servers import shared_servers
    from core.stores import open_stores

    settings = read_settings(data_dir)
    if not (settings.database_url or settings.data_dir.exists()):  # perhaps its name was mistyped
        print(f"Making a new, empty data folder: {settings.data_dir}", file=sys.stderr)
    async with shared_servers(settings) as settings, open_stores(settings) as stores:
        yield settings, stores


@asynccontextmanager
async def open_tenant(tenant_id: str, data_dir: Path | None) -> AsyncIterator[tuple["Stores", "Tenant"]]:
    async with open_workspace(data_dir) as (_, stores):
        yield stores, await stores.tenants.get(tenant_id)


async def read_tenant(tenant_id: str, data_dir: Path | None) -> "Tenant":
    async with open_tenant(tenant_id, data_dir) as (_, tenant):
        return tenant
