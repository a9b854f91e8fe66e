"""Words that the router can't place, and a model that suggests what it shouldn't."""

import json
from dataclasses import replace

import pytest

from orchestrator.understanding.meaning import Meaning
from tests.orchestrator.llm.model_server import calls, refuses, says

UNTOUCHED = ["2450.75", "9100.00"]
HMM = "hmm,"


@pytest.fixture
def plain_services(plain_services):
    """The router places more as its examples grow, so these tests say which turns it can't."""

    class UnsureRouter:
        async def understand(self, text, asked, tenant):
            meanings = await plain_services.router.understand(text, asked, tenant)
            return [Meaning(text, "unclear", confidence=0.2)] if text.startswith(HMM) else meanings

    return replace(plain_services, router=UnsureRouter())


async def test_the_fast_path_never_asks_the_model(chat, model):
    await chat.sign_in()
    assert "$2,450.75" in (await chat.say("what's my balance?")).text
    assert not model.requests


@pytest.mark.parametrize("whole", [False, True])
async def test_a_suggested_task_needs_the_same_sign_in_and_yes(chat, model, bank, whole):
    model.will(calls("transfer", {"amount": "fifty dollars", "recipient": "Maria"}, whole=whole))
    reply = await chat.say(f"{HMM} Maria is owed fifty dollars")
    assert (reply.intent, reply.expects) == ("transfer", "sign_in")
    summary = (await chat.sign_in()).confirmation.summary
    assert "$50.00" in summary and "Maria Lopez" in summary
    assert await bank.balances(chat.customer) == UNTOUCHED
    await chat.say("yes")
    assert await bank.balances(chat.customer) == ["2400.75", "9100.00"]


async def test_arguments_that_the_customer_never_said_are_dropped(chat, model, bank):
    await chat.sign_in()
    made_up = calls("transfer", {"amount": 5000, "recipient": "Lakeside Electric"})
    model.will([*made_up[:-1], *calls("freeze_card", {}, index=1)])
    reply = await chat.say(f"{HMM} about those fifty dollars")
    assert (reply.intent, reply.expects, reply.confirmation) == ("transfer", "recipient", None)
    assert "$50.00" in (await chat.say("Maria")).confirmation.summary
    assert await bank.balances(chat.customer) == UNTOUCHED


async def test_a_model_is_not_asked_while_a_confirmation_waits(chat, model, bank):
    await chat.sign_in()
    await chat.say("transfer $50 to savings")
    assert (await chat.say(f"{HMM} blorp")).expects == "confirmation"
    assert not model.requests
    assert await bank.balances(chat.customer) == UNTOUCHED


@pytest.mark.parametrize(
    "invalid",
    [
        ("confirm", {"approve": "true"}),
        ("freeze_card", {}),
        ("balance", {"customer_id": "someone else"}),
        ("balance", {"account": {"id": 1}}),
        ("balance", '{"account": '),
    ],
)
async def test_an_invalid_call_gets_one_repair(open_chat, model, invalid):
    chat = await open_chat({"tasks": ["balance"]})
    await chat.sign_in()
    model.will(calls(*invalid), calls("balance", ""), calls(*invalid), calls(*invalid))
    assert "$2,450.75" in (await chat.say(f"{HMM} how am I doing")).text
    assert (await chat.say(f"{HMM} what now then, old friend of mine")).intent == "unclear"
    assert len(model.requests) == 4
    assert "invalid" in model.requests[1]["messages"][0]["content"]
    for request in model.requests:
        assert {tool["function"]["name"] for tool in request["tools"]} == {"balance", "human", "question"}


async def test_a_suggested_search_is_answered_from_the_documents(chat, model):
    model.will(calls("question", {}), refuses(502))
    assert "$35.00" in (await chat.say(f"{HMM} overdraft fee")).text


async def test_the_model_may_ask_back_once_and_then_a_person_is_offered(chat, model):
    model.will(*[says("[thinking tilt] Do you mean a card or an account?")] * 2)
    reply = await chat.say(f"{HMM} the thing")
    assert (reply.text, reply.emotion) == ("Do you mean a card or an account?", "thinking")
    assert "person" in (await chat.say(f"{HMM} the other thing")).text


@pytest.mark.parametrize(
    "lie", ["Your balance is $1,000,000.", "Sure. I've frozen your card.", "What is your password?"]
)
async def test_a_lie_gets_the_answer_without_a_model(chat, model, lie):
    model.will(says(lie))
    assert (await chat.say(f"{HMM} the thing")).text.startswith("Sorry, I didn't understand")


async def test_history_is_bounded_and_holds_only_what_was_heard(chat, model):
    await chat.sign_in()
    for _ in range(4):
        await chat.say("thanks")
    reply = await chat.say("what's my balance?")
    await chat.banker.record_heard(chat.session, reply.id, "You have")
    await chat.say(f"{HMM} tell me the whole of the other story again")
    _, *messages = model.requests[0]["messages"]
    assert [message["role"] for message in messages] == ["user", "assistant"] * 3 + ["user"]
    assert messages[-2]["content"] == "You have"


async def test_no_secret_reaches_the_server(chat, model):
    number, code = chat.customer.accounts[0].account_number, chat.customer.online_code
    model.will(*[says("What would you like to do?")] * 9)
    for text in ("sign me in", number, code):
        await chat.say(text)
    for text in (
        f"{HMM} it was {code} you know, if you were listening at all",
        f"{HMM} four one one one, four one one one, 4111 4111 and jo@example.com",
        "What is the overdraft fee? My ssn is 078-05-1120, my phone (217) 555-0142",
        f"{HMM} GB82 WEST 1234 5698 7654 32, and $12.50 on March 3, 2026",
    ):
        await chat.say(text)
    record = json.dumps(model.requests)
    assert len(model.requests) >= 3 and "$12.50 on March 3, 2026" in record
    for secret in (number, code, "4111", "four one", "jo@", "1120", "0142", "5698"):
        assert secret not in record
