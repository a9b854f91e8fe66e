"""The billers and people whom a customer may pay."""

import re

from bank_sim.visit import Refusal, Visit, from_row, not_found
from core.bank_api import NewPayee, Payee


async def payees(visit: Visit) -> list[Payee]:
    rows = await visit.db.fetch(
        "SELECT id, name FROM payees WHERE customer_id = $1 ORDER BY name", visit.customer_id
    )
    return [from_row(Payee, row) for row in rows]


async def add(visit: Visit, new: NewPayee) -> Payee:
    for saved in await payees(visit):
        if saved.name.casefold().split() == new.name.casefold().split():
            raise Refusal(422, "payee_exists", f"{saved.name} is a saved payee already.")
    if new.routing_number and not is_routing_number(new.routing_number):
        raise Refusal(422, "invalid_routing_number", "That isn't a valid routing number.")
    [row] = await visit.db.fetch(
        """INSERT INTO payees (customer_id, name, account_number, routing_number)
           VALUES ($1, $2, $3, $4) RETURNING id, name""",
        *(visit.customer_id, new.name, new.account_number, new.routing_number),
    )
    return from_row(Payee, row)


async def remove(visit: Visit, payee_id: str) -> Payee:
    if not (payee := next((each for each in await payees(visit) if each.id == payee_id), None)):
        raise not_found("payee")
    if await visit.db.fetchval(
        "SELECT true FROM payments WHERE customer_id = $1 AND recipient_id = $2 AND status = 'scheduled'",
        *(visit.customer_id, payee.id),
    ):
        raise Refusal(422, "payee_in_use", f"A payment to {payee.name} is still scheduled. Cancel it first.")
    await visit.db.execute("DELETE FROM payees WHERE id = $1", payee.id)
    return payee


def is_routing_number(text: str) -> bool:
    """By the ABA's checksum."""
    if not re.fullmatch("[0-9]{9}", text):
        return False
    total = sum(int(digit) * weight for digit, weight in zip(text, (3, 7, 1) * 3, strict=True))
    return total > 0 and total % 10 == 0
