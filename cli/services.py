"""The commands that run until they are stopped. Each imports only its own service."""

import gc
import json
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Annotated

import typer

from cli.common import DataDir, blocking, console, read_settings


@blocking
async def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8000,
) -> None:
    """Run a gateway."""
    from core.processes import listen
    from core.telemetry import configure_telemetry
    from core.web_server import stop_requested
    from gateway.app import create_app
    from gateway.server import running_gateway
    from gateway.services import open_services
    from gateway.settings import GatewaySettings

    settings = read_settings()
    gateway_settings = GatewaySettings(host=host) if host else GatewaySettings()
    configure_telemetry("gateway", settings)
    async with open_services(settings, gateway_settings) as services:
        stop = stop_requested()
        async with running_gateway(create_app(services), services, listen(gateway_settings.host, port)):
            await stop.wait()


@blocking
async def media_worker() -> None:
    """Run one media worker: voice activity, recognition and speech. It needs only Redis."""
    from core.telemetry import configure_telemetry
    from media.settings import MediaSettings
    from media.worker.server import run_worker

    settings = read_settings()
    configure_telemetry("media-worker", settings)
    await run_worker(settings, MediaSettings())


@blocking
async def render_node(data_dir: DataDir = None) -> None:
    """Run one render node: Unreal instances on this machine's GPUs. It needs only Redis."""
    from core.local_servers import running_servers
    from core.telemetry import configure_telemetry
    from unreal_bridge.node.server import run_node
    from unreal_bridge.settings import RenderSettings

    settings = read_settings(data_dir)
    configure_telemetry("render-node", settings)
    stores = settings if settings.redis_url else running_servers(settings) or settings
    await run_node(stores, RenderSettings())


@blocking
async def bank_sim(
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
    from bank_sim.app import create_app
    from bank_sim.seeding import prepare_bank
    from bank_sim.server import serve_in_background
    from core.local_servers import shared_servers
    from core.processes import listen
    from core.telemetry import configure_telemetry
    from core.web_server import stop_requested

    if openapi:
        print(json.dumps(create_app().openapi(), indent=2))
        return
    settings = read_settings(data_dir)
    configure_telemetry("bank", settings)
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        if not (settings.bank_database_url or settings.database_url):
            settings = await stack.enter_async_context(shared_servers(settings))
        summary = await prepare_bank(settings, bank_data)
        if bank_data and not summary.seeded:
            console.print(f"The bank has customers already, so {bank_data} was not loaded.")
        url, _ = await stack.enter_async_context(serve_in_background(settings, listener=listener))
        gc.freeze()  # or every full collection walks the libraries' objects, with requests waiting
        stopped = stop_requested()
        console.print(f"The simulated bank is at {url}")
        await stopped.wait()
