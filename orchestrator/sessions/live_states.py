"""Sessions' live state in Redis, and the lock that runs a session's turns one at a time on any gateway."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from redis import RedisError
from redis.asyncio import Redis

from core.cancellation import is_cancelled
from orchestrator.errors import SessionBusy

# A turn renews its lease, so this is only how long a killed gateway holds a session up.
_LEASE_MS = 5_000
_POLL_SECONDS = 0.02
_LONGEST_WAIT_SECONDS = 20
_MOST_WAITING = 32
# After this the copy in PostgreSQL is read instead.
_KEEP_SECONDS = 3_600

_TAKE = """
if not redis.call('SET', KEYS[1], ARGV[1], 'NX', 'PX', ARGV[2]) then return false end
return redis.call('GET', KEYS[2]) or ''
"""
_RENEW = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end"
# A turn that lost its lease must not overwrite its successor's state, and drops both: PostgreSQL decides.
_RELEASE = """
local mine = redis.call('GET', KEYS[1]) == ARGV[1]
if mine then redis.call('DEL', KEYS[1]) end
if mine and ARGV[2] ~= '' then redis.call('SET', KEYS[2], ARGV[2], 'EX', ARGV[3])
else redis.call('DEL', KEYS[2]) end
"""


@dataclass
class StateLease:
    sealed_state: str | None
    """As it was found, and as it will be left."""


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class LiveStates:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._take = redis.register_script(_TAKE)
        self._renew = redis.register_script(_RENEW)
        self._release = redis.register_script(_RELEASE)
        self._queues: dict[UUID, _Queue] = {}

    async def peek(self, session_id: UUID) -> str | None:
        sealed = await self._redis.get(_keys(session_id)[1])
        return str(sealed) if sealed else None

    @asynccontextmanager
    async def hold(self, session_id: UUID) -> AsyncIterator[StateLease]:
        """Takes the lock and reads the state in one round trip, and writes and lets go in another."""
        keys, holder = _keys(session_id), uuid4().hex
        async with self._in_order(session_id):
            lease = StateLease(await self._wait_for(keys, holder) or None)
            renewing = asyncio.create_task(self._keep(keys, holder))
            try:
                yield lease
            finally:
                renewing.cancel()
                await self._release(keys, [holder, lease.sealed_state or "", _KEEP_SECONDS])

    @asynccontextmanager
    async def _in_order(self, session_id: UUID) -> AsyncIterator[None]:
        """Turns that reach this process run in the order in which they came."""
        queue = self._queues.setdefault(session_id, _Queue())
        if queue.length >= _MOST_WAITING:
            raise SessionBusy
        queue.length += 1
        try:
            async with queue.lock:
                yield
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[session_id]

    async def _wait_for(self, keys: list[str], holder: str) -> str:
        for _ in range(int(_LONGEST_WAIT_SECONDS / _POLL_SECONDS)):
            sealed: str | None = await self._take(keys, [holder, _LEASE_MS])
            if sealed is not None:
                return sealed
            await asyncio.sleep(_POLL_SECONDS)
        raise SessionBusy

    async def _keep(self, keys: list[str], holder: str) -> None:
        while not is_cancelled():
            await asyncio.sleep(_LEASE_MS / 4_000)
            with suppress(RedisError):
                await self._renew(keys, [holder, _LEASE_MS])


def _keys(session_id: UUID) -> list[str]:
    return [f"dialogue:{{{session_id}}}:lock", f"dialogue:{{{session_id}}}:state"]
