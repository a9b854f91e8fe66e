"""Freezing and replacing cards."""

import secrets
from datetime import timedelta
from typing import Literal

from bank_sim.visit import Refusal, Visit, business_days_after, from_row, new_reference, not_found
from core.bank_api import Card, Replacement

_DELIVERY_BUSINESS_DAYS = 7
_NEW_FOR = timedelta(weeks=3)


async def cards(visit: Visit) -> list[Card]:
    return [card for card in await _every_card(visit) if card.status != "cancelled"]


async def set_status(visit: Visit, card_id: str, status: Literal["active", "frozen", "cancelled"]) -> Card:
    card = next((card for card in await _every_card(visit) if card.id == card_id), None)
    if not card:
        raise not_found("card")
    if card.status == "cancelled":
        raise Refusal(409, "card_cancelled", "That card has been cancelled.")
    await visit.db.execute("UPDATE cards SET status = $2 WHERE id = $1", card.id, status)
    return card.model_copy(update={"status": status})


async def replace(visit: Visit, card_id: str) -> Replacement:
    old = await set_status(visit, card_id, "cancelled")
    arrives_by = business_days_after(visit.now, _DELIVERY_BUSINESS_DAYS)
    [new] = await visit.db.fetch(
        """INSERT INTO cards (account_id, card_type, last_four, arrives_by)
           VALUES ($1, $2, $3, $4) RETURNING *""",
        old.account_id,
        old.card_type,
        f"{(int(old.last_four) + 1 + secrets.randbelow(9999)) % 10_000:04}",
        arrives_by,
    )
    return Replacement(reference=new_reference("C"), card=from_row(Card, new), arrives_by=arrives_by)


async def _every_card(visit: Visit) -> list[Card]:
    rows = await visit.db.fetch(
        """SELECT cards.id, account_id, card_type, last_four, status,
                  CASE WHEN arrives_by >= $2 THEN arrives_by END AS arrives_by
           FROM cards JOIN accounts ON accounts.id = account_id
           WHERE customer_id = $1 ORDER BY position, last_four""",
        visit.customer_id,
        visit.now.date() - _NEW_FOR,
    )
    return [from_row(Card, row) for row in rows]
