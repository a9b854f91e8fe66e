"""`banker serve` and `banker migrate`."""

from typing import Annotated

import typer

from cli.common import console, read_settings, run
from core.errors import BankerError

Port = Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")]


def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Port = 8000,
) -> None:
    """Run a gateway."""
    run(_serve(host, port))


def migrate() -> None:
    """Bring the database up to date."""
    from core.migrate import migrate as apply_migrations

    settings = read_settings()
    url = settings.migration_database_url or settings.database_url
    if not url:
        raise BankerError("Set BANKER_DATABASE_URL. (The demo migrates its own database.)")
    applied = run(apply_migrations(url))
    console.print(f"Applied {', '.join(applied)}." if applied else "The database is up to date.")


async def _serve(host: str | None, port: int) -> None:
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
