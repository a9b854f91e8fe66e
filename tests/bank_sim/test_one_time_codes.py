import asyncio

import pytest

CONTACT = {"phone": "+1 (937) 555-0123", "email": "robin@mail.example"}


@pytest.fixture
async def customer(bank, sign_in):
    return await sign_in(await bank.add_customer(**CONTACT))


async def send(http, **body):
    """The code's id, the code as the customer reads it, and one that is wrong."""
    sent = (await http.post("/one-time-codes", json=body)).json()
    code = (await http.get("/simulator/inbox")).json()["messages"][0]["code"]
    assert code not in sent.values()
    return sent["id"], code, f"{(int(code) + 1) % 10**6:06}"


async def check(http, code_id, code):
    response = await http.post(f"/one-time-codes/{code_id}/check", json={"code": code})
    return response.json().get("result", response.status_code)


@pytest.mark.parametrize(
    ("on_file", "wanted", "told"),
    [
        (CONTACT, None, {"channel": "phone", "hint": "0123"}),
        (CONTACT, "email", {"channel": "email", "hint": "mail.example"}),
        ({"email": CONTACT["email"]}, None, {"channel": "email"}),
        ({"email": CONTACT["email"]}, "phone", {"code": "no_contact"}),
        ({}, None, {"code": "no_contact"}),
    ],
)
async def test_where_a_code_goes(bank, http, sign_in, on_file, wanted, told):
    await sign_in(await bank.add_customer(**on_file))
    assert (await http.post("/one-time-codes", json={"channel": wanted})).json().items() >= told.items()


async def test_a_code_passes_once_in_time_and_only_while_it_is_the_latest(bank, http, customer):
    replaced, latest = await send(http), await send(http)
    assert await check(http, *replaced[:2]) == "expired"
    assert [await check(http, *latest[:2]) for _ in range(2)] == ["passed", "expired"]
    late = await send(http)
    bank.clock.advance(seconds=301)
    assert await check(http, *late[:2]) == "expired"


async def test_a_code_belongs_to_the_sign_in_that_asked_for_it(bank, http, customer, sign_in):
    code_id, code, _ = await send(http)
    await sign_in(customer)
    assert await check(http, code_id, code) == 404
    await sign_in(await bank.add_customer(**CONTACT))
    assert await check(http, code_id, code) == 404
    assert (await http.get("/simulator/inbox")).json() == {"messages": []}


async def test_parallel_guesses_are_each_counted(http, customer):
    code_id, code, wrong = await send(http)
    results = await asyncio.gather(*(check(http, code_id, wrong) for _ in range(8)))
    assert results.count("wrong") == 3
    assert await check(http, code_id, code) == "expired"


async def test_new_codes_and_sign_ins_buy_no_more_than_ten_guesses_an_hour(bank, http, customer, sign_in):
    results = []
    for _ in range(4):
        await sign_in(customer)
        code_id, code, wrong = await send(http)
        results += [await check(http, code_id, wrong) for _ in range(3)]
    assert results == ["wrong"] * 10 + [429] * 2
    assert await check(http, code_id, code) == 429
    assert 0 < int((await http.post("/one-time-codes", json={})).headers["Retry-After"]) <= 3600
    bank.clock.advance(minutes=61)
    await sign_in(customer)
    assert await check(http, *(await send(http))[:2]) == "passed"


async def test_a_sign_in_gets_five_codes(http, customer):
    statuses = [(await http.post("/one-time-codes", json={})).status_code for _ in range(6)]
    assert statuses == [200] * 5 + [429]


async def test_only_another_address_counts_as_a_change_of_address(http, customer):
    async def changed_at(**change):
        return (await http.put("/customer/profile", json=change)).json()["address_changed_at"]

    assert await changed_at(phone="555-0100", city=None) is None
    assert await changed_at(city="Oslo") is not None


@pytest.mark.parametrize(("channel", "new"), [("phone", "+19375550199"), ("email", "new@mail.example")])
async def test_the_old_contact_hears_of_a_change_and_the_new_one_gets_codes(http, customer, channel, new):
    await send(http, channel=channel)
    for change in ({channel: new}, {channel: new, "city": "Oslo"}):
        await http.put("/customer/profile", json=change)
    await send(http, channel=channel)
    after, notice, before = (await http.get("/simulator/inbox")).json()["messages"]
    assert [after["to"], notice["to"], before["to"]] == [new, CONTACT[channel], CONTACT[channel]]
    assert "was changed" in notice["text"] and "code" not in notice
