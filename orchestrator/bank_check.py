"""Checks a bank's adapter against the Bank API, without changing anything at the bank."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from uuid import uuid4

from core import bank_api as api
from core.tenants import BankConnection, Tenant
from orchestrator.bank import BankClient, BankError, BankRefused, CustomerBank, Unauthorized, open_bank_client

_Check = Callable[[], Awaitable[str | None]]  # returns what is wrong


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str = ""


async def check_bank(bank: BankConnection, sign_in: tuple[str, str] | None = None) -> list[Finding]:
    """With a test customer's account number and code, the routes behind the sign-in are checked too."""
    tenant = Tenant(id="check", name="Check", bank=bank)
    async with open_bank_client() as client:
        door = _Door(client, tenant)
        findings = await _run({"The bank answers": door.healthy})
        if not findings[0].ok:
            return findings
        findings += await _run(door.checks())
        if not sign_in:
            return findings
        try:
            customer = client.customer(tenant, await client.login(tenant, *sign_in))
        except BankError as error:
            return [*findings, Finding("The test customer signs in", False, str(error))]
        return findings + await _run(_Inside(customer).checks())


async def _run(checks: dict[str, _Check]) -> list[Finding]:
    findings = []
    for name, check in checks.items():
        try:
            fault = await check()
        except BankError as error:
            fault = str(error)
        findings.append(Finding(name, fault is None, fault or ""))
    return findings


async def _turned_away(call: Awaitable[object]) -> str | None:
    try:
        await call
    except Unauthorized:
        return None
    return "It was accepted. Answer 401."


@dataclass(frozen=True)
class _Door:
    client: BankClient
    tenant: Tenant

    def checks(self) -> dict[str, _Check]:
        client, tenant = self.client, self.tenant
        stranger = client.customer(tenant, secrets.token_urlsafe())
        # Longer than real account numbers, so that nobody's lock-out counts it.
        nobody = f"{secrets.randbelow(10**30):030}"
        checks: dict[str, _Check] = {
            "A made-up token is refused": lambda: _turned_away(stranger.accounts()),
            "An unknown account is refused": lambda: _turned_away(client.login(tenant, nobody, "0000")),
            "A made-up assertion is refused": lambda: _turned_away(client.exchange(tenant, "e30.e30.")),
        }
        if tenant.bank.client_secret:
            checks["The client secret is required"] = self.demands_secret
        return checks

    async def healthy(self) -> str | None:
        status = (await self.client.send(self.tenant.bank, "GET", "health")).status
        return None if status == 200 else f"GET /api/health answered {status}."

    async def demands_secret(self) -> str | None:
        anonymous = self.tenant.bank.model_copy(update={"client_secret": None})
        status = (await self.client.send(anonymous, "GET", "accounts")).status
        return None if status == 403 else f"A call without it got {status}, not 403."


@dataclass(frozen=True)
class _Inside:
    bank: CustomerBank

    def checks(self) -> dict[str, _Check]:
        return {
            "Profile, payees, payments, cards and disputes are well-formed": self.reads,
            "Transactions come newest first and add up to the balance": self.ledger,
            "A refused transfer is remembered under its key": self.remembers,
            "Signing out ends the token": self.signs_out,
        }

    async def reads(self) -> None:
        bank = self.bank
        for read in (bank.profile, bank.payees, bank.scheduled_payments, bank.cards, bank.disputes):
            await read()

    async def ledger(self) -> str | None:
        for account in await self.bank.accounts():
            entries = await self.bank.transactions(account_id=account.id, limit=100)
            if fault := _ledger_fault(account, entries):
                return f"In the account ending {account.account_number[-4:]}, {fault}."
        return None

    async def remembers(self) -> str | None:
        key = str(uuid4())
        if await self.bank.operation(key):
            return "An unused key has an outcome. Answer 404."
        try:
            await self.bank.transfer(key, None, f"nobody-{key}", Decimal(0))
        except BankRefused:
            outcome = await self.bank.operation(key)
            return None if outcome and outcome.status == "refused" else "/api/operations doesn't report it."
        return "A transfer of nothing to nobody was accepted."

    async def signs_out(self) -> str | None:
        await self.bank.logout()
        return await _turned_away(self.bank.accounts())


def _ledger_fault(account: api.Account, entries: list[api.Transaction]) -> str | None:
    if entries and entries[0].balance_after != account.balance:
        return "the newest balance_after is not the balance"
    for newer, older in pairwise(entries):
        if newer.transaction_date < older.transaction_date:
            return "an older transaction comes before a newer one"
        if older.balance_after + newer.amount != newer.balance_after:
            return "a balance_after doesn't follow from the one before"
    return None
