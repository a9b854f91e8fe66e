"""Transactions, cards, disputes, travel notices and the profile."""

from datetime import UTC, date, datetime

import pytest

from bank_sim.visit import business_days_after


@pytest.fixture
async def shopper(bank, sign_in):
    entries = [
        {
            "transaction_date": f"2024-03-0{day}T02:00:00Z",
            "description": f"Shop {day}{which}",
            "amount": "-10",
        }
        for day in (3, 1, 2)
        for which in "ab"
    ]
    account = {"account_type": "checking", "balance": "40", "transactions": entries}
    return await sign_in(await bank.add_customer(accounts=[account]))


async def shops(http, **query):
    page = (await http.get("/transactions", params=query)).json()
    return [entry["description"][-2:] for entry in page["transactions"]], page["next_cursor"]


async def test_pages_neither_repeat_nor_skip_when_an_entry_arrives_between_them(http, shopper):
    first, cursor = await shops(http, limit=3)
    await http.post("/transfers", json={"recipient": "Maria Lopez", "amount": "1"})
    second, cursor = await shops(http, limit=3, cursor=cursor)
    assert (first, second) == (["3b", "3a", "2b"], ["2a", "1b", "1a"])
    last = (await http.get("/transactions", params={"cursor": cursor})).json()
    assert [(e["description"], e["amount"]) for e in last["transactions"]] == [("Opening balance", "100.00")]
    assert last["next_cursor"] is None


async def test_both_days_of_a_range_count_in_the_callers_time_zone(http, shopper):
    days = {"start_date": "2024-03-02", "end_date": "2024-03-02"}
    assert await shops(http, **days) == (["2b", "2a"], None)
    assert await shops(http, **days, time_zone="America/Chicago") == (["3b", "3a"], None)


@pytest.mark.parametrize(
    "query",
    ["start_date=2024-02-01&end_date=2024-01-01", "limit=0", "end_date=9999-12-31", "cursor=x"]
    + [f"time_zone={zone}" for zone in ("Mars/Base", "America", "../x", "%00", "x" * 300)],
)
async def test_a_bad_query_is_refused(http, customer, query):
    answer = await http.get(f"/transactions?{query}")
    assert answer.status_code == 422
    assert answer.json()["error"]


async def test_a_card_is_frozen_unfrozen_and_replaced(http, customer):
    [card] = (await http.get("/cards")).json()["cards"]
    path = f"/cards/{card['id']}"
    await http.post(f"{path}/freeze")
    assert (await http.get("/cards")).json()["cards"] == [card | {"status": "frozen"}]
    assert (await http.post(f"{path}/unfreeze")).json() == card
    new = (await http.post(f"{path}/replace", json={"reason": "stolen"})).json()["card"]
    assert new["last_four"] != card["last_four"]
    assert (await http.get("/cards")).json()["cards"] == [new]
    assert (await http.post(f"{path}/unfreeze")).json()["code"] == "card_cancelled"


@pytest.mark.parametrize(("day", "arrival"), [(1, 12), (2, 12), (4, 13)])  # Friday, Saturday, Monday
def test_weekends_are_not_business_days(day, arrival):
    assert business_days_after(datetime(2024, 3, day, 15, tzinfo=UTC), 7) == date(2024, 3, arrival)


async def test_a_charge_is_disputed_once(http, shopper):
    charge, *_, opening = (await http.get("/transactions")).json()["transactions"]

    async def dispute(entry, reason="duplicate"):
        return (
            await http.post("/disputes", json={"transaction_id": entry and entry["id"], "reason": reason})
        ).json()

    first = await dispute(charge)
    assert first["reference"] in (await dispute(charge))["error"]
    assert (await dispute(opening))["code"] == "not_a_charge"
    assert (await dispute(None))["code"] == "invalid_request"
    fraud = await dispute(None, "fraud")
    assert (await http.get("/disputes")).json()["disputes"] == [fraud, first]


async def test_a_profile_changes_only_in_the_fields_given(bank, http, sign_in):
    await sign_in(await bank.add_customer(city="Madison", address_line2="Apt 3", email="r@example.com"))
    before = (await http.get("/customer/profile")).json()
    change = {"city": "O'Fallon'; --", "address_line2": None}
    await http.put("/customer/profile", json=change | {"online_code_hash": "x", "first_name": "X"})
    after = (await http.get("/customer/profile")).json()
    assert after == before | change | {"address_changed_at": after["address_changed_at"]}


async def test_a_new_card_shows_its_arrival_until_three_weeks_after(http, travel):
    await travel("2091-01-02T12:00")
    [old] = (await http.get("/cards")).json()["cards"]
    await http.post(f"/cards/{old['id']}/replace", json={"reason": "lost"})
    for day, arrives_by in [("2091-02-01", "2091-01-11"), ("2091-02-02", None)]:
        await travel(day)
        assert (await http.get("/cards")).json()["cards"][0]["arrives_by"] == arrives_by


async def test_a_travel_notice_is_listed_until_it_ends_or_is_cancelled(http, travel):
    async def listed():
        return (await http.get("/travel-notices")).json()["travel_notices"]

    await travel("2091-01-02T12:00")
    trip = {"destinations": ["Côte d'Ivoire", "Oslo"], "start_date": "2091-01-10", "end_date": "2091-01-20"}
    for dates in ({"end_date": "2091-01-09"}, {"start_date": "2090-01-01", "end_date": "2091-01-01"}):
        assert (await http.post("/travel-notices", json=trip | dates)).json()["code"] == "invalid_date"
    kept, dropped = [(await http.post("/travel-notices", json=trip)).json() for _ in range(2)]
    assert (await http.post(f"/travel-notices/{dropped['id']}/cancel")).json() == dropped
    await travel("2091-01-21T04:00")  # still the 20th in America
    assert await listed() == [kept] == [trip | {"id": kept["id"]}]
    await travel("2091-01-22T00:00")
    assert await listed() == []
