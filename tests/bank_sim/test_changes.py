"""What holds for every change: its key runs once, and it reaches only the customer's own things."""

from datetime import timedelta

import pytest


@pytest.fixture
async def changes(bank, http, sign_in):
    """Each one's path and body."""
    day = bank.clock().date() + timedelta(days=5)
    loan = {"account_type": "loan", "balance": "-900", "payment_due": {"date": day, "minimum": "50"}}
    weekly = {"recipient": "Lakeside Electric", "amount": "5", "due_date": day, "frequency": "weekly"}
    checking = {"account_type": "checking", "balance": "100", "scheduled_payments": [weekly]}
    await sign_in(await bank.add_customer(accounts=[checking, loan]))
    trip = {"destinations": ["Oslo"], "start_date": str(day), "end_date": str(day)}
    notice = (await http.post("/travel-notices", json=trip)).json()["id"]
    (checking, loan), (_, payee), [payment] = [
        [row["id"] for row in (await http.get(f"/{name}")).json()[name]]
        for name in ("accounts", "payees", "payments")
    ]
    return {
        "/payees": {"name": "Ines Duarte", "account_number": "88001"},
        "/travel-notices": trip,
        f"/payees/{payee}/remove": None,
        f"/payments/{payment}/change": {"amount": "6"},
        f"/payments/{payment}/skip": {"due_date": str(day)},
        "/autopay": {"from_account_id": checking, "account_id": loan, "amount_rule": "minimum"},
        "/stop-payments": {"account_id": checking, "check_number": "7"},
        f"/travel-notices/{notice}/cancel": None,
    }


async def test_a_repeat_gets_the_first_answer_which_is_on_record(http, changes):
    for key, (path, body) in enumerate(changes.items()):
        first, again = [await http.post(path, json=body, headers={"Idempotency-Key": str(key)}) for _ in "12"]
        operation = (await http.get(f"/operations/{key}")).json()
        assert (first.status_code, operation["status"]) == (200, "completed"), path
        assert first.json() == again.json() == operation["result"]
    assert (await http.get("/balance")).json()["balance"] == "75.00"


async def test_another_customer_finds_none_of_it(bank, http, changes, sign_in):
    statement = (await http.get("/statements")).json()["statements"][0]["id"]
    await sign_in(await bank.add_customer())
    for path, body in list(changes.items())[2:]:
        assert (await http.post(path, json=body)).status_code == 404, path
    assert (await http.get(f"/statements/{statement}/file")).status_code == 404
    assert (await http.get("/travel-notices")).json() == {"travel_notices": []}
