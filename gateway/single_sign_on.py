"""Accepts, once, the JWT with which a bank's site vouches for a customer or a member of staff."""

from redis.asyncio import Redis

from core.assertions import AssertionRefused, AssertionVerifier, Verified
from core.tenants import Tenant


class Assertions:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._verifier = AssertionVerifier()

    async def accept(self, tenant: Tenant, assertion: str, *, staff: bool = False) -> Verified:
        sign_on = tenant.sign_in.single_sign_on
        audience = sign_on and (sign_on.staff_audience if staff else sign_on.audience)
        if not sign_on or not audience:
            raise AssertionRefused("This bank hasn't set up single sign-on.")
        verified = await self._verifier.verify(
            assertion,
            jwks_url=sign_on.jwks_url,
            issuer=sign_on.issuer,
            audience=audience,
            algorithms=sign_on.algorithms,
        )
        seen = f"assertion:{tenant.id}:{verified.replay_key}"
        if not await self._redis.set(seen, 1, ex=verified.good_for_seconds, nx=True):
            raise AssertionRefused("The assertion was refused: it has been used before.")
        return verified
