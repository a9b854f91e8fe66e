"""The demo bank's own site: pages with the widget, the bank's half of single sign-on, and a phone."""

import html
import secrets
import time
from datetime import UTC, datetime
from pathlib import Path
from string import Template
from typing import Annotated

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from fastapi import APIRouter, Cookie, FastAPI, Response
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from jwt.algorithms import ECAlgorithm

from bank_sim import one_time_codes
from bank_sim.seeding import BankSummary
from bank_sim.visit import Pool
from cli.demo_bank.tenant import AUDIENCE, ISSUER, JWKS_PATH
from core.replies import Wire
from core.tenants import Tenant
from gateway.problems import Problem
from orchestrator.bank import BankClient, CodeLocked, Unauthorized

_FILES = Path(__file__).with_name("site")
_COOKIE = "larkspur_visit"
_VISIT_SECONDS = 900
_ASSERTION_SECONDS = 60


class _Login(Wire):
    account_number: str
    online_code: str


class _Visit(Wire):
    name: str | None = None
    assertion: str | None = None


class _Signer:
    """The site's key, new for each run."""

    def __init__(self) -> None:
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._key_id = secrets.token_hex(8)

    def key_set(self) -> dict[str, list[dict[str, object]]]:
        return {"keys": [ECAlgorithm.to_jwk(self._key.public_key(), as_dict=True) | {"kid": self._key_id}]}

    def sign(self, audience: str, seconds: int, **claims: str) -> str:
        now = int(time.time())
        standard = {
            "iss": ISSUER,
            "aud": audience,
            "iat": now,
            "exp": now + seconds,
            "jti": secrets.token_hex(),
        }
        return jwt.encode(standard | claims, self._key, "ES256", {"kid": self._key_id})

    def read(self, audience: str, token: str) -> dict[str, str] | None:
        try:
            return jwt.decode(token, self._key.public_key(), ["ES256"], audience=audience)
        except jwt.InvalidTokenError:
            return None


def add_website(
    app: FastAPI, tenant: Tenant, bank: BankClient, bank_database: Pool, summary: BankSummary
) -> None:
    router = APIRouter(include_in_schema=False)
    signer = _Signer()
    page = _page(summary)

    @router.get("/")
    async def home() -> HTMLResponse:
        return HTMLResponse(page)

    @router.get("/face-to-face")
    async def face_to_face() -> FileResponse:
        return FileResponse(_FILES / "face-to-face.html")

    @router.get("/kiosk")
    async def kiosk() -> FileResponse:
        return FileResponse(_FILES / "kiosk.html")

    @router.get(JWKS_PATH)
    async def key_set() -> dict[str, list[dict[str, object]]]:
        return signer.key_set()

    @router.post("/site/visit")
    async def log_in(login: _Login, response: Response) -> _Visit:
        try:
            customer = bank.customer(
                tenant, (await bank.login(tenant, login.account_number, login.online_code)).token
            )
        except (Unauthorized, CodeLocked) as error:
            raise Problem(401, "sign_in_refused", str(error)) from None
        name = (await customer.profile()).first_name
        await customer.logout()
        visit = signer.sign(_COOKIE, _VISIT_SECONDS, sub=login.account_number, name=name)
        response.set_cookie(_COOKIE, visit, _VISIT_SECONDS, httponly=True, samesite="strict")
        return _Visit(name=name)

    @router.get("/site/visit")
    async def current_visit(response: Response, visit: Annotated[str, Cookie(alias=_COOKIE)] = "") -> _Visit:
        response.headers["Cache-Control"] = "no-store"
        if not (claims := signer.read(_COOKIE, visit)):
            return _Visit()
        assertion = signer.sign(AUDIENCE, _ASSERTION_SECONDS, sub=claims["sub"], auth_time=claims["iat"])
        return _Visit(name=claims["name"], assertion=assertion)

    @router.delete("/site/visit", status_code=204)
    async def log_out(response: Response) -> None:
        response.delete_cookie(_COOKIE)

    @router.get("/site/phone")
    async def phone(response: Response) -> one_time_codes.Inbox:
        response.headers["Cache-Control"] = "no-store"
        return await one_time_codes.unused(bank_database, datetime.now(UTC))

    app.include_router(router)
    app.mount("/site", StaticFiles(directory=_FILES))


def _page(summary: BankSummary) -> str:
    rows = "".join(
        "<tr>"
        + "".join(f"<td>{html.escape(cell)}</td>" for cell in (row.name, row.account_number, row.online_code))
        + "</tr>"
        for row in summary.sign_ins
    )
    rows = rows or '<tr><td colspan="3">Use a customer from your bank data.</td></tr>'
    return Template((_FILES / "index.html").read_text(encoding="utf-8")).substitute(sample_customers=rows)
