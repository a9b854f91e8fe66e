import asyncio
from collections import Counter

import pytest

from tests.bank_sim.identity import IdentityProvider


def login(customer, code=None, account=0):
    number = customer.accounts[account].account_number
    return {"account_number": number, "online_code": code or customer.online_code}


async def test_the_balance_is_that_of_the_account_signed_in_with(bank, http):
    customer = await bank.add_customer()
    token = (await http.post("/login", json=login(customer, account=1))).json()["token"]
    balance = await http.get("/balance", headers={"Authorization": f"Bearer {token}"})
    number = customer.accounts[1].account_number
    assert balance.json() == {"account_number": number, "balance": "9100.00", "currency": "USD"}


async def test_neither_codes_nor_tokens_are_stored(bank, http, customer):
    assert (await bank.pool.fetchval("SELECT online_code_hash FROM customers")).startswith("$argon2id$")
    token = http.headers["Authorization"].removeprefix("Bearer ")
    assert token not in str(await bank.pool.fetch("SELECT token_hash FROM access_tokens"))


async def test_a_token_lapses_after_15_idle_minutes(bank, http, customer):
    for idle, status in ((14, 200), (14, 200), (15.1, 401), (0, 401)):
        bank.clock.advance(minutes=idle)
        assert (await http.get("/balance")).status_code == status


async def test_logging_out_ends_the_token(http, customer):
    assert (await http.post("/logout")).status_code == 200
    assert (await http.get("/balance")).json() == {"error": "Sign in first.", "code": "not_signed_in"}


async def test_five_wrong_codes_lock_all_the_customers_accounts_for_15_minutes(bank, http):
    customer = await bank.add_customer()
    for attempt in range(5):
        assert (await http.post("/login", json=login(customer, "0000", attempt % 2))).status_code == 401
    bank.clock.advance(minutes=10)
    locked = await http.post("/login", json=login(customer))
    assert locked.status_code == 429
    assert 0 < int(locked.headers["Retry-After"]) <= 300
    bank.clock.advance(minutes=5)
    assert (await http.post("/login", json=login(customer))).status_code == 200


async def test_a_right_code_clears_the_count(bank, http):
    customer = await bank.add_customer()
    codes = (["0000"] * 4 + [None]) * 2
    statuses = [(await http.post("/login", json=login(customer, code))).status_code for code in codes]
    assert statuses == ([401] * 4 + [200]) * 2


async def test_parallel_guesses_get_five_tries_and_parallel_right_codes_all_work(bank, http):
    customer = await bank.add_customer()
    for code, expected in ((None, {200: 20}), ("0000", {401: 5, 429: 15})):
        answers = await asyncio.gather(*(http.post("/login", json=login(customer, code)) for _ in range(20)))
        assert Counter(answer.status_code for answer in answers) == expected


async def test_an_unknown_account_answers_like_a_wrong_code(bank, http):
    wrong = login(await bank.add_customer(), "0000")
    for _ in range(6):
        known = await http.post("/login", json=wrong)
        unknown = await http.post("/login", json=wrong | {"account_number": "0000000001"})
        assert (unknown.status_code, unknown.json()) == (known.status_code, known.json())


async def test_a_lock_blocks_neither_single_sign_on_nor_a_token(http, identity, customer):
    for _ in range(6):
        refused = await http.post("/login", json=login(customer, "0000"))
    assertion = identity.sign(customer.accounts[0].account_number)
    assert refused.status_code == 429
    assert (await http.get("/balance")).status_code == 200
    assert (await http.post("/token", json={"assertion": assertion})).status_code == 200


@pytest.mark.parametrize("claims", [{}, {"jti": None}])
async def test_an_assertion_works_once(bank, http, identity, claims):
    number = (await bank.add_customer()).accounts[1].account_number
    body = {"assertion": identity.sign(number, **claims)}
    answers = await asyncio.gather(*(http.post("/token", json=body) for _ in range(4)))
    [token] = [answer.json()["token"] for answer in answers if answer.status_code != 401]
    balance = await http.get("/balance", headers={"Authorization": f"Bearer {token}"})
    assert balance.json()["account_number"] == number


async def test_an_assertion_needs_the_banks_key_and_a_customer(http, identity, customer):
    forger = IdentityProvider()
    forger.key_id = identity.key_id
    number = customer.accounts[0].account_number
    for assertion in (forger.sign(number), identity.sign(number, aud="other"), identity.sign("1\0")):
        assert (await http.post("/token", json={"assertion": assertion})).status_code == 401
