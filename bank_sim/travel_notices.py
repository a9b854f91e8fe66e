"""Where and when a customer's cards will be used away from home."""

from bank_sim.visit import Refusal, Visit, from_row, not_found
from core.bank_api import NewTravelNotice, TravelNotice


async def travel_notices(visit: Visit) -> list[TravelNotice]:
    rows = await visit.db.fetch(
        """SELECT * FROM travel_notices WHERE customer_id = $1 AND end_date >= $2
           ORDER BY start_date, end_date""",
        *(visit.customer_id, visit.earliest_today),
    )
    return [from_row(TravelNotice, row) for row in rows]


async def add(visit: Visit, trip: NewTravelNotice) -> TravelNotice:
    if trip.end_date < trip.start_date:
        raise Refusal(422, "invalid_date", "That trip would end before it starts.")
    if trip.end_date < visit.earliest_today:
        raise Refusal(422, "invalid_date", "That trip is over already.")
    [row] = await visit.db.fetch(
        """INSERT INTO travel_notices (customer_id, destinations, start_date, end_date)
           VALUES ($1, $2, $3, $4) RETURNING *""",
        *(visit.customer_id, trip.destinations, trip.start_date, trip.end_date),
    )
    return from_row(TravelNotice, row)


async def change(visit: Visit, notice_id: str, trip: NewTravelNotice) -> TravelNotice:
    await cancel(visit, notice_id)
    return await add(visit, trip)


async def cancel(visit: Visit, notice_id: str) -> TravelNotice:
    row = await visit.db.fetchrow(
        "DELETE FROM travel_notices WHERE customer_id = $1 AND id::text = $2 RETURNING *",
        *(visit.customer_id, notice_id),
    )
    if not row:
        raise not_found("travel notice")
    return from_row(TravelNotice, row)
