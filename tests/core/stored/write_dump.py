"""Writes this release's dump, which every later release must open."""

import asyncio
import subprocess
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import SecretStr

from cli.eval_scenarios import open_stage
from core.local_servers import local_servers
from core.programs import install_programs
from core.settings import Settings
from core.stores import open_stores
from orchestrator.staff.members import StaffKeys
from tests.orchestrator.visits import Visit

FOLDER = Path(__file__).parent
SECRET_KEY = SecretStr("the key of the dumps that the tests open")
TENANT = "acme"
TURNS = (
    "Send $20 to Maria Lopez",
    "yes",
    "I want to talk to a person",
    "Call me back on 217 555 0142",
    "Send $30 to Maria Lopez",
)


async def fill(settings):
    """Something in every table, and a session that is left at a read-back. Returns what no row shows."""
    async with open_stores(settings) as stores, open_stage(settings, stores) as stage:
        bank = {"url": stage.tenant.bank.url, "client_secret": "the bank's secret", "timeout_seconds": 20}
        webhook = {"url": "https://contact.acme.example", "secret": "the webhook's secret"}
        visit = await Visit.begin(stage, None, id=TENANT, bank=bank, hand_off_webhook=webhook)
        for number, text in enumerate(TURNS):
            await visit.say(text, client_id=f"turn {number}")
        await stage.services.library.ingest(TENANT, "fees.md", b"# Fees\n\nA cashier's check costs $8.")
        await stores.tenants.remove(stage.tenant.id)
        return visit.account, await StaffKeys(stores.database, TENANT).add("Sam", "agent")


async def main():
    with TemporaryDirectory() as folder:
        empty = Settings(data_dir=folder, secret_key=SECRET_KEY, database_url=None, redis_url=None)
        async with local_servers(empty) as settings:
            account, staff_key = await fill(settings)
            pg_dump = install_programs(settings.cache_dir) / "pg_dump"
            administrator = settings.database_url.replace("banker@", "postgres@")
            command = [pg_dump, "--no-owner", "--inserts", administrator]
            dump = await asyncio.to_thread(subprocess.check_output, command, text=True)
    # Without psql's own commands and the comments, it is plain SQL.
    statements = [line for line in dump.splitlines() if line and not line.startswith(("\\", "--"))]
    lines = [f"-- {account} {staff_key}", *statements]
    (FOLDER / f"{version('virtual-banker')}.sql").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
