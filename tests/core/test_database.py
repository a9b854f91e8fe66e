import asyncio
from contextlib import asynccontextmanager, closing
from urllib.parse import parse_qs, urlsplit
from uuid import uuid4

import asyncpg
import pytest

from core.database import DATABASE_DOWN, Database


@pytest.fixture
async def database(settings):
    """With one connection, so that each use meets what the last one left."""
    database = await Database.connect(settings.database_url, pool_size=1)
    yield database
    await database.close()


@pytest.mark.parametrize("text", ["", "it's", "\\'; SELECT 1; --", "$1 ₹ 🙂"])
async def test_text_stays_text_in_a_statement(database, text):
    async with database.tenant(text) as connection:
        assert await connection.fetchval("SELECT current_setting('banker.tenant')") == text
    assert await database.call(text, "current_setting", "banker.tenant") == text


async def test_a_direct_connection_keeps_its_statements(database):
    for _ in range(3):
        async with database.tenant("") as connection:
            runs = await connection.fetchval(
                "SELECT generic_plans + custom_plans FROM pg_prepared_statements WHERE statement LIKE $1",
                "SELECT generic_plans%",
            )
    assert runs == 3


async def test_a_failed_transaction_changes_nothing_and_the_next_one_works(database, tenant):
    with pytest.raises(asyncpg.DivisionByZeroError):
        async with database.tenant(tenant.id) as connection:
            await connection.execute("DELETE FROM tenants")
            await connection.execute("SELECT 1 / 0")
    assert tenant.id in await database.tenant_ids()


async def test_a_call_is_held_to_its_tenant_even_for_a_superuser(settings, make_tenant):
    first, second, session = await make_tenant(), await make_tenant(), uuid4()
    database = await Database.connect(settings.database_url.replace("banker@", "postgres@"), pool_size=1)
    async with database.tenant(first.id) as connection:
        await connection.execute("INSERT INTO sessions (id, state) VALUES ($1, 'first')", session)
    turn = (uuid4(), session, None, "later", [], [], [])
    for _ in range(7):  # from the sixth run on, PostgreSQL keeps one plan for all
        assert await database.call(first.id, "save_turn", *turn) is True
        assert await database.call(second.id, "save_turn", *turn) is False
    await database.close()


@asynccontextmanager
async def slow_to_hang_up(url):
    """A relay that passes on a dying server's last words, and keeps the socket open after them."""
    parts, last_words = urlsplit(url), asyncio.Event()
    server = f"{parse_qs(parts.query)['host'][0]}/.s.PGSQL.5432"

    async def copy(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
            if b"terminating connection" in data:
                last_words.set()
                return
        writer.close()

    async def relay(from_client, to_client):
        from_server, to_server = await asyncio.open_unix_connection(server)
        with closing(to_client):
            await asyncio.gather(copy(from_server, to_client), copy(from_client, to_server))

    async with await asyncio.start_server(relay, "127.0.0.1") as relaying:
        yield f"postgresql://banker@127.0.0.1:{relaying.sockets[0].getsockname()[1]}/banker", last_words


async def test_a_server_that_dies_between_statements_is_an_outage(settings, database):
    async with slow_to_hang_up(settings.database_url) as (url, last_words):
        relayed = await Database.connect(url, pool_size=1)
        with pytest.raises(DATABASE_DOWN):
            async with relayed.tenant("") as doomed:
                superuser = await asyncpg.connect(settings.database_url.replace("banker@", "postgres@"))
                await superuser.execute("SELECT pg_terminate_backend($1)", doomed.get_server_pid())
                await last_words.wait()
                await superuser.close()
                await database.ping()  # meanwhile the last words are read
        await relayed.ping()
        await relayed.close()
