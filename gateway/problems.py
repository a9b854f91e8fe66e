"""Every error leaves the gateway as an RFC 9457 problem document."""

from collections.abc import Mapping
from http import HTTPStatus

import structlog
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from redis import RedisError
from starlette.exceptions import HTTPException

from core.assertions import AssertionRefused, KeysUnavailable
from core.database import DATABASE_DOWN
from core.replies import Wire
from core.telemetry import ERRORS
from core.tenant_store import UnknownTenant
from core.validation import describe_faults
from orchestrator import errors, statements
from orchestrator.bank import BankError
from orchestrator.staff.errors import (
    HandOffOver,
    HandOffTaken,
    StaffRefused,
    TicketNotOpen,
    UnknownTicket,
    UnseenMessage,
)
from rag.content import Unreadable
from rag.library import LibraryUnavailable
from rag.search.curated import InvalidAnswer

MEDIA_TYPE = "application/problem+json"
STORES_DOWN = (*DATABASE_DOWN, RedisError)

_REFUSALS: dict[type[Exception], tuple[int, str]] = {
    UnknownTenant: (404, "unknown_tenant"),
    AssertionRefused: (401, "invalid_assertion"),
    KeysUnavailable: (503, "keys_unavailable"),
    errors.SignInRefused: (401, "sign_in_refused"),
    errors.SignInLocked: (429, "sign_in_locked"),
    errors.NotSignedIn: (403, "not_signed_in"),
    errors.ConfirmationVoid: (409, "confirmation_void"),
    errors.UnknownConversation: (404, "unknown_conversation"),
    errors.SessionClosed: (401, "session_closed"),
    errors.SessionBusy: (429, "session_busy"),
    statements.UnknownStatement: (404, "unknown_statement"),
    statements.StatementRefused: (403, "statement_refused"),
    statements.StepUpRequired: (403, "step_up_required"),
    StaffRefused: (401, "staff_refused"),
    HandOffTaken: (409, "hand_off_taken"),
    HandOffOver: (404, "unknown_hand_off"),
    UnseenMessage: (409, "unseen_message"),
    UnknownTicket: (404, "unknown_request"),
    TicketNotOpen: (409, "request_not_open"),
    Unreadable: (422, "unreadable_document"),
    InvalidAnswer: (422, "invalid_answer"),
    LibraryUnavailable: (503, "documents_unavailable"),
}

log = structlog.get_logger()


class ProblemDocument(Wire):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    code: str
    """Stable, for programs."""


class Problem(Exception):
    def __init__(
        self,
        status: int,
        code: str,
        detail: str,
        *,
        retry_after: int | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code
        self.detail = detail
        self.headers = dict(headers or {})
        if status in (429, 503):
            self.headers["Retry-After"] = str(retry_after or 1)
        if status == 401:
            self.headers["WWW-Authenticate"] = "Bearer"

    def response(self) -> JSONResponse:
        ERRORS.labels(self.code).inc()
        title = HTTPStatus(self.status).phrase
        document = ProblemDocument(title=title, status=self.status, detail=self.detail, code=self.code)
        return JSONResponse(document.model_dump(), self.status, self.headers, MEDIA_TYPE)


def as_problem(error: Exception) -> Problem:
    """What a client is told of any exception."""
    if isinstance(error, Problem):
        return error
    if refusal := _REFUSALS.get(type(error)):
        return Problem(*refusal, str(error), retry_after=getattr(error, "retry_after", None))
    if isinstance(error, RequestValidationError):
        return Problem(422, "invalid_request", describe_faults(error.errors()))
    if isinstance(error, HTTPException):
        if isinstance(error.__cause__, Problem):  # raised while FastAPI read the body
            return error.__cause__
        code = HTTPStatus(error.status_code).name.lower()
        return Problem(error.status_code, code, error.detail, headers=error.headers)
    if isinstance(error, BankError):
        return Problem(
            503, "bank_unavailable", "The bank isn't answering just now. Please try again shortly."
        )
    if isinstance(error, STORES_DOWN):
        log.warning("store_unavailable", cause=type(error).__name__)
        return Problem(503, "unavailable", "The service is briefly unavailable. Please try again.")
    return Problem(500, "internal_error", "Something went wrong on our side.")


def answer_with_problems(app: FastAPI) -> None:
    async def respond(_: Request, error: Exception) -> JSONResponse:
        return as_problem(error).response()

    known = (Problem, RequestValidationError, HTTPException, BankError, *_REFUSALS, *STORES_DOWN)
    for kind in (*known, Exception):
        app.add_exception_handler(kind, respond)
