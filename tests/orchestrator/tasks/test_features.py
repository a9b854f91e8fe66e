"""The banker offers only what the bank's adapter can do."""

import pytest

from tests.orchestrator.tasks.adapters import told, visit_of
from tests.orchestrator.visits import Visit

MISSING = 404, "<h1>Not found</h1>"
LISTS = ("customer/profile", "payees", "payments", "cards", "disputes")


def without(adapter, *routes):
    adapter.answers |= {f"/api/{route}": MISSING for route in routes}


async def test_three_routes_give_a_banker_that_only_reads(stage, adapter):
    without(adapter, "features", "operations", "one-time-codes", "transfers", *LISTS)
    visit = await Visit.begin(stage, adapter.url, signed_in=False)
    assert "transfer" not in (await visit.say("What can you do?")).model_dump_json()
    assert "Robin" in (await visit.sign_in()).text
    assert "$2,000.00" in await told(visit, "What's my balance?")
    assert "$150.00" in await told(visit, "How much did I spend on groceries in May?")
    for words in ("Send 50 dollars to Maria", "Freeze my debit card", "I need my May statement"):
        reply = await visit.say(words)
        assert reply.expects is None and "can't" in reply.text and "a person" in reply.text


async def test_an_adapter_that_lists_no_features_keeps_what_its_routes_show(stage, adapter):
    without(adapter, "features")
    adapter.change("accounts", available_balance=None)
    visit = await Visit.begin(stage, adapter.url, step_up={"enabled": False})
    await visit.press(await visit.say("Send 50 dollars to Maria"))
    assert await visit.sent() == [50]
    assert "Did you mean once or monthly" in await told(visit, "Pay Metro Power 20 dollars every week")
    await visit.say("Never mind")
    monthly = await told(visit, "Pay Metro Power 20 dollars monthly from July 20 until December 20")
    assert "goes on until you cancel it" in monthly
    await visit.say("Never mind")
    assert "can't skip" in await told(visit, "Skip my next Elm Rentals payment")
    assert "can't see pending" in await told(visit, "What's my available balance?")
    assert (await visit.say("Stop payment on check 1042")).expects is None


@pytest.mark.parametrize(
    ("features", "is_read_back"), [(["Transfers", "payees", "teleport"], True), (["payees", "cards"], False)]
)
async def test_a_list_of_features_counts_over_the_routes_that_exist(stage, adapter, features, is_read_back):
    adapter.answers["/api/features"] = 200, {"features": features}
    visit = await visit_of(stage, adapter)
    assert bool((await visit.say("Move 50 dollars to savings")).confirmation) == is_read_back


async def test_the_documents_stand_in_for_what_the_bank_does_not_give(stage, adapter):
    visit = await visit_of(stage, adapter)
    page = b"# Direct deposit\n\n## What is the routing number?\n\nOur routing number is 990001232.\n"
    await stage.services.library.ingest(visit.tenant.id, "deposit.md", page)
    reply = await visit.say("What's my routing and account number?")
    assert "990001232" in reply.text and visit.account in reply.text and reply.citations


async def test_a_tenant_that_lists_profile_offers_account_numbers_and_the_transcript_masks_them(
    stage, adapter
):
    visit = await Visit.begin(stage, adapter.url, tasks=["profile"])
    assert visit.account in await told(visit, "What's my account number?")
    assert visit.account not in (await visit.banker.transcript(visit.session)).model_dump_json()


async def test_a_read_back_is_stored_without_its_numbers(stage, adapter):
    visit = await Visit.begin(stage, adapter.url, step_up={"enabled": False})
    await visit.say("Add Lakeside Plumbing as a payee")
    assert "8820441701" in (await visit.say("8820441701")).confirmation.summary
    assert "8820441701" not in (await visit.banker.transcript(visit.session)).model_dump_json()


@pytest.mark.parametrize(
    ("guarded", "words"),
    [("profile", "What's my account number?"), ("change_address", "Change my phone number to 937 555 0188")],
)
async def test_a_tenants_guard_on_a_task_holds_for_its_like(stage, adapter, guarded, words):
    visit = await Visit.begin(stage, adapter.url, sign_in={"fresh_sign_on_for": [guarded]})
    assert "can't do that with an online code alone" in await told(visit, words)
