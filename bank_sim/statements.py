"""Monthly statements and yearly tax forms, made from the ledger when they are asked for. Days are UTC's."""

import asyncio
import textwrap
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import asyncpg
from dateutil.relativedelta import relativedelta

from bank_sim import ledger
from bank_sim.profiles import profile
from bank_sim.text_pdf import WIDTH, text_pdf
from bank_sim.visit import Visit, not_found
from core.bank_api import Account, Statement

_MONTHS_KEPT = 24
_IS_INTEREST = "amount > 0 AND 'interest' IN (transaction_type, category)"
_DAY_WIDTH, _FIGURE_WIDTH = 12, 18
_TEXT_WIDTH = WIDTH - _DAY_WIDTH - 2 * _FIGURE_WIDTH


async def statements(visit: Visit) -> list[Statement]:
    rows = await visit.db.fetch(
        f"""SELECT account_id::text, min(day) AS first_day,
                   array_agg(DISTINCT extract(year FROM day)::integer) FILTER (
                       WHERE {_IS_INTEREST} AND account_type NOT IN ('credit_card', 'loan')) AS interest_years
            FROM transactions JOIN accounts ON accounts.id = account_id,
                 CAST(transaction_date AT TIME ZONE 'UTC' AS date) AS day
            WHERE customer_id = $1 AND status = 'posted'
            GROUP BY account_id, accounts.position ORDER BY accounts.position""",
        visit.customer_id,
    )
    found = [each for row in rows for each in _of_account(visit.now.date(), **row)]
    return sorted(found, key=lambda statement: statement.end_date, reverse=True)


def _of_account(
    today: date, account_id: str, first_day: date, interest_years: list[int] | None
) -> Iterator[Statement]:
    for months_ago in range(1, _MONTHS_KEPT + 1):
        if (start := today - relativedelta(months=months_ago, day=1)) >= first_day:
            end = start + relativedelta(day=31)
            yield Statement(
                id=f"{account_id}-{start:%Y-%m}", account_id=account_id, start_date=start, end_date=end
            )
    for year in interest_years or []:
        if year < today.year:
            yield Statement(
                id=f"{account_id}-{year}",
                account_id=account_id,
                kind="tax_form",
                start_date=date(year, 1, 1),
                end_date=date(year, 12, 31),
            )


async def file(visit: Visit, statement_id: str) -> bytes:
    if not (statement := next((each for each in await statements(visit) if each.id == statement_id), None)):
        raise not_found("statement")
    account, person = ledger.pick(await ledger.accounts(visit), statement.account_id), await profile(visit)
    start = datetime.combine(statement.start_date, time.min, UTC)
    end = datetime.combine(statement.end_date + timedelta(days=1), time.min, UTC)
    posted = "FROM transactions WHERE account_id = $1 AND status = 'posted' AND transaction_date < $2"
    entries = await visit.db.fetch(
        f"""SELECT *, {_IS_INTEREST} AS is_interest {posted} AND transaction_date >= $3
            ORDER BY transaction_date, position""",
        *(account.id, end, start),
    )
    if statement.kind == "tax_form":
        title, lines = f"Interest income for {start:%Y}", _interest(entries)
    else:
        opening = await visit.db.fetchval(f"SELECT coalesce(sum(amount), 0) {posted}", account.id, start)
        title, lines = f"Statement for {start:%B %Y}", _activity(opening, entries)
    heading = [*textwrap.wrap(f"{person.first_name} {person.last_name}", WIDTH), *_about(account, statement)]
    return await asyncio.to_thread(text_pdf, title, heading, lines)


def _about(account: Account, statement: Statement) -> list[str]:
    sign = " A balance below zero is owed." if account.is_a_debt else ""
    return [
        ledger.name_of(account).capitalize(),
        f"{statement.start_date} to {statement.end_date}. Amounts are in {account.currency}.{sign}",
        "This is from a simulated bank, and is no real record.",
        "",
    ]


def _activity(balance: Decimal, entries: Sequence[asyncpg.Record]) -> list[str]:
    lines = [*_row("Date", "Description", "Amount", "Balance"), *_row("", "Beginning balance", "", balance)]
    for entry in entries:
        balance += entry["amount"]
        lines += _entry(entry, balance)
    return lines + _row("", "Ending balance", "", balance)


def _interest(entries: Sequence[asyncpg.Record]) -> list[str]:
    earned = [entry for entry in entries if entry["is_interest"]]
    return [
        *_row("Date", "Description", "Amount"),
        *(line for entry in earned for line in _entry(entry)),
        *_row("", "Total interest earned", sum((entry["amount"] for entry in earned), Decimal(0))),
    ]


def _entry(entry: asyncpg.Record, *balance: Decimal) -> list[str]:
    check = f" (check {entry['check_number']})" if entry["check_number"] else ""
    return _row(
        str(entry["transaction_date"].date()), entry["description"] + check, entry["amount"], *balance
    )


def _row(day: str, text: str, *figures: Decimal | str) -> list[str]:
    cells = "".join(
        (each if isinstance(each, str) else f"{each:,.2f}").rjust(_FIGURE_WIDTH) for each in figures
    )
    first, *more = textwrap.wrap(text, _TEXT_WIDTH) or [""]
    return [f"{day:{_DAY_WIDTH}}{first:{_TEXT_WIDTH}}{cells}", *(" " * _DAY_WIDTH + line for line in more)]
