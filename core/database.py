"""PostgreSQL connections that see one tenant's rows and no others."""

import asyncio
import json
import re
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Self, TypeAlias

import asyncpg

from core.database_url import for_asyncpg
from core.errors import BankerError
from core.versions import require_version

if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
else:
    Connection = asyncpg.Connection

LEAST_POSTGRES = "16"
PGVECTOR_SCHEMA = "SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'vector'"

_DEADLINE_SECONDS = 10
_STATEMENTS_KEPT = 100
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")

# What asyncpg raises when the server, not the query, is at fault.
DATABASE_DOWN = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,  # after a server's last words, until its socket closes
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
)


def storable(text: str) -> str:
    """PostgreSQL takes neither NUL nor half of a surrogate pair."""
    return _UNSTORABLE.sub("\ufffd", text)


async def connect_pool(url: str, size: int) -> "asyncpg.Pool[asyncpg.Record]":
    """Behind a pooler it keeps nothing on a connection between transactions. Otherwise, its statements."""

    async def read_json(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
        await connection.set_type_codec("jsonb", encoder=json.dumps, decoder=json.loads, schema="pg_catalog")

    async def nothing_to_reset(_: object) -> None:
        return

    url = for_asyncpg(url)
    try:
        is_direct, version = await _look_at_server(url)
        require_version("PostgreSQL", version, LEAST_POSTGRES)
        return await asyncpg.create_pool(
            url,
            min_size=1,
            max_size=size,
            statement_cache_size=_STATEMENTS_KEPT if is_direct else 0,
            timeout=_DEADLINE_SECONDS,
            command_timeout=_DEADLINE_SECONDS,
            init=read_json,
            reset=nothing_to_reset,
        )
    except ssl.SSLCertVerificationError as error:
        raise BankerError(
            f"PostgreSQL can't be trusted: {error}. Check the URL's host, or name the file of the "
            "certificate's authority in its sslrootcert."
        ) from error
    except (*DATABASE_DOWN, asyncpg.PostgresError, ValueError) as error:
        raise BankerError(f"PostgreSQL can't be reached: {error}") from error


async def _look_at_server(url: str) -> tuple[bool, str]:
    """Whether it is reached without a pooler, which makes up process ids, and its version."""
    connection = await asyncpg.connect(url, timeout=_DEADLINE_SECONDS)
    try:
        same = f"SELECT WHERE pg_backend_pid() = {connection.get_server_pid()}"
        is_direct = await connection.execute(same, timeout=_DEADLINE_SECONDS) == "SELECT 1"
        return is_direct, connection.get_settings().server_version.split()[0]
    finally:
        await connection.close(timeout=_DEADLINE_SECONDS)


class Database:
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", pgvector_schema: str | None = None) -> None:
        self._pool = pool
        self._search_path = also_searching(pgvector_schema) if pgvector_schema else ""

    @classmethod
    async def connect(cls, url: str, pool_size: int = 10) -> Self:
        pool = await connect_pool(url, pool_size)
        async with pool.acquire() as connection, connection.transaction():
            off_the_path = f"{PGVECTOR_SCHEMA} AND to_regtype('vector') IS NULL"
            return cls(pool, await connection.fetchval(off_the_path))

    @asynccontextmanager
    async def tenant(self, tenant_id: str) -> AsyncIterator[Connection]:
        """A transaction under row-level security, whichever login the URL names."""
        connection = await self._acquire()
        try:
            await connection.execute(
                f"BEGIN; SELECT {self._search_path} FROM {_as_tenant(_literal(tenant_id))}"
            )
            yield connection
            await connection.execute("COMMIT")
        except BaseException:
            with suppress(*DATABASE_DOWN):  # a lost connection has rolled back already
                await connection.execute("ROLLBACK")
            raise
        finally:
            await self._pool.release(connection)

    async def call(self, tenant_id: str, function: str, *values: object) -> object:
        """The same for one call of a stored function, in one round trip."""
        places = ", ".join(f"${number + 2}" for number in range(len(values)))
        connection = await self._acquire()
        try:
            return await connection.fetchval(
                f"SELECT {function}({places}) FROM {_as_tenant('$1')}", tenant_id, *values
            )
        finally:
            await self._pool.release(connection)

    async def tenant_ids(self) -> list[str]:
        async with self.tenant("") as connection:
            return [row[0] for row in await connection.fetch("SELECT tenant_ids()")]

    async def ping(self) -> None:
        async with self._pool.acquire(timeout=_DEADLINE_SECONDS) as connection:
            await connection.execute("SELECT")

    async def close(self) -> None:
        await self._pool.close()

    async def _acquire(self) -> Connection:
        async with asyncio.timeout(_DEADLINE_SECONDS):
            return await self._pool.acquire()


def also_searching(schema: str) -> str:
    """An expression that adds a schema to the search path for the rest of the transaction."""
    return f"set_config('search_path', current_setting('search_path') || {_literal(f', {schema}')}, true)"


def _as_tenant(tenant: str) -> str:
    """A FROM list that holds the rest of the transaction to the tenant which this SQL names."""
    return (
        "set_config('role', 'banker_service', true) AS role, "
        f"set_config('banker.tenant', {tenant}, true) AS tenant"
    )


def _literal(text: str) -> str:
    """For statements that share a round trip, and so can take no parameters. Hex needs no escaping."""
    return f"convert_from(decode('{text.encode().hex()}', 'hex'), 'UTF8')"
