"""Starts the demo's parts in order, keeps them running, and stops them."""

import asyncio
import os
import sys
import webbrowser
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path

import aiohttp

from bank_sim.seeding import BankSummary, open_bank_database, prepare_bank
from cli.common import console
from cli.demo_bank.tenant import AUDIENCE, ISSUER, JWKS_PATH, TENANT_ID, save_demo_tenant
from cli.demo_bank.website import add_website
from cli.demo_plan import BANKER, HOST, DemoOptions
from core.database import Database
from core.local_servers import local_servers
from core.processes import Child, kept_running, listen
from core.settings import Settings
from core.stores import Stores
from core.telemetry import configure_telemetry
from core.tenants import Tenant
from core.web_server import stop_requested
from gateway.app import create_app
from gateway.server import running_gateway
from gateway.services import open_services
from gateway.settings import GatewaySettings
from orchestrator.bank import open_bank_client
from orchestrator.staff.members import StaffKeys
from rag.folders import load_folder
from unreal_bridge.protocol import Node
from unreal_bridge.settings import STAND_IN

_DOCUMENTS = Path(__file__).with_name("demo_bank") / "documents"
_STAFF_NAME = "Demo admin"


async def run_demo(settings: Settings, options: DemoOptions) -> None:
    configure_telemetry("demo", settings.model_copy(update={"log_format": "text", "log_level": "warning"}))
    console.print("Starting PostgreSQL, Redis, the bank, the media worker and the gateway...")
    async with AsyncExitStack() as stack:
        settings = await stack.enter_async_context(local_servers(settings))
        worker = await stack.enter_async_context(
            _service("The media worker", settings, "media-worker", BANKER_MEDIA_DRAIN_SECONDS="0")
        )
        summary = await prepare_bank(settings, options.bank_data)
        if options.bank_data:
            summary = replace(summary, sign_ins=[])  # only the samples' codes are for showing
        bank = await stack.enter_async_context(_bank_service(settings, options))

        services = await stack.enter_async_context(open_services(settings, GatewaySettings(host=HOST)))
        tenant = await save_demo_tenant(services.stores.tenants, options.port, options.bank_url, summary)
        if options.stand_in:
            await stack.enter_async_context(_stand_in(settings, services.stores, tenant))
        if options.sample_docs:
            await load_samples(services.stores.database, settings, TENANT_ID, _DOCUMENTS)
        app = create_app(services, public_metrics=True)
        banks = await stack.enter_async_context(open_bank_client())
        add_website(
            app, tenant, banks, await stack.enter_async_context(open_bank_database(settings)), summary
        )

        await bank.wait_until(_answers(f"{options.bank_url}/api/health"))
        await worker.wait_until(services.media.can_serve, seconds=600)
        stop = stop_requested()
        await stack.enter_async_context(running_gateway(app, services, listen(HOST, options.port)))
        _announce(options, summary, await _fresh_staff_key(services.stores.database))
        if options.browser:
            asyncio.get_running_loop().run_in_executor(None, _open_browser, options.url)
        await stop.wait()


async def load_samples(database: Database, settings: Settings, tenant_id: str, folder: Path) -> None:
    """They are added once for a data folder, so that one that was removed stays so."""
    added = settings.data_dir / "samples-added"
    await load_folder(database, settings, tenant_id, folder, add=not added.exists())
    added.touch()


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
async def _stand_in(settings: Settings, stores: Stores, tenant: Tenant) -> AsyncIterator[None]:
    """A render node with the stand-in, which the tenant uses for this run only."""

    async def set_renderer(renderer: str) -> None:
        current = await stores.tenants.get(tenant.id)
        avatar = current.avatar.model_copy(update={"renderer": renderer})
        await stores.tenants.save(current.model_copy(update={"avatar": avatar}))

    async def is_warm() -> bool:
        return any(node.ready for node in await Node.announced(stores.redis))

    variables = {
        "BANKER_DATA_DIR": str(settings.data_dir),
        "BANKER_RENDER_BUILD": STAND_IN,
        "BANKER_RENDER_RESOLUTION": os.environ.get("BANKER_RENDER_RESOLUTION", "192x192"),
    }
    async with _service("The render node", settings, "render-node", **variables) as node:
        await node.wait_until(is_warm)
        await set_renderer("unreal")
        try:
            yield
        finally:
            await set_renderer(tenant.avatar.renderer)


def _service(
    name: str, settings: Settings, *arguments: str, **variables: str
) -> AbstractAsyncContextManager[Child]:
    """Runs one of the `banker` services, and starts it again if it dies."""
    stores = {
        "BANKER_DATABASE_URL": settings.database_url,
        "BANKER_BANK_DATABASE_URL": settings.bank_database_url,
        "BANKER_REDIS_URL": settings.redis_url,
    }
    env = os.environ | {key: url for key, url in stores.items() if url} | variables
    log = settings.data_dir / "logs" / f"{arguments[0]}.log"
    return kept_running(Child(name, [*BANKER, *arguments], log=log, env=env), grace_seconds=3)


def _answers(url: str) -> Callable[[], Awaitable[bool]]:
    async def check() -> bool:
        try:
            async with aiohttp.request("GET", url) as response:
                return response.ok
        except aiohttp.ClientError:
            return False

    return check


async def _fresh_staff_key(database: Database) -> str:
    """The last run's key can't be shown again, so it makes way."""
    keys = StaffKeys(database, TENANT_ID)
    for key in await keys.all():
        if key.name == _STAFF_NAME:
            await keys.revoke(key.id)
    return await keys.add(_STAFF_NAME, "admin")


def _announce(options: DemoOptions, bank: BankSummary, staff_key: str) -> None:
    console.print(f"\nVirtual Banker is at {options.url}", style="bold")
    if options.bank_data and not bank.seeded:
        console.print(f"This data folder already has a bank, so {options.bank_data} was not loaded.")
    if not bank.sign_ins:
        console.print("  Sign in with an account number and online code from your bank data.")
    for customer in bank.sign_ins:
        console.print(
            f"  {customer.name}: account {customer.account_number}, online code {customer.online_code}"
        )
    console.print(f"The staff console is at {options.url}/console#key={staff_key}")
    console.print("Ctrl-C stops everything.")


def _open_browser(url: str) -> None:
    # Without a screen, Python would start a text browser in this terminal.
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}:
        webbrowser.open(url)
