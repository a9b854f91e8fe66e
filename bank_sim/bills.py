"""What is due on a card or loan. A bill stays until its minimum is paid and its day is over."""

from datetime import date
from decimal import Decimal

import asyncpg
from dateutil.relativedelta import relativedelta

from bank_sim.visit import Visit
from core.bank_api import Account, PaymentDue

_NOTHING = Decimal("0.00")
_LEAST_MINIMUM = Decimal("25.00")
_MINIMUM_SHARE = Decimal("0.02")


def owed(account: Account) -> Decimal:
    return max(-account.balance, _NOTHING) if account.payoff_amount is None else account.payoff_amount


def card_minimum(statement_balance: Decimal) -> Decimal:
    return min(statement_balance, max(_LEAST_MINIMUM, round(statement_balance * _MINIMUM_SHARE, 2)))


def bill_on(day: date, account: Account, row: asyncpg.Record) -> PaymentDue | None:
    """Later bills need no storing, since nothing but a payment changes what is owed here."""
    if not row["due_date"]:
        return None
    due_date, minimum, statement_balance = row["due_date"], row["minimum_due"], row["statement_balance"]
    while due_date < day and not minimum:
        due_date += relativedelta(months=1, day=row["due_day"])
        if account.account_type == "loan":
            minimum, statement_balance = min(row["instalment"], owed(account)), None
        else:
            minimum, statement_balance = card_minimum(owed(account)), owed(account)
    return PaymentDue(date=due_date, minimum=minimum, statement_balance=statement_balance)


async def lower(visit: Visit, account: Account, paid: Decimal) -> None:
    def less(figure: Decimal | None) -> Decimal | None:
        return figure and max(figure - paid, _NOTHING)

    bill = account.payment_due
    await visit.db.execute(
        """UPDATE accounts SET payoff_amount = $2, due_date = $3, minimum_due = $4, statement_balance = $5
           WHERE id = $1""",
        account.id,
        less(account.payoff_amount),
        *((bill.date, less(bill.minimum), less(bill.statement_balance)) if bill else (None, None, None)),
    )
