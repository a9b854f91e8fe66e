"""What happens to a request before it is routed: cross-origin rules, overload and size."""

import asyncio
import time
from contextlib import suppress

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core.tenant_store import TenantStore
from gateway.problems import STORES_DOWN, Problem

MAX_BODY_BYTES = 64 * 1024
_BODY_DEADLINE_SECONDS = 15
_ORIGINS_FRESH_SECONDS = 1


def _is_api_request(scope: Scope) -> bool:
    return bool(scope["type"] == "http" and scope["path"].startswith("/v1/"))


class TenantOrigins(CORSMiddleware):
    """Lets browsers call the API from any tenant's site. The guard holds each call to its own tenant's."""

    def __init__(self, app: ASGIApp, tenants: TenantStore) -> None:
        super().__init__(
            app,
            allow_methods=["GET", "POST", "DELETE"],
            allow_headers=["Authorization", "Content-Type"],
            expose_headers=["Date", "Retry-After"],
        )
        self._tenants = tenants
        self._read_at = float("-inf")
        self._reading = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The staff console is served from the gateway's own origin.
        if not _is_api_request(scope) or scope["path"].startswith("/v1/staff/"):
            return await self.app(scope, receive, send)
        origin = Headers(scope=scope).get("origin")
        if origin and not self.is_allowed_origin(origin):
            await self._read_origins()
        return await super().__call__(scope, receive, send)

    async def _read_origins(self) -> None:
        asked_at = time.monotonic()
        async with self._reading:
            if self._read_at < asked_at:
                # Unknown origins wait their turn, so they cost at most one reading a second.
                await asyncio.sleep(max(0, self._read_at + _ORIGINS_FRESH_SECONDS - time.monotonic()))
                with suppress(*STORES_DOWN):
                    tenants = await self._tenants.all()
                    self.allow_origins = {origin for tenant in tenants for origin in tenant.allowed_origins}
                self._read_at = time.monotonic()


class AdmissionControl:
    """Refuses overload and oversized or stalled bodies, and keeps the API's answers out of caches.

    A route that takes larger bodies sets `request.state.max_body_bytes` before it reads one.
    """

    def __init__(self, app: ASGIApp, max_in_flight: int) -> None:
        self._app = app
        self._max_in_flight = max_in_flight
        self._in_flight = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _is_api_request(scope):
            return await self._app(scope, receive, send)
        if self._in_flight >= self._max_in_flight:
            refusal = Problem(503, "overloaded", "The service is very busy. Please try again in a moment.")
            return await refusal.response()(scope, receive, send)
        self._in_flight += 1
        try:
            return await self._app(scope, _bounded(scope, receive), _uncached(send))
        finally:
            self._in_flight -= 1


def _bounded(scope: Scope, receive: Receive) -> Receive:
    declared = int(Headers(scope=scope).get("content-length", 0))
    received = 0

    def check(size: int) -> None:
        limit = scope.get("state", {}).get("max_body_bytes", MAX_BODY_BYTES)
        if size > limit:
            raise Problem(413, "body_too_large", f"The body may have at most {limit // 1024:,} KiB.")

    async def receive_within_limits() -> Message:
        nonlocal received
        check(declared)
        try:
            async with asyncio.timeout(_BODY_DEADLINE_SECONDS):
                message = await receive()
        except TimeoutError:
            raise Problem(408, "body_stalled", f"The body stopped for {_BODY_DEADLINE_SECONDS} s.") from None
        received += len(message.get("body", b""))
        check(received)
        return message

    return receive_within_limits


def _uncached(send: Send) -> Send:
    async def send_uncached(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(
                {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
            )
        await send(message)

    return send_uncached
