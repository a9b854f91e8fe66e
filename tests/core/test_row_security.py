"""Whatever table or function a migration adds, these hold."""

from uuid import uuid4

import asyncpg
import pytest

from core.migrate import migrate
from core.stores import open_stores
from tests.core.stored.write_dump import FOLDER, SECRET_KEY, TENANT

TABLES = "SELECT tablename, rowsecurity FROM pg_tables WHERE schemaname = 'public'"


@pytest.fixture
async def owner(empty_database):
    connection = await asyncpg.connect(empty_database)
    yield connection
    await connection.close()


@pytest.fixture
async def filled(settings, empty_database, owner):
    """The stores of an earlier release's data, migrated."""
    await owner.execute((FOLDER / "0.1.0.sql").read_text(encoding="utf-8") + "; RESET ALL")
    await migrate(empty_database)
    restored = settings.model_copy(update={"database_url": empty_database, "secret_key": SECRET_KEY})
    async with open_stores(restored) as stores:
        yield stores


async def tables_with_rows(connection):
    readable = f"{TABLES} AND has_table_privilege(schemaname || '.' || tablename, 'SELECT')"
    tables = [table for table, _ in await connection.fetch(readable)]
    return {table for table in tables if await connection.fetchval(f"SELECT count(*) FROM {table}")}


async def test_every_table_has_row_level_security(filled, owner):
    assert [table for table, guarded in await owner.fetch(TABLES) if not guarded] == []


async def test_a_tenants_transaction_sees_neither_the_keyring_nor_another_tenant(filled):
    async with filled.database.tenant(TENANT) as connection:
        own = await tables_with_rows(connection)
        assert await connection.execute("UPDATE keyring SET sealed = ''") == "UPDATE 0"
    assert {"sessions", "messages", "passages"} <= own and "keyring" not in own
    async with filled.database.tenant("someone-else") as connection:
        assert await tables_with_rows(connection) == {"banker_migrations"}


async def test_a_role_that_a_hosted_service_grants_everything_gets_nothing(settings, empty_database, owner):
    """As Supabase does for the role of its public HTTP API."""
    anonymous = f"anon_{uuid4().hex}"
    await owner.execute(
        f"""CREATE ROLE {anonymous};
            ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO {anonymous};
            ALTER DEFAULT PRIVILEGES GRANT ALL ON FUNCTIONS TO {anonymous}"""
    )
    await migrate(empty_database)
    async with open_stores(settings.model_copy(update={"database_url": empty_database})):
        await owner.execute("""INSERT INTO tenants VALUES ('acme', '{}')""")
    await owner.execute(f"SET ROLE {anonymous}")
    assert await tables_with_rows(owner) == {"banker_migrations"}
    assert await owner.execute("DELETE FROM banker_migrations") == "DELETE 0"
    assert not await owner.fetch(
        """SELECT proname FROM pg_proc
           WHERE prosecdef AND prorettype <> 'trigger'::regtype AND has_function_privilege(oid, 'EXECUTE')"""
    )
