"""Bill payments: at once or on a date, once or monthly."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import asyncpg
from dateutil.relativedelta import relativedelta

from bank_sim import transfers
from bank_sim.operations import customer_lock
from bank_sim.visit import Clock, Pool, Refusal, Visit, from_row, new_reference, not_found
from core.bank_api import NewPayment, NewTransfer, Payment

_FURTHEST = timedelta(days=366)


async def payments(visit: Visit, status: str | None) -> list[Payment]:
    rows = await visit.db.fetch(
        """SELECT * FROM payments WHERE customer_id = $1 AND status = coalesce($2, status)
           ORDER BY due_date, recipient""",
        visit.customer_id,
        status,
    )
    return [from_row(Payment, row) for row in rows]


async def pay(visit: Visit, order: NewPayment) -> Payment:
    move = await transfers.plan(visit, order)
    today = visit.now.astimezone(order.time_zone).date()
    due_date = order.due_date or today
    if not today <= due_date <= today + _FURTHEST:
        raise Refusal(422, "invalid_date", "A payment's date must be between today and a year from now.")
    [payment] = await visit.db.fetch(
        """INSERT INTO payments (customer_id, reference, from_account_id, recipient_id, recipient, amount,
                                 currency, frequency, due_date, day_of_month, time_zone, due_at)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) RETURNING *""",
        visit.customer_id,
        new_reference("P"),
        move.source.id,
        move.recipient.id,
        transfers.name_of(move.recipient),
        move.amount,
        move.source.currency,
        order.frequency,
        due_date,
        due_date.day,
        order.time_zone.key,
        _start_of(due_date, order.time_zone),
    )
    if due_date == today:
        await transfers.carry_out(visit, move, "payment")
        payment = await _settle(visit, payment, paid=True)
    return from_row(Payment, payment)


async def cancel(visit: Visit, payment_id: str) -> Payment:
    payment = await visit.db.fetchrow(
        "SELECT * FROM payments WHERE customer_id = $1 AND id::text = $2", visit.customer_id, payment_id
    )
    if not payment:
        raise not_found("payment")
    if payment["status"] != "scheduled":
        raise Refusal(409, "not_scheduled", "That payment is no longer scheduled.")
    await visit.db.execute("UPDATE payments SET status = 'cancelled' WHERE id = $1", payment["id"])
    return from_row(Payment, payment).model_copy(update={"status": "cancelled"})


async def pay_what_is_due(pool: Pool, clock: Clock) -> None:
    """Safe to run in several processes at once: each payment is read again under its customer's lock."""
    due = "SELECT * FROM payments WHERE status = 'scheduled' AND due_at <= $1"
    while first := await pool.fetchrow(f"{due} ORDER BY due_at LIMIT 1", clock()):
        async with customer_lock(pool, first["customer_id"]) as connection:
            if not (payment := await connection.fetchrow(f"{due} AND id = $2", clock(), first["id"])):
                continue
            visit = Visit(connection, payment["customer_id"], payment["from_account_id"], clock())
            order = NewTransfer(recipient=str(payment["recipient_id"]), amount=payment["amount"])
            try:
                async with connection.transaction():
                    await transfers.carry_out(visit, await transfers.plan(visit, order), "payment")
            except Refusal:
                await _settle(visit, payment, paid=False)
            else:
                await _settle(visit, payment, paid=True)


async def _settle(visit: Visit, payment: asyncpg.Record, *, paid: bool) -> asyncpg.Record:
    time_zone = ZoneInfo(payment["time_zone"])
    status, due_date = "paid" if paid else "failed", payment["due_date"]
    if payment["frequency"] == "monthly":
        status, due_date = "scheduled", due_date + relativedelta(months=1, day=payment["day_of_month"])
    [settled] = await visit.db.fetch(
        f"""UPDATE payments
            SET status = $2, due_date = $3, due_at = $4, {"last_paid_on" if paid else "last_failed_on"} = $5
            WHERE id = $1 RETURNING *""",
        payment["id"],
        status,
        due_date,
        _start_of(due_date, time_zone),
        visit.now.astimezone(time_zone).date(),
    )
    return settled


def _start_of(day: date, time_zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time.min, time_zone)
