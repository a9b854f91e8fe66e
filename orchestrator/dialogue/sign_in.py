"""The rules of signing in, whether by form, in conversation or through the bank's single sign-on."""

import asyncio
from datetime import timedelta

from core.assertions import seconds_since_sign_on
from orchestrator.bank import BankError, BankRefused, CodeLocked, CustomerBank, Unauthorized
from orchestrator.dialogue import stray_codes
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.state import Customer
from orchestrator.errors import SignInLocked, SignInRefused
from orchestrator.records.pseudonyms import pseudonym
from orchestrator.tasks.kit.answer import Answer

_MOST_FAILURES_PER_ADDRESS = 20
_FAILURES_COUNT_SECONDS = 900

BY_SIGN_ON_ONLY = "Please sign in on the bank's site, and I'll carry on from there."


async def by_code(exchange: Exchange, account_number: str, online_code: str) -> None:
    """Raises SignInRefused or SignInLocked. An unknown account answers like a wrong code."""
    tenant, services = exchange.tenant, exchange.services
    if not tenant.sign_in.by_code:
        raise SignInRefused(f"Signing in with a code is switched off. {BY_SIGN_ON_ONLY}")
    attempt = {
        "method": "code",
        "account": pseudonym(services.stores.vault, tenant.id, "account", account_number),
    }
    exchange.reversible = False
    await exchange.audit_now("sign_in_attempted", **attempt)
    try:
        await _check_address(exchange)
        token = await services.banks.login(tenant, account_number, online_code)
    except CodeLocked as lock:
        await exchange.audit_now("sign_in_locked", **attempt)
        raise SignInLocked(lock.retry_after) from None
    except (Unauthorized, BankRefused):
        await _count_failure(exchange)
        await exchange.audit_now("sign_in_refused", **attempt)
        raise SignInRefused("That account number and code don't match.") from None
    await _admit(exchange, token, "code")
    await stray_codes.remember(exchange, online_code)


async def by_assertion(exchange: Exchange, assertion: str) -> None:
    await exchange.audit_now("sign_in_attempted", method="single_sign_on")
    try:
        token = await exchange.services.banks.exchange(exchange.tenant, assertion)
    except (Unauthorized, BankRefused):
        await exchange.audit_now("sign_in_refused", method="single_sign_on")
        raise SignInRefused("The bank didn't accept that sign-in.") from None
    await _admit(exchange, token, "single_sign_on")
    if (age := seconds_since_sign_on(assertion)) is not None:
        exchange.customer.signed_on_at = exchange.now - timedelta(seconds=age)


async def sign_out(exchange: Exchange) -> None:
    exchange.about("sign_out")
    if not exchange.state.customer:
        exchange.drop_requests()
        exchange.say(Answer("You aren't signed in, so there's nothing to close."))
        return
    await exchange.end_conversation("signed_out", with_this_turn=True)
    exchange.say(Answer("You're signed out, and this conversation is closed. Take care.", "warm", "nod"))


async def _admit(exchange: Exchange, token: str, method: str) -> None:
    tenant, vault = exchange.tenant, exchange.services.stores.vault
    bank = exchange.services.banks.customer(tenant, token)
    profile, accounts, payees = await asyncio.gather(bank.profile(), bank.accounts(), _payee_names(bank))
    if not accounts:
        raise SignInRefused("The bank lists no accounts for that sign-in.")
    customer = Customer(
        pseudonym=pseudonym(vault, tenant.id, "customer", profile.id),
        bank_token=token,
        first_name=profile.first_name,
        currency=max(accounts, key=lambda account: account.primary).currency,
        payees=payees,
    )
    before = exchange.state.customer
    if before and before.pseudonym != customer.pseudonym:
        await exchange.end_conversation("signed_out", with_this_turn=False)
    elif before and before.bank_token != token:
        await exchange.log_out_of_bank()
    exchange.void_confirmation()
    exchange.state.customer = customer
    exchange.state.signing_in = exchange.state.paused_sign_in = None
    exchange.state.contact_notes = []  # they may be another person's
    exchange.state.lapsed = False
    exchange.fetched = {"accounts": accounts, "profile": profile}
    numbers = (pseudonym(vault, tenant.id, "account", account.account_number) for account in accounts)
    exchange.audit("signed_in", method=method, accounts=" ".join(numbers))


async def _payee_names(bank: CustomerBank) -> list[str]:
    """They only help recognition, so a sign-in doesn't depend on them."""
    try:
        return [payee.name for payee in await bank.payees()]
    except BankError:
        return []


def _failures_key(exchange: Exchange) -> str | None:
    address = exchange.session.client_address
    if not (address and exchange.services.limits_addresses):
        return None
    return f"sign-in-failures:{pseudonym(exchange.services.stores.vault, exchange.tenant.id, 'address', address)}"


async def _check_address(exchange: Exchange) -> None:
    """The bank locks an account. This stops one address from trying one code on many accounts."""
    redis, key = exchange.services.stores.redis, _failures_key(exchange)
    if key and int(await redis.get(key) or 0) >= _MOST_FAILURES_PER_ADDRESS:
        raise CodeLocked(max(1, await redis.ttl(key)))


async def _count_failure(exchange: Exchange) -> None:
    if key := _failures_key(exchange):
        pipeline = exchange.services.stores.redis.pipeline()
        pipeline.incr(key)
        pipeline.expire(key, _FAILURES_COUNT_SECONDS, nx=True)
        await pipeline.execute()
