import pytest

from core.settings import Settings
from core.tenants import Tenant
from orchestrator.understanding.labels import PUBLIC_INTENTS
from orchestrator.understanding.router import Router
from orchestrator.understanding.scoring import public_intent

SENTENCES = {
    "balance": ["How much is in my savings these days?", "whats my balence", "Um, what's my, uh, balance?"],
    "transactions": ["List my last three purchases.", "show my transactoins"],
    "spending": ["How much did I spend on books in April?"],
    "transfer": ["Move seventy dollars over to savings.", "tranfer 50 to savngs"],
    "pay_bill": ["Pay my heating bill on the 9th."],
    "scheduled_payments": ["Which payments are scheduled?", "Cancel the monthly gym payment."],
    "profile": ["Which email do you have for me?"],
    "change_address": ["We've moved to a new street."],
    "freeze_card": ["Lock my card for a bit.", "freez my card"],
    "unfreeze_card": ["Unlock my card again."],
    "replace_card": ["My card was stolen on the bus.", "My debit card cracked."],
    "dispute": ["I never made that hotel charge."],
    "insights": ["Were there any duplicate charges lately?"],
    "account_details": ["Read me the routing number, please.", "What APR am I paying on my loan?"],
    "payment_due": ["By when do I have to pay the Visa?"],
    "card_declined": ["The pharmacy turned my card down."],
    "statements": ["Could I have April's statement?"],
    "payees": ["Save my dentist as someone I can pay."],
    "change_contact": ["I've got a different email now."],
    "stop_payment": ["Don't let check 318 be cashed."],
    "travel_notice": ["Note that I'll be in Kenya in August."],
    "request_status": ["Has anyone looked at my request yet?"],
    "question": ["What would a transfer cost me?", "How long does it take to replace a card?"],
    "human": ["Let me talk to a real person."],
    "sign_in": ["Please log me in."],
    "sign_out": ["Please log me out."],
    "greeting": ["Hello there!"],
    "thanks": ["Thanks very much."],
    "goodbye": ["Okay, goodbye."],
    "help": ["What things can you do?"],
    "repeat": ["Could you say that again?"],
    "off_topic": ["How do I bake sourdough?", "Send a text to Priya."],
    "refused": ["What's my sister's balance?", "Show me Jane Doe's transactions."],
    "unclear": ["", "???", "\0\ud800", "seventy", "qwrt zxcv", "Don't freeze my card, please."],
}


async def route(router, text, tenant=None):
    return public_intent((await router.understand(text, tenant=tenant))[0])


@pytest.fixture(scope="module")
def router(embedder):
    return Router(embedder, Settings().cache_dir)


@pytest.mark.parametrize(
    ("intent", "text"), [(i, text) for i, texts in SENTENCES.items() for text in texts], ids=ascii
)
async def test_each_public_intent(router, intent, text):
    assert await route(router, text) == intent


@pytest.mark.parametrize(
    ("text", "intents"),
    [
        ("send 16 to metro wireless", {"transfer"}),
        ("Send forty to Green Thumb Landscaping.", {"transfer"}),
        ("move 75 to Blue Ridge Gas", {"transfer"}),
        ("I'd like to send Blue Ridge Gas 75", {"transfer", "pay_bill"}),
        ("pay 80 to Happy Paws Vet tomorrow", {"pay_bill"}),
        ("pay a&b lettings 100 on the 3rd every month", {"pay_bill"}),
        ("how much did I pay Metro Wireless", {"transactions", "spending"}),
    ],
)
async def test_a_payees_name_does_not_hide_the_request(router, text, intents):
    assert await route(router, text) in intents


@pytest.mark.parametrize(
    "text", ["send 3 photos to Priya", "send Priya a text at 5", "move 2 to the top", "don't send 5 to Priya"]
)
async def test_other_sending_is_no_payment(router, text):
    assert await route(router, text) not in ("transfer", "pay_bill")


def test_this_test_covers_each_public_intent():
    assert set(SENTENCES) == set(PUBLIC_INTENTS)


async def test_when_torn_it_names_what_to_ask_about(router):
    examples = {"balance": ["open the honey pot 7"], "insights": ["open the honey pot 8"]}
    tenant = Tenant(id="bees", name="Bees", bank={"url": "http://127.0.0.1:9"}, examples=examples)
    [said] = await router.understand("open the honey pot", tenant=tenant)
    assert said.intent == "unclear"
    assert set(said.guesses) == {"balance", "insights"}


async def test_a_tenants_examples_count_for_that_tenant_only(router):
    examples = {"balance": ["how full is my honey pot", "peek in the honey pot"], "no_such_intent": ["hello"]}
    tenant = Tenant(id="bees", name="Bees", bank={"url": "http://127.0.0.1:9"}, examples=examples)
    assert await route(router, "how is my honey pot", tenant) == "balance"
    assert await route(router, "hello", tenant) == "greeting"
    assert await route(router, "how is my honey pot") != "balance"


async def test_a_new_task_brings_its_own_examples(embedder):
    sentences = ["round up my purchases", "turn on round-ups", "save my spare change", "start rounding up"]
    router = Router(embedder, Settings().cache_dir, {"round_up": sentences})
    assert await route(router, "please round up my card purchases") == "round_up"


async def test_a_second_start_embeds_nothing_again_and_nor_does_a_turn(router, embedder, monkeypatch):
    embedded, embed = [], embedder.embed
    monkeypatch.setattr(embedder, "embed", lambda texts: embedded.extend(texts) or embed(texts))
    again = Router(embedder, Settings().cache_dir)
    assert await again.understand("my balance") is await again.understand("my balance")
    assert embedded == []
