"""Keeps an online code that is given again after signing in from being stored, or taken as an amount.

A digest of the code is kept in Redis alone, so it expires and is in no backup.
"""

import re
from collections.abc import Iterable
from itertools import chain

from orchestrator.dialogue.exchange import Exchange
from orchestrator.dialogue.secrets.masking import numbers_in
from orchestrator.understanding.digits import is_only_digits

# Each comparison tells whoever holds the session whether they have guessed the code.
_MOST_OTHER_NUMBERS = 20
_KEPT_SECONDS = 3600
_THE_CODE, _ANOTHER = "code", "other"
_WRITTEN_AS_MONEY = re.compile(r"[$€£₹]|\d[.,]\d|hundred|thousand", re.IGNORECASE)


async def remember(exchange: Exchange, code: str) -> None:
    await _note(exchange, {_digest(exchange, code): _THE_CODE})


async def among(exchange: Exchange, numbers: Iterable[str]) -> set[str]:
    """Those that are the code. After too many others any new one counts, so that a guess tells nothing."""
    fitting = {number for number in numbers if len(number) in exchange.tenant.sign_in.code_lengths}
    if not (fitting and exchange.state.customer):
        return set()
    kept = await exchange.services.stores.redis.hgetall(_key(exchange))
    known = {str(digest): str(kind) for digest, kind in kept.items()}
    if not known:
        return set()
    digests = {number: _digest(exchange, number) for number in sorted(fitting)}
    for digest in digests.values():
        if len(known) <= _MOST_OTHER_NUMBERS:
            known.setdefault(digest, _ANOTHER)
    await _note(exchange, known)
    return {number for number, digest in digests.items() if known.get(digest) != _ANOTHER}


async def is_only_the_code(exchange: Exchange, text: str) -> bool:
    """ "$2580" and "send 2580" are amounts all the same."""
    if not exchange.state.customer or _WRITTEN_AS_MONEY.search(text):
        return False
    numbers = numbers_in(text, exchange.tenant.sign_in)
    return bool(numbers and is_only_digits(text) and await among(exchange, numbers))


async def _note(exchange: Exchange, digests: dict[str, str]) -> None:
    async with exchange.services.stores.redis.pipeline() as changes:
        changes.hset(_key(exchange), items=[*chain.from_iterable(digests.items())])
        changes.expire(_key(exchange), _KEPT_SECONDS)
        await changes.execute()


def _key(exchange: Exchange) -> str:
    return f"online-codes:{exchange.state.conversation_id}"


def _digest(exchange: Exchange, code: str) -> str:
    return exchange.services.stores.vault.digest("online code", f"{exchange.state.conversation_id} {code}")
