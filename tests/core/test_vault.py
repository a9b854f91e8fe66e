import asyncio
import re
import time
from contextlib import suppress
from uuid import uuid4

import asyncpg
import pytest
from pydantic import SecretStr

from core.database import Database
from core.errors import BankerError
from core.migrate import migrate
from core.resealing import SEALED_COLUMNS, reseal
from core.stores import open_stores
from core.vault import Keyring, Vault, open_vault
from gateway.problems import Problem
from gateway.settings import GatewaySettings
from gateway.tokens import Grant, SessionTokens
from orchestrator.records.conversations import Conversation
from orchestrator.staff.ticket_records import TicketRecords
from tests.core.stored.write_dump import FOLDER, RELEASES, SECRET_KEY, TENANT
from tests.gateway.staff.askers import CHECKS

OLD, NEW, NEWEST = "o" * 32, "n" * 32, "z" * 32


@pytest.fixture
async def start(empty_database):
    await migrate(empty_database)
    database = await Database.connect(empty_database)
    yield lambda *keys: open_vault(database, keys)
    await database.close()


async def test_processes_that_start_together_agree_on_pseudonyms(start):
    vaults = await asyncio.gather(*(start(OLD) for _ in range(4)))
    assert len({vault.digest("account", "1") for vault in vaults}) == 1


async def test_each_step_of_a_change_of_key_works_beside_the_step_before(start):
    steps = [(OLD,), (OLD, NEW), (NEW, OLD), (NEW,), (NEW, NEWEST), (NEWEST, NEW), (NEWEST,)]
    grant = Grant(uuid4(), "demo", time.time())
    first = running = await start(*steps[0])
    for keys in steps[1:]:
        starting = await start(*keys)
        for writer, reader in ((running, starting), (starting, running)):
            assert reader.unseal(writer.seal("a bank token")) == "a bank token"
            token = SessionTokens(writer, GatewaySettings()).issue(grant).token
            assert SessionTokens(reader, GatewaySettings()).read(token) == grant
        running = starting
    assert running.unseal(first.seal("from the first day")) == "from the first day"
    assert running.digest("account", "1") == first.digest("account", "1")


async def test_a_retired_key_opens_and_signs_nothing_new(start):
    leaked = await start(OLD)
    await start(NEW, OLD)
    current = await start(NEW)
    with pytest.raises(BankerError, match="BANKER_FALLBACK_SECRET_KEY"):
        await start(OLD)
    with pytest.raises(BankerError):
        leaked.unseal(current.seal("a bank token"))
    forged = SessionTokens(leaked, GatewaySettings()).issue(Grant(uuid4(), "demo", time.time())).token
    with pytest.raises(Problem):
        SessionTokens(current, GatewaySettings()).read(forged)


async def test_after_resealing_the_old_key_opens_no_row(settings, empty_database, monkeypatch):
    monkeypatch.setattr("core.resealing._ROWS_AT_ONCE", 2)
    owner = await asyncpg.connect(empty_database)
    await owner.execute((FOLDER / f"{RELEASES[-1]}.sql").read_text(encoding="utf-8"))
    await migrate(empty_database)
    old = settings.model_copy(update={"database_url": empty_database, "secret_key": SECRET_KEY})
    async with open_stores(old) as stores, stores.database.tenant(TENANT) as connection:
        tickets = TicketRecords(connection, stores.vault)
        ticket = await tickets.add(uuid4(), Conversation(uuid4(), uuid4(), None), "visitor", CHECKS)
        await tickets.end(ticket.reference, "closed", "Sam", "They are on their way.")

    async def opened_by(key):
        """Whatever looks sealed, in any table."""
        vault, opened = Vault([key.get_secret_value()], Keyring(digest_key="")), []
        tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'keyring'"
        for (table,) in await owner.fetch(tables):
            rows = await owner.fetch(f"SELECT whole::text FROM public.{table} whole")
            for sealed in re.findall(r"gAAAAA[\w=-]+", str([row[0] for row in rows])):
                with suppress(BankerError):
                    opened.append(vault.unseal(sealed))
        return sorted(opened)

    before = await opened_by(SECRET_KEY)
    keys = {"secret_key": SecretStr(NEW), "fallback_secret_key": SECRET_KEY}
    async with open_stores(settings.model_copy(update={"database_url": empty_database, **keys})) as stores:
        assert [await reseal(stores, TENANT) for _ in range(2)] == [len(before), 0]
    assert len(before) > len(SEALED_COLUMNS)
    assert (await opened_by(SECRET_KEY), await opened_by(SecretStr(NEW))) == ([], before)
    await owner.close()
