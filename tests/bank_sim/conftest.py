import asyncio
import ssl
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import httpx
import pytest

from tests.bank_sim.identity import running_identity_provider
from tests.bank_sim.running import empty_database, running_bank

NO_AUTHORITIES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # loading them takes longer than most tests here


@pytest.fixture(scope="module")
async def identity():
    async with running_identity_provider() as provider:
        yield provider


@pytest.fixture(scope="module")
async def bank(servers, identity):
    sign_on = {
        "bank_sso_jwks_url": identity.jwks_url,
        "bank_sso_issuer": identity.issuer,
        "bank_sso_audience": identity.audience,
    }
    async with running_bank(await empty_database(servers), **sign_on) as bank:
        yield bank


@pytest.fixture
async def http(bank):
    async def add_key(request):
        request.headers.setdefault("Idempotency-Key", str(uuid4()))

    hooks = {"request": [add_key]}
    async with httpx.AsyncClient(
        base_url=f"{bank.url}/api", event_hooks=hooks, timeout=60, trust_env=False, verify=NO_AUTHORITIES
    ) as http:
        yield http
    bank.clock.ahead = timedelta()


@pytest.fixture
def sign_in(http):
    async def sign_in(customer):
        login = {"account_number": customer.accounts[0].account_number, "online_code": customer.online_code}
        http.headers["Authorization"] = f"Bearer {(await http.post('/login', json=login)).json()['token']}"
        return customer

    return sign_in


@pytest.fixture
def travel(bank, sign_in, customer):
    """Moves the bank's clock, and gives the checking account's balance then."""

    async def to(moment):
        bank.clock.ahead = datetime.fromisoformat(moment).replace(tzinfo=UTC) - datetime.now(UTC)
        await asyncio.gather(*(bank.pay_what_is_due() for _ in range(3)))
        await sign_in(customer)
        return (await bank.balances(customer))[0]

    return to


@pytest.fixture
async def customer(bank, sign_in):
    """Signed in on `http`, with 2,450.75 in checking and 9,100.00 in savings."""
    return await sign_in(await bank.add_customer())
