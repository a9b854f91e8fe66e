"""`banker bank-sim`: the simulated bank as a service of its own."""

import gc
import json
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Annotated

import typer

from cli.common import DataDir, console, read_settings, run


def bank_sim(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8001,
    bank_data: Annotated[
        Path | None, typer.Option(help="Customers for an empty bank, in place of the samples.")
    ] = None,
    data_dir: DataDir = None,
    openapi: Annotated[
        bool, typer.Option("--openapi", help="Print the Bank API's OpenAPI and stop.")
    ] = False,
) -> None:
    """Run the simulated bank."""
    if openapi:
        from bank_sim.app import create_app

        print(json.dumps(create_app().openapi(), indent=2))
    else:
        run(_serve(host, port, bank_data, data_dir))


async def _serve(host: str, port: int, bank_data: Path | None, data_dir: Path | None) -> None:
    from bank_sim.seeding import prepare_bank
    from bank_sim.server import serve_in_background
    from core.processes import listen
    from core.telemetry import configure_telemetry
    from core.web_server import stop_requested

    settings = read_settings(data_dir)
    configure_telemetry("bank", settings)
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        if not (settings.bank_database_url or settings.database_url):
            from core.local_servers import shared_servers

            settings = await stack.enter_async_context(shared_servers(settings))
        summary = await prepare_bank(settings, bank_data)
        if bank_data and not summary.seeded:
            console.print(f"The bank has customers already, so {bank_data} was not loaded.")
        url, _ = await stack.enter_async_context(serve_in_background(settings, listener=listener))
        gc.freeze()  # or every full collection walks the libraries' objects, with requests waiting
        stopped = stop_requested()
        console.print(f"The simulated bank is at {url}")
        await stopped.wait()
