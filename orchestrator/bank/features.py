"""What a bank's adapter can do beyond sign-in, accounts and transactions."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeAlias, get_args

from core.bank_api import Feature, Features
from core.tenants import Tenant
from orchestrator.bank.errors import BankError
from orchestrator.bank.responses import Response

Send: TypeAlias = Callable[..., Awaitable[Response]]

ALL_FEATURES: frozenset[Feature] = frozenset(get_args(Feature))
_SHOWN_BY: dict[str, tuple[Feature, ...]] = {
    "customer/profile": ("profile",),
    "payees": ("payees", "transfers"),
    "payments": ("payments", "transfers"),
    "cards": ("cards",),
    "disputes": ("disputes",),
}
"""For an adapter that doesn't list its features: what it is taken to have if that route exists."""
_FRESH_SECONDS = 60
_PATIENCE_SECONDS = 1


async def discover(send: Send) -> frozenset[Feature]:
    """Only an answer that the route doesn't exist rules it out."""
    response = await send("GET", "features")
    if not (response.is_missing or response.status in (401, 403)):
        return ALL_FEATURES.intersection(response.read(Features).features)
    exist = await asyncio.gather(*(_exists(send, route) for route in _SHOWN_BY))
    found = {
        each for shown, is_there in zip(_SHOWN_BY.values(), exist, strict=True) for each in shown * is_there
    }
    if found - {"profile"}:
        found.add("one_time_codes")
    if {"profile", "one_time_codes"} <= found:
        found.add("profile_changes")
    return frozenset(found)


async def _exists(send: Send, route: str) -> bool:
    with suppress(BankError):
        return not (await send("GET", route)).is_missing
    return True


class KnownFeatures:
    """What to offer before a sign-in, at which the adapter is asked again."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._known: dict[str, frozenset[Feature]] = {}
        self._asked_at: dict[str, float] = {}

    def for_visitors(self, tenant: Tenant) -> frozenset[Feature]:
        """While the bank has never answered, a request gets as far as saying so."""
        return self._known.get(tenant.bank.url, ALL_FEATURES)

    async def refresh(self, tenant: Tenant) -> None:
        url, now = tenant.bank.url, time.monotonic()
        if url not in self._asked_at or now - self._asked_at[url] > _FRESH_SECONDS:
            self._asked_at[url] = now
            with suppress(BankError, TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    self._known[url] = await discover(partial(self._send, tenant.bank))
