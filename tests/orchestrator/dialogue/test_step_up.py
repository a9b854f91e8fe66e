"""What an account number and online code alone may do, with the smallest tenant file."""

import asyncio
import time
from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import pytest

from core.bank_api import ProfileChange
from core.sessions import Session
from orchestrator.scenarios.player import StoryClock
from orchestrator.tasks.kit.answer import Answer
from orchestrator.tasks.kit.task import Proposal, task
from orchestrator.tasks.registry import Registry
from orchestrator.tasks.transfer import TransferOrder
from tests.bank_sim.identity import running_identity_provider
from tests.bank_sim.running import running_bank
from tests.orchestrator.visits import Visit

MOVE = "Change my address to 12 Harbor Road, Tampa, FL 33602"
NEW_CARD = "My debit card is damaged, send me a new one"
RICH = {
    "accounts": [
        {"account_type": "checking", "balance": "300000", "cards": [{"last_four": "1122"}]},
        {"account_type": "savings", "balance": "0"},
        {
            "account_type": "credit_card",
            "balance": "-9000",
            "cards": [{"last_four": "9876", "status": "frozen"}],
        },
    ]
}


@pytest.fixture
def begin(stage, bank_line):
    return lambda customer=RICH, **settings: Visit.begin(stage, bank_line.url, customer=customer, **settings)


async def again(visit):
    """The same customer in a new conversation, on another gateway."""
    visit.banker = visit.another_gateway()
    await visit.come_back()
    await visit.sign_in()


async def verified(visit, text):
    assert (await visit.say(text)).expects == "one_time_code"
    return await visit.say(await visit.one_time_code())


@pytest.mark.parametrize(
    ("words", "expects"),
    [
        ("Send $1,000 to Maria", "confirmation"),
        ("Send $1,000.01 to Maria", "one_time_code"),
        ("Pay Metro Power $1,500 on July 20", "one_time_code"),
        ("Pay Metro Power $20 every month starting July 1", "one_time_code"),
        ("Move $40,000 to savings", "confirmation"),
        ("Move $2,000 to savings every month starting July 1", "confirmation"),
        ("Pay off my credit card", "confirmation"),
        ("Freeze my debit card", "confirmation"),
        ("I lost my debit card", "confirmation"),
        ("Unfreeze my credit card", "one_time_code"),
        (NEW_CARD, "one_time_code"),
        (MOVE, "one_time_code"),
    ],
)
async def test_what_needs_a_code(begin, words, expects):
    visit = await begin()
    reply = await visit.say(words)
    assert (reply.expects, reply.confirmation is not None) == (expects, expects == "confirmation")
    await visit.say("yes")
    assert (await visit.one_time_code() is not None) == (expects == "one_time_code" or "lost" in words)
    assert expects == "confirmation" or not await visit.rows("SELECT FROM actions")


@pytest.mark.parametrize(
    "words", ["Dispute the Gadget Barn charge, I didn't make it", "Cancel the Metro Power payment"]
)
async def test_disputing_and_cancelling_need_none(visit, words):
    assert (await visit.press(await visit.say(words))).text.startswith("Done.")


async def test_one_code_serves_the_owners_errands_and_then_lapses(begin):
    visit = await begin()
    await visit.press(await verified(visit, "Send $24,000 to Maria"))
    for errand in (NEW_CARD, MOVE, "Unfreeze my credit card"):
        assert (await visit.press(await visit.say(errand))).text.startswith("Done.")
    visit.clock.advance(570)
    asked = await visit.say("Send $2,000 to Maria")
    visit.clock.advance(60)
    await visit.press(asked)
    assert await visit.sent() == [24_000, 2_000]
    assert (await visit.say("Send $2,000 to Maria")).expects == "one_time_code"


async def test_a_code_does_not_outlive_its_sign_in(begin):
    visit = await begin()
    await verified(visit, MOVE)
    await visit.say("Sign me out")
    await visit.sign_in()
    assert (await visit.say(MOVE)).expects == "one_time_code"


async def test_a_correction_after_the_read_back_is_checked_too(begin):
    visit = await begin()
    asked = await visit.say("Send $50 to Maria")
    assert (await visit.say("Make it $5,000")).expects == "one_time_code"
    assert (await visit.banker.status(visit.session)).confirmation is None
    smaller = await visit.say("Actually make it $500")
    assert "$500.00" in smaller.confirmation.summary and smaller.confirmation.id != asked.confirmation.id


