"""Starts the demo's parts in order, keeps them running, and stops them."""

import asyncio
import os
import sys
import webbrowser
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import typer

from bank_sim.bank_data import read_bank_data
from bank_sim.seeding import BankSummary, prepare_bank
from cli.common import console
from cli.demo_bank.tenant import AUDIENCE, ISSUER, JWKS_PATH, TENANT_ID, save_demo_tenant
from cli.demo_bank.website import add_website
from core.errors import BankerError
from core.local_servers import local_servers, refuse_if_in_use
from core.processes import Child, listen
from core.settings import Settings
from core.telemetry import configure_telemetry
from core.web_server import stop_requested
from gateway.app import create_app
from gateway.server import running_gateway
from gateway.services import open_services
from gateway.settings import GatewaySettings
from gateway.static_files import STATIC
from orchestrator.bank import open_bank_client
from rag.folders import load_folder

_HOST = "127.0.0.1"
_BANKER = (sys.executable, "-P", "-m", "cli")
_DOCUMENTS = Path(__file__).with_name("demo_bank") / "documents"
_RESTART_SECONDS = 3


@dataclass(frozen=True)
class DemoOptions:
    port: int
    bank_port: int
    bank_data: Path | None
    sample_docs: bool
    browser: bool

    @property
    def url(self) -> str:
        return f"http://{_HOST}:{self.port}"

    @property
    def bank_url(self) -> str:
        return f"http://{_HOST}:{self.bank_port}"


async def run_demo(settings: Settings, options: DemoOptions) -> None:
    _refuse_early(settings, options)
    configure_telemetry("demo", settings.model_copy(update={"log_format": "text", "log_level": "warning"}))
    await _download_models()
    console.print("Starting PostgreSQL, Redis, the bank, the media worker and the gateway...")
    async with AsyncExitStack() as stack:
        settings = await stack.enter_async_context(local_servers(settings))
        worker = await stack.enter_async_context(_service("The media worker", settings, "media-worker"))
        summary = await prepare_bank(settings, options.bank_data)
        bank = await stack.enter_async_context(_bank_service(settings, options))

        services = await stack.enter_async_context(open_services(settings, GatewaySettings(host=_HOST)))
        tenant = await save_demo_tenant(services.stores.tenants, options.port, options.bank_url, summary)
        if options.sample_docs:
            await load_folder(services.stores.database, settings, TENANT_ID, _DOCUMENTS)
        app = create_app(services, public_metrics=True)
        add_website(app, tenant, await stack.enter_async_context(open_bank_client()), summary)

        await bank.wait_until(_answers(f"{options.bank_url}/api/health"))
        await worker.wait_until(services.media.can_serve, seconds=600)
        stop = stop_requested()
        await stack.enter_async_context(running_gateway(app, services, listen(_HOST, options.port)))
        _announce(options, summary)
        if options.browser:
            asyncio.get_running_loop().run_in_executor(None, _open_browser, options.url)
        await stop.wait()


def _refuse_early(settings: Settings, options: DemoOptions) -> None:
    """Whatever can be known to fail, before anything slow is done."""
    refuse_if_in_use(settings.data_dir)
    with listen(_HOST, options.port), listen(_HOST, options.bank_port, "--bank-port"):
        pass
    if options.bank_data:
        read_bank_data(options.bank_data)
    if not (STATIC / "widget.js").exists():
        raise BankerError("The widget isn't built. Run: make setup")


async def _download_models() -> None:
    # In a process of its own, so that the gateway doesn't keep the memory that converting them takes.
    download = await asyncio.create_subprocess_exec(*_BANKER, "download")
    if status := await download.wait():
        raise typer.Exit(status)  # it has said why


def _bank_service(settings: Settings, options: DemoOptions) -> AbstractAsyncContextManager[Child]:
    return _service(
        "The bank",
        settings,
        *("bank-sim", "--port", str(options.bank_port)),
        BANKER_BANK_SSO_JWKS_URL=options.url + JWKS_PATH,
        BANKER_BANK_SSO_ISSUER=ISSUER,
        BANKER_BANK_SSO_AUDIENCE=AUDIENCE,
    )


@asynccontextmanager
async def _service(name: str, settings: Settings, *arguments: str, **variables: str) -> AsyncIterator[Child]:
    """Runs one of the `banker` services, and starts it again if it dies."""
    stores = {
        "BANKER_DATABASE_URL": settings.database_url,
        "BANKER_BANK_DATABASE_URL": settings.bank_database_url,
        "BANKER_REDIS_URL": settings.redis_url,
    }
    env = os.environ | {key: url for key, url in stores.items() if url} | variables
    log = settings.data_dir / "logs" / f"{arguments[0]}.log"
    child = Child(name, [*_BANKER, *arguments], log=log, env=env)

    async def revive() -> None:
        while True:
            await asyncio.sleep(_RESTART_SECONDS)
            if not child.running:
                console.print(f"{child.failure()} Starting it again.")
                await asyncio.sleep(_RESTART_SECONDS)
                child.start()

    reviving = asyncio.create_task(revive())
    try:
        yield child
    finally:
        reviving.cancel()
        await child.stop(grace_seconds=3)


def _answers(url: str) -> Callable[[], Awaitable[bool]]:
    async def check() -> bool:
        try:
            async with aiohttp.request("GET", url) as response:
                return response.ok
        except aiohttp.ClientError:
            return False

    return check


def _announce(options: DemoOptions, bank: BankSummary) -> None:
    console.print(f"\nVirtual Banker is at {options.url}", style="bold")
    if options.bank_data and not bank.seeded:
        console.print(f"This data folder already has a bank, so {options.bank_data} was not loaded.")
    for customer in bank.sign_ins[:3]:
        console.print(
            f"  {customer.name}: account {customer.account_number}, online code {customer.online_code}"
        )
    console.print("Ctrl-C stops everything.")


def _open_browser(url: str) -> None:
    # Without a screen, Python would start a text browser in this terminal.
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}:
        webbrowser.open(url)
