"""What a route can ask for in its signature. All are coroutines, or FastAPI would use a thread for each."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from core.sessions import Session
from gateway.services import GatewayServices

_bearer = HTTPBearer(auto_error=False)


async def _services(connection: HTTPConnection) -> GatewayServices:
    services: GatewayServices = connection.app.state.services
    return services


async def _token(credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    return credentials.credentials if credentials else ""


ServicesDep = Annotated[GatewayServices, Depends(_services)]
TokenDep = Annotated[str, Depends(_token)]


async def _session(request: Request, session_id: str, token: TokenDep, services: ServicesDep) -> Session:
    return await services.guard.admit(request, session_id, token)


SessionDep = Annotated[Session, Depends(_session)]
