"""The rules of signing in, whether by form, in conversation or through the bank's single sign-on."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from core.assertions import seconds_since_sign_on
from core.bank_api import Token
from orchestrator.bank import BankError, BankRefused, BankUnavailable, CodeLocked, Unauthorized
from orchestrator.bank.introduction import introduce
from orchestrator.dialogue.effects import CloseConversation
from orchestrator.dialogue.events import Event, SignedIn, SignInFailed, Welcomed
from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.phrases import BY_SIGN_ON_ONLY
from orchestrator.dialogue.secrets import stray_codes
from orchestrator.dialogue.state import Customer
from orchestrator.errors import SignInLocked, SignInRefused
from orchestrator.records.conversations import Conversation
from orchestrator.records.pseudonyms import pseudonym
from orchestrator.staff.identities import IdentityRecords
from orchestrator.tasks.kit.answer import Answer, offer_a_person

_MOST_FAILURES_PER_ADDRESS = 20
_FAILURES_COUNT_SECONDS = 900
_LOGOUT_SECONDS = 1


async def in_conversation(exchange: Exchange, account_number: str, online_code: str) -> Sequence[Event]:
    try:
        signed_in = await by_code(exchange, account_number, online_code)
    except SignInRefused as refusal:
        return [SignInFailed(Answer(str(refusal), "concerned", "head_shake"))]
    except SignInLocked as lock:
        return [SignInFailed(replace(offer_a_person(str(lock)), emotion="concerned"), locked=True)]
    except BankUnavailable:
        exchange.say(Answer("I can't reach the bank right now, so I couldn't check that.", "apologetic"))
        return []
    await stray_codes.remember(exchange, online_code)
    return [signed_in, Welcomed()]


async def by_code(exchange: Exchange, account_number: str, online_code: str) -> SignedIn:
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
    return await _admit(exchange, token, "code")


async def by_assertion(exchange: Exchange, assertion: str) -> SignedIn:
    await exchange.audit_now("sign_in_attempted", method="single_sign_on")
    try:
        token = await exchange.services.banks.exchange(exchange.tenant, assertion)
    except (Unauthorized, BankRefused):
        await exchange.audit_now("sign_in_refused", method="single_sign_on")
        raise SignInRefused("The bank didn't accept that sign-in.") from None
    age = seconds_since_sign_on(assertion)
    return await _admit(exchange, token, "single_sign_on", None if age is None else timedelta(seconds=age))


async def close_conversation(exchange: Exchange, closing: CloseConversation) -> None:
    await _log_out(exchange, closing.customer)
    exchange.reversible = False
    if closing.with_this_turn:
        exchange.closed = Conversation(
            closing.conversation_id, exchange.session.id, closing.customer.pseudonym
        )
    else:
        exchange.answers, exchange.actions = [], []


async def _log_out(exchange: Exchange, customer: Customer) -> None:
    # A token that the bank can't be told about is forgotten here all the same, and lapses there.
    with suppress(BankError, TimeoutError):
        async with asyncio.timeout(_LOGOUT_SECONDS):
            await exchange.services.banks.customer(exchange.tenant, customer.bank_token).logout()


async def _admit(
    exchange: Exchange, token: Token, method: str, sign_on_age: timedelta | None = None
) -> SignedIn:
    tenant, vault = exchange.tenant, exchange.services.stores.vault
    bank = exchange.services.banks.customer(tenant, token.token)
    if not (found := await introduce(bank, token)):
        raise SignInRefused("The bank lists no accounts for that sign-in.")
    customer = Customer(
        pseudonym=pseudonym(vault, tenant.id, "customer", found.id),
        bank_token=token.token,
        first_name=found.first_name,
        currency=found.accounts[0].currency,
        payees=found.payees,
        features=found.features,
        signed_on_at=None if sign_on_age is None else exchange.now - sign_on_age,
    )
    before = exchange.state.customer
    if before and before.pseudonym == customer.pseudonym and before.bank_token != token.token:
        await _log_out(exchange, before)
    exchange.fetched = {"accounts": found.accounts}
    exchange.writes.append(lambda to: IdentityRecords(to, vault).note(tenant.id, customer.pseudonym, found))
    numbers = (pseudonym(vault, tenant.id, "account", account.account_number) for account in found.accounts)
    return SignedIn(customer, method, " ".join(numbers))


def _failures_key(exchange: Exchange) -> str | None:
    address = exchange.session.client_address
    if not (address and exchange.services.limits_addresses):
        return None
    vault = exchange.services.stores.vault
    return f"sign-in-failures:{pseudonym(vault, exchange.tenant.id, 'address', address)}"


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
