import pytest

BILL = {"recipient": "Lakeside Electric", "amount": "1000.00"}
WEEKLY = {"recipient": "Maria Lopez", "amount": "10.00", "due_date": "2091-01-05", "frequency": "weekly"}


@pytest.fixture
def schedule(http, travel):
    """Gives a way to change, skip or cancel the new payment."""

    async def schedule(**fields):
        await travel("2091-01-02T12:00")
        payment = (await http.post("/payments", json=WEEKLY | fields)).json()

        async def post(action, **body):
            return (await http.post(f"/payments/{payment['id']}/{action}", json=body)).json()

        return post

    return schedule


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


@pytest.mark.parametrize(
    ("frequency", "balance", "last"),
    [
        ("weekly", "2400.75", "2091-02-02"),
        ("biweekly", "2420.75", "2091-02-02"),
        ("monthly", "2440.75", "2091-01-05"),
    ],
)
async def test_a_repeating_payment_is_made_through_its_end_date(
    http, travel, schedule, frequency, balance, last
):
    await schedule(frequency=frequency, end_date="2091-02-02")
    assert await travel("2091-06-01T12:00") == balance
    payment = await listed(http)
    assert (payment["status"], payment["due_date"]) == ("paid", last)


async def test_an_end_before_the_start_is_refused(http, travel):
    await travel("2091-01-02T12:00")
    assert (await http.post("/payments", json=WEEKLY | {"end_date": "2091-01-04"})).status_code == 422


async def test_only_a_payment_to_an_own_account_names_it(http, schedule):
    await schedule()
    await schedule(recipient="savings")
    savings = (await http.get("/accounts")).json()["accounts"][1]
    assert [each["to_account_id"] for each in (await http.get("/payments")).json()["payments"]] == [
        None,
        savings["id"],
    ]


async def test_skipped_days_are_left_out(http, travel, schedule):
    post = await schedule()
    await post("skip", due_date="2091-01-12")
    assert (await post("skip", due_date="2091-01-26"))["skipped_dates"] == ["2091-01-12", "2091-01-26"]
    for day, code in [("01-12", "already_skipped"), ("01-13", "invalid_date"), ("01-01", "invalid_date")]:
        assert (await post("skip", due_date=f"2091-{day}"))["code"] == code
    moved = await post("skip", due_date="2091-01-05")
    assert (moved["due_date"], moved["skipped_dates"]) == ("2091-01-19", ["2091-01-26"])
    assert await travel("2091-02-02T12:00") == "2430.75"
    assert (await listed(http))["skipped_dates"] == []


async def test_a_short_months_last_day_can_be_skipped(schedule):
    post = await schedule(due_date="2091-01-31", frequency="monthly")
    await post("skip", due_date="2091-02-28")
    assert (await post("skip", due_date="2091-01-31"))["due_date"] == "2091-03-31"


@pytest.mark.parametrize("fields", [{"frequency": "once"}, {"end_date": "2091-01-11"}])
async def test_skipping_the_only_one_left_cancels_it(travel, schedule, fields):
    post = await schedule(**fields)
    assert (await post("skip", due_date="2091-01-05"))["status"] == "cancelled"
    assert (await post("change", amount="5"))["code"] == "not_scheduled"
    assert await travel("2091-02-01T12:00") == "2450.75"


async def test_a_change_keeps_what_it_leaves_out(travel, schedule):
    post = await schedule(end_date="2091-03-01")
    await post("skip", due_date="2091-01-12")
    before = await post("skip", due_date="2091-01-19")
    assert await post("change", amount="20") == before | {"amount": "20.00"}
    assert (await post("change", frequency="biweekly"))["skipped_dates"] == ["2091-01-19"]
    changed = await post("change", due_date="2091-01-10", frequency="monthly", end_date=None)
    assert (changed["skipped_dates"], changed["end_date"], changed["amount"]) == ([], None, "20.00")
    assert await travel("2091-03-09T12:00") == "2410.75"
    assert await travel("2091-03-10T12:00") == "2390.75"


async def test_a_weekly_payment_that_turns_monthly_takes_the_day_of_its_next(http, travel, schedule):
    post = await schedule()
    await travel("2091-01-06T12:00")
    await post("change", frequency="monthly")
    await travel("2091-01-13T12:00")
    assert (await listed(http))["due_date"] == "2091-02-12"


async def test_a_payment_that_is_moved_to_today_is_made_at_once(bank, customer, schedule):
    post = await schedule(frequency="once")
    assert (await post("change", due_date="2091-01-02"))["status"] == "paid"
    assert await bank.balances(customer) == ["2440.75", "9100.00"]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"amount": "0"}, "invalid_amount"),
        ({"due_date": "2091-01-01"}, "invalid_date"),
        ({"due_date": "2091-03-02"}, "invalid_date"),
        ({"end_date": "2091-01-04"}, "invalid_date"),
        ({"amount": "5000", "due_date": "2091-01-02"}, "insufficient_funds"),
    ],
)
async def test_a_refused_change_changes_nothing(http, schedule, change, code):
    post = await schedule(end_date="2091-03-01")
    before = await listed(http)
    assert (await post("change", **change))["code"] == code
    assert await listed(http) == before
