"""Each release's dump still opens. If one doesn't, add a migration or a default, and keep the dump."""

import json

import asyncpg
import pytest

from core.migrate import migrate
from core.replies import Reply
from core.stores import open_stores
from orchestrator.customer_data import CustomerData
from orchestrator.records.audit import AuditLog
from orchestrator.sessions.stored_state import load_state
from orchestrator.staff.members import Members
from orchestrator.staff.search import Archive, Search
from rag.library import Library
from tests.core.stored.write_dump import FOLDER, SECRET_KEY, TENANT


@pytest.mark.parametrize("dump", sorted(FOLDER.glob("*.sql")), ids=lambda dump: dump.stem)
async def test_what_a_release_stored_opens_whole(dump, settings, embedder, empty_database):
    sql = dump.read_text(encoding="utf-8")
    account, staff_key = sql.split()[1:3]
    connection = await asyncpg.connect(empty_database)
    await connection.execute(sql)
    await connection.close()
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
        assert conversation["contact_requests"][0]["contact"] == "2175550142"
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
