"""Orders not to pay a check."""

import re
from datetime import timedelta
from decimal import Decimal

from bank_sim import ledger
from bank_sim.visit import Refusal, Visit, from_row, new_reference
from core.bank_api import NewStopPayment, StopPayment, StopPayments

_FEE = Decimal("25.00")
_LASTS = timedelta(days=180)


async def stop_payments(visit: Visit) -> StopPayments:
    rows = await visit.db.fetch(
        """SELECT stop_payments.* FROM stop_payments JOIN accounts ON accounts.id = account_id
           WHERE customer_id = $1 AND expires_on >= $2 ORDER BY stop_payments.position DESC""",
        *(visit.customer_id, visit.earliest_today),
    )
    return StopPayments(stop_payments=[from_row(StopPayment, row) for row in rows], fee=_FEE)


async def stop(visit: Visit, order: NewStopPayment) -> StopPayment:
    account = ledger.pick(await ledger.accounts(visit), order.account_id)
    if not account.is_everyday:
        raise Refusal(422, "no_checks", "Checks aren't written on that account.")
    if not re.fullmatch("[0-9]{1,12}", order.check_number):
        raise Refusal(422, "invalid_check_number", "A check's number is 1 to 12 digits.")
    number = str(int(order.check_number))
    if await visit.db.fetchval(
        """SELECT true FROM transactions
           WHERE account_id = $1 AND check_number::bigint = $2 AND status = 'posted' AND amount < 0""",
        *(account.id, int(number)),
    ):
        raise Refusal(422, "check_posted", f"Check {number} has already been paid.")
    for earlier in (await stop_payments(visit)).stop_payments:
        if (earlier.account_id, earlier.check_number) == (account.id, number):
            raise Refusal(
                422, "already_stopped", f"Check {number} is already stopped, as {earlier.reference}."
            )
    await ledger.withdraw(visit, account, _FEE, "fee", "Stop payment fee", "fees")
    [row] = await visit.db.fetch(
        """INSERT INTO stop_payments (reference, account_id, check_number, expires_on)
           VALUES ($1, $2, $3, $4) RETURNING *""",
        *(new_reference("S"), account.id, number, visit.now.date() + _LASTS),
    )
    return from_row(StopPayment, row)
