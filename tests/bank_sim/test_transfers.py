import asyncio
import random
from collections import Counter
from decimal import Decimal

import pytest

FIFTY = {"recipient": "savings", "amount": "50.00"}
KEY = {"Idempotency-Key": "one/key"}


async def test_a_transfer_between_own_accounts_has_two_entries(bank, http, customer):
    answer = (await http.post("/transfers", json=FIFTY)).json()
    out, into = (await http.get("/transactions?account_id=all&limit=2")).json()["transactions"]
    checking, savings = (account.account_number[-4:] for account in customer.accounts)
    assert answer["balance_after"] == "2400.75"
    assert (out["description"], out["amount"]) == (f"Transfer to savings ending {savings}", "-50.00")
    assert (into["description"], into["amount"]) == (f"Transfer from checking ending {checking}", "50.00")
    assert await bank.balances(customer) == ["2400.75", "9150.00"]


async def test_a_recipient_is_known_by_id_number_or_name(bank, http, customer):
    savings = (await http.get("/accounts")).json()["accounts"][1]
    payee = (await http.get("/payees")).json()["payees"][1]
    for recipient in (savings["id"], savings["account_number"], payee["id"], "maria LOPEZ"):
        await http.post("/transfers", json=FIFTY | {"recipient": recipient})
    assert await bank.balances(customer) == ["2250.75", "9200.00"]
    assert (await http.get("/transactions")).json()["transactions"][0][
        "description"
    ] == "Transfer to Maria Lopez"


@pytest.mark.parametrize(
    ("change", "status", "code"),
    [
        ({"amount": "2450.76"}, 409, "insufficient_funds"),
        ({"amount": "0"}, 422, "invalid_amount"),
        ({"amount": "-5"}, 422, "invalid_amount"),
        *(
            ({"amount": amount}, 422, "invalid_request")
            for amount in (5.5, True, "1.005", "NaN", "1e3", "9" * 11)
        ),
        ({"recipient": "Nobody"}, 422, "unknown_recipient"),
        ({"recipient": "a\0b"}, 422, "invalid_request"),
        ({"recipient": "checking"}, 422, "same_account"),
        ({"from_account_id": "x"}, 404, "not_found"),
    ],
)
async def test_a_refused_transfer_moves_nothing(bank, http, customer, change, status, code):
    answer = await http.post("/transfers", json=FIFTY | change)
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert await bank.balances(customer) == ["2450.75", "9100.00"]


async def test_rules_between_kinds_of_account(bank, http, sign_in):
    accounts = [
        {"account_type": "checking", "balance": "100"},
        {"account_type": "savings", "balance": "9999999999.99"},
        {"account_type": "savings", "balance": "1", "currency": "INR"},
        {"account_type": "credit", "balance": "-80"},
    ]
    customer = await sign_in(await bank.add_customer(accounts=accounts))
    checking, full, rupees, card = (
        account["id"] for account in (await http.get("/accounts")).json()["accounts"]
    )
    for source, recipient, code in [
        (checking, "savings", "ambiguous_recipient"),
        (checking, full, "invalid_amount"),
        (checking, rupees, "currency_mismatch"),
        (card, checking, "not_from_credit_card"),
        (checking, "credit card", None),
    ]:
        answer = await http.post(
            "/transfers", json=FIFTY | {"from_account_id": source, "recipient": recipient}
        )
        assert answer.json().get("code") == code
    assert await bank.balances(customer) == ["50.00", "9999999999.99", "1.00", "-30.00"]


async def test_one_key_moves_money_once(bank, http, customer):
    assert (await http.get("/operations/one%2Fkey")).status_code == 404
    answers = await asyncio.gather(*(http.post("/transfers", json=FIFTY, headers=KEY) for _ in range(8)))
    operation = (await http.get("/operations/one%2Fkey")).json()
    assert operation["status"] == "completed"
    assert all(answer.json() == operation["result"] for answer in answers)
    assert await bank.balances(customer) == ["2400.75", "9150.00"]


async def test_a_key_is_required_and_bound_to_its_request(bank, http, customer):
    assert (await http.post("/transfers", json=FIFTY, headers={"Idempotency-Key": ""})).status_code == 422
    await http.post("/transfers", json=FIFTY, headers=KEY)
    for path, body in (("/transfers", FIFTY | {"amount": "60"}), ("/payments", FIFTY)):
        assert (await http.post(path, json=body, headers=KEY)).json()["code"] == "key_reused"
    assert await bank.balances(customer) == ["2400.75", "9150.00"]


async def test_a_refusal_stays_the_outcome_when_funds_arrive(http, customer):
    too_much = {"recipient": "Maria Lopez", "amount": "3000"}
    await http.post("/transfers", json=too_much, headers=KEY)
    savings = (await http.get("/accounts")).json()["accounts"][1]["id"]
    await http.post(
        "/transfers", json={"from_account_id": savings, "recipient": "checking", "amount": "5000"}
    )
    assert (await http.post("/transfers", json=too_much, headers=KEY)).status_code == 409
    assert (await http.get("/operations/one%2Fkey")).json()["status"] == "refused"


async def test_parallel_transfers_never_overdraw(bank, http, customer):
    body = {"recipient": "Maria Lopez", "amount": "500"}
    answers = await asyncio.gather(*(http.post("/transfers", json=body) for _ in range(15)))
    assert Counter(answer.status_code for answer in answers) == {200: 4, 409: 11}
    assert await bank.balances(customer) == ["450.75", "9100.00"]


async def test_the_ledger_sums_to_the_balance_after_transfers_both_ways(bank, http, customer):
    ids = [account["id"] for account in (await http.get("/accounts")).json()["accounts"]]
    chance = random.Random(1)
    orders = [(*chance.sample(ids, 2), str(chance.randint(1, 4000))) for _ in range(30)]
    bodies = [{"from_account_id": a, "recipient": b, "amount": amount} for a, b, amount in orders]
    answers = await asyncio.gather(*(http.post("/transfers", json=body) for body in bodies))
    assert {answer.status_code for answer in answers} <= {200, 409}
    balances = [Decimal(balance) for balance in await bank.balances(customer)]
    assert sum(balances) == Decimal("11550.75")
    for account_id, balance in zip(ids, balances, strict=True):
        running = Decimal(0)
        for entry in reversed(
            (await http.get(f"/transactions?account_id={account_id}")).json()["transactions"]
        ):
            running += Decimal(entry["amount"])
            assert Decimal(entry["balance_after"]) == running >= 0
        assert running == balance


async def test_nothing_of_another_customers_is_in_reach(bank, http, customer, sign_in):
    await http.post("/transfers", json=FIFTY, headers=KEY)
    payment = (await http.post("/payments", json=FIFTY | {"frequency": "monthly"})).json()["id"]
    account = (await http.get("/accounts")).json()["accounts"][0]["id"]
    card = (await http.get("/cards")).json()["cards"][0]["id"]
    charge = (await http.get("/transactions")).json()["transactions"][0]["id"]
    await sign_in(await bank.add_customer())
    answers = [
        await http.get(f"/accounts/{account}/balance"),
        await http.get(f"/transactions?account_id={account}"),
        await http.get("/operations/one%2Fkey"),
        await http.post("/transfers", json=FIFTY | {"from_account_id": account}),
        await http.post(f"/cards/{card}/freeze"),
        await http.post(f"/payments/{payment}/cancel"),
        await http.post("/disputes", json={"transaction_id": charge, "reason": "fraud"}),
    ]
    assert [answer.status_code for answer in answers] == [404] * len(answers)
    assert (await http.post("/transfers", json=FIFTY | {"recipient": account})).status_code == 422
