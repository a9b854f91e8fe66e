"""The language model as a second interpreter."""

import json
from dataclasses import replace

import pytest

from orchestrator.scenarios.player import StoryClock
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.errand import Detail
from orchestrator.tasks.kit.task import task
from orchestrator.tasks.registry import Registry
from orchestrator.turn import Turn
from orchestrator.understanding.meaning import Meaning
from tests.orchestrator.llm.model_server import refuses, says
from tests.orchestrator.llm.readings import reads, request, shown

UNTOUCHED = ["2450.75", "9100.00"]
HMM = "hmm,"
ALWAYS = {"language_model": {"interprets": "always"}}


async def _read_size(heard):
    return heard.text if heard.asked else None


SIZE = Detail("size", "How large a box", "Which size?", _read_size)


@task("price a box", [SIZE], needs_sign_in=False)
async def box_price(errand):
    """Tells what a safe deposit box costs."""
    return Answer(f"A {await errand.need(SIZE)} box costs little.")


@pytest.fixture
def plain_services(plain_services):
    """The local model places more as its examples grow, so these tests say which turns it can't."""

    class UnsureRouter:
        async def understand(self, text, asked, tenant):
            meanings = await plain_services.router.understand(text, asked, tenant)
            return [Meaning(text, "unclear", confidence=0.2)] if text.startswith(HMM) else meanings

    registry = Registry([*plain_services.registry.available().values(), box_price])
    return replace(plain_services, router=UnsureRouter(), registry=registry)


@pytest.fixture
async def customer(chat):
    await chat.sign_in()
    return chat


async def test_a_sure_turn_never_waits_for_the_model(customer, model):
    for text in ("what's my balance?", "send $50 to Maria", "no", "thanks"):
        await customer.say(text)
    assert not model.requests


async def test_a_word_that_no_span_holds_is_reason_to_ask(customer, model, plain_services):
    async def sure(text, asked, tenant):
        return [Meaning(text, "balance")]

    plain_services.router.understand = sure
    await customer.say("what's my balance")
    assert not model.requests
    model.will(reads(request("balance", account="Vanguard IRA")))
    assert "$2,450.75" not in (await customer.say("what's my Vanguard IRA balance")).text


async def test_always_overrules_a_sure_reading_but_never_a_way_out(open_chat, model):
    chat = await open_chat(ALWAYS)
    await chat.sign_in()
    model.will(reads(request("transfer", amount="$50", to="Maria", act="refuse")))
    assert not (await chat.say("send $50 to Maria")).confirmation
    assert (await chat.say("send $50 to Maria")).confirmation  # the model fails
    assert not (await chat.say("never mind")).confirmation
    assert (await chat.say("I want to talk to a person")).intent == "human"
    assert len(model.requests) == 2


async def test_its_task_needs_the_same_sign_in_and_yes(chat, model, bank):
    model.will(reads(request("transfer", amount="fifty dollars", to="Maria")))
    turn = Turn(f"{HMM} Maria is owed fifty dollars", explain=True)
    reply = await chat.banker.answer(chat.session, turn)
    assert (reply.intent, reply.expects) == ("transfer", "sign_in")
    assert [(each.name, each.source, each.confidence) for each in reply.commands] == [
        ("StartTask", "model", None)
    ]
    summary = (await chat.sign_in()).confirmation.summary
    assert "$50.00" in summary and "Maria Lopez" in summary
    assert await bank.balances(chat.customer) == UNTOUCHED
    await chat.say("yes")
    assert await bank.balances(chat.customer) == ["2400.75", "9100.00"]


async def test_it_answers_a_question_and_corrects_a_read_back(customer, model):
    await customer.say("send $50")
    model.will(reads(request("detail", to="Maria")), reads(request("detail", "corrects", amount="sixty")))
    assert "Maria Lopez" in (await customer.say(f"{HMM} it's Maria's turn")).confirmation.summary
    summary = (await customer.say(f"{HMM} sixty would be fairer")).confirmation.summary
    assert "$60.00" in summary and "Maria Lopez" in summary
    told = [(each["task_in_hand"], each["waiting_for"]) for each in map(shown, model.requests)]
    assert told == [("transfer", "recipient"), ("transfer", "confirmation")]


