import asyncio
from contextlib import asynccontextmanager, closing
from urllib.parse import parse_qs, urlsplit

import asyncpg
import pytest

from core.database import DATABASE_DOWN, Database, text_literal


@pytest.fixture
async def database(settings):
    """With one connection, so that each use meets what the last one left."""
    database = await Database.connect(settings.database_url, pool_size=1)
    yield database
    await database.close()


@pytest.mark.parametrize("text", ["", "it's", "\\'; SELECT 1; --", "$1 ₹ 🙂"])
async def test_text_stays_text_in_a_statement(database, text):
    async with database.tenant(text) as connection:
        row = await connection.fetchrow(f"SELECT {text_literal(text)}, current_setting('banker.tenant')")
    assert tuple(row) == (text, text)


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


async def test_a_statement_alone_reaches_only_its_tenant_and_a_failed_one_leaves_nothing(
    database, make_tenant
):
    first, second = await make_tenant(), await make_tenant()
    with pytest.raises(asyncpg.DivisionByZeroError):
        await database.execute_alone(second.id, "DELETE FROM tenants; SELECT 1 / 0")
    await database.execute_alone(first.id, "DELETE FROM tenants")
    assert {first.id, second.id} & set(await database.tenant_ids()) == {second.id}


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
