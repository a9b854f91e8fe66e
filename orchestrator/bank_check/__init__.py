"""Checks a bank's adapter against the Bank API, without changing anything at the bank."""

import secrets
from functools import partial

from core.tenants import BankConnection, Tenant
from orchestrator.bank import BankError, open_bank_client
from orchestrator.bank_check.authentication import AuthenticationChecks
from orchestrator.bank_check.features import Survey
from orchestrator.bank_check.findings import Finding, run
from orchestrator.bank_check.routes import Routes
from orchestrator.bank_check.signed_in import CustomerChecks

__all__ = ["Finding", "check_bank"]


async def check_bank(bank: BankConnection, sign_in: tuple[str, str] | None = None) -> list[Finding]:
    """With a test customer's account number and code, the routes behind the sign-in are checked too."""
    tenant = Tenant(id="check", name="Check", bank=bank)
    async with open_bank_client() as client:
        send = partial(client.send, bank)
        routes = Routes(partial(send, token=secrets.token_urlsafe()))
        door = AuthenticationChecks(client, tenant, routes)
        findings = await run({"The bank answers": door.answers})
        if not findings[0].ok:
            return findings
        findings += await run({"A made-up token is refused": door.refuses_a_token, **door.checks()})
        if not findings[1].ok:
            return findings  # the search for routes counts on such a token changing nothing
        if not sign_in:
            return findings + (await Survey.take(send, routes)).findings
        try:
            token = await client.login(tenant, *sign_in)
        except BankError as error:
            return [*findings, Finding("The test customer signs in", "FAIL", str(error))]
        routes.as_customer = partial(send, token=token.token)
        survey = await Survey.take(routes.as_customer, routes)
        inside = CustomerChecks(
            client.customer(tenant, token.token), routes.as_customer, token, survey.working
        )
        return findings + await run(inside.checks()) + survey.findings
