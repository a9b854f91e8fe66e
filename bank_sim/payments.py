"""Bill payments: at once or on a date, once or repeating, of a set amount or of what is due."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import asyncpg
from dateutil.relativedelta import relativedelta

from bank_sim import bills, ledger, transfers
from bank_sim.operations import customer_lock
from bank_sim.schedules import Schedule
from bank_sim.visit import Clock, Pool, Refusal, Visit, from_row, new_reference, not_found
from core.bank_api import NewAutopay, NewPayment, NewTransfer, Payment, PaymentChange

_FURTHEST = timedelta(days=366)
_COLUMNS = "*, (SELECT id FROM accounts WHERE accounts.id = recipient_id) AS to_account_id"


async def payments(visit: Visit, status: str | None) -> list[Payment]:
    rows = await visit.db.fetch(
        f"""SELECT {_COLUMNS} FROM payments WHERE customer_id = $1 AND status = coalesce($2, status)
            ORDER BY due_date, recipient""",
        visit.customer_id,
        status,
    )
    return [await _described(visit, row) for row in rows]


async def pay(visit: Visit, order: NewPayment) -> Payment:
    move = await transfers.plan(visit, order)
    today = visit.now.astimezone(order.time_zone).date()
    due_date = order.due_date or today
    schedule = Schedule(due_date, order.frequency, due_date.day, order.end_date)
    _check_dates(schedule, today)
    payment = await _add(visit, move, schedule, order.time_zone, amount=move.amount)
    return await _described(visit, await _make(visit, payment) if due_date == today else payment)


async def autopay(visit: Visit, order: NewAutopay) -> Payment:
    own = await ledger.accounts(visit)
    debt = ledger.pick(own, order.account_id)
    route = transfers.Route(ledger.pick(own, order.from_account_id), debt)
    transfers.check_route(route)
    if not (bill := debt.payment_due):
        raise Refusal(422, "no_payment_due", "That account has no monthly payment to make.")
    if order.amount_rule == "statement_balance" and bill.statement_balance is None:
        raise Refusal(422, "no_statement_balance", "That account has no statement balance to pay.")
    due_day = await visit.db.fetchval("SELECT due_day FROM accounts WHERE id = $1", debt.id)
    today, due_date = visit.now.astimezone(order.time_zone).date(), bill.date
    while due_date < today:
        due_date += relativedelta(months=1, day=due_day)
    await visit.db.execute(
        """UPDATE payments SET status = 'cancelled'
           WHERE customer_id = $1 AND recipient_id = $2 AND amount IS NULL AND status = 'scheduled'""",
        *(visit.customer_id, debt.id),
    )
    schedule = Schedule(due_date, "monthly", due_day)
    payment = await _add(visit, route, schedule, order.time_zone, amount_rule=order.amount_rule)
    return await _described(visit, await _make(visit, payment) if due_date == today else payment)


async def change(visit: Visit, payment_id: str, wanted: PaymentChange) -> Payment:
    payment = await _scheduled(visit, payment_id)
    dates = wanted.model_dump(include={"due_date", "frequency"}, exclude_none=True)
    if payment["amount_rule"] and (dates or wanted.amount is not None):
        raise Refusal(422, "is_autopay", "An automatic payment's amount and day follow the bill.")
    if wanted.amount is not None:
        await transfers.plan(visit, _order(payment, wanted.amount))
    if (wanted.due_date or payment["due_date"]) != payment["due_date"] or payment["frequency"] != "monthly":
        dates["day_of_month"] = (wanted.due_date or payment["due_date"]).day
    dates |= wanted.model_dump(include={"end_date"}, exclude_unset=True)
    schedule, today = Schedule.of(payment).changed(**dates), _today(visit, payment)
    _check_dates(schedule, today if wanted.due_date else None)
    payment = await _update(visit, payment, schedule, amount=wanted.amount or payment["amount"])
    return await _described(visit, await _make(visit, payment) if wanted.due_date == today else payment)


async def skip(visit: Visit, payment_id: str, day: date) -> Payment:
    payment = await _scheduled(visit, payment_id)
    schedule = Schedule.of(payment)
    if not schedule.falls_on(day):
        raise Refusal(422, "invalid_date", "That payment isn't due on that day.")
    if day in schedule.skipped_dates:
        raise Refusal(422, "already_skipped", "That payment is skipped already.")
    later = schedule.changed(skipped_dates=(*schedule.skipped_dates, day))
    rest = schedule.rest() if day == schedule.due_date else later
    skipped = await _update(visit, payment, rest, status="scheduled" if rest else "cancelled")
    return await _described(visit, skipped)


async def cancel(visit: Visit, payment_id: str) -> Payment:
    payment = await _scheduled(visit, payment_id)
    return await _described(visit, await _update(visit, payment, None, status="cancelled"))


async def pay_what_is_due(pool: Pool, clock: Clock) -> None:
    """Safe to run in several processes at once: each payment is read again under its customer's lock."""
    due = "SELECT * FROM payments WHERE status = 'scheduled' AND due_at <= $1"
    while first := await pool.fetchrow(f"{due} ORDER BY due_at LIMIT 1", clock()):
        async with customer_lock(pool, first["customer_id"]) as connection:
            if not (payment := await connection.fetchrow(f"{due} AND id = $2", clock(), first["id"])):
                continue
            visit = Visit(connection, payment["customer_id"], payment["from_account_id"], clock())
            try:
                async with connection.transaction():
                    await _make(visit, payment)
            except Refusal:
                await _move_on(visit, payment, "failed", last_failed_on=_today(visit, payment))


