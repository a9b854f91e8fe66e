"""Disputed charges and reports of fraud."""

from bank_sim.visit import Refusal, Visit, business_days_after, from_row, new_reference, not_found
from core.bank_api import Dispute, NewDispute

_ANSWER_BUSINESS_DAYS = 10


async def disputes(visit: Visit) -> list[Dispute]:
    """Nobody here decides one, so it closes when its answer is due."""
    rows = await visit.db.fetch(
        """SELECT *, CASE WHEN answer_by < $2 THEN 'closed' ELSE 'open' END AS status
           FROM disputes WHERE customer_id = $1 ORDER BY created_at DESC""",
        visit.customer_id,
        visit.now.date(),
    )
    return [from_row(Dispute, row) for row in rows]


async def open_dispute(visit: Visit, dispute: NewDispute) -> Dispute:
    if dispute.transaction_id:
        await _check_charge(visit, dispute.transaction_id)
    [row] = await visit.db.fetch(
        """INSERT INTO disputes (customer_id, reference, transaction_id, reason, answer_by)
           VALUES ($1, $2, $3, $4, $5) RETURNING *, 'open' AS status""",
        visit.customer_id,
        new_reference("D"),
        dispute.transaction_id,
        dispute.reason,
        business_days_after(visit.now, _ANSWER_BUSINESS_DAYS),
    )
    return from_row(Dispute, row)


async def _check_charge(visit: Visit, transaction_id: str) -> None:
    charge = await visit.db.fetchrow(
        """SELECT amount, status, reference FROM transactions JOIN accounts ON accounts.id = account_id
           LEFT JOIN disputes ON transaction_id = transactions.id
           WHERE accounts.customer_id = $1 AND transactions.id::text = $2""",
        visit.customer_id,
        transaction_id,
    )
    if not charge:
        raise not_found("transaction")
    if charge["status"] != "posted":
        raise Refusal(422, "not_posted", "Only a charge that has been posted can be disputed.")
    if charge["amount"] >= 0:
        raise Refusal(422, "not_a_charge", "Only money that went out can be disputed.")
    if reference := charge["reference"]:
        raise Refusal(409, "already_disputed", f"That charge is already disputed, as {reference}.")
