"""One HTTP call to a bank, within its deadline and size limit."""

import ssl
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import aiohttp
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from core.tenants import BankConnection
from orchestrator.bank.errors import BankUnavailable, OutcomeUnknown
from orchestrator.bank.responses import Response, reported

_LARGEST_ANSWER_BYTES = 4_000_000


async def send(
    http: aiohttp.ClientSession,
    bank: BankConnection,
    method: str,
    path: str,
    *,
    token: str | None = None,
    key: str | None = None,
    body: BaseModel | Mapping[str, object] | None = None,
    query: Mapping[str, str] | None = None,
) -> Response:
    """One call under /api, whatever its status. With an idempotency `key` it counts as a change."""
    headers = {
        "Authorization": token and f"Bearer {token}",
        "Idempotency-Key": key,
        "X-Client-Secret": bank.client_secret and bank.client_secret.get_secret_value(),
    }
    try:
        async with http.request(
            method,
            f"{bank.url.rstrip('/')}/api/{path}",
            params=query,
            json=as_json(body),
            headers={name: value for name, value in headers.items() if value},
            ssl=_tls(bank),
            allow_redirects=False,
            middlewares=[_send_once] if key else None,
            timeout=aiohttp.ClientTimeout(total=bank.timeout_seconds),
        ) as response:
            route = f"{method} {path.partition('/')[0]}"
            return Response(response.status, response.headers, await _bounded_body(response), route)
    except aiohttp.ClientConnectorError as error:
        raise reported(BankUnavailable(f"The bank can't be reached: {error}")) from error
    except (aiohttp.ClientError, TimeoutError) as error:
        silence = OutcomeUnknown if key else BankUnavailable
        raise reported(silence(f"The bank didn't answer ({type(error).__name__}).")) from error


def as_json(body: BaseModel | Mapping[str, object] | None) -> object:
    return (
        body.model_dump(mode="json", exclude_unset=True)
        if isinstance(body, BaseModel)
        else to_jsonable_python(body)
    )


async def _send_once(
    request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp repeats a PUT whose connection broke. If that can't connect, the first would look unsent."""
    try:
        return await handler(request)
    except aiohttp.ClientConnectorError:
        raise
    except aiohttp.ClientConnectionError as error:
        raise reported(OutcomeUnknown(f"The bank didn't answer ({type(error).__name__}).")) from error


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
        raise reported(BankUnavailable(f"The certificates for the bank can't be loaded: {error}")) from error


@lru_cache(maxsize=256)
def _tls_context(authority: str | None, certificate: str | None, _changed_at: object) -> ssl.SSLContext:
    """Cached by the files' times too, so that a renewed certificate needs no restart."""
    context = ssl.create_default_context(cafile=authority)
    if certificate:
        context.load_cert_chain(certificate)
    return context
