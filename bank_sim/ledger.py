"""Accounts and their entries. A balance changes only together with an entry."""

from datetime import date, datetime, time
from decimal import Decimal
from uuid import UUID
from zoneinfo import ZoneInfo

from bank_sim.visit import Refusal, Visit, from_row, not_found
from core.bank_api import Account, Transaction, Transactions

_LARGEST_BALANCE = Decimal("9999999999.99")


async def accounts(visit: Visit) -> list[Account]:
    rows = await visit.db.fetch(
        """SELECT id, account_number, account_type, currency, balance, credit_limit, id = $2 AS primary
           FROM accounts WHERE customer_id = $1 ORDER BY position""",
        visit.customer_id,
        visit.account_id,
    )
    return [from_row(Account, row) for row in rows]


def pick(own: list[Account], account_id: str | None) -> Account:
    """Without an id, the account signed in with."""
    for account in own:
        if account.id == account_id or (account_id is None and account.primary):
            return account
    raise not_found("account")


async def transactions(
    visit: Visit,
    account_id: str | None,
    first_day: date | None,
    last_day: date | None,
    time_zone: ZoneInfo,
    limit: int,
    cursor: UUID | None,
) -> Transactions:
    if first_day and last_day and first_day > last_day:
        raise Refusal(422, "invalid_date", "start_date is after end_date.")
    own = await accounts(visit)
    currencies = {a.id: a.currency for a in (own if account_id == "all" else [pick(own, account_id)])}
    # Each account's newest entries come straight off the index, however long its history.
    rows = await visit.db.fetch(
        """SELECT entry.*, currency
           FROM unnest($1::uuid[], $2::text[]) AS own (id, currency), LATERAL (
               SELECT id, position, account_id, transaction_date, transaction_type, description, category,
                      amount, balance_after
               FROM transactions
               WHERE account_id = own.id
                 AND ($3::timestamptz IS NULL OR transaction_date >= $3)
                 AND ($4::timestamptz IS NULL OR transaction_date <= $4)
                 AND ($5::uuid IS NULL OR (transaction_date, position) < (
                     SELECT transaction_date, position FROM transactions
                     WHERE id = $5 AND account_id = ANY ($1)))
               ORDER BY transaction_date DESC, position DESC LIMIT $6) AS entry
           ORDER BY transaction_date DESC, position DESC LIMIT $6""",
        list(currencies),
        list(currencies.values()),
        first_day and datetime.combine(first_day, time.min, time_zone),
        last_day and datetime.combine(last_day, time.max, time_zone),
        cursor,
        limit + 1,
    )
    page = [from_row(Transaction, row) for row in rows[:limit]]
    return Transactions(transactions=page, next_cursor=page[-1].id if len(rows) > limit else None)


async def post(
    visit: Visit, account: Account, amount: Decimal, transaction_type: str, description: str, category: str
) -> Decimal:
    """Adds an entry to an account that was read under the customer's lock, and returns the new balance."""
    balance = account.balance + amount
    if amount < 0 and balance < 0:
        raise Refusal(409, "insufficient_funds", "There isn't enough money in that account.")
    if balance > _LARGEST_BALANCE:
        raise Refusal(422, "invalid_amount", "The receiving account can't hold that much.")
    await visit.db.execute(
        """WITH updated AS (UPDATE accounts SET balance = $7, updated_at = $2 WHERE id = $1)
           INSERT INTO transactions (
               account_id, transaction_date, transaction_type, description, category, amount, balance_after)
           VALUES ($1, $2, $3, $4, $5, $6, $7)""",
        account.id,
        visit.now,
        transaction_type,
        description,
        category,
        amount,
        balance,
    )
    return balance
