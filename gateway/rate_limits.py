"""Request budgets in Redis, shared by every gateway."""

import math
import time
from ipaddress import IPv6Address, ip_address, ip_network

from limits import RateLimitItemPerMinute
from limits.aio.storage import RedisStorage
from limits.aio.strategies import FixedWindowRateLimiter
from redis.asyncio import Redis
from starlette.requests import HTTPConnection

from gateway.problems import Problem


class RateLimits:
    def __init__(self, redis: Redis, enabled: bool) -> None:
        self._enabled = enabled
        storage = RedisStorage(
            "async+redis://",
            implementation="redispy",
            key_prefix="rate",
            connection_pool=redis.connection_pool,  # type: ignore[arg-type]
        )
        self._limiter = FixedWindowRateLimiter(storage)

    async def spend(self, budget: str, holder: str, per_minute: int) -> None:
        """Counts one use. `budget` completes the sentence "Too many ..."."""
        limit = RateLimitItemPerMinute(per_minute)
        if self._enabled and not await self._limiter.hit(limit, budget, holder):
            window = await self._limiter.get_window_stats(limit, budget, holder)
            wait = max(1, math.ceil(window.reset_time - time.time()))
            detail = f"Too many {budget}: the limit is {per_minute} a minute. Try again in {wait} s."
            raise Problem(429, "rate_limited", detail, retry_after=wait)


def address_of(connection: HTTPConnection) -> str:
    return network_of(connection.client.host) if connection.client else ""


def network_of(host: str) -> str:
    """Who is counted: an IPv4 address, or the /64 that one IPv6 subscriber gets."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
