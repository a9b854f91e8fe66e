"""The client of a tenant's Bank API. Its errors say whether anything may have changed."""

import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

import aiohttp
import structlog
from pydantic import BaseModel, ValidationError

from core import bank_api as api
from core.errors import BankerError
from core.tenants import BankConnection, Tenant

log = structlog.get_logger()
_Answer = TypeVar("_Answer", bound=BaseModel)

_PAGE_SIZE = 500
_MOST_TRANSACTIONS = 10_000
_LARGEST_ANSWER_BYTES = 4_000_000
_DEFAULT_LOCK_SECONDS = 900
# Shorter than servers keep an idle connection, so that a call is never sent on one that is closing.
_KEEP_ALIVE_SECONDS = 4


class BankError(BankerError):
    """A call to the bank that did not succeed."""


class BankUnavailable(BankError):
    """The bank gave no usable answer, and this call changed nothing."""


class OutcomeUnknown(BankError):
    """A change was sent and no answer came. Ask `operation`, or send it again with the same key."""


class BankRefused(BankError):
    """The bank said no, and changed nothing."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Unauthorized(BankError):
    """The code or assertion is wrong, or the token has lapsed. Nothing changed."""


class CodeLocked(BankError):
    def __init__(self, retry_after: int) -> None:
        super().__init__("Too many wrong codes.")
        self.retry_after = retry_after


@dataclass(frozen=True)
class _Response:
    status: int
    headers: Mapping[str, str]
    body: bytes


class BankClient:
    """One for a process: it pools connections to every tenant's bank."""

    def __init__(self, http: aiohttp.ClientSession) -> None:
        self._http = http

    async def login(self, tenant: Tenant, account_number: str, online_code: str) -> str:
        """The customer's token. Raises Unauthorized or CodeLocked."""
        try:
            login = api.Login(account_number=account_number, online_code=online_code)
        except ValidationError:
            raise Unauthorized("That is no account number and code.") from None
        response = await self.send(tenant.bank, "POST", "login", body=login)
        if response.status in (423, 429):
            wait = response.headers.get("Retry-After", "")
            raise CodeLocked(int(wait) if wait.isdecimal() else _DEFAULT_LOCK_SECONDS)
        return _read(response, api.Token).token

    async def exchange(self, tenant: Tenant, assertion: str) -> str:
        """The token for a single sign-on assertion. Raises Unauthorized."""
        response = await self.send(tenant.bank, "POST", "token", body=api.Assertion(assertion=assertion))
        return _read(response, api.Token).token

    def customer(self, tenant: Tenant, token: str) -> "CustomerBank":
        return CustomerBank(self, tenant, token)

    async def send(
        self,
        bank: BankConnection,
        method: str,
        path: str,
        *,
        token: str | None = None,
        key: str | None = None,
        body: BaseModel | None = None,
        query: Mapping[str, str] | None = None,
    ) -> _Response:
        """One call under /api, whatever its status. With an idempotency `key` it counts as a change."""
        headers = {
            "Authorization": token and f"Bearer {token}",
            "Idempotency-Key": key,
            "X-Client-Secret": bank.client_secret and bank.client_secret.get_secret_value(),
        }
        try:
            async with self._http.request(
                method,
                f"{bank.url.rstrip('/')}/api/{path}",
                params=query,
                json=body and body.model_dump(mode="json", exclude_unset=True),
                headers={name: value for name, value in headers.items() if value},
                ssl=_tls(bank),
                allow_redirects=False,
                timeout=aiohttp.ClientTimeout(total=bank.timeout_seconds),
            ) as response:
                return _Response(response.status, response.headers, await _bounded_body(response))
        except aiohttp.ClientConnectorError as error:
            raise _reported(BankUnavailable(f"The bank can't be reached: {error}")) from error
        except (aiohttp.ClientError, TimeoutError) as error:
            silence = OutcomeUnknown if key else BankUnavailable
            raise _reported(silence(f"The bank didn't answer ({type(error).__name__}).")) from error


@asynccontextmanager
async def open_bank_client() -> AsyncIterator[BankClient]:
    connector = aiohttp.TCPConnector(limit=0, limit_per_host=100, keepalive_timeout=_KEEP_ALIVE_SECONDS)
    # One customer's cookie must never travel with another's call.
    async with aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar()) as http:
        yield BankClient(http)