async def test_the_allowance_holds_across_conversations_and_counts_a_payment_when_it_is_ordered(
    begin, bank_line
):
    visit = await begin()
    await visit.press(await visit.say("Send $400 to Maria"))
    await visit.press(await visit.say("Send $900 to savings"))
    await visit.press(await visit.say("Send $500 to Maria"), approve=False)
    await again(visit)
    await visit.press(await visit.say("Pay Metro Power $300 on July 20"))
    bank_line.faults = ["lose_request"] * 2
    await visit.press(await visit.say("Send $200 to Maria"))
    await again(visit)
    assert (await visit.say("Send $100 to Maria")).expects == "confirmation"
    assert (await visit.say("Make it $101")).expects == "one_time_code"
    visit.clock.advance(9 * 3600 + 60)  # just past the tenant's midnight
    await again(visit)
    assert (await visit.say("Send $1,000 to Maria")).expects == "confirmation"


async def test_parallel_conversations_share_the_allowance(begin):
    visit, waiting = await begin(), []
    for _ in range(6):
        await again(visit)
        waiting.append((visit.banker, visit.session, await visit.say("Send $400 to Maria")))
    replies = await asyncio.gather(
        *(banker.confirm(session, asked.confirmation.id, True) for banker, session, asked in waiting)
    )
    assert await visit.sent() == [400, 400]
    assert [reply.expects for reply in replies].count("one_time_code") == 4


async def test_no_code_lifts_the_daily_ceiling(begin):
    visit = await begin()
    await visit.press(await verified(visit, "Send $48,000 to Maria"))
    refused = await visit.say("Send $48,000 to Chris Taylor")
    assert "only $2,000.00 more today" in refused.text and refused.confirmation is None
    await visit.press(await visit.say("Make it $2,000"))
    assert "nothing more today" in (await visit.say("Send $5 to Maria")).text
    await visit.press(await visit.say("Move $50,000 to savings"))
    assert await visit.sent() == [48_000, 2_000, 50_000]


@pytest.mark.parametrize(("rates", "expects"), [({}, "one_time_code"), ({"EUR": "0.5"}, "confirmation")])
async def test_currencies_share_one_allowance(begin, rates, expects):
    euros = {"account_type": "savings", "balance": "5000", "currency": "EUR"}
    visit = await begin({"accounts": [RICH["accounts"][0], euros]}, limits={"exchange_rates": rates})
    await visit.press(await visit.say("Send 600 to Maria"))
    assert (await visit.say("Send 600 to Maria from savings")).expects == expects


@pytest.mark.parametrize(
    ("step_up", "words", "expects"),
    [
        ({"enabled": False}, MOVE, "confirmation"),
        ({"allowance": 5000}, "Send $5,000 to Maria", "confirmation"),
        ({"repeating_payments": False}, "Pay Metro Power $20 every month starting July 1", "confirmation"),
        ({"waived_for": ["replace_card"]}, NEW_CARD, "confirmation"),
        ({"waived_for": ["replace_card"]}, MOVE, "one_time_code"),
        ({"required_for": ["profile"]}, "What's my address?", "one_time_code"),
    ],
)
async def test_a_tenant_changes_each_rule(begin, step_up, words, expects):
    assert (await (await begin(step_up=step_up)).say(words)).expects == expects


async def test_only_a_card_frozen_in_this_conversation_thaws_without_a_code(begin):
    visit = await begin()
    await visit.press(await visit.say("Freeze my debit card"))
    assert (await visit.say("Unfreeze my debit card")).expects == "confirmation"
    assert (await visit.say("No, unfreeze all my cards")).expects == "one_time_code"
    await again(visit)
    assert (await visit.say("Unfreeze my debit card")).expects == "one_time_code"


@pytest.mark.parametrize(
    ("days_ago", "limits", "is_sent"), [(29, {}, False), (31, {}, True), (0, {"new_address_days": 0}, True)]
)
async def test_no_card_goes_to_an_address_that_changed_elsewhere(begin, days_ago, limits, is_sent):
    changed_at = StoryClock()() - timedelta(days=days_ago)
    visit = await begin(RICH | {"address_changed_at": changed_at}, limits=limits, step_up={"enabled": False})
    reply = await visit.say(NEW_CARD)
    assert (reply.confirmation is not None, "person" in reply.text) == (is_sent, not is_sent)


