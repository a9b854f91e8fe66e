"""An odd value costs its row at most, and a missing route only its own feature."""

import re

import pytest

from tests.orchestrator.tasks.adapters import account, entry, overview_of, told, visit_of

MISSING = [(404, "<h1>Not Found</h1>"), (405, {"detail": "no"}), (501, {"error": "No.", "code": "no"})]
UNUSUAL = "Is there anything unusual on my account?"


async def test_an_account_of_an_unknown_type_has_the_banks_name_and_is_no_silent_source(stage, adapter):
    adapter.change("accounts", {"account_type": "savings"}, account_type="Roth IRA")
    visit = await visit_of(stage, adapter)
    text = await told(visit, "What are all my balances?")
    assert "Your Roth IRA balance is $9,000.00" in text and "11,000" not in text
    assert "$9,000.00" in await told(visit, "What's the balance of my Roth IRA?")
    assert not (await visit.say("Move $50 to checking")).confirmation
    assert "from your Roth IRA" in (await visit.say("Move $50 from my Roth IRA to checking")).text


async def test_a_loan_is_not_called_overdrawn(stage, adapter):
    adapter.change("accounts", {"account_type": "credit_card"}, account_type="car_loan")
    text = await told(await visit_of(stage, adapter), "What are all my balances?")
    assert "car loan" in text and "overdrawn" not in text


@pytest.mark.parametrize(
    ("name", "fields", "words", "answer"),
    [
        (
            "customer/profile",
            {"address_line2": "", "phone": " "},
            "What's my address?",
            "7 Willow Lane, Dayton",
        ),
        ("customer/profile", {"postal_code": 45402, "last_name": None}, "What's my address?", "OH 45402"),
        ("customer/profile", {"address_line1": "7 Willow\nLane"}, "What's my address?", "7 Willow Lane"),
        ("accounts", {"balance": 2000.5, "credit_limit": "n/a"}, "What's my balance?", "$2,000.50"),
        ("accounts", {"balance": "2000.0000", "primary": None}, "What's my balance?", "$2,000.00"),
        ("accounts", {"account_type": "CHECKING", "currency": "usd"}, "What's my balance?", "Your checking"),
        ("transactions", {"transaction_date": "2026-06-16T00:30:00"}, "My last transaction", "yesterday"),
        ("transactions", {"transaction_date": "2026-06-16"}, "My last transaction", "yesterday"),
        ("transactions", {"category": None, "id": 7, "amount": -3}, "My last transaction", "$3.00"),
        (
            "cards",
            {"card_type": "prepaid", "last_four": 42},
            "Is my card frozen?",
            "prepaid card ending 0042",
        ),
        ("payments", {"frequency": "weekly", "reference": None}, "Show my scheduled payments", "$90.00"),
        ("payments", {"due_date": "2026-07-09T09:00:00Z"}, "Show my scheduled payments", "July 9"),
        ("payments", {"status": "on_hold"}, "Show my scheduled payments", "on hold"),
    ],
)
async def test_an_odd_value_is_tolerated(stage, adapter, name, fields, words, answer):
    adapter.change(name, **fields)
    text = await told(await visit_of(stage, adapter), words)
    assert answer in text and "couldn't read" not in text


async def test_a_customer_without_a_first_name_is_greeted_without_one(stage, adapter):
    adapter.change("customer/profile", first_name=None)
    visit = await visit_of(stage, adapter)
    await visit.say("Hello")
    await visit.say("Hello")
    assert not re.search(r" [,.]", " ".join(await visit.transcript()))


async def test_an_expired_card_is_neither_active_nor_frozen(stage, adapter):
    adapter.change("cards", {"card_type": "debit"}, status="expired")
    visit = await visit_of(stage, adapter)
    assert "1122 is expired" in await told(visit, "Is my card frozen?")
    assert "1122" not in (await visit.say("Freeze all my cards")).confirmation.summary
    await visit.say("no")
    reply = await visit.say("Freeze my debit card")
    assert "expired" in reply.text and "already frozen" not in reply.text and not reply.confirmation


@pytest.mark.parametrize(
    ("name", "where", "words", "has", "lacks"),
    [
        (
            "transactions",
            {"amount": "-249.00"},
            "What did I spend this month?",
            "at least $1,564.69",
            "up from",
        ),
        (
            "transactions",
            {"amount": "-249.00"},
            "Show my transactions over $5000",
            "that I could see",
            "$249",
        ),
        ("accounts", {"account_type": "credit_card"}, "What are all my balances?", "$9,000.00", "in all"),
        ("accounts", {"account_type": "savings"}, "What's my savings balance?", "can't see", "You have no"),
        ("cards", {"card_type": "debit"}, "Freeze all my cards", "9876", "1122"),
        ("payees", {"name": "Maria Lopez"}, "Send $5 to Maria", "can't find Maria", "I'll send"),
        ("payments", {"amount": "90.00"}, UNUSUAL, "Olive Bistro", "are covered"),
    ],
)
async def test_an_unreadable_row_costs_that_row_and_is_told(stage, adapter, name, where, words, has, lacks):
    adapter.change(name, where, id=None)
    text = await told(await visit_of(stage, adapter), words)
    assert has in text and lacks not in text and "I couldn't read one of your" in text


