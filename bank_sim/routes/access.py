"""What the bank offers, and proving who the customer is."""

from typing import get_args

from fastapi import APIRouter

from bank_sim import one_time_codes, sign_in
from bank_sim.dependencies import ServiceDep, TokenDep, VisitDep
from core import bank_api as api

router = APIRouter()


@router.get("/features")
async def features() -> api.Features:
    """What the adapter can do beyond sign-in, accounts and transactions. It takes no customer's token."""
    return api.Features(features=list(get_args(api.Feature)))


@router.post("/login")
async def login(body: api.Login, service: ServiceDep) -> api.Token:
    """401 for a wrong code and an unknown account alike. 429 with `Retry-After` after five wrong codes."""
    return await sign_in.log_in(service.pool, body, service.clock())


@router.post("/token")
async def exchange_assertion(body: api.Assertion, service: ServiceDep) -> api.Token:
    """Single sign-on. The bank verifies the JWT itself, and accepts each one once."""
    return await sign_in.exchange(
        service.pool, service.verifier, service.settings, body.assertion, service.clock()
    )


@router.post("/logout")
async def logout(_: VisitDep, token: TokenDep, service: ServiceDep) -> api.Health:
    await sign_in.log_out(service.pool, token)
    return api.Health()


@router.post("/one-time-codes")
async def send_one_time_code(
    body: api.NewOneTimeCode, visit: VisitDep, token: TokenDep, service: ServiceDep
) -> api.OneTimeCode:
    """In place of this sign-in's last one. 409 with no phone or e-mail on file, 429 after too many."""
    return await one_time_codes.send(service.pool, visit, token, body.channel)


@router.post("/one-time-codes/{code_id}/check")
async def check_one_time_code(
    code_id: api.Line, body: api.Attempt, visit: VisitDep, token: TokenDep, service: ServiceDep
) -> api.Verdict:
    """A code passes once, for the sign-in that asked for it. 429 after too many wrong ones."""
    return await one_time_codes.check(service.pool, visit, token, code_id, body.code)


@router.get("/simulator/inbox", include_in_schema=False, response_model_exclude_none=True)
async def inbox(visit: VisitDep) -> one_time_codes.Inbox:
    """Stands for the customer's phone. It is no part of the Bank API."""
    return await one_time_codes.inbox(visit.db, visit.customer_id)
