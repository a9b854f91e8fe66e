import asyncio
import csv
import json

import asyncpg
import pytest

from orchestrator.records.audit import AuditLog, BrokenChain, Entry, Link, verify_chain
from orchestrator.records.audit_export import as_csv, as_json_lines


@pytest.fixture
async def log(stores, tenant):
    log = AuditLog(stores.database, tenant.id)
    await asyncio.gather(*(log.write(Entry(event="first"), Entry(event="second")) for _ in range(5)))
    return log


async def test_parallel_writers_make_one_chain(log):
    assert (await log.verify()).position == 10
    assert [json.loads(link.entry)["event"] async for link in log.read()] == ["first", "second"] * 5


async def test_a_long_log_is_read_in_pages_both_ways(log):
    await log.write(*[Entry(event="many")] * 1_100)
    assert (await log.verify()).position == 1_110
    assert [link.position async for link in log.read(event="many", newest_first=True)] == [
        *range(1_110, 10, -1)
    ]


@pytest.mark.parametrize(
    "statement", ["UPDATE audit_log SET hash = ''", "DELETE FROM audit_log", "DELETE FROM audit_heads"]
)
async def test_the_services_can_only_append(log, stores, tenant, statement):
    with pytest.raises(asyncpg.InsufficientPrivilegeError):
        async with stores.database.tenant(tenant.id) as connection:
            await connection.execute(statement)


async def test_no_tenant_can_move_anothers_head(log, stores, tenant, make_tenant):
    with pytest.raises(asyncpg.InsufficientPrivilegeError):
        async with stores.database.tenant((await make_tenant()).id) as connection:
            await connection.execute("INSERT INTO audit_log (tenant_id, entry) VALUES ($1, '{}')", tenant.id)
    assert (await log.verify()).position == 10


@pytest.mark.parametrize(
    ("tampering", "found"),
    [
        ("UPDATE audit_log SET entry = replace(entry, 'first', 'third') WHERE position = 3", "3 .* changed"),
        ("DELETE FROM audit_log WHERE position = 4", "4 .* missing"),
        ("DELETE FROM audit_log WHERE position > 8", "ends at entry 8, but had 10"),
    ],
)
async def test_tampering_shows(log, servers, tenant, tampering, found):
    owner = await asyncpg.connect(servers.owner_database_url)
    await owner.execute(f"{tampering} AND tenant_id = $1", tenant.id)
    await owner.close()
    with pytest.raises(BrokenChain, match=found):
        await log.verify()


async def test_an_export_verifies_by_itself_and_against_an_anchor(log):
    def exported():
        return (Link(**json.loads(line)) async for line in as_json_lines(log.read()))

    head = await log.head()
    await log.write(Entry(event="later"))
    assert (await verify_chain(exported(), head.hash)).position == 11
    with pytest.raises(BrokenChain, match="No entry"):
        await verify_chain(exported(), "0" * 64)


async def test_csv_holds_no_formula(log):
    await log.write(Entry(event="staff_read", actor="=HYPERLINK(1)"))
    rows = list(csv.DictReader([line async for line in as_csv(log.read())]))
    assert (len(rows), rows[-1]["actor"]) == (11, "'=HYPERLINK(1)")


async def test_a_conversation_is_audited_with_nothing_personal(stranger, stores):
    for text in ("Send 50 to Maria", stranger.account, "0000", stranger.code, "yes", "Sign me out"):
        await stranger.say(text)
    entries = [link.entry async for link in AuditLog(stores.database, stranger.tenant.id).read()]
    assert [json.loads(entry)["event"] for entry in entries] == [
        *("sign_in_attempted", "sign_in_refused", "sign_in_attempted", "signed_in", "tool_call"),
        *("confirmation_asked", "confirmation_approved", "tool_call", "action_outcome", "signed_out"),
    ]
    assert not any(personal in "".join(entries) for personal in (stranger.account, "Maria", "Robin"))
