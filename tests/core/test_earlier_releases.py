"""Each release's dump still opens. If one doesn't, add a migration or a default, and keep the dump."""

import json

import asyncpg
import httpx
import pytest

from bank_sim.payments import pay_what_is_due
from bank_sim.server import serve_in_background
from core.migrate import migrate
from core.replies import Reply
from core.settings import Settings
from core.stores import open_stores
from orchestrator.customer_data import CustomerData
from orchestrator.records.audit import AuditLog
from orchestrator.scenarios.player import StoryClock
from orchestrator.sessions.stored_state import load_state
from orchestrator.staff.members import Members
from orchestrator.staff.search import Archive, Search
from rag.library import Library
from tests.core.stored.write_dump import BANK_LOGIN, BANK_TRANSFER, FOLDER, RELEASES, SECRET_KEY, TENANT


async def restore(name, url):
    """Returns the secrets on the dump's first line."""
    sql = (FOLDER / name).read_text(encoding="utf-8")
    connection = await asyncpg.connect(url)
    await connection.execute(sql)
    await connection.close()
    return sql.partition("\n")[0].split()[1:]


def test_each_release_in_the_changelog_has_its_dumps():
    lines = (FOLDER.parents[2] / "CHANGELOG.md").read_text(encoding="utf-8").splitlines()
    released = {line[3:] for line in lines if line.startswith("## ")} - {"Unreleased"}
    assert released and released <= set(RELEASES)


@pytest.mark.parametrize("release", RELEASES)
async def test_what_a_release_stored_opens_whole(release, settings, embedder, empty_database):
    account, staff_key = await restore(f"{release}.sql", empty_database)
    await migrate(empty_database)

    restored = settings.model_copy(update={"database_url": empty_database, "secret_key": SECRET_KEY})
    async with open_stores(restored) as stores:
        tenant = await stores.tenants.get(TENANT)
        assert tenant.bank.client_secret.get_secret_value() == "the bank's secret"
        assert tenant.hand_off_webhook.secret.get_secret_value() == "the webhook's secret"
        assert (await AuditLog(stores.database, TENANT).verify()).position > 5
        assert (await Members(stores).sign_in_with_key(staff_key)).member.name == "Sam"

        exported = await (await CustomerData.find(stores, TENANT, account)).export()
        [action], [conversation] = exported["actions"], exported["conversations"]
        assert action["status"] == "done" and "$20.00" in action["order"]["summary"]
        assert conversation["hand_offs"][0]["reason"] == "asked"
        assert "".join(filter(str.isdigit, conversation["contact_requests"][0]["contact"])) == "2175550142"
        archive = Archive(stores, tenant)
        [found] = (await archive.find(Search(text="Maria"))).conversations
        assert "$30.00" in (await archive.read(found.id)).messages[-1].reply.text

        async def unsealed(query):
            async with stores.database.tenant(TENANT) as rows:
                return stores.vault.unseal(await rows.fetchval(query))

        assert load_state(await unsealed("SELECT state FROM sessions")).read_back.amount == 30
        first_reply = await unsealed("SELECT sealed_reply FROM messages WHERE request_key <> '' ORDER BY id")
        assert "$20.00" in Reply.model_validate_json(first_reply).confirmation.summary
        assert json.loads(await unsealed("SELECT sealed_body FROM webhook_deliveries"))["data"]["signed_in"]

        library = await Library.open(stores.database, embedder, settings.cache_dir)
        assert "$8" in (await library.answer(TENANT, "How much is a cashier's check?")).text


@pytest.mark.parametrize("release", RELEASES)
async def test_what_a_releases_simulated_bank_stored_opens_and_goes_on(release, empty_database):
    [token] = await restore(f"{release}-bank.sql", empty_database)
    clock = StoryClock()
    bank = serve_in_background(Settings(bank_database_url=empty_database), clock=clock)
    async with bank as (url, pool), httpx.AsyncClient(timeout=60, trust_env=False) as http:

        async def call(path, body=None):
            headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": "stored-transfers"}
            method = "POST" if body else "GET"
            response = await http.request(method, f"{url}/api/{path}", json=body, headers=headers)
            return response.raise_for_status().json()

        assert (await call("transfers", BANK_TRANSFER))["balance_after"] == "480.00"  # its first answer
        entries = (await call("transactions"))["transactions"]
        assert [entry["amount"] for entry in entries] == ["-20.00", "-31.20", "531.20"]
        assert [card["status"] for card in (await call("cards"))["cards"]] == ["frozen"]
        assert [each["transaction_id"] for each in (await call("disputes"))["disputes"]] == [entries[1]["id"]]
        profile = await call("customer/profile")
        assert profile["address_line1"] == "9 Oak Street" and profile["address_changed_at"]

        clock.advance(13 * 24 * 3600)
        await pay_what_is_due(pool, clock)
        token = (await call("login", BANK_LOGIN))["token"]
        [payment] = (await call("payments"))["payments"]
        assert (payment["last_paid_on"], payment["due_date"]) == ("2026-06-30", "2026-07-30")
        assert (await call("balance"))["balance"] == "405.00"
