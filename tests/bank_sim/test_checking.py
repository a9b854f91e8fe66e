"""Pending and declined transactions, checks and payees."""

from datetime import timedelta

import pytest

PAYEE = {"name": "Ines Duarte", "account_number": "88001", "routing_number": "990001232"}


def entry(day, description, amount, **fields):
    return {
        "transaction_date": f"2024-03-0{day}T12:00Z",
        "description": description,
        "amount": amount,
        **fields,
    }


@pytest.fixture
async def customer(bank, sign_in):
    entries = [
        entry(1, "Plumber", "-80", check_number=1042),
        entry(2, "Hotel", "-250", status="pending"),
        entry(3, "Refund", "20", status="pending"),
        entry(4, "Jeweller", "-900", status="declined", decline_reason="insufficient_funds"),
    ]
    checking = {"account_type": "checking", "balance": "300", "transactions": entries}
    card = {"account_type": "credit_card", "balance": "-10", "transactions": entries[1:2]}
    return await sign_in(await bank.add_customer(accounts=[checking, card]))


async def rows(http, name, **query):
    return (await http.get(f"/{name}", params=query)).json()[name.replace("-", "_")]


async def stop(http, check_number, account=0):
    order = {"account_id": (await rows(http, "accounts"))[account]["id"], "check_number": check_number}
    return (await http.post("/stop-payments", json=order)).json()


async def test_only_posted_transactions_are_listed_unasked_and_have_a_balance(http, customer):
    check, opening = await rows(http, "transactions")
    assert (check["check_number"], check["balance_after"], opening["amount"]) == ("1042", "300.00", "380.00")
    others = await rows(http, "transactions", status="pending,declined")
    assert [(each["status"], each["decline_reason"], each["balance_after"]) for each in others] == [
        ("declined", "insufficient_funds", None),
        ("pending", None, None),
        ("pending", None, None),
    ]
    following = await rows(http, "transactions", status="posted,pending", cursor=others[1]["id"])
    assert following == [others[2], check, opening]
    assert "status" in (await http.get("/transactions?status=posted,held")).json()["error"]
    dispute = await http.post("/disputes", json={"transaction_id": others[0]["id"], "reason": "other"})
    assert dispute.json()["code"] == "not_posted"


async def test_a_debit_stays_within_the_balance_less_pending_debits(bank, http, customer):
    assert [each["available_balance"] for each in await rows(http, "accounts")] == ["50.00", "-260.00"]
    for amount, status in [("50.01", 409), ("50", 200)]:
        answer = await http.post("/transfers", json={"recipient": "Maria Lopez", "amount": amount})
        assert answer.status_code == status
    assert (await stop(http, "1043"))["code"] == "insufficient_funds"
    assert await rows(http, "stop-payments") == []
    assert await bank.balances(customer) == ["250.00", "-10.00"]


async def test_a_stop_costs_its_fee_once_and_lasts_180_days(bank, http, customer, sign_in):
    stopped = await stop(http, "01043")
    assert stopped["expires_on"] == str(bank.clock().date() + timedelta(days=180))
    assert (await http.get("/stop-payments")).json() == {"stop_payments": [stopped], "fee": "25.00"}
    for number, code in [
        ("1043", "already_stopped"),
        ("01042", "check_posted"),
        ("١", "invalid_check_number"),
    ]:
        assert (await stop(http, number))["code"] == code
    assert (await stop(http, "7", account=1))["code"] == "no_checks"
    fee = (await rows(http, "transactions"))[0]
    assert (fee["transaction_type"], fee["amount"], fee["balance_after"]) == ("fee", "-25.00", "275.00")
    bank.clock.advance(days=182)
    await sign_in(customer)
    assert await rows(http, "stop-payments") == []
    assert (await stop(http, "1043"))["check_number"] == "1043"


async def test_a_payee_is_added_paid_and_removed_once_nothing_is_scheduled(http, customer):
    before = await rows(http, "payees")
    payee = (await http.post("/payees", json=PAYEE)).json()
    assert await rows(http, "payees") == [payee, *before]
    order = {"recipient": payee["id"], "amount": "5", "frequency": "weekly"}
    payment = (await http.post("/payments", json=order)).json()
    refusal = await http.post(f"/payees/{payee['id']}/remove")
    assert (refusal.status_code, refusal.json()["code"]) == (422, "payee_in_use")
    await http.post(f"/payments/{payment['id']}/cancel")
    assert (await http.post(f"/payees/{payee['id']}/remove")).json() == payee
    assert await rows(http, "payees") == before
    assert (await http.post("/payments", json=order)).json()["code"] == "unknown_recipient"


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"name": "maria  LOPEZ"}, "payee_exists"),
        *(({"routing_number": bad}, "invalid_routing_number") for bad in ("990001234", "0" * 9, "99000123")),
    ],
)
async def test_a_faulty_payee_is_refused(http, customer, change, code):
    refusal = await http.post("/payees", json=PAYEE | change)
    assert (refusal.status_code, refusal.json()["code"]) == (422, code)
