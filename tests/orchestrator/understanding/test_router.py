import pytest

from core.settings import Settings
from core.tenants import Tenant
from orchestrator.understanding.classifier import built_in_examples
from orchestrator.understanding.requests import intent_by_shape, is_follow_up, wants_to_cancel
from orchestrator.understanding.router import Router
from orchestrator.understanding.words import bare

UNSEEN = {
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


@pytest.fixture(scope="module")
def router(embedder):
    return Router(embedder, Settings().cache_dir)


@pytest.mark.parametrize(
    ("intent", "text"), [(i, text) for i, texts in UNSEEN.items() for text in texts], ids=ascii
)
async def test_routes_sentences_that_are_not_examples(router, intent, text):
    assert (await router.route(text)).intent == intent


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
    assert (await router.route(text)).intent in intents


@pytest.mark.parametrize(
    "text", ["send 3 photos to Priya", "send Priya a text at 5", "move 2 to the top", "don't send 5 to Priya"]
)
def test_other_sending_has_not_the_shape_of_a_payment(text):
    assert intent_by_shape(text) is None


def test_examples_cover_each_intent_once_and_not_this_test():
    examples = built_in_examples()
    sentences = [bare(sentence) for sentences in examples.values() for sentence in sentences]
    assert set(examples) == set(UNSEEN)
    assert len(sentences) == len(set(sentences))
    assert not set(sentences) & {bare(text) for texts in UNSEEN.values() for text in texts}


async def test_when_torn_it_names_what_to_ask_about(router):
    examples = {"balance": ["open the honey pot 7"], "insights": ["open the honey pot 8"]}
    tenant = Tenant(id="bees", name="Bees", bank={"url": "http://127.0.0.1:9"}, examples=examples)
    route = await router.route("open the honey pot", tenant)
    assert route.intent == "unclear"
    assert set(route.candidates) == {"balance", "insights"}


@pytest.mark.parametrize(
    ("text", "requests"),
    [
        (
            "Show my balance and transactions",
            [("Show my balance", "balance"), ("transactions", "transactions")],
        ),
        (
            "freeze my card, then order a new one",
            [("freeze my card", "freeze_card"), ("order a new one", "replace_card")],
        ),
        (
            "send 50 to savings and 20 to Sam",
            [("send 50 to savings", "transfer"), ("send 20 to Sam", "transfer")],
        ),
    ],
)
async def test_two_requests_in_one_sentence(router, text, requests):
    assert [(part, route.intent) for part, route in await router.route_all(text)] == requests


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("I lost my card and need a new one", "replace_card"),
        ("Take 50 from checking and put it in savings", "transfer"),
        ("send a hundred and fifty to Sam", "transfer"),
        ("transactions between March and May", "transactions"),
        ("Hello. What's my balance?", "balance"),
        ("what's the weather and what's my balance", "balance"),
    ],
)
async def test_one_request_stays_whole(router, text, intent):
    assert [(part, route.intent) for part, route in await router.route_all(text)] == [(text, intent)]


async def test_a_tenants_examples_count_for_that_tenant_only(router):
    examples = {"balance": ["how full is my honey pot", "peek in the honey pot"], "no_such_intent": ["hello"]}
    tenant = Tenant(id="bees", name="Bees", bank={"url": "http://127.0.0.1:9"}, examples=examples)
    assert (await router.route("how is my honey pot", tenant)).intent == "balance"
    assert (await router.route("hello", tenant)).intent == "greeting"
    assert (await router.route("how is my honey pot")).intent != "balance"


async def test_a_new_task_brings_its_own_examples(embedder):
    sentences = ["round up my purchases", "turn on round-ups", "save my spare change", "start rounding up"]
    router = Router(embedder, Settings().cache_dir, {"round_up": sentences})
    assert (await router.route("please round up my card purchases")).intent == "round_up"


async def test_a_second_start_and_a_repeated_turn_embed_nothing_again(router, embedder, monkeypatch):
    embedded, embed = [], embedder.embed
    monkeypatch.setattr(embedder, "embed", lambda texts: embedded.extend(texts) or embed(texts))
    again = Router(embedder, Settings().cache_dir)
    assert await again.route("my balance") == await again.route("my balance")
    assert embedded == ["my balance"]


def test_follow_ups_and_cancellations():
    assert all(map(is_follow_up, ["and savings?", "OK, what about last month?"]))
    assert not is_follow_up("what is my balance")
    assert wants_to_cancel("stop the rent payment")
    assert not wants_to_cancel("what goes out at the end of the month")
