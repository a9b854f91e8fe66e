"""Whom an adapter turns away."""

from collections.abc import Awaitable
from dataclasses import dataclass
from functools import partial
from secrets import randbelow, token_urlsafe

from pydantic import BaseModel

from core import bank_api as api
from core.tenants import Tenant
from orchestrator.bank import BankClient, MissingRoute, Unauthorized
from orchestrator.bank_check.findings import Check, Note
from orchestrator.bank_check.routes import Routes


async def turned_away(accounts: Awaitable[object]) -> str | None:
    try:
        await accounts
    except Unauthorized:
        return None
    except MissingRoute:
        return "GET /api/accounts is missing, so nobody can sign in. The address goes without /api."
    return "It was accepted. Answer 401."


@dataclass(frozen=True)
class AuthenticationChecks:
    client: BankClient
    tenant: Tenant
    routes: Routes

    def checks(self) -> dict[str, Check]:
        checks: dict[str, Check] = {
            "An unknown account is refused": self.refuses_a_login,
            "A made-up assertion is refused": self.refuses_an_assertion,
        }
        if self.tenant.bank.client_secret:
            checks["The client secret is required"] = self.demands_secret
        return checks

    async def answers(self) -> str | None:
        """An adapter needs no route for its health."""
        health = await self.client.send(self.tenant.bank, "GET", "health")
        if health.status not in (200, 401, 403) and not health.is_missing:
            return f"GET /api/health answered {health.status}."
        if (await self.routes.as_stranger("GET", "accounts")).status == 403:
            return (
                "It answers 403. Name a tenant that has its client secret or certificate, with --tenant ID. "
                "A wrong token is to get 401."
            )
        return None

    async def refuses_a_token(self) -> str | None:
        return await turned_away(self.client.customer(self.tenant, token_urlsafe()).accounts())

    async def refuses_a_login(self) -> Note | str | None:
        # Longer than real account numbers, so that nobody's lock-out counts it.
        login = api.Login(account_number=f"{randbelow(10**30):030}", online_code="0000")
        if await self.routes.has("POST /api/token") is False:
            return await self._refuses("login", login, "POST /api/login is missing, so nobody can sign in.")
        missing = Note("POST /api/login is missing", "Only single sign-on works.")
        return await self._refuses("login", login, missing)

    async def refuses_an_assertion(self) -> Note | str | None:
        missing = Note(
            "POST /api/token is missing", "It would spare customers of the bank's site a second sign-in."
        )
        return await self._refuses("token", api.Assertion(assertion="e30.e30."), missing)

    async def demands_secret(self) -> str | None:
        anonymous = self.tenant.bank.model_copy(update={"client_secret": None})
        status = (await self.client.send(anonymous, "GET", "accounts")).status
        return None if status == 403 else f"A call without it got {status}, not 403."

    async def _refuses(self, path: str, body: BaseModel, if_missing: Note | str) -> Note | str | None:
        send = partial(self.client.send, self.tenant.bank)
        response = await send("POST", path, body=body)
        if response.is_missing and not await self.routes.gave(response, send, "POST"):
            return if_missing
        return None if response.status == 401 else f"POST /api/{path} answered {response.status}. Answer 401."