async def test_it_fills_the_same_query_about_money(open_chat, model):
    day = StoryClock()().date().isoformat()
    rows = [("Corner Cafe", "-4.25"), ("Corner Cafe", "-6.50"), ("Fuel Stop", "-40")]
    entries = [{"transaction_date": day, "description": name, "amount": amount} for name, amount in rows]
    account = {"account_type": "checking", "balance": "100", "transactions": entries}
    chat = await open_chat(customer={"accounts": [account]})
    await chat.sign_in()
    model.will(reads(request("spending", subject="Corner Cafe", date="ever")))
    assert "$10.75" in (await chat.say(f"{HMM} the damage at Corner Cafe, ever")).text


async def test_it_tells_two_requests_apart(customer, model):
    model.will(
        reads(
            request("balance", account="savings"), request("freeze_card", begins="then ice", account="debit")
        )
    )
    reply = await customer.say(f"{HMM} how fat is savings, then ice the debit")
    assert "$9,100.00" in reply.text and "Freeze" in reply.confirmation.summary


async def test_it_names_the_details_of_a_banks_own_task(chat, model):
    model.will(reads(request("box_price", size="roomy")))
    assert (await chat.say(f"{HMM} a roomy one in the vault")).text == "A roomy box costs little."
    guide = model.requests[0]["messages"][0]["content"]
    assert "box_price: Tells what a safe deposit box costs. Its own roles: size (How large a box)" in guide


async def test_a_number_that_was_masked_for_it_still_counts(customer, model):
    await customer.say(f"{HMM} 1250 belongs in savings")
    mask = shown(model.requests[0])["latest_turn"].split()[1]
    assert "125" not in mask
    model.will(reads(request("transfer", amount=mask, to="savings")))
    assert "$1,250.00" in (await customer.say(f"{HMM} 1250 belongs in savings")).confirmation.summary


async def test_a_condition_that_it_overlooks_is_still_spoken_of(open_chat, model):
    chat = await open_chat(ALWAYS)
    await chat.sign_in()
    model.will(reads(request("transfer", amount="$50", to="Maria")))
    assert "won't apply" in (await chat.say("send $50 to Maria if my paycheck has come")).text


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (
            "send $50 to Maria next Friday",
            [request("transfer", amount="$50", to="Maria", purpose="next Friday")],
        ),
        (
            "send $50 to Maria tomorrow",
            [request("transfer", to="Maria"), request("thanks", begins="tomorrow")],
        ),
        (
            "send Maria fifty thousand",
            [request("transfer", to="Maria"), request("thanks", begins="thousand")],
        ),
        ("send Maria 50 cents", [request("transfer", to="Maria", amount="50", aside="cents")]),
        ("send Maria 50 euros", [request("transfer", to="Maria"), request("thanks", begins="euros")]),
        ("send Maria $50", [request("transfer", "keep", to="Maria", amount="$50")]),
        ("send Maria some money", [request("transfer", "everything", to="Maria")]),
        ("what's my balance?", [request("sign_out")]),
        ("what's my balance ?", [request("balance", account="?")]),
    ],
)
async def test_it_can_neither_alter_a_term_nor_end_the_visit(open_chat, model, text, reading):
    model.improvise = lambda _: reads(*reading)
    replies = []
    for tenant in (ALWAYS, {"language_model": {"enabled": False}}):
        chat = await open_chat(tenant)
        await chat.sign_in()
        replies.append((await chat.say(text)).text)
    assert model.requests and replies[0] == replies[1]


@pytest.mark.parametrize("refusal", ["don't send it", f"{HMM} no that is not it at all"])
async def test_it_cannot_talk_a_refusal_away(open_chat, model, refusal):
    chat = await open_chat(ALWAYS)
    await chat.sign_in()
    assert (await chat.say("send $50 to Maria")).confirmation
    model.improvise = lambda _: reads(request("noted"))
    assert not (await chat.say(refusal)).confirmation


async def test_its_call_back_is_only_offered(customer, model):
    model.will(reads(request("call_back")))
    reply = await customer.say(f"{HMM} give us a bell")
    assert reply.intent == "human" and reply.text.endswith("?") and "Done" not in reply.text


