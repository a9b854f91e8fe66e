"""What is learned about a customer as they sign in."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from core.bank_api import Account, Feature, Profile, Token
from orchestrator.bank.customer import CustomerBank
from orchestrator.bank.errors import BankError, MissingRoute
from orchestrator.bank.rows import Rows


class Introduction(NamedTuple):
    id: str
    first_name: str
    accounts: Rows[Account]
    payees: tuple[str, ...]
    features: frozenset[Feature]
    profile: Profile | None = None


async def introduce(bank: CustomerBank, token: Token) -> Introduction | None:
    """None for someone without an account."""
    features, accounts = await asyncio.gather(bank.features(), bank.accounts())
    if not accounts:
        return None
    profile, payees = await asyncio.gather(_profile(bank, features), _payee_names(bank, features))
    if profile:
        return Introduction(profile.id, profile.first_name, accounts, payees, features, profile)
    # By one account alone, its joint holders could read each other's talk of their other accounts.
    who = token.customer_id or " ".join(sorted(account.id for account in accounts))
    return Introduction(who, token.first_name, accounts, payees, features)


async def _profile(bank: CustomerBank, features: frozenset[Feature]) -> Profile | None:
    with suppress(MissingRoute):
        return await bank.profile() if "profile" in features else None
    return None


async def _payee_names(bank: CustomerBank, features: frozenset[Feature]) -> tuple[str, ...]:
    """They only help recognition, so a sign-in doesn't depend on them."""
    with suppress(BankError):
        return tuple(payee.name for payee in await bank.payees()) if "payees" in features else ()
    return ()
