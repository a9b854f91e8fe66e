"""PostgreSQL connections that see one tenant's rows and no others."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Self, TypeAlias

import asyncpg

from core.errors import BankerError

if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
else:
    Connection = asyncpg.Connection

_DEADLINE_SECONDS = 10

# What asyncpg raises when the server, not the query, is at fault.
DATABASE_DOWN = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
)


async def connect_pool(url: str, size: int) -> "asyncpg.Pool[asyncpg.Record]":
    """A pool that keeps nothing on a connection between transactions, so it works behind a pooler."""

    async def read_json(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
        await connection.set_type_codec("jsonb", encoder=json.dumps, decoder=json.loads, schema="pg_catalog")

    async def nothing_to_reset(_: object) -> None:
        return

    try:
        return await asyncpg.create_pool(
            url,
            min_size=1,
            max_size=size,
            statement_cache_size=0,
            timeout=_DEADLINE_SECONDS,
            command_timeout=_DEADLINE_SECONDS,
            init=read_json,
            reset=nothing_to_reset,
        )
    except (*DATABASE_DOWN, asyncpg.PostgresError, ValueError) as error:
        raise BankerError(f"PostgreSQL can't be reached: {error}") from error


class Database:
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool

    @classmethod
    async def connect(cls, url: str, pool_size: int = 10) -> Self:
        return cls(await connect_pool(url, pool_size))

    @asynccontextmanager
    async def tenant(self, tenant_id: str) -> AsyncIterator[Connection]:
        """A transaction under row-level security, whichever login the URL names."""
        async with self._pool.acquire(timeout=_DEADLINE_SECONDS) as connection, connection.transaction():
            await connection.execute(
                "SELECT set_config('role', 'banker_service', true), set_config('banker.tenant', $1, true)",
                tenant_id,
            )
            yield connection

    async def tenant_ids(self) -> list[str]:
        async with self.tenant("") as connection:
            return [row[0] for row in await connection.fetch("SELECT tenant_ids()")]

    async def ping(self) -> None:
        async with self._pool.acquire(timeout=_DEADLINE_SECONDS) as connection:
            await connection.execute("SELECT")

    async def close(self) -> None:
        await self._pool.close()