@pytest.mark.parametrize(
    ("field", "words", "claim"),
    [
        ("category", "How much did I spend on groceries this month?", "I could see no spending"),
        ("description", "How much did I spend at Fresh Fields this month?", "I could see no spending"),
        ("description", "Show my transactions at Fresh Fields", "that I could see"),
        ("transaction_type", "What was my largest purchase?", "that I could see"),
        ("description", UNUSUAL, "In what I could see"),
    ],
)
async def test_a_search_by_a_field_that_the_bank_left_out_claims_nothing(stage, adapter, field, words, claim):
    adapter.change("transactions", **{field: None})
    text = await told(await visit_of(stage, adapter), words)
    assert claim in text and "something may be missing" in text


async def test_no_amount_or_source_is_worked_out_from_a_record_with_holes(stage, adapter):
    paid = [entry(2, "Maria Lopez", "-15.00", "transfer"), entry(30, "Maria Lopez", "-450.00", "transfer")]
    accounts = [account("checking", 900, *paid), account("savings", 900)]
    visit = await visit_of(stage, adapter, await stage.new_customer(accounts=accounts))
    adapter.change("transactions", {"amount": "-15.00"}, amount="fifteen")
    reply = await visit.say("Send Maria the usual")
    assert not reply.confirmation and "$450" not in reply.text and "can't be sure" in reply.text
    await visit.say("never mind")
    adapter.change("accounts", {"account_type": "checking"}, balance="n/a")
    reply = await visit.say("Send Maria $5")
    assert not reply.confirmation and "Should it come from Savings" in reply.text


async def test_a_list_of_unreadable_rows_is_not_none(stage, adapter):
    adapter.change("payments", amount="lots")
    text = await told(await visit_of(stage, adapter), "Show my scheduled payments")
    assert "I can't see your scheduled payments" in text


@pytest.mark.parametrize("answer", MISSING)
async def test_missing_routes_cost_no_other_task(stage, adapter, answer):
    adapter.answers = {f"/api/{name}": answer for name in ("payees", "disputes", "cards", "logout")}
    visit = await visit_of(stage, adapter)
    for words in ("Move $50 from checking to savings", "Transfer 20 dollars from savings"):
        reply = await visit.say(words)
        assert (reply if reply.confirmation else await visit.say("checking")).confirmation
        assert "Done" in await told(visit, "yes")
    assert "nothing at Zebra Cafe" in await told(visit, "How much did I spend at Zebra Cafe?")
    assert "twice" in await told(visit, UNUSUAL)
    assert "$90.00" in await told(visit, "Show my scheduled payments")
    for words, what in [
        ("Send $5 to Maria", "saved payees"),
        ("Freeze my card", "cards"),
        ("What's the status of my dispute?", "disputes"),
        ("I want to report fraud", "disputes"),
    ]:
        text = await told(visit, words)
        assert f"I can't see your {what}" in text and "person" in text
    await visit.say("I'd like to send $5")
    assert "I can't see your saved payees" in await told(visit, "Maria Lopez")
    assert not (await visit.say("Sign me out")).signed_in


async def test_without_lists_of_payments_and_transactions(stage, adapter):
    adapter.answers = {"/api/payments": MISSING[1]}
    visit = await visit_of(stage, adapter)
    text = await told(visit, UNUSUAL)
    assert "twice" in text and "I can't see your scheduled payments" in text
    adapter.answers["/api/transactions"] = MISSING[0]
    assert "I can't see your transactions" in await told(visit, "What did I spend on groceries?")
    assert "$2,000.00" in await told(visit, "What was my balance on June 1?")
    overview = await overview_of(visit)
    assert "$9,000.00" in overview and "I can't see your transactions" in overview
    assert "Report suspected fraud" in (await visit.say("I want to report fraud")).confirmation.summary
    await visit.say("no")
    read_back = await visit.say("Pay Metro Power $40 on July 1")
    adapter.answers.clear()
    assert "Done" in (await visit.press(read_back)).text


@pytest.mark.parametrize(
    ("status", "has"),
    [
        ("open", "is open"),
        ("upheld", "in your favor"),
        ("rejected", "was rejected"),
        ("in_arbitration", "in arbitration"),
        (None, "can't see whether"),
    ],
)
async def test_a_dispute_is_open_only_if_the_bank_says_so(stage, adapter, status, has):
    visit = await visit_of(stage, adapter)
    await visit.press(await visit.say("Dispute the Gadget Barn charge, it never arrived"))
    adapter.change("disputes", status=status, reason="goods_not_received")
    text = await told(visit, "What's the status of my dispute?")
    assert has in text and ("is open" in text) == (status == "open")
