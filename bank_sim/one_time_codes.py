"""Sends and checks one-time codes. Nothing leaves the simulator: its messages are read from an inbox."""

import hmac
import math
import secrets
from datetime import datetime, timedelta
from uuid import UUID

import asyncpg

from bank_sim.operations import customer_lock
from bank_sim.profiles import profile
from bank_sim.sign_in import digest
from bank_sim.visit import Pool, Refusal, Visit, not_found
from core.bank_api import Channel, OneTimeCode, Verdict
from core.database import Connection
from core.replies import Wire

_DIGITS = 6
_LASTS_MINUTES = 5
_ATTEMPTS = 3
_WINDOW = timedelta(hours=1)
# Within the window, and since the customer last passed one.
_MOST_WRONG_ATTEMPTS = 10
_MOST_CODES = 30
_MOST_CODES_FOR_A_SIGN_IN = 5
_INBOX_SIZE = 50


class Text(Wire):
    id: UUID
    to: str
    sent_at: datetime
    text: str
    code: str | None = None
    """Unset in a notice."""


class Inbox(Wire):
    messages: list[Text]
    """Newest first."""


async def send(pool: Pool, visit: Visit, token: str, wanted: Channel | None) -> OneTimeCode:
    person = await profile(visit)
    channel: Channel = wanted or ("phone" if person.phone else "email")
    if not (sent_to := person.phone if channel == "phone" else person.email):
        lacking = {"phone": "phone number", "email": "e-mail address", None: "phone or e-mail"}[wanted]
        raise Refusal(409, "no_contact", f"The bank has no {lacking} on file for you.")
    async with customer_lock(pool, visit.customer_id) as connection:
        recent = await _since_the_last_pass(connection, visit)
        own = sum(row["token_hash"] == digest(token) for row in recent)
        if len(recent) >= _MOST_CODES or own >= _MOST_CODES_FOR_A_SIGN_IN:
            raise _locked(recent, visit.now)
        await connection.execute(
            """UPDATE one_time_codes SET status = 'replaced'
               WHERE customer_id = $1 AND token_hash = $2 AND status = 'open'""",
            *(visit.customer_id, digest(token)),
        )
        code_id = await connection.fetchval(
            """INSERT INTO one_time_codes (customer_id, token_hash, code, sent_to, sent_at)
               VALUES ($1, $2, $3, $4, $5) RETURNING id::text""",
            *(visit.customer_id, digest(token), _new_code(), sent_to, visit.now),
        )
    hint = "".join(filter(str.isdecimal, sent_to))[-4:] if channel == "phone" else sent_to.split("@")[-1][:60]
    return OneTimeCode(
        id=code_id, channel=channel, hint=hint, digits=_DIGITS, expires_in_seconds=_LASTS_MINUTES * 60
    )


async def check(pool: Pool, visit: Visit, token: str, code_id: str, given: str) -> Verdict:
    """Under the customer's lock, so that parallel guesses queue up and each is counted."""
    async with customer_lock(pool, visit.customer_id) as connection:
        await _since_the_last_pass(connection, visit)
        row = await connection.fetchrow(
            "SELECT * FROM one_time_codes WHERE customer_id = $1 AND token_hash = $2 AND id::text = $3",
            *(visit.customer_id, digest(token), code_id),
        )
        if not row:
            raise not_found("code")
        left = _ATTEMPTS - row["wrong_attempts"]
        if (
            row["status"] != "open"
            or not left
            or visit.now > row["sent_at"] + timedelta(minutes=_LASTS_MINUTES)
        ):
            return Verdict(result="expired")
        passed = hmac.compare_digest(row["code"], given)
        change = "status = 'passed'" if passed else "wrong_attempts = wrong_attempts + 1"
        await connection.execute(f"UPDATE one_time_codes SET {change} WHERE id = $1", row["id"])
    return Verdict(result="passed") if passed else Verdict(result="wrong", attempts_left=left - 1)


async def inbox(db: "Pool | Connection", customer_id: UUID) -> Inbox:
    codes = (await _texts(db, "customer_id = $1", customer_id)).messages
    rows = await db.fetch("SELECT *, sent_to AS to FROM notices WHERE customer_id = $1", customer_id)
    messages = [*(Text(**row) for row in rows), *codes]
    return Inbox(messages=sorted(messages, key=lambda text: text.sent_at, reverse=True)[:_INBOX_SIZE])


async def unused(pool: Pool, now: datetime) -> Inbox:
    """Every customer's, for the demo to show in place of their phones."""
    return await _texts(pool, "status = 'open' AND sent_at > $1", now - timedelta(minutes=_LASTS_MINUTES))


async def _texts(db: "Pool | Connection", condition: str, value: object) -> Inbox:
    query = f"SELECT * FROM one_time_codes WHERE {condition} ORDER BY position DESC LIMIT {_INBOX_SIZE}"
    rows = await db.fetch(query, value)
    return Inbox(messages=[_as_text(row) for row in rows])


async def forget_old(pool: Pool, now: datetime) -> None:
    for table in ("one_time_codes", "notices"):
        await pool.execute(f"DELETE FROM {table} WHERE sent_at < $1", now - _WINDOW)


async def _since_the_last_pass(connection: Connection, visit: Visit) -> list[asyncpg.Record]:
    """The window's codes, oldest first. Refuses if too many attempts at them were wrong."""
    recent = await connection.fetch(
        """SELECT * FROM one_time_codes WHERE customer_id = $1 AND sent_at > $2 AND position > (
               SELECT coalesce(max(position), 0) FROM one_time_codes
               WHERE customer_id = $1 AND status = 'passed')
           ORDER BY position""",
        *(visit.customer_id, visit.now - _WINDOW),
    )
    if sum(row["wrong_attempts"] for row in recent) >= _MOST_WRONG_ATTEMPTS:
        raise _locked(recent, visit.now)
    return recent


def _locked(recent: list[asyncpg.Record], now: datetime) -> Refusal:
    wait = math.ceil((recent[-1]["sent_at"] + _WINDOW - now).total_seconds())
    return Refusal(429, "locked", "Too many codes. Try again later.", {"Retry-After": str(wait)})


def _new_code() -> str:
    return f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}"


def _as_text(row: asyncpg.Record) -> Text:
    text = (
        f"{row['code']} is your one-time code. It lasts {_LASTS_MINUTES} minutes. "
        "Nobody from the bank will ask you for it."
    )
    return Text(id=row["id"], to=row["sent_to"], sent_at=row["sent_at"], text=text, code=row["code"])
