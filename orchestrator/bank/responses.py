"""What a response proves. Proxies and firewalls answer too, and know nothing of what the bank has done."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import tzinfo
from typing import TypeVar

import structlog
from pydantic import BaseModel, ValidationError

from core import bank_api as api
from orchestrator.bank.errors import (
    BankError,
    BankRefused,
    BankUnavailable,
    CodeLocked,
    MissingRoute,
    OutcomeUnknown,
    Unauthorized,
)

log = structlog.get_logger()
Body = TypeVar("Body", bound=BaseModel)

_DEFAULT_LOCK_SECONDS = 900
_NO_SUCH_ROUTE = (404, 405, 501)
_TURNED_AWAY = (403, 429)
# The Idempotency-Key draft answers 409 while the first call is running, and some servers 423 or 425.
_MAY_BE_RUNNING = (408, 409, 423, 425)
_SETTLED_CONFLICTS = ("insufficient_funds", "card_cancelled", "already_disputed", "not_scheduled")


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str]
    body: bytes
    route: str
    """For the log, so without any id: "GET cards"."""

    @property
    def error(self) -> api.Error | None:
        """The Bank API's own, which has both fields. Frameworks' default pages have one at most."""
        try:
            error = api.Error.model_validate_json(self.body)
        except ValidationError:
            return None
        return error if "code" in error.model_fields_set else None

    @property
    def is_missing(self) -> bool:
        return self.status in _NO_SUCH_ROUTE

    def raise_if_locked(self) -> None:
        if self.status in (423, 429):
            wait = self.headers.get("Retry-After", "")
            raise CodeLocked(int(wait) if wait.isdecimal() else _DEFAULT_LOCK_SECONDS)

    def read(self, body: type[Body], time_zone: tzinfo | None = None) -> Body:
        """The answer to a call that changes nothing."""
        if self.is_missing:
            raise reported(MissingRoute(), status=self.status, route=self.route)
        is_refusal = 400 <= self.status < 500 and self.status not in (401, 408, *_TURNED_AWAY)
        if is_refusal and (error := self.error):
            raise BankRefused(error.code, error.error)
        return self._success(body, BankUnavailable, time_zone)

    def pdf(self) -> bytes:
        if self.status == 200 and self.body.startswith(b"%PDF-"):
            return self.body
        if self.status != 200:
            self.read(api.Error)  # raises what the status means
        raise reported(BankUnavailable("The bank's file is no PDF."))

    def receipt(self, body: type[Body]) -> Body:
        """The answer to a change. Whatever isn't the bank's own last word leaves the outcome unknown."""
        if self.status == 401 and not self.error:
            raise reported(OutcomeUnknown("Something other than the Bank API answered with status 401."))
        if 400 <= self.status < 500 and self.status != 401 and (error := self.error):
            if self.status in _TURNED_AWAY:
                raise reported(
                    BankUnavailable(f"The bank turned the gateway away with status {self.status}.")
                )
            if self.status not in _MAY_BE_RUNNING or error.code in _SETTLED_CONFLICTS:
                raise BankRefused(error.code, error.error)
        return self._success(body, OutcomeUnknown)

    def _success(self, body: type[Body], otherwise: type[BankError], time_zone: tzinfo | None = None) -> Body:
        if self.status == 401:
            raise Unauthorized("The bank doesn't accept this sign-in.")
        if not 200 <= self.status < 300 or self.status == 202:
            raise reported(otherwise(f"The bank answered with status {self.status}."), route=self.route)
        try:
            return body.model_validate_json(self.body, context=time_zone)
        except ValidationError as error:
            place = ".".join(map(str, error.errors()[0]["loc"])) or "its body"
            raise reported(
                otherwise(f"The bank's answer is malformed at {place}."), route=self.route
            ) from None


def reported(error: BankError, **details: object) -> BankError:
    log.warning("bank_call_failed", reason=str(error), **details)
    return error
