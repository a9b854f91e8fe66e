import asyncpg
import pytest

from core.database import Database, text_literal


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
