"""Checks the JWT with which a bank's site vouches for a customer or a member of staff."""

import asyncio
import hashlib
import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import jwt
import structlog
from redis.asyncio import Redis

from core.tenants import SingleSignOn, Tenant
from gateway.problems import Problem

_CLOCK_SKEW_SECONDS = 10
_OLDEST_ASSERTION_SECONDS = 300
# A key that the bank withdraws stops working within this time.
_KEYS_FRESH_SECONDS = 60
# However many unknown key ids arrive, the bank is asked at most this often.
_FETCH_INTERVAL_SECONDS = 1
_FETCH_DEADLINE = aiohttp.ClientTimeout(total=4)

log = structlog.get_logger()


@dataclass
class _KeySet:
    keys: list[jwt.PyJWK] = field(default_factory=list)
    fetched_at: float = float("-inf")
    tried_at: float = float("-inf")
    fetching: asyncio.Lock = field(default_factory=asyncio.Lock)

    def find(self, key_id: str | None) -> jwt.PyJWK | None:
        if time.monotonic() - self.fetched_at > _KEYS_FRESH_SECONDS:
            return None
        matches = [key for key in self.keys if key_id in (None, key.key_id) and key.public_key_use != "enc"]
        return matches[0] if len(matches) == 1 else None


class Assertions:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._key_sets: defaultdict[str, _KeySet] = defaultdict(_KeySet)

    async def accept(self, tenant: Tenant, assertion: str, *, staff: bool = False) -> dict[str, Any]:
        """The claims of an assertion that is genuine, current, meant for us and not seen before."""
        sign_on = tenant.sign_in.single_sign_on
        audience = sign_on and (sign_on.staff_audience if staff else sign_on.audience)
        if not sign_on or not audience:
            raise _refused("this bank hasn't set up single sign-on")
        try:
            claims = await self._verify(sign_on, assertion, audience)
            age = time.time() - float(claims.get("iat", time.time()))
            expires = int(claims["exp"]) + _CLOCK_SKEW_SECONDS + 1
        except (jwt.PyJWTError, TypeError, ValueError) as error:
            raise _refused(str(error)[:200]) from None
        if age > _OLDEST_ASSERTION_SECONDS:
            raise _refused(f"it was issued more than {_OLDEST_ASSERTION_SECONDS} s ago")
        # Without a `jti`, the signed part identifies it: a signature can be spelled in several ways.
        identity = str(claims.get("jti") or assertion.rpartition(".")[0])
        seen = f"assertion:{tenant.id}:{hashlib.sha256(identity.encode(errors='replace')).hexdigest()}"
        if not await self._redis.set(seen, 1, exat=min(expires, 2**32), nx=True):
            raise _refused("it has been used before")
        return claims

    async def _verify(self, sign_on: SingleSignOn, assertion: str, audience: str) -> dict[str, Any]:
        header = jwt.get_unverified_header(assertion)
        if header.get("alg") not in sign_on.algorithms:
            raise _refused(f"it must be signed with {' or '.join(sign_on.algorithms)}")
        key = await self._key(sign_on.jwks_url, header.get("kid"))
        return jwt.decode(
            assertion,
            key.key,
            list(sign_on.algorithms),
            audience=audience,
            issuer=sign_on.issuer,
            leeway=_CLOCK_SKEW_SECONDS,
            options={"require": ["exp", "sub"]},
        )

    async def _key(self, url: str, key_id: str | None) -> jwt.PyJWK:
        key_set = self._key_sets[url]
        asked_at = time.monotonic()
        if key := key_set.find(key_id):
            return key
        async with key_set.fetching:
            if key_set.tried_at < asked_at:
                await asyncio.sleep(max(0, key_set.tried_at + _FETCH_INTERVAL_SECONDS - time.monotonic()))
                await _fetch(url, key_set)
        if key_set.fetched_at < asked_at:
            raise Problem(503, "keys_unavailable", "The bank's signing keys can't be fetched just now.")
        if key := key_set.find(key_id):
            return key
        raise _refused("its `kid` names none of the bank's keys")


async def _fetch(url: str, key_set: _KeySet) -> None:
    try:
        async with aiohttp.request("GET", url, timeout=_FETCH_DEADLINE, raise_for_status=True) as response:
            key_set.keys = jwt.PyJWKSet.from_json(await response.text()).keys
        key_set.fetched_at = time.monotonic()
    except (aiohttp.ClientError, TimeoutError, jwt.PyJWTError, ValueError, AttributeError) as error:
        log.warning("jwks_unavailable", url=url, cause=repr(error))
    key_set.tried_at = time.monotonic()


def _refused(cause: str) -> Problem:
    return Problem(401, "invalid_assertion", f"The single sign-on assertion was refused: {cause}.")
