"""What the routes are handed: the service's parts, the caller, and a way to change something once."""

import hmac
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Header, Request
from fastapi.responses import JSONResponse
from fastapi.security import APIKeyHeader, HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel

from bank_sim.operations import Change, run_once
from bank_sim.settings import BankSettings
from bank_sim.sign_in import authenticate
from bank_sim.visit import Clock, Pool, Refusal, Visit
from core.assertions import AssertionVerifier

IDEMPOTENCY_KEY = r"^[!-~]{1,200}$"


@dataclass(frozen=True)
class Service:
    pool: Pool
    settings: BankSettings
    clock: Clock
    verifier: AssertionVerifier = field(default_factory=AssertionVerifier)


async def _service(request: Request) -> Service:
    """The dependencies of every call await this themselves: FastAPI's resolving costs more than a query."""
    service: Service = request.app.state.service
    return service


ServiceDep = Annotated[Service, Depends(_service)]


async def check_client(
    request: Request,
    given: Annotated[str | None, Depends(APIKeyHeader(name="X-Client-Secret", auto_error=False))],
) -> None:
    secret = (await _service(request)).settings.bank_client_secret
    if secret and not hmac.compare_digest((given or "").encode(), secret.get_secret_value().encode()):
        raise Refusal(403, "unknown_client", "X-Client-Secret is missing or wrong.")


_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _token(bearer: _Bearer) -> str:
    return bearer.credentials if bearer else ""


TokenDep = Annotated[str, Depends(_token)]


async def _visit(request: Request, bearer: _Bearer) -> Visit:
    service = await _service(request)
    return await authenticate(service.pool, await _token(bearer), service.clock())


VisitDep = Annotated[Visit, Depends(_visit)]
_Once = Callable[[BaseModel | None, Change], Awaitable[JSONResponse]]


async def _once(
    request: Request,
    service: ServiceDep,
    visit: VisitDep,
    key: Annotated[str, Header(alias="Idempotency-Key", pattern=IDEMPOTENCY_KEY)],
) -> _Once:
    async def once(body: BaseModel | None, change: Change) -> JSONResponse:
        asked = f"{request.scope['path']!a} {body.model_dump_json(exclude_unset=True) if body else ''}"
        status, result = await run_once(service.pool, service.clock, visit, key, asked, change)
        return JSONResponse(result, status)

    return once


OnceDep = Annotated[_Once, Depends(_once)]
