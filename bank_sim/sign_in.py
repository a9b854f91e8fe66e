"""Online codes, the lock-out, single sign-on and bearer tokens."""

import asyncio
import hashlib
import math
import secrets
from datetime import datetime, timedelta
from functools import cache
from uuid import UUID

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from bank_sim.settings import BankSettings
from bank_sim.visit import Pool, Refusal, Visit
from core.assertions import AssertionRefused, AssertionVerifier, KeysUnavailable
from core.bank_api import Login, Token

_TOKEN_IDLE = timedelta(minutes=15)
_LOCK = timedelta(minutes=15)
_MOST_WRONG_CODES = 5
_ALGORITHMS = ("RS256", "PS256", "ES256", "ES384", "EdDSA")

# A code has so few values that no cost would protect a stolen hash for long: the lock-out is the defence.
# A light cost lets a thousand customers load in seconds.
_hasher = PasswordHasher(time_cost=1, memory_cost=8192, parallelism=1)


def hash_code(code: str) -> str:
    return _hasher.hash(code)


def code_matches(code_hash: str | None, code: str) -> bool:
    """Takes as long for an account that doesn't exist."""
    try:
        return _hasher.verify(code_hash or _nobodys_hash(), code)
    except VerificationError:
        return False


@cache
def _nobodys_hash() -> str:
    return hash_code(secrets.token_hex())


async def log_in(pool: Pool, login: Login, now: datetime) -> Token:
    account = await pool.fetchrow(
        """SELECT accounts.id, customer_id, online_code_hash
           FROM accounts JOIN customers ON customers.id = customer_id WHERE account_number = $1""",
        login.account_number,
    )
    # Counted by customer, since all of a customer's accounts share the code.
    subject = str(account["customer_id"]) if account else digest(login.account_number)
    async with pool.acquire() as connection, connection.transaction():
        # The row stays locked until the verdict is in, so parallel guesses queue up and each is counted.
        [(wrong, forgotten_at)] = await connection.fetch(
            """INSERT INTO wrong_codes AS old (subject, forgotten_at) VALUES ($1, $2)
               ON CONFLICT (subject) DO UPDATE
               SET count = CASE WHEN old.forgotten_at > $2 THEN old.count ELSE 0 END
               RETURNING count, forgotten_at""",
            subject,
            now,
        )
        if wrong >= _MOST_WRONG_CODES:
            wait = {"Retry-After": str(math.ceil((forgotten_at - now).total_seconds()))}
            raise Refusal(429, "locked", "Too many wrong codes. Try again later.", wait)
        code_hash = account["online_code_hash"] if account else None
        right = await asyncio.to_thread(code_matches, code_hash, login.online_code)
        await connection.execute(
            "UPDATE wrong_codes SET count = $2, forgotten_at = $3 WHERE subject = $1",
            subject,
            0 if right else wrong + 1,
            now + _LOCK,
        )
    if not (account and right):
        raise Refusal(401, "wrong_credentials", "The account number or online code is wrong.")
    return await _issue_token(pool, account["customer_id"], account["id"], now)


async def exchange(
    pool: Pool, verifier: AssertionVerifier, settings: BankSettings, assertion: str, now: datetime
) -> Token:
    if not settings.bank_sso_jwks_url:
        raise Refusal(401, "bad_assertion", "Single sign-on is not set up.")
    try:
        verified = await verifier.verify(
            assertion,
            jwks_url=settings.bank_sso_jwks_url,
            issuer=settings.bank_sso_issuer,
            audience=settings.bank_sso_audience,
            algorithms=_ALGORITHMS,
        )
    except AssertionRefused as error:
        raise Refusal(401, "bad_assertion", str(error)) from None
    except KeysUnavailable as error:
        raise Refusal(503, "unavailable", str(error)) from None
    number = verified.subject if verified.subject.isdecimal() else ""
    account = await pool.fetchrow("SELECT id, customer_id FROM accounts WHERE account_number = $1", number)
    if not account:
        raise Refusal(401, "bad_assertion", "The assertion names no account.")
    first_use = await pool.fetchval(
        "INSERT INTO used_assertions VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING true",
        verified.replay_key,
        now + timedelta(seconds=verified.good_for_seconds),
    )
    if not first_use:
        raise Refusal(401, "bad_assertion", "The assertion has been used before.")
    return await _issue_token(pool, account["customer_id"], account["id"], now)


async def authenticate(pool: Pool, token: str, now: datetime) -> Visit:
    # The idle clock restarts at most once a second, so most calls of a turn write nothing.
    holder = await pool.fetchrow(
        """WITH touched AS (
               UPDATE access_tokens SET last_used_at = $2
               WHERE token_hash = $1 AND last_used_at > $3
                 AND last_used_at < $2::timestamptz - interval '1 second')
           SELECT customer_id, account_id FROM access_tokens WHERE token_hash = $1 AND last_used_at > $3""",
        digest(token),
        now,
        now - _TOKEN_IDLE,
    )
    if not holder:
        raise Refusal(401, "not_signed_in", "Sign in first.", {"WWW-Authenticate": "Bearer"})
    return Visit(pool, holder["customer_id"], holder["account_id"], now)


async def log_out(pool: Pool, token: str) -> None:
    await pool.execute("DELETE FROM access_tokens WHERE token_hash = $1", digest(token))


async def forget_lapsed(pool: Pool, now: datetime) -> None:
    await pool.execute("DELETE FROM access_tokens WHERE last_used_at < $1", now - _TOKEN_IDLE)
    await pool.execute("DELETE FROM wrong_codes WHERE forgotten_at < $1", now)
    await pool.execute("DELETE FROM used_assertions WHERE expires_at < $1", now)


async def _issue_token(pool: Pool, customer_id: UUID, account_id: UUID, now: datetime) -> Token:
    token = secrets.token_urlsafe(32)
    await pool.execute(
        "INSERT INTO access_tokens VALUES ($1, $2, $3, $4)", digest(token), customer_id, account_id, now
    )
    first_name = await pool.fetchval("SELECT first_name FROM customers WHERE id = $1", customer_id)
    return Token(token=token, customer_id=str(customer_id), first_name=first_name)


def digest(value: str) -> str:
    return hashlib.sha256(value.encode()).hexdigest()
