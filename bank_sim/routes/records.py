"""Accounts, transactions and statements."""

from datetime import date
from typing import Annotated, get_args
from uuid import UUID
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field, model_validator

from bank_sim import ledger, statements
from bank_sim.dependencies import VisitDep
from core import bank_api as api

_LARGEST_PAGE = 1000
_STATUS = f"({'|'.join(get_args(api.TransactionStatus))})"
_Day = Annotated[date, Field(ge=date(1900, 1, 1), le=date(9000, 1, 1))]

router = APIRouter()


class _TransactionQuery(BaseModel, use_attribute_docstrings=True):
    account_id: api.Line | None = None
    """An account's id, or `all`. Unset, the account signed in with."""
    status: str = Field("posted", pattern=f"^{_STATUS}(,{_STATUS})*$")
    """Any of `posted`, `pending` and `declined`, with commas between."""
    start_date: _Day | None = None
    """The first day that counts."""
    end_date: _Day | None = None
    """The last day that counts."""
    time_zone: api.TimeZone = ZoneInfo("UTC")
    """Decides when those days begin and end."""
    limit: int = Field(50, ge=1)
    """A page holds at most 1,000, whatever is asked for."""
    cursor: UUID | None = None
    """The previous page's `next_cursor`."""

    @model_validator(mode="before")
    @classmethod
    def _blank_is_unset(cls, query: dict[str, object]) -> dict[str, object]:
        return {name: value for name, value in query.items() if value != ""}


@router.get("/balance", response_model=api.Balance)
async def balance(visit: VisitDep) -> api.Account:
    """Of the account signed in with."""
    return ledger.pick(await ledger.accounts(visit), None)


@router.get("/accounts")
async def list_accounts(visit: VisitDep) -> api.Accounts:
    return api.Accounts(accounts=await ledger.accounts(visit))


@router.get("/accounts/{account_id}/balance", response_model=api.Balance)
async def account_balance(account_id: api.Line, visit: VisitDep) -> api.Account:
    return ledger.pick(await ledger.accounts(visit), account_id)


@router.get("/transactions")
async def list_transactions(
    query: Annotated[_TransactionQuery, Query()], visit: VisitDep
) -> api.Transactions:
    return await ledger.transactions(
        visit,
        query.account_id,
        query.status.split(","),
        query.start_date,
        query.end_date,
        query.time_zone,
        min(query.limit, _LARGEST_PAGE),
        query.cursor,
    )


@router.get("/statements")
async def list_statements(visit: VisitDep) -> api.Statements:
    return api.Statements(statements=await statements.statements(visit))


@router.get(
    "/statements/{statement_id}/file",
    response_class=Response,
    responses={200: {"content": {"application/pdf": {}}}},
)
async def statement_file(statement_id: api.Line, visit: VisitDep) -> Response:
    return Response(await statements.file(visit, statement_id), media_type="application/pdf")
