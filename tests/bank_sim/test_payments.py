import asyncio
from datetime import UTC, datetime

import pytest

BILL = {"recipient": "Lakeside Electric", "amount": "1000.00"}


@pytest.fixture
def travel(bank, sign_in, customer):
    async def to(moment):
        bank.clock.ahead = datetime.fromisoformat(moment).replace(tzinfo=UTC) - datetime.now(UTC)
        await asyncio.gather(*(bank.pay_what_is_due() for _ in range(3)))
        await sign_in(customer)
        return (await bank.balances(customer))[0]

    return to


async def listed(http):
    [payment] = (await http.get("/payments")).json()["payments"]
    return payment


async def test_a_payment_without_a_date_is_made_at_once(bank, http, customer):
    assert (await http.post("/payments", json=BILL)).json()["status"] == "paid"
    entry = (await http.get("/transactions")).json()["transactions"][0]
    assert (entry["description"], entry["balance_after"]) == ("Payment to Lakeside Electric", "1450.75")


async def test_a_payment_that_is_short_now_is_not_kept(http, customer):
    assert (
        await http.post("/payments", json=BILL | {"amount": "5000", "frequency": "monthly"})
    ).status_code == 409
    assert (await http.get("/payments")).json() == {"payments": []}


async def test_a_dated_payment_is_made_once_when_its_day_begins_in_its_time_zone(http, travel):
    await travel("2091-01-10T02:00")  # still the 9th in Chicago
    await http.post("/payments", json=BILL | {"due_date": "2091-01-10", "time_zone": "America/Chicago"})
    assert await travel("2091-01-10T05:30") == "2450.75"
    assert await travel("2091-01-10T06:00") == "1450.75"
    assert await travel("2091-03-10T06:00") == "1450.75"
    assert (await listed(http))["status"] == "paid"


async def test_a_monthly_payment_keeps_its_day_and_skips_a_month_that_is_short(http, travel):
    await travel("2091-01-02T12:00")
    await http.post("/payments", json=BILL | {"due_date": "2091-01-31", "frequency": "monthly"})
    assert await travel("2091-02-28T12:00") == "450.75"
    assert (await listed(http))["due_date"] == "2091-03-31"
    assert await travel("2091-03-31T12:00") == "450.75"
    payment = await listed(http)
    assert (payment["last_failed_on"], payment["due_date"]) == ("2091-03-31", "2091-04-30")


async def test_a_dated_payment_that_is_short_fails_whole(bank, http, customer, travel):
    await travel("2091-01-02T12:00")
    await http.post("/payments", json={"recipient": "savings", "amount": "5000", "due_date": "2091-01-03"})
    await travel("2091-01-04T12:00")
    assert (await listed(http))["status"] == "failed"
    assert await bank.balances(customer) == ["2450.75", "9100.00"]


async def test_a_cancelled_payment_is_never_made(http, travel):
    await travel("2091-01-02T12:00")
    payment = (await http.post("/payments", json=BILL | {"due_date": "2091-01-05"})).json()
    assert (await http.post(f"/payments/{payment['id']}/cancel")).json()["status"] == "cancelled"
    assert (await http.post(f"/payments/{payment['id']}/cancel")).json()["code"] == "not_scheduled"
    assert (await http.get("/payments?status=scheduled")).json() == {"payments": []}
    assert await travel("2091-01-06T12:00") == "2450.75"


@pytest.mark.parametrize("due_date", ["2001-01-01", "9999-12-31"])
async def test_a_date_must_be_within_the_coming_year(http, customer, due_date):
    assert (await http.post("/payments", json=BILL | {"due_date": due_date})).json()["code"] == "invalid_date"
