"""Decides who gets in: token, origin and rate, for HTTP and streams alike."""

import time
from uuid import UUID, uuid4

from starlette.requests import HTTPConnection

from core.sessions import NewSession, Session, SessionToken
from core.stores import Stores
from core.tenants import Tenant
from gateway.problems import Problem
from gateway.rate_limits import RateLimits, address_of
from gateway.settings import GatewaySettings
from gateway.tokens import Grant, SessionTokens
from orchestrator.banker import Banker
from orchestrator.errors import SessionClosed

# PostgreSQL knows whether a session is open. Redis remembers the answer for this long.
_REMEMBER_SECONDS = 600


class Guard:
    def __init__(self, stores: Stores, banker: Banker, settings: GatewaySettings, limits: RateLimits) -> None:
        self._stores = stores
        self._banker = banker
        self._settings = settings
        self._limits = limits
        self._tokens = SessionTokens(stores.vault, settings)

    async def admit_visitor(self, connection: HTTPConnection, tenant_id: str) -> Tenant:
        """For the routes that need no token."""
        await self.count_address(connection)
        tenant = await self._stores.tenants.get(tenant_id)
        _check_origin(connection, tenant)
        return tenant

    async def admit_new_session(self, connection: HTTPConnection, tenant_id: str) -> Session:
        tenant = await self.admit_visitor(connection, tenant_id)
        address = address_of(connection)
        await self._limits.spend(
            "new sessions from this address", address, self._settings.sessions_per_minute
        )
        await self._count_tenant(tenant)
        return Session(uuid4(), tenant, address)

    async def admit(
        self, connection: HTTPConnection, session_id: UUID | str, token: str, *, to_close: bool = False
    ) -> Session:
        await self.count_address(connection)
        grant = self._tokens.read(token, to_close=to_close)
        if str(grant.session_id) != str(session_id):
            raise Problem(403, "wrong_session", "The token belongs to another session.")
        return await self._admit(connection, grant, to_close=to_close)

    async def admit_by_token(self, connection: HTTPConnection, token: str) -> Session:
        """For a route whose path names no session."""
        await self.count_address(connection)
        return await self._admit(connection, self._tokens.read(token))

    async def count_turn(self, session: Session) -> None:
        """A turn on a stream costs what a request does."""
        await self._count_address(session.client_address)
        await self._count_session(session)

    async def count_address(self, connection: HTTPConnection) -> None:
        await self._count_address(address_of(connection))

    def first_tokens(self, session: Session) -> NewSession:
        grant = Grant(session.id, session.tenant.id, time.time())
        close_token = self._tokens.issue_close_token(grant)
        return NewSession(session_id=session.id, close_token=close_token, **dict(self._tokens.issue(grant)))

    def refresh(self, token: str) -> SessionToken:
        """The old token runs its course, so that requests under way and a lost answer do no harm."""
        return self._tokens.issue(self._tokens.read(token))

    async def revoke(self, session: Session) -> None:
        """Ends the session, and with it every token that it was given."""
        await self._banker.close_session(session)
        await self._stores.redis.set(_open_key(session), "no", ex=_REMEMBER_SECONDS)

    async def _admit(self, connection: HTTPConnection, grant: Grant, *, to_close: bool = False) -> Session:
        tenant = await self._stores.tenants.get(grant.tenant_id)
        _check_origin(connection, tenant)
        session = Session(grant.session_id, tenant, address_of(connection))
        if not await self._is_open(session):
            raise SessionClosed
        # Whoever has used up a session's requests mustn't be able to keep it open that way.
        if not to_close:
            await self._count_session(session)
        return session

    async def _is_open(self, session: Session) -> bool:
        if remembered := await self._stores.redis.get(_open_key(session)):
            return bool(remembered == "yes")
        is_open = await self._banker.is_open(session)
        # Never over a revocation that came in between.
        await self._stores.redis.set(
            _open_key(session), "yes" if is_open else "no", _REMEMBER_SECONDS, nx=True
        )
        return is_open

    async def _count_address(self, address: str) -> None:
        per_minute = self._settings.address_requests_per_minute
        await self._limits.spend("requests from this address", address, per_minute)

    async def _count_session(self, session: Session) -> None:
        # The session's own limit comes first, so that one client can't use up its tenant's.
        per_minute = self._settings.session_requests_per_minute
        await self._limits.spend("requests in this session", str(session.id), per_minute)
        await self._count_tenant(session.tenant)

    async def _count_tenant(self, tenant: Tenant) -> None:
        await self._limits.spend("requests for this bank", tenant.id, tenant.limits.requests_per_minute)


def _open_key(session: Session) -> str:
    return f"session-open:{session.id}"


def _check_origin(connection: HTTPConnection, tenant: Tenant) -> None:
    origin = connection.headers.get("origin")
    if origin is not None and origin not in tenant.allowed_origins:
        detail = f"{origin[:200]} isn't among the allowed_origins of the tenant {tenant.id}."
        raise Problem(403, "origin_not_allowed", detail)
