import time

import jwt
import pytest

from core.assertions import AssertionRefused, AssertionVerifier, KeysUnavailable
from tests.bank_sim.identity import running_identity_provider


@pytest.fixture
async def identity():
    async with running_identity_provider() as provider:
        yield provider


@pytest.fixture
def verify(identity):
    now = 0
    verifier = AssertionVerifier(lambda: now)

    async def verify(assertion, seconds_later=0, algorithms=("ES256",)):
        nonlocal now
        now += seconds_later
        issuer = {"jwks_url": identity.jwks_url, "issuer": identity.issuer, "audience": identity.audience}
        return await verifier.verify(assertion, algorithms=algorithms, **issuer)

    return verify


@pytest.mark.parametrize(
    "claims",
    [{"iss": "other"}, {"aud": "other"}, {"sub": None}, {"sub": 7}, {"nbf": 10**11}]
    + [{"exp": expiry} for expiry in (None, 1, 10**11, "soon", float("inf"))],
)
async def test_wrong_claims_are_refused(identity, verify, claims):
    with pytest.raises(AssertionRefused):
        await verify(identity.sign("1", **claims))


async def test_only_the_pinned_algorithms_count(identity, verify):
    claims = {"sub": "1", "iss": identity.issuer, "aud": identity.audience, "exp": time.time() + 60}
    forged = [
        jwt.encode(claims, key, name, {"kid": identity.key_id})
        for key, name in (("k" * 32, "HS256"), (None, "none"))
    ]
    for assertion in (*forged, identity.sign("1"), "", "a.b.c", "\ud800"):
        with pytest.raises(AssertionRefused):
            await verify(assertion, algorithms=["RS256"])


async def test_a_new_key_is_fetched_but_made_up_ones_cause_no_flood(identity, verify):
    old = identity.sign("1")
    await verify(old)
    identity.rotate()
    assert (await verify(identity.sign("2"), seconds_later=3)).subject == "2"
    for _ in range(5):
        with pytest.raises(AssertionRefused):
            await verify(old)
    assert identity.fetches == 2


async def test_cached_keys_outlast_a_short_outage_only(identity, verify):
    await verify(identity.sign("1"))
    identity.down = True
    await verify(identity.sign("1"), seconds_later=60)
    with pytest.raises(KeysUnavailable):
        await verify(identity.sign("1"), seconds_later=300)
