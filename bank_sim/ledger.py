"""Accounts and their entries. A balance changes only together with an entry."""

from datetime import date, datetime, time
from decimal import Decimal
from uuid import UUID
from zoneinfo import ZoneInfo

from bank_sim import bills
from bank_sim.visit import Refusal, Visit, from_row, not_found
from core.bank_api import Account, Transaction, Transactions

_LARGEST_BALANCE = Decimal("9999999999.99")


async def accounts(visit: Visit, billed_on: date | None = None) -> list[Account]:
    """Each with its bill of today, or with that of another day as things stand."""
    rows = await visit.db.fetch(
        """SELECT *, id = $2 AS primary,
                  CASE WHEN account_type NOT IN ('loan', 'certificate') THEN balance + (
                      SELECT coalesce(sum(amount), 0) FROM transactions
                      WHERE account_id = accounts.id AND status = 'pending' AND amount < 0
                  ) END AS available_balance
           FROM accounts WHERE customer_id = $1 ORDER BY position""",
        visit.customer_id,
        visit.account_id,
    )
    day = billed_on or visit.earliest_today
    return [
        account.model_copy(update={"payment_due": bills.bill_on(day, account, row)})
        for row in rows
        for account in [from_row(Account, row)]
    ]


def name_of(account: Account) -> str:
    return f"{account.account_type.replace('_', ' ')} ending {account.account_number[-4:]}"


def pick(own: list[Account], account_id: str | None) -> Account:
    """Without an id, the account signed in with."""
    for account in own:
        if account.id == account_id or (account_id is None and account.primary):
            return account
    raise not_found("account")


async def transactions(
    visit: Visit,
    account_id: str | None,
    statuses: list[str],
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
                      amount, balance_after, status, decline_reason, check_number
               FROM transactions
               WHERE account_id = own.id AND status = ANY ($7)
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
        statuses,
    )
    page = [from_row(Transaction, row) for row in rows[:limit]]
    return Transactions(transactions=page, next_cursor=page[-1].id if len(rows) > limit else None)


async def withdraw(
    visit: Visit, account: Account, amount: Decimal, transaction_type: str, description: str, category: str
) -> Decimal:
    if amount > account.available:
        held = " Part of its balance is held for pending charges." if amount <= account.balance else ""
        raise Refusal(409, "insufficient_funds", f"There isn't enough money in that account.{held}")
    return await post(visit, account, -amount, transaction_type, description, category)


async def post(
    visit: Visit, account: Account, amount: Decimal, transaction_type: str, description: str, category: str
) -> Decimal:
    """Adds an entry to an account that was read under the customer's lock, and returns the new balance."""
    balance = account.balance + amount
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
