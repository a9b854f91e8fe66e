"""A read-only Bank API over a folder of CSV exports: sign-in, accounts and transactions."""

import hmac
import math
import os
import secrets
import time
from datetime import date
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import ZoneInfo, available_timezones

import jwt
import limits
import typer
import uvicorn
from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from fastapi import Body, Depends, FastAPI, Header, HTTPException, Query
from fastapi.responses import JSONResponse

from .csv_files import Account, BadExport, Customer, Transaction, read

TOKEN_SECONDS = 30 * 60
WRONG_CODES = limits.parse("5 per 15 minutes")


class Refusal(HTTPException):
    def __init__(self, status: int, code: str, sentence: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(status, {"error": sentence, "code": code}, headers)


def create_app(folder: Path, client_secret: str, zone: ZoneInfo) -> FastAPI:
    customers = {row.customer_id: row for row in read(folder / "customers.csv", Customer, "customer_id")}
    listed = read(folder / "accounts.csv", Account, "account_number", customer_id=customers)
    accounts = {row.account_number: row for row in listed}
    # Ids end up in addresses and logs, so they mustn't give an account's number away.
    ids = {
        number: hmac.new(client_secret.encode(), number.encode(), "sha256").hexdigest() for number in accounts
    }
    ledgers: dict[str, list[dict[str, Any]]] = {customer_id: [] for customer_id in customers}
    for at, entry in enumerate(read(folder / "transactions.csv", Transaction, account_number=accounts)):
        account, moment = accounts[entry.account_number], entry.transaction_date
        own = {"id": str(at), "account_id": ids[entry.account_number], "currency": account.currency}
        own_time = {"transaction_date": moment.replace(tzinfo=moment.tzinfo or zone)}
        ledgers[account.customer_id].append(entry.model_dump(exclude={"account_number"}) | own | own_time)
    for ledger in ledgers.values():
        ledger.sort(key=lambda row: row["transaction_date"], reverse=True)
    hasher, signing_key = PasswordHasher(), secrets.token_bytes()
    nobody = Customer(customer_id="", code_hash=hasher.hash(secrets.token_hex()))
    attempts = limits.strategies.MovingWindowRateLimiter(limits.storage.MemoryStorage())

    def from_the_gateway(x_client_secret: Annotated[str, Header()] = "") -> None:
        if not hmac.compare_digest(x_client_secret.encode(), client_secret.encode()):
            raise Refusal(403, "unknown_client", "X-Client-Secret is missing or wrong.")

    def signed_in(authorization: Annotated[str, Header()] = "") -> Account:
        try:
            return accounts[jwt.decode(authorization.removeprefix("Bearer "), signing_key, ["HS256"])["sub"]]
        except jwt.InvalidTokenError:
            raise Refusal(401, "not_signed_in", "Sign in first.") from None

    app = FastAPI(dependencies=[Depends(from_the_gateway)], openapi_url=None)
    app.exception_handler(Refusal)(lambda _, no: JSONResponse(no.detail, no.status_code, no.headers))

    @app.post("/api/login")
    def login(account_number: Annotated[str, Body()], online_code: Annotated[str, Body()]) -> dict[str, str]:
        # An unknown account takes as long and is locked the same way, so that nobody learns which exist.
        customer = customers[accounts[account_number].customer_id] if account_number in accounts else nobody
        subject = customer.customer_id or f"unknown {account_number}"
        if not attempts.hit(WRONG_CODES, subject):
            wait = math.ceil(attempts.get_window_stats(WRONG_CODES, subject).reset_time - time.time())
            raise Refusal(429, "locked", "Too many wrong codes.", {"Retry-After": str(wait)})
        try:
            hasher.verify(customer.code_hash, online_code)
        except VerificationError:
            raise Refusal(401, "wrong_credentials", "The account number or online code is wrong.") from None
        attempts.clear(WRONG_CODES, subject)
        token = jwt.encode({"sub": account_number, "exp": int(time.time()) + TOKEN_SECONDS}, signing_key)
        return {"token": token, "customer_id": customer.customer_id, "first_name": customer.first_name}

    @app.get("/api/accounts")
    def list_accounts(used: Annotated[Account, Depends(signed_in)]) -> dict[str, Any]:
        rows = [
            row.model_dump(exclude={"customer_id"}) | {"id": ids[number], "primary": row is used}
            for number, row in accounts.items()
            if row.customer_id == used.customer_id
        ]
        return {"accounts": rows}

    @app.get("/api/transactions")
    def list_transactions(
        used: Annotated[Account, Depends(signed_in)],
        account_id: str = "all",
        start_date: date = date.min,
        end_date: date = date.max,
        time_zone: ZoneInfo | None = None,
        limit: Annotated[int, Query(ge=1, le=1000)] = 50,
        cursor: Annotated[int, Query(ge=0)] = 0,
    ) -> dict[str, Any]:
        found = [
            row
            for row in ledgers[used.customer_id]
            if account_id in ("all", row["account_id"])
            and start_date <= row["transaction_date"].astimezone(time_zone or zone).date() <= end_date
        ]
        end = cursor + limit
        return {"transactions": found[cursor:end], "next_cursor": str(end) if end < len(found) else None}

    return app


def main(folder: Path, time_zone: str = "UTC", host: str = "127.0.0.1", port: int = 8002) -> None:
    """Serve the exports in FOLDER to the gateway that sends CLIENT_SECRET."""
    if len(client_secret := os.environ.get("CLIENT_SECRET", "")) < 16:
        raise SystemExit("Set CLIENT_SECRET to the tenant's bank.client_secret, of 16 characters or more.")
    if time_zone not in available_timezones():
        raise SystemExit("--time-zone needs a name such as America/Chicago.")
    try:
        app = create_app(folder, client_secret, ZoneInfo(time_zone))
    except (BadExport, OSError) as error:
        raise SystemExit(str(error)) from None
    uvicorn.run(app, host=host, port=port)


if __name__ == "__main__":
    typer.run(main)