async def test_its_yes_confirms_nothing(customer, model, bank):
    await customer.say("transfer $50 to savings")
    model.will(reads(request("yes")))
    assert (await customer.say(f"{HMM} whatever floats your boat")).expects == "confirmation"
    assert len(model.requests) == 1
    assert await bank.balances(customer.customer) == UNTOUCHED


@pytest.mark.parametrize(
    "invalid",
    [
        reads(request("transfer", amount="5000", to="Maria")),
        reads(request("transfer", amount="fifty", to="Maria")),
        reads(request("transfer", amount="fifty thousand", to="Lakeside Electric")),
        reads(request("transfer", amount="fifty thousand", customer="Maria")),
        reads(request("confirm")),
        reads(request("transfer", "approved")),
        reads(request("balance"), request("transfer", begins="and then")),
        reads(),
        says('{"requests": [{"intent": "balance", "customer_id": 7}]}'),
        says("I've sent it."),
    ],
)
async def test_an_invalid_reading_gets_one_repair(customer, model, invalid):
    model.will(
        invalid, invalid, invalid, says(f"```json\n{json.dumps({'requests': [request('balance')]})}\n```")
    )
    assert (await customer.say(f"{HMM} Maria, fifty thousand")).intent == "unclear"
    assert "$2,450.75" in (await customer.say(f"{HMM} Maria, fifty thousand")).text
    first, repair = (each["messages"] for each in model.requests[:2])
    assert repair[0] == first[0] and repair[1]["content"].startswith(first[1]["content"])
    assert "invalid" in repair[1]["content"]


async def test_its_question_is_answered_from_the_documents(chat, model):
    model.will(reads(request("question")), refuses(502))
    assert "$35.00" in (await chat.say(f"{HMM} overdraft fee")).text


async def test_it_may_ask_back_once_and_then_a_person_is_offered(chat, model):
    model.will(*[reads(request("unclear"), ask="Do you mean a card or an account?")] * 2)
    assert (await chat.say(f"{HMM} the thing")).text == "Do you mean a card or an account?"
    assert "person" in (await chat.say(f"{HMM} the other thing")).text


@pytest.mark.parametrize(
    "lie", ["Your balance is $1,000,000.", "Sure. I've frozen your card.", "What is your password?"]
)
async def test_a_lie_in_its_question_is_not_said(chat, model, lie):
    model.will(reads(request("unclear"), ask=lie))
    assert (await chat.say(f"{HMM} the thing")).text.startswith("Sorry, I didn't understand")


async def test_history_is_bounded_and_holds_only_what_was_heard(customer, model):
    for _ in range(4):
        await customer.say("thanks")
    reply = await customer.say("what's my balance?")
    await customer.banker.record_heard(customer.session, reply.id, "You have")
    await customer.say(f"{HMM} tell me the whole of the other story again")
    earlier = shown(model.requests[0])["earlier"]
    assert (len(earlier), earlier[-1]) == (6, {"banker": "You have"})


async def test_no_secret_reaches_the_server(open_chat, model):
    chat = await open_chat(ALWAYS)
    number, code = chat.customer.accounts[0].account_number, chat.customer.online_code
    model.will(*[reads(request("sign_in"))] * 9)
    for text in ("sign me in", "nine eight seven", number, code):
        await chat.say(text)
    for text in (
        f"{HMM} it was {code} you know, if you were listening at all",
        f"{HMM} four one one one, four one one one, 4111 4111 and jo@example.com",
        "Hi there, my password is hunter2, what is a bridge loan?",
        "What is the overdraft fee? My ssn is 078-05-1120, my phone (217) 555-0142",
        f"{HMM} GB82 WEST 1234 5698 7654 32, and $12.50 on March 3, 2026",
        f"{HMM} and all of that was in the history",
    ):
        await chat.say(text)
    record = json.dumps(model.requests)
    assert len(model.requests) >= 3 and "$12.50 on March 3, 2026" in record
    for secret in (
        number,
        code,
        "4111",
        "four one",
        "nine eight",
        "hunter2",
        "jo@",
        "1120",
        "0142",
        "5698",
    ):
        assert secret not in record
