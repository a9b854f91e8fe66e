"""Loans, certificates, a card's bill, and autopay."""

import pytest

CARD_BILL = {"date": "2091-01-31", "minimum": "40.00", "statement_balance": "300.00"}
TERMS = {"nickname": "Truck", "routing_number": "990001232", "maturity_date": "2092-01-10"}
ACCOUNTS = [
    {"account_type": "checking", "balance": "5000"},
    {"account_type": "credit_card", "balance": "-400", "payment_due": CARD_BILL},
    {
        "account_type": "loan",
        "balance": "-500",
        "payoff_amount": "502.50",
        "payment_due": {"date": "2091-01-10", "minimum": "200.00"},
    },
    {"account_type": "certificate", "balance": "1000", "interest_rate": "4.125", **TERMS},
]


@pytest.fixture
async def customer(bank, sign_in):
    return await sign_in(await bank.add_customer(accounts=ACCOUNTS))


@pytest.fixture(autouse=True)
async def new_year(travel):
    await travel("2091-01-02T12:00")


async def account(http, kind):
    return next(
        each for each in (await http.get("/accounts")).json()["accounts"] if each["account_type"] == kind
    )


async def send(http, recipient, amount, source="checking", route="/transfers"):
    order = {"from_account_id": (await account(http, source))["id"], "recipient": recipient, "amount": amount}
    return (await http.post(route, json=order)).json()


async def autopay(http, kind, rule, source="checking"):
    ids = [(await account(http, each))["id"] for each in (source, kind)]
    order = {"from_account_id": ids[0], "account_id": ids[1], "amount_rule": rule}
    return (await http.post("/autopay", json=order)).json()


async def test_an_account_has_the_terms_that_it_was_given_and_no_others(http):
    certificate, checking = await account(http, "certificate"), await account(http, "checking")
    assert certificate.items() >= (TERMS | {"interest_rate": "4.125", "available_balance": None}).items()
    assert [checking[name] for name in (*TERMS, "payment_due", "payoff_amount")] == [None] * 5
    assert len((await http.get("/cards")).json()["cards"]) == 2


@pytest.mark.parametrize("route", ["/transfers", "/payments"])
async def test_paying_a_card_lowers_its_bill(http, route):
    for amount, minimum, statement_balance in [("30", "10.00", "270.00"), ("350", "0.00", "0.00")]:
        await send(http, "credit_card", amount, route=route)
        bill = CARD_BILL | {"minimum": minimum, "statement_balance": statement_balance}
        assert (await account(http, "credit_card"))["payment_due"] == bill


async def test_a_loan_is_paid_up_to_its_payoff_and_ends_at_zero(bank, http, customer):
    await send(http, "loan", "150")
    loan = await account(http, "loan")
    assert (loan["payoff_amount"], loan["payment_due"]["minimum"]) == ("352.50", "50.00")
    assert (await send(http, "loan", "352.51"))["code"] == "above_payoff"
    await send(http, "loan", "352.50")
    assert await bank.balances(customer) == ["4497.50", "-400.00", "0.00", "1000.00"]
    entries = (await http.get("/transactions", params={"account_id": loan["id"]})).json()["transactions"]
    assert [entry["amount"] for entry in entries] == ["352.50", "-2.50", "150.00", "-500.00"]
    assert (await send(http, "loan", "0.01"))["code"] == "above_payoff"


async def test_money_leaves_no_loan_or_certificate_and_enters_no_certificate(bank, http, customer):
    assert (await send(http, "checking", "1", source="loan"))["code"] == "not_from_loan"
    assert (await send(http, "checking", "1", source="certificate"))["code"] == "not_from_certificate"
    assert (await send(http, "certificate", "1"))["code"] == "not_to_certificate"
    assert await bank.balances(customer) == ["5000.00", "-400.00", "-500.00", "1000.00"]


async def test_an_unpaid_bill_stays_and_a_paid_one_gives_way_to_the_next(http, travel):
    await send(http, "credit_card", "40")
    await travel("2091-02-02T12:00")
    assert (await account(http, "loan"))["payment_due"]["date"] == "2091-01-10"
    following = {"date": "2091-02-28", "minimum": "25.00", "statement_balance": "360.00"}
    assert (await account(http, "credit_card"))["payment_due"] == following


async def test_an_autopay_pays_what_is_due_on_the_day(http, travel):
    payment = await autopay(http, "credit_card", "statement_balance")
    assert (payment["amount"], payment["due_date"], payment["frequency"]) == (
        "300.00",
        "2091-01-31",
        "monthly",
    )
    assert payment["to_account_id"] == (await account(http, "credit_card"))["id"]
    await send(http, "credit_card", "50")
    assert (await http.get("/payments")).json()["payments"] == [payment | {"amount": "250.00"}]
    assert await travel("2091-01-31T12:00") == "4700.00"
    assert await travel("2091-02-28T12:00") == "4600.00"
    assert await travel("2091-03-31T12:00") == "4600.00"
    [payment] = (await http.get("/payments?status=scheduled")).json()["payments"]
    assert (payment["last_paid_on"], payment["due_date"]) == ("2091-02-28", "2091-04-30")


async def test_an_autopay_runs_a_loan_down_and_no_further(bank, http, customer, travel):
    await autopay(http, "loan", "minimum")
    assert await travel("2091-02-10T12:00") == "4600.00"
    await travel("2091-09-01T12:00")
    assert await bank.balances(customer) == ["4497.50", "-400.00", "0.00", "1000.00"]


async def test_an_autopay_that_is_set_up_on_the_due_date_pays_at_once(bank, http, customer, travel):
    await travel("2091-01-10T15:00")
    payment = await autopay(http, "loan", "minimum")
    assert (payment["last_paid_on"], payment["due_date"], payment["amount"]) == (
        "2091-01-10",
        "2091-02-10",
        "200.00",
    )
    assert (await bank.balances(customer))[0] == "4800.00"


async def test_an_autopay_replaces_only_that_accounts_and_can_be_skipped_or_cancelled(http, travel):
    loan = await autopay(http, "loan", "minimum")
    await autopay(http, "credit_card", "statement_balance")
    card = await autopay(http, "credit_card", "minimum")
    assert (await http.get("/payments?status=scheduled")).json()["payments"] == [loan, card]
    assert (await http.post(f"/payments/{card['id']}/change", json={"amount": "5"})).status_code == 422
    await http.post(f"/payments/{loan['id']}/skip", json={"due_date": "2091-01-10"})
    await http.post(f"/payments/{card['id']}/cancel")
    assert await travel("2091-02-05T12:00") == "5000.00"


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (("loan", "statement_balance"), "no_statement_balance"),
        (("loan", "minimum", "credit_card"), "not_from_credit_card"),
        (("certificate", "minimum"), "not_to_certificate"),
    ],
)
async def test_an_autopay_that_could_never_pay_is_refused(http, order, code):
    assert (await autopay(http, *order))["code"] == code
    assert (await http.get("/payments")).json() == {"payments": []}
