"""`banker eval scenarios`: conversations kept as data, played against the simulated bank."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any
from uuid import uuid4

import typer

from cli.common import console, run
from core.errors import BankerError
from core.settings import Settings

if TYPE_CHECKING:
    from core.stores import Stores
    from orchestrator.scenarios.player import Stage
    from orchestrator.scenarios.script import Scenario

Paths = Annotated[
    list[Path] | None, typer.Argument(help="YAML files or folders. Unset, the built-in scenarios.")
]


def scenarios(
    paths: Paths = None,
    show: Annotated[bool, typer.Option(help="Print the conversations that pass, too.")] = False,
) -> None:
    """Play conversations on throw-away data, checking the replies and the bank's state."""
    if not run(_play_all(read_all(paths), show)):
        raise typer.Exit(1)


def scenarios_by_default(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        scenarios()


@asynccontextmanager
async def open_stage(settings: Settings, stores: "Stores") -> AsyncIterator["Stage"]:
    """A simulated bank, and a tenant of its own that has the scenarios' document."""
    from pydantic import ValidationError

    from bank_sim.bank_data import CustomerSeed
    from bank_sim.seeding import add_customers
    from bank_sim.server import serve_in_background
    from bank_sim.settings import BankSettings
    from core.tenants import Tenant
    from core.validation import describe_faults
    from orchestrator.assembly import open_services
    from orchestrator.scenarios.player import Stage, StoryClock

    clock = StoryClock()
    simulator = serve_in_background(settings, BankSettings(bank_client_secret=None), clock=clock)
    async with simulator as (url, pool), open_services(stores, settings) as services:

        async def add_customer(fields: dict[str, Any]) -> None:
            try:
                await add_customers(pool, [CustomerSeed.model_validate(fields)], clock())
            except ValidationError as error:
                raise BankerError(
                    f"A scenario's customer is not valid. {describe_faults(error.errors())}"
                ) from None

        tenant = Tenant.model_validate(
            {
                "id": f"scenarios-{uuid4().hex[:8]}",
                "name": "Example Bank",
                "bank": {"url": url},
                "contact": {"phone": "800-555-0100", "hours": "weekdays from 8 to 6"},
            }
        )
        stage = Stage(services, tenant, add_customer)
        await stage.admit(tenant)
        if services.language_model:
            await services.language_model.wait_until_loaded(tenant)
        yield stage


@asynccontextmanager
async def throw_away_stage() -> AsyncIterator["Stage"]:
    """Whatever servers are configured, made-up customers never reach them."""
    from core.local_servers import local_servers
    from core.stores import open_stores

    with TemporaryDirectory(prefix="banker-") as folder:
        unset = dict.fromkeys(("database_url", "migration_database_url", "bank_database_url", "redis_url"))
        throw_away = Settings().model_copy(update={"data_dir": Path(folder), **unset})
        async with (
            local_servers(throw_away) as settings,
            open_stores(settings) as stores,
            open_stage(settings, stores) as stage,
        ):
            yield stage


def read_all(paths: Sequence[Path] | None) -> list["Scenario"]:
    from orchestrator.scenarios.script import DATA, read_scenarios

    scripts = [script for path in paths or [DATA / "conversations"] for script in read_scenarios(path)]
    if not scripts:
        raise BankerError("There is no scenario to play.")
    return scripts


async def _play_all(scripts: Sequence["Scenario"], show: bool) -> bool:
    from orchestrator.scenarios.player import play

    failed = 0
    async with throw_away_stage() as stage:
        for script in scripts:
            outcome = await play(stage, script)
            failed += bool(outcome.faults)
            console.print(f"{'FAIL' if outcome.faults else 'ok  '} {outcome.name}")
            if outcome.faults or show:
                console.print("\n".join(f"     {line}" for line in [*outcome.lines, *outcome.faults]))
    console.print(f"{len(scripts) - failed} of {len(scripts)} scenarios passed.")
    return not failed