async def _make(visit: Visit, payment: asyncpg.Record) -> asyncpg.Record:
    if not (amount := await _amount(visit, payment)):
        return await _move_on(visit, payment, "paid")
    await transfers.carry_out(visit, await transfers.plan(visit, _order(payment, amount)), "payment")
    return await _move_on(visit, payment, "paid", last_paid_on=_today(visit, payment))


async def _move_on(visit: Visit, payment: asyncpg.Record, ending: str, **columns: object) -> asyncpg.Record:
    rest = Schedule.of(payment).rest()
    return await _update(visit, payment, rest, status="scheduled" if rest else ending, **columns)


async def _amount(visit: Visit, payment: asyncpg.Record) -> Decimal:
    """An autopay's is what will be due on its day, as things stand."""
    if not (rule := payment["amount_rule"]):
        return Decimal(payment["amount"])
    debt = ledger.pick(await ledger.accounts(visit, payment["due_date"]), str(payment["recipient_id"]))
    return min(Decimal(getattr(debt.payment_due, rule)), bills.owed(debt))


def _order(payment: asyncpg.Record, amount: Decimal) -> NewTransfer:
    source, recipient = str(payment["from_account_id"]), str(payment["recipient_id"])
    return NewTransfer(from_account_id=source, recipient=recipient, amount=amount)


def _today(visit: Visit, payment: asyncpg.Record) -> date:
    return visit.now.astimezone(ZoneInfo(payment["time_zone"])).date()


def _check_dates(schedule: Schedule, today: date | None) -> None:
    """`today` is given when the day of the next payment is being set."""
    if today and not today <= schedule.due_date <= today + _FURTHEST:
        raise Refusal(422, "invalid_date", "A payment's date must be between today and a year from now.")
    if schedule.end_date and schedule.end_date < schedule.due_date:
        raise Refusal(422, "invalid_date", "The end date is before the next payment.")


async def _described(visit: Visit, payment: asyncpg.Record) -> Payment:
    return from_row(Payment, payment, amount=await _amount(visit, payment))


async def _scheduled(visit: Visit, payment_id: str) -> asyncpg.Record:
    payment = await visit.db.fetchrow(
        "SELECT * FROM payments WHERE customer_id = $1 AND id::text = $2", visit.customer_id, payment_id
    )
    if not payment:
        raise not_found("payment")
    if payment["status"] != "scheduled":
        raise Refusal(409, "not_scheduled", "That payment is no longer scheduled.")
    return payment


async def _add(
    visit: Visit, route: transfers.Route, schedule: Schedule, time_zone: ZoneInfo, **amount: object
) -> asyncpg.Record:
    columns = {
        "customer_id": visit.customer_id,
        "reference": new_reference("P"),
        "from_account_id": route.source.id,
        "recipient_id": route.recipient.id,
        "recipient": transfers.name_of(route.recipient),
        "currency": route.source.currency,
        "time_zone": time_zone.key,
        **_timing(schedule, time_zone),
        **amount,
    }
    places = ", ".join(f"${number}" for number in range(1, len(columns) + 1))
    [payment] = await visit.db.fetch(
        f"INSERT INTO payments ({', '.join(columns)}) VALUES ({places}) RETURNING {_COLUMNS}",
        *columns.values(),
    )
    return payment


async def _update(
    visit: Visit, payment: asyncpg.Record, schedule: Schedule | None, **columns: object
) -> asyncpg.Record:
    if schedule:
        columns |= _timing(schedule, ZoneInfo(payment["time_zone"]))
    assignments = ", ".join(f"{column} = ${number}" for number, column in enumerate(columns, 2))
    [updated] = await visit.db.fetch(
        f"UPDATE payments SET {assignments} WHERE id = $1 RETURNING {_COLUMNS}",
        payment["id"],
        *columns.values(),
    )
    return updated


def _timing(schedule: Schedule, time_zone: ZoneInfo) -> Mapping[str, object]:
    return asdict(schedule) | {"due_at": datetime.combine(schedule.due_date, time.min, time_zone)}