@dataclass(frozen=True)
class CustomerBank:
    """The bank as one signed-in customer sees it. Each change takes an idempotency key first."""

    _client: BankClient
    _tenant: Tenant
    _token: str = field(repr=False)

    async def logout(self) -> None:
        await self._client.send(self._tenant.bank, "POST", "logout", token=self._token)

    async def profile(self) -> api.Profile:
        return await self._get("customer/profile", api.Profile)

    async def accounts(self) -> list[api.Account]:
        return (await self._get("accounts", api.Accounts)).accounts

    async def payees(self) -> list[api.Payee]:
        return (await self._get("payees", api.Payees)).payees

    async def cards(self) -> list[api.Card]:
        return (await self._get("cards", api.Cards)).cards

    async def disputes(self) -> list[api.Dispute]:
        return (await self._get("disputes", api.Disputes)).disputes

    async def scheduled_payments(self) -> list[api.Payment]:
        return (await self._get("payments", api.Payments, {"status": "scheduled"})).payments

    async def transactions(
        self,
        *,
        account_id: str | None = None,
        start: date | None = None,
        end: date | None = None,
        limit: int | None = None,
    ) -> list[api.Transaction]:
        """Newest first, of one account or of all. Both days count, in the tenant's time zone."""
        query = {"account_id": account_id or "all", "time_zone": self._tenant.time_zone.key}
        query |= {name: day.isoformat() for name, day in (("start_date", start), ("end_date", end)) if day}
        query["limit"] = str(min(limit or _PAGE_SIZE, _PAGE_SIZE))
        found: list[api.Transaction] = []
        while len(found) < _MOST_TRANSACTIONS:
            page = await self._get("transactions", api.Transactions, query)
            found += page.transactions
            if not (page.next_cursor and page.transactions) or (limit and len(found) >= limit):
                return found[:limit]
            query["cursor"] = page.next_cursor
        raise BankRefused("too_many_transactions", "That period has too many transactions to go through.")

    async def transfer(
        self, key: str, from_account_id: str | None, recipient: str, amount: Decimal
    ) -> api.Transfer:
        transfer = api.NewTransfer(from_account_id=from_account_id, recipient=recipient, amount=amount)
        return await self._change(key, "transfers", api.Transfer, transfer)

    async def pay(
        self,
        key: str,
        from_account_id: str | None,
        recipient: str,
        amount: Decimal,
        due_date: date | None = None,
        frequency: api.Frequency = "once",
    ) -> api.Payment:
        payment = api.NewPayment(
            from_account_id=from_account_id,
            recipient=recipient,
            amount=amount,
            due_date=due_date,
            frequency=frequency,
            time_zone=self._tenant.time_zone,
        )
        return await self._change(key, "payments", api.Payment, payment)

    async def cancel_payment(self, key: str, payment_id: str) -> api.Payment:
        return await self._change(key, f"payments/{_segment(payment_id)}/cancel", api.Payment)

    async def freeze_card(self, key: str, card_id: str) -> api.Card:
        return await self._change(key, f"cards/{_segment(card_id)}/freeze", api.Card)

    async def unfreeze_card(self, key: str, card_id: str) -> api.Card:
        return await self._change(key, f"cards/{_segment(card_id)}/unfreeze", api.Card)

    async def replace_card(self, key: str, card_id: str, reason: api.ReplacementReason) -> api.Replacement:
        replacement = api.NewReplacement(reason=reason)
        return await self._change(key, f"cards/{_segment(card_id)}/replace", api.Replacement, replacement)

    async def dispute(self, key: str, transaction_id: str | None, reason: api.DisputeReason) -> api.Dispute:
        dispute = api.NewDispute(transaction_id=transaction_id, reason=reason)
        return await self._change(key, "disputes", api.Dispute, dispute)

    async def update_profile(self, key: str, change: api.ProfileChange) -> api.Profile:
        return await self._change(key, "customer/profile", api.Profile, change, method="PUT")

    async def operation(self, key: str) -> api.Operation | None:
        """None: the bank has not seen this key so far, though a delayed call may yet arrive."""
        path = f"operations/{_segment(key)}"
        response = await self._client.send(self._tenant.bank, "GET", path, token=self._token)
        return None if response.status == 404 else _read(response, api.Operation)

    async def _get(self, path: str, answer: type[_Answer], query: Mapping[str, str] | None = None) -> _Answer:
        response = await self._client.send(self._tenant.bank, "GET", path, token=self._token, query=query)
        return _read(response, answer)

    async def _change(
        self, key: str, path: str, answer: type[_Answer], body: BaseModel | None = None, method: str = "POST"
    ) -> _Answer:
        bank = self._tenant.bank
        response = await self._client.send(bank, method, path, token=self._token, key=key, body=body)
        return _read(response, answer, unusable=OutcomeUnknown)


def _read(response: _Response, answer: type[_Answer], unusable: type[BankError] = BankUnavailable) -> _Answer:
    status = response.status
    if status == 401:
        raise Unauthorized("The bank doesn't accept this sign-in.")
    if status in (403, 429):
        raise _reported(BankUnavailable(f"The bank turned the gateway away with status {status}."))
    try:
        if 200 <= status < 300:
            return answer.model_validate_json(response.body)
        if 400 <= status < 500 and status != 408:
            refusal = api.Error.model_validate_json(response.body)
            raise BankRefused(refusal.code, refusal.error)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"])) or "its body"
        raise _reported(unusable(f"The bank's answer (status {status}) is malformed at {place}.")) from None
    raise _reported(unusable(f"The bank answered with status {status}."))


def _reported(error: BankError) -> BankError:
    log.warning("bank_call_failed", reason=str(error))
    return error


def _segment(value: str) -> str:
    return quote(value, safe="")


async def _bounded_body(response: aiohttp.ClientResponse) -> bytes:
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > _LARGEST_ANSWER_BYTES:
            raise aiohttp.ClientPayloadError("The answer is too large.")
    return bytes(body)


def _tls(bank: BankConnection) -> ssl.SSLContext | bool:
    files = (bank.certificate_authority, bank.client_certificate)
    if not any(files):
        return True
    try:
        return _tls_context(*files, tuple(Path(file).stat().st_mtime_ns for file in files if file))
    except OSError as error:
        raise _reported(BankUnavailable(f"The certificates for the bank can't be loaded: {error}")) from error


@lru_cache(maxsize=256)
def _tls_context(authority: str | None, certificate: str | None, _changed_at: object) -> ssl.SSLContext:
    """Cached by the files' times too, so that a renewed certificate needs no restart."""
    context = ssl.create_default_context(cafile=authority)
    if certificate:
        context.load_cert_chain(certificate)
    return context
