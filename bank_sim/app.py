"""The simulated bank as an ASGI application, whose every error is `{"error", "code"}`."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bank_sim.routes import router
from bank_sim.visit import Refusal
from core.bank_api import Error
from core.database import DATABASE_DOWN
from core.validation import describe_faults

_LARGEST_BODY_BYTES = 32_768
_DESCRIPTION = """What Virtual Banker asks of a bank. Money is a decimal string.

Whatever changes something takes an `Idempotency-Key`. A repeat gets the first answer and changes nothing;
the same key with another request is refused. 401 means that the customer is not signed in, 403 that the
caller is not the gateway, and any other 4xx with an error that nothing changed. A 409 may also mean that the
first call with that key is still running."""


def create_app() -> FastAPI:
    """Before it serves, `app.state.service` must be set to a `Service`."""
    app = FastAPI(
        title="Bank API",
        version="1",
        description=_DESCRIPTION,
        responses={"4XX": {"model": Error}, "5XX": {"model": Error}},
        generate_unique_id_function=lambda route: route.name,
        # These pages would load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.add_middleware(_BodyLimit)
    app.include_router(router)
    for kind in (Refusal, RequestValidationError, HTTPException, *DATABASE_DOWN):
        app.add_exception_handler(kind, _answer_error)
    return app


class _BodyLimit:
    """FastAPI's own limit refuses in plain text."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        room = _LARGEST_BODY_BYTES

        async def receive_while_there_is_room() -> Message:
            nonlocal room
            message = await receive()
            room -= len(message.get("body", b""))
            if room < 0:
                raise HTTPException(413, f"A request may have at most {_LARGEST_BODY_BYTES // 1024} KiB.")
            return message

        await self._app(scope, receive_while_there_is_room, send)


async def _answer_error(_: Request, error: Exception) -> JSONResponse:
    match error:
        case Refusal():
            refusal = error
        case RequestValidationError():
            refusal = Refusal(422, "invalid_request", describe_faults(error.errors()))
        case HTTPException():
            refusal = Refusal(error.status_code, "invalid_request", error.detail, dict(error.headers or {}))
        case _:
            refusal = Refusal(503, "unavailable", "The bank's database can't be reached.")
    # A fault's message may quote the caller's text, which need not be valid Unicode.
    body = Error(error=str(refusal).encode(errors="replace").decode(), code=refusal.code)
    return JSONResponse(body.model_dump(), refusal.status, refusal.headers)
