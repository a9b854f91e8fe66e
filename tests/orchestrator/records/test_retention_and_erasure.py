import json

import pytest

from core.errors import BankerError
from orchestrator.customer_data import CustomerData
from orchestrator.errors import SessionClosed
from orchestrator.records.audit import AuditLog
from orchestrator.records.retention import purge


async def counts(visit):
    tables = ("messages", "conversations", "actions")
    return [(await visit.rows(f"SELECT count(*) FROM {table}"))[0][0] for table in tables]


async def age(visit, days):
    times = {"messages": "created_at", "actions": "created_at", "conversations": "started_at"}
    for table, column in (times | {"sessions": "active_at"}).items():
        await visit.rows(f"UPDATE {table} SET {column} = now() - make_interval(days => $1)", days)


async def test_only_what_is_past_retention_is_purged(visit, stores):
    await visit.press(await visit.say("Send 50 to Maria"))
    await age(visit, 89)
    await purge(stores)
    assert await counts(visit) == [5, 1, 1]
    assert not await visit.banker.is_open(visit.session)
    await age(visit, 91)
    await purge(stores)
    assert (await counts(visit), await visit.rows("SELECT FROM sessions")) == ([0, 0, 0], [])
    assert (await AuditLog(stores.database, visit.tenant.id).verify()).position > 0


async def test_one_customer_is_exported_and_erased(visit, stores):
    await visit.press(await visit.say("Send 50 to Maria"))
    theirs = visit.session
    await visit.come_back()
    await visit.sign_in()
    await visit.banker.sign_in(visit.session, *await visit.stage.new_customer(first_name="Kim"))
    await visit.say("Send 61 to Chris Taylor")

    savings_number = visit.account[:-1] + "2"
    data = await CustomerData.find(stores, visit.tenant.id, savings_number)
    exported = await data.export()
    assert [len(conversation["messages"]) for conversation in exported["conversations"]] == [5, 1]
    assert [action["status"] for action in exported["actions"]] == ["done"]
    assert "Send 50 to Maria" in json.dumps(exported) and "Kim" not in json.dumps(exported)

    assert await data.erase() == 2
    assert await counts(visit) == [3, 1, 0]
    assert (await visit.banker.status(visit.session)).customer_name == "Kim"
    with pytest.raises(SessionClosed):
        await visit.banker.status(theirs)
    await AuditLog(stores.database, visit.tenant.id).verify()


async def test_an_unknown_customer_is_named_as_such(stores, tenant):
    with pytest.raises(BankerError, match="No customer"):
        await CustomerData.find(stores, tenant.id, "1234567890")