@pytest.mark.parametrize(
    ("reported", "told"),
    [("0001-01-01T00:00:00", "send a new one"), ("last week", "can't tell when your address last changed")],
)
async def test_no_day_is_made_up_for_a_change_of_address(begin, bank_line, reported, told):
    visit = await begin(step_up={"enabled": False})
    profile = (await (await visit.bank()).profile()).model_dump(mode="json")
    bank_line.answers = {"/api/customer/profile": (200, profile | {"address_changed_at": reported})}
    assert told in (await visit.say(NEW_CARD)).text


async def test_no_card_goes_to_an_address_that_changed_here_at_a_bank_that_reports_none(begin, bank_line):
    visit = await begin()
    await visit.press(await verified(visit, MOVE))
    silent = (await (await visit.bank()).profile()).model_dump(mode="json", exclude={"address_changed_at"})
    bank_line.answers = {"/api/customer/profile": (200, silent)}
    await again(visit)
    freeze = await visit.say("My debit card was stolen")
    held = await visit.press(freeze)
    assert "is frozen" in held.text and "can't send a card to a new address" in held.text and not held.expects


async def test_no_card_goes_to_an_address_that_changed_after_the_read_back(begin):
    visit = await begin()
    asked, bank = await verified(visit, NEW_CARD), await visit.bank()
    cards = await bank.cards()
    await bank.update_profile("moving", ProfileChange(address_line1="12 Harbor Road"))
    assert "can't send a card to a new address" in (await visit.press(asked)).text
    assert await bank.cards() == cards


@pytest.mark.parametrize(("trait", "words"), [({}, "change"), ({"step_up": "always"}, "read")])
async def test_a_banks_own_task_is_guarded_unless_it_says_otherwise(stage, bank_line, trait, words):
    @task("look at your balance", **trait)
    async def balance(errand):
        order = TransferOrder(source_id="a", recipient_id="b", amount=1, source="a", recipient="b")
        return Proposal("Do it", {}, order) if words == "change" else Answer("The secret is out.")

    own = replace(stage, services=replace(stage.services, registry=Registry([balance])))
    visit = await Visit.begin(own, bank_line.url)
    assert (await visit.banker.overview(visit.session)).cards == []
    reply = await verified(visit, "What's my balance?")
    assert reply.confirmation if words == "change" else "secret is out" in reply.text


async def test_a_single_sign_on_counts_only_while_the_customers_own_login_is_recent(stage, servers):
    async with running_identity_provider() as identity:
        trusted = {"jwks_url": identity.jwks_url, "issuer": identity.issuer, "audience": identity.audience}
        settings = {f"bank_sso_{name}": value for name, value in trusted.items()}
        async with running_bank(servers.bank_database_url, **settings) as bank:
            visit = await Visit.begin(stage, bank.url, signed_in=False)
            number, now = (
                (await bank.add_customer(phone="555-0100")).accounts[0].account_number,
                int(time.time()),
            )
            for claims, expects in [
                ({"iat": now, "exp": now + 86_400}, "confirmation"),
                ({"iat": now - 72_000, "exp": now + 14_400}, "one_time_code"),
                ({"iat": now, "auth_time": now - 3_600}, "one_time_code"),
                ({"iat": now, "auth_time": now + 3_600}, "one_time_code"),
                ({"iat": now, "auth_time": "yesterday"}, "one_time_code"),
                ({"iat": now - 3_600, "auth_time": None}, "one_time_code"),
                ({"exp": now + 60}, "confirmation"),
                ({"exp": now + 14_400}, "one_time_code"),
            ]:
                visit.session = Session(uuid4(), visit.tenant)
                await visit.banker.open_session(visit.session)
                await visit.banker.sign_in_with_assertion(visit.session, identity.sign(number, **claims))
                assert (await visit.say(MOVE)).expects == expects, claims
            fresh = await visit.banker.sign_in_with_assertion(visit.session, identity.sign(number, iat=now))
            assert fresh.expects == "confirmation"
