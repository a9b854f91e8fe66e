import json

import pytest

from orchestrator.records.audit import AuditLog, Entry
from orchestrator.records.pseudonyms import pseudonym
from tests.cli.running import banker


@pytest.fixture
async def command(settings, stores, tenant):
    secret = settings.secret_key.get_secret_value()
    account = pseudonym(stores.vault, tenant.id, "account", "1234567890")
    signed_in = Entry(event="signed_in", actor="someone", details={"accounts": account})
    await AuditLog(stores.database, tenant.id).write(signed_in, Entry(event="signed_out", actor="someone"))
    env = {
        "BANKER_DATABASE_URL": settings.database_url,
        "BANKER_REDIS_URL": settings.redis_url,
        "BANKER_SECRET_KEY": secret,
    }
    return lambda *arguments, typed="": banker(*arguments, "--tenant", tenant.id, typed=typed, env=env)


async def test_the_log_is_listed_exported_and_verified(command, tmp_path):
    [line] = (await command("audit", "list", "--last", 1)).output.splitlines()
    assert line.split()[0] == "2" and "signed_out" in line
    export = tmp_path / "audit.jsonl"
    export.write_text((await command("audit", "export")).output)
    assert "Entries: 2." in (await command("audit", "verify", export)).output
    export.write_text(export.read_text().replace("signed_out", "signed_up"))
    forged = await command("audit", "verify", export)
    assert (forged.status, forged.errors) == (1, "Entry 2 of the audit log was changed.\n")
    export.write_text("")
    assert "holds no entries" in (await command("audit", "verify", export)).errors


async def test_a_customer_is_exported_and_erased(command):
    exported = json.loads((await command("customer", "export", "1234 567 890")).output)
    assert [entry["event"] for entry in exported["audit_entries"]] == ["signed_in", "signed_out"]
    assert (await command("customer", "erase", "1234567890", typed="y\n")).status == 0
    assert "Entries: 4." in (await command("audit", "verify")).output
