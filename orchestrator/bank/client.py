"""The way in to every tenant's bank."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

import aiohttp
from pydantic import ValidationError

from core import bank_api as api
from core.tenants import Tenant
from orchestrator.bank import transport
from orchestrator.bank.customer import CustomerBank
from orchestrator.bank.errors import BankRefused, BankUnavailable, MissingRoute, Unauthorized
from orchestrator.bank.features import KnownFeatures
from orchestrator.bank.responses import Response

# Shorter than servers keep an idle connection, so that a call is never sent on one that is closing.
_KEEP_ALIVE_SECONDS = 4


class BankClient:
    """One for a process: it pools the connections."""

    def __init__(self, http: aiohttp.ClientSession) -> None:
        self.send: Callable[..., Awaitable[Response]] = partial(transport.send, http)
        self.features = KnownFeatures(self.send)

    async def login(self, tenant: Tenant, account_number: str, online_code: str) -> api.Token:
        """Raises Unauthorized or CodeLocked."""
        try:
            login = api.Login(account_number=account_number, online_code=online_code)
        except ValidationError:
            raise Unauthorized("That is no account number and code.") from None
        response = await self.send(tenant.bank, "POST", "login", body=login)
        response.raise_if_locked()
        return _token(response)

    async def exchange(self, tenant: Tenant, assertion: str) -> api.Token:
        """The token for a single sign-on assertion. Raises Unauthorized."""
        response = await self.send(tenant.bank, "POST", "token", body=api.Assertion(assertion=assertion))
        return _token(response)

    def customer(self, tenant: Tenant, token: str) -> CustomerBank:
        return CustomerBank(partial(self.send, tenant.bank, token=token), tenant)


def _token(response: Response) -> api.Token:
    """A wrong address must not pass for a wrong code."""
    try:
        return response.read(api.Token)
    except MissingRoute:
        if error := response.error:
            raise BankRefused(error.code, error.error) from None
        raise BankUnavailable(f"The bank answered a sign-in with status {response.status}.") from None


@asynccontextmanager
async def open_bank_client() -> AsyncIterator[BankClient]:
    connector = aiohttp.TCPConnector(limit=0, limit_per_host=100, keepalive_timeout=_KEEP_ALIVE_SECONDS)
    # One customer's cookie must never travel with another's call.
    async with aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar()) as http:
        yield BankClient(http)
