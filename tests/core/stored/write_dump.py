"""Writes what this release stores, which every later release must open: both databases, and conversations."""

import asyncio
import json
import subprocess
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from pydantic import SecretStr

from cli.eval_scenarios import open_stage
from core.local_servers import local_servers
from core.programs import install_programs
from core.settings import Settings
from core.stores import open_stores
from orchestrator.scenarios.player import StoryClock
from orchestrator.scenarios.script import DATA
from orchestrator.staff.members import StaffKeys
from tests.bank_sim.running import running_bank
from tests.orchestrator.visits import Visit

FOLDER = Path(__file__).parent
RELEASES = sorted(path.stem for path in FOLDER.glob("*[0-9].sql"))
SECRET_KEY = SecretStr("the key of the dumps that the tests open")
TENANT = "acme"
TURNS = (
    "Send $20 to Maria Lopez",
    "yes",
    "I want to talk to a person",
    "Call me back on 217 555 0142",
    "Send $30 to Maria Lopez",
)
SIGNED_IN_STOPS = {
    "slot": ["Send 20 to Chris"],
    "two requests": ["Send money to Maria and freeze my debit card"],
    "outcome": ["Freeze my debit card", "yes"],
    "follow-up": ["How much did I spend on groceries?"],
    "read-back": ["Send 50 to Maria"],
    "one-time code": ["Send 1200 to Maria"],
}
VISITORS_STOPS = {
    "credentials": ["How much is in my savings?", "{account}"],
    "paused": ["How much is in my savings?", "{account}", "I forgot my code"],
    "contact": ["I want to talk to a person", "Call me back"],
    "offer": ["What is your mortgage interest rate?"],
    "topic": ["When are your branches open?"],
}
BANK_LOGIN = {"account_number": "7700123401", "online_code": "7315"}
BANK_TRANSFER = {"recipient": "Maria Lopez", "amount": "20.00"}


async def fill_banker(stage):
    """Something in every table, and a session that is left at a read-back. Returns what no row shows."""
    bank = {"url": stage.tenant.bank.url, "client_secret": "the bank's secret", "timeout_seconds": 20}
    webhook = {"url": "https://contact.acme.example", "secret": "the webhook's secret"}
    visit = await Visit.begin(stage, None, id=TENANT, bank=bank, hand_off_webhook=webhook)
    for number, text in enumerate(TURNS):
        await visit.say(text, client_id=f"turn {number}")
    await stage.services.library.ingest(TENANT, "fees.md", b"# Fees\n\nA cashier's check costs $8.")
    return visit.account, await StaffKeys(stage.services.stores.database, TENANT).add("Sam", "agent")


async def stopped_conversation(stage, turns, signed_in):
    """Its state, with a placeholder for each value that the test's own customer will have anew."""
    stores = stage.services.stores
    visit = await Visit.begin(stage, stage.tenant.bank.url, signed_in)
    await stage.services.library.ingest(visit.tenant.id, "fees.md", (DATA / "fees.md").read_bytes())
    for text in turns:
        await visit.say(text.format(account=visit.account))
    [(sealed,)] = await visit.rows("SELECT state FROM sessions")
    await stores.tenants.remove(visit.tenant.id)
    state = json.loads(stores.vault.unseal(sealed).replace(visit.account, "{account}"))
    if signed_in:
        state["customer"] |= {"pseudonym": "{pseudonym}", "bank_token": "{token}"}
    return state


async def fill_bank(url):
    """A change of each kind, through the Bank API. Returns the token that made them."""
    async with running_bank(url) as bank, httpx.AsyncClient(base_url=f"{bank.url}/api", timeout=60) as http:

        async def call(method, path, body=None):
            key = f"stored-{path.split('/')[1]}"
            response = await http.request(method, path, json=body, headers={"Idempotency-Key": key})
            return response.raise_for_status().json()

        bank.clock.ahead = StoryClock()() - datetime.now(UTC)
        charge = {
            "transaction_date": "2026-06-10T12:00:00Z",
            "description": "Hilltop Foods",
            "amount": "-31.20",
        }
        checking = {"account_type": "checking", "balance": "500.00", "transactions": [charge]}
        await bank.add_customer(accounts=[checking | {"account_number": BANK_LOGIN["account_number"]}])
        token = (await call("POST", "/login", BANK_LOGIN))["token"]
        http.headers["Authorization"] = f"Bearer {token}"
        [card] = (await call("GET", "/cards"))["cards"]
        purchase, _ = (await call("GET", "/transactions"))["transactions"]
        monthly = {"due_date": "2026-06-30", "frequency": "monthly", "time_zone": "America/Chicago"}
        await call("POST", "/transfers", BANK_TRANSFER)
        await call("POST", "/payments", {"recipient": "Lakeside Electric", "amount": "75.00", **monthly})
        await call("POST", f"/cards/{card['id']}/freeze")
        await call("POST", "/disputes", {"transaction_id": purchase["id"], "reason": "duplicate"})
        await call("PUT", "/customer/profile", {"address_line1": "9 Oak Street", "city": "Springfield"})
        return token


def write_dump(settings, database, name, *secrets):
    pg_dump = install_programs(settings.cache_dir) / "pg_dump"
    administrator = settings.database_url.replace("banker@/banker", f"postgres@/{database}")
    dump = subprocess.check_output([pg_dump, "--no-owner", "--inserts", administrator], text=True)
    # Without psql's own commands and the comments, it is plain SQL.
    statements = [line for line in dump.splitlines() if line and not line.startswith(("\\", "--"))]
    (FOLDER / name).write_text("\n".join([" ".join(["--", *secrets]), *statements]) + "\n", encoding="utf-8")


async def main():
    release, states = version("virtual-banker"), []
    with TemporaryDirectory() as folder:
        empty = Settings(data_dir=folder, secret_key=SECRET_KEY, database_url=None, redis_url=None)
        async with local_servers(empty) as settings:
            write_dump(settings, "bank", f"{release}-bank.sql", await fill_bank(settings.bank_database_url))
            async with open_stores(settings) as stores, open_stage(settings, stores) as stage:
                secrets = await fill_banker(stage)
                for name, turns in (SIGNED_IN_STOPS | VISITORS_STOPS).items():
                    state = await stopped_conversation(stage, turns, name in SIGNED_IN_STOPS)
                    states.append(f'"{name}": {json.dumps(state)}')
                await stores.tenants.remove(stage.tenant.id)
            write_dump(settings, "banker", f"{release}.sql", *secrets)
    (FOLDER / f"{release}-conversations.json").write_text("{\n" + ",\n".join(states) + "\n}\n")


if __name__ == "__main__":
    asyncio.run(main())
