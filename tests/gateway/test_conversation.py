import asyncio
from dataclasses import replace

import pytest

from tests.gateway.running import Visitor, gateway_client, problem


async def test_the_form_signs_in_and_answers_what_was_first_asked(visitor, customer):
    asked = await visitor.say("what's my balance?")
    assert (asked["intent"], asked["expects"]) == ("balance", "sign_in")
    answer = await visitor.sign_in(customer.accounts[0].account_number, customer.online_code)
    assert "$2,450.75" in answer.json()["text"]
    assert (await visitor.call("GET")).json()["signed_in"]


async def test_wrong_codes_are_refused_and_then_locked_out(visitor, customer):
    number = customer.accounts[0].account_number
    for _ in range(4):
        assert problem(await visitor.sign_in(number, "0000")) == (401, "sign_in_refused")
    await visitor.sign_in(number, "0000")
    locked = await visitor.sign_in(number, customer.online_code)
    assert problem(locked) == (429, "sign_in_locked")
    assert int(locked.headers["Retry-After"]) > 800


async def test_a_repeated_client_id_gets_the_first_reply(signed_in):
    replies = await asyncio.gather(*(signed_in.say("what's my balance?", client_id="once") for _ in range(3)))
    assert replies[0] == replies[1] == replies[2]
    assert [line["text"] for line in await signed_in.transcript()].count("what's my balance?") == 1


async def test_a_confirmation_pressed_on_two_gateways_moves_money_once(services, signed_in, bank, customer):
    read_back = await signed_in.say("move 50 dollars from checking to savings")
    path = f"/confirmations/{read_back['confirmation']['id']}"
    async with gateway_client(services) as other:
        presses = [signed_in, replace(signed_in, http=other)] * 2
        outcomes = await asyncio.gather(*(one.call("POST", path, json={"approve": True}) for one in presses))
    assert {(outcome.status_code, outcome.json()["text"]) for outcome in outcomes} == {
        (200, outcomes[0].json()["text"])
    }
    assert await bank.balances(customer) == ["2400.75", "9150.00"]


async def test_another_session_cannot_use_a_confirmation(http, tenant, signed_in, bank, customer):
    read_back = await signed_in.say("move 50 dollars from checking to savings")
    other, stranger = await Visitor.arrive(http, tenant.id), await bank.add_customer()
    await other.sign_in(stranger.accounts[0].account_number, stranger.online_code)
    pressed = await other.call(
        "POST", f"/confirmations/{read_back['confirmation']['id']}", json={"approve": True}
    )
    assert problem(pressed) == (409, "confirmation_void")
    assert await bank.balances(customer) == await bank.balances(stranger) == ["2450.75", "9100.00"]


async def test_earlier_conversations_are_their_customers_alone(http, tenant, signed_in, bank, customer):
    await signed_in.say("what's my balance?")
    await signed_in.call("POST", "/sign-out")
    assert problem(await signed_in.call("GET", "/conversations")) == (403, "not_signed_in")
    await signed_in.sign_in(customer.accounts[0].account_number, customer.online_code)
    [earlier] = (await signed_in.call("GET", "/conversations")).json()["conversations"]
    assert "2,450.75" in (await signed_in.call("GET", f"/conversations/{earlier['id']}")).text

    other, stranger = await Visitor.arrive(http, tenant.id), await bank.add_customer()
    await other.sign_in(stranger.accounts[0].account_number, stranger.online_code)
    assert problem(await other.call("GET", f"/conversations/{earlier['id']}")) == (
        404,
        "unknown_conversation",
    )


async def test_a_bank_that_is_down_is_a_503_for_the_form(http, make_tenant, customer):
    visitor = await Visitor.arrive(http, (await make_tenant()).id)
    assert problem(await visitor.sign_in("1234567890", "1234")) == (503, "bank_unavailable")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"text": ""}', "text"),
        (b'{"text": "  "}', "text"),
        (b'{"text": 5}', "text"),
        (b'{"text": "\\ud800"}', "text"),
        (b'{"text": "' + b"a" * 2001 + b'"}', "2000"),
        (b"{not json", "JSON"),
    ],
)
async def test_a_bad_message_is_refused_with_its_cause(visitor, body, cause):
    response = await visitor.call("POST", "/messages", {"Content-Type": "application/json"}, content=body)
    assert problem(response) == (422, "invalid_request")
    assert cause in response.json()["detail"]


async def test_odd_characters_stay_text(visitor):
    await visitor.say("<b>hello</b> \0 '; DROP TABLE messages; -- 😀")
    assert "<b>hello</b>" in (await visitor.transcript())[0]["text"]
