import asyncio
from uuid import uuid4

import pytest

from orchestrator.errors import ConfirmationVoid
from orchestrator.turn import Turn
from tests.orchestrator.visits import Visit

SEND = "Send 50 dollars to Maria"


async def test_parallel_presses_on_two_gateways_get_one_outcome(visit):
    asked = await visit.say(SEND)
    gateways = [visit.banker, visit.another_gateway()] * 3
    replies = await asyncio.gather(
        *(each.confirm(visit.session, asked.confirmation.id, True) for each in gateways)
    )
    assert len({reply.id for reply in replies}) == 1
    assert await visit.press(asked, approve=False) == replies[0]
    assert await visit.sent() == [50]


async def test_a_declined_confirmation_stays_declined(visit):
    asked = await visit.say(SEND)
    declined = await visit.press(asked, approve=False)
    assert await visit.press(asked, approve=False) == declined
    with pytest.raises(ConfirmationVoid):
        await visit.press(asked)
    assert await visit.sent() == []


@pytest.mark.parametrize("voiding", ["Make it 60", "Sign me out", "I want a person", "sign in", "lapse"])
async def test_what_voids_a_confirmation(visit, voiding):
    asked = await visit.say(SEND)
    if voiding == "sign in":
        await visit.sign_in()
    elif voiding == "lapse":
        visit.clock.advance(121)
    else:
        await visit.say(voiding)
    with pytest.raises(ConfirmationVoid):
        await visit.press(asked)
    assert await visit.sent() == []


async def test_a_confirmation_is_good_only_in_its_own_session(visit):
    asked = await visit.say(SEND)
    done = await visit.say(SEND)
    await visit.press(done)
    await visit.come_back()
    await visit.sign_in()
    for confirmation in (asked.confirmation.id, done.confirmation.id, str(uuid4()), "\0not an id"):
        with pytest.raises(ConfirmationVoid):
            await visit.banker.confirm(visit.session, confirmation, True)
    assert await visit.sent() == [50]


async def test_extending_keeps_a_confirmation_open(visit):
    asked = await visit.say(SEND)
    visit.clock.advance(100)
    await visit.banker.status(visit.session, extend=True)
    visit.clock.advance(100)
    await visit.press(asked)
    assert await visit.sent() == [50]


async def test_a_yes_sent_twice_does_not_confirm_the_next_request(visit):
    await visit.say("Move 100 to savings and pay Metro Power 50")
    replies = await asyncio.gather(visit.say("yes"), visit.say("yes"))
    assert replies[1].expects == "confirmation"
    assert await visit.sent() == [100]


async def test_a_yes_that_may_not_confirm_is_read_back(visit):
    await visit.say(SEND)
    assert (await visit.say("yes", spoken=True, may_confirm=False)).expects == "confirmation"
    assert await visit.sent() == []


@pytest.mark.parametrize(("words_heard", "sent"), [(6, []), (9, [50])])
async def test_a_spoken_yes_needs_the_details_to_have_been_heard(visit, words_heard, sent):
    asked = await visit.say(SEND, spoken=True)
    heard = " ".join(asked.text.split()[:words_heard])
    await visit.banker.record_heard(visit.session, asked.id, heard)
    stored = (await visit.banker.transcript(visit.session)).messages[-1]
    assert (stored.text, stored.reply.heard_text) == (asked.text, heard)
    await visit.say("yes", spoken=True)
    assert await visit.sent() == sent


async def test_a_repeated_client_id_gets_the_first_reply(visit):
    await visit.say(SEND)
    first = await visit.say("yes", client_id="a")
    await visit.say("Send 60 dollars to Maria")
    await visit.empty_redis()
    assert await visit.say("yes", client_id="a") == first
    assert await visit.sent() == [50]


@pytest.mark.parametrize("fault", ["lose_answer", "lose_request"])
async def test_a_lost_call_ends_in_one_transfer_and_the_truth(visit, bank_line, fault):
    await visit.say(SEND)
    bank_line.faults = [fault]
    assert "I sent $50.00" in (await visit.say("yes")).text
    assert await visit.sent() == [50]


async def test_a_time_out_after_the_bank_has_committed(stage, bank_line):
    visit = await Visit.begin(stage, bank_line.url, bank={"url": bank_line.url, "timeout_seconds": 2})
    await visit.say(SEND)
    bank_line.faults = ["hold_answer"]
    assert "I sent $50.00" in (await visit.say("yes")).text
    assert bank_line.calls.count("POST /api/transfers") == 1


async def test_an_unknown_outcome_is_told_once_it_is_known(visit, bank_line):
    await visit.say(SEND)
    bank_line.faults, bank_line.operations_down = ["lose_answer"], True
    assert "don't know yet" in (await visit.say("yes")).text
    assert "don't know yet" in (await visit.say("Did it go through?")).text
    assert "may still go through" in (await visit.say(SEND)).text
    await visit.say("no")
    bank_line.operations_down = False
    assert "I sent $50.00" in (await visit.say("Thanks")).text
    assert "I sent" not in (await visit.say("Thanks")).text
    assert await visit.sent() == [50]


async def test_an_outcome_that_is_owed_is_told_at_the_next_sign_in(visit, bank_line):
    await visit.say(SEND)
    bank_line.faults, bank_line.operations_down = ["lose_answer"], True
    await visit.say("yes")
    await visit.banker.close_session(visit.session)
    bank_line.operations_down = False
    await visit.come_back()
    assert "I sent $50.00" in (await visit.sign_in()).text


async def test_a_call_that_never_arrived_is_not_sent_long_after(visit, bank_line):
    asked = await visit.say(SEND)
    bank_line.faults = ["lose_request"] * 2
    assert "don't know yet" in (await visit.press(asked)).text
    visit.clock.advance(200)
    assert "don't know yet" in (await visit.press(asked)).text
    visit.clock.advance(500)
    assert "never reached the bank" in (await visit.say("Thanks")).text
    assert await visit.sent() == []


async def test_a_bank_that_takes_no_calls_changes_nothing_and_can_be_asked_again(visit, bank_line):
    asked = await visit.say(SEND)
    bank_line.faults = ["turn_away"]
    again = await visit.say("yes")
    assert "nothing was done" in again.text
    assert again.confirmation.id != asked.confirmation.id
    await visit.press(again)
    assert await visit.sent() == [50]


async def test_the_bank_refusing_is_told(visit):
    asked, first_session = await visit.say("Move 1500 dollars to savings"), visit.session
    await visit.come_back()
    await visit.sign_in()
    await visit.press(await visit.say("Send 1000 dollars to Maria"))
    refused = await visit.banker.confirm(first_session, asked.confirmation.id, True)
    assert "declined" in refused.text
    assert await visit.sent() == [1000]


@pytest.mark.parametrize("then", ["yes", "no", "press"])
async def test_a_gateway_killed_during_the_call(visit, bank_line, then):
    asked = await visit.say(SEND)
    bank_line.faults = ["hold_answer"]
    turn = asyncio.create_task(visit.say("yes"))
    await bank_line.holding.wait()
    await visit.kill_gateway()
    await visit.empty_redis()
    reply = await (visit.press(asked) if then == "press" else visit.say(then))
    assert "I sent $50.00" in reply.text
    assert (turn.cancelled(), reply.confirmation, await visit.sent()) == (True, None, [50])


async def test_a_turn_outlives_its_caller(visit, bank_line):
    await visit.say(SEND)
    bank_line.faults = ["hold_answer"]
    caller = asyncio.create_task(visit.banker.answer(visit.session, Turn("yes")))
    await bank_line.holding.wait()
    caller.cancel()
    bank_line.release.set()
    await visit.banker.drain()
    assert "I sent $50.00" in (await visit.transcript())[-1]


async def test_the_action_is_on_record_before_the_bank_hears_of_it(visit, bank_line):
    seen = []

    async def look(key):
        seen.extend(row[0] for row in await visit.rows("SELECT event FROM audit_log WHERE entry ~ $1", key))
        seen.extend(row[0] for row in await visit.rows("SELECT status FROM actions WHERE id::text = $1", key))

    bank_line.on_change = look
    await visit.press(await visit.say(SEND))
    assert sorted(seen) == ["confirmation_approved", "confirmation_asked", "started", "tool_call"]


async def test_a_limit_lowered_after_the_read_back_holds(visit):
    asked = await visit.say(SEND)
    limits = visit.tenant.limits.model_copy(update={"transfer_max": 10})
    visit.session = type(visit.session)(visit.session.id, visit.tenant.model_copy(update={"limits": limits}))
    assert "over the limit" in (await visit.press(asked)).text
    assert await visit.sent() == []


@pytest.mark.parametrize("then", ["greet", "introduce", "nudge"])
async def test_a_killed_yes_is_settled_before_the_banker_speaks_unasked(visit, bank_line, then):
    await visit.say(SEND)
    bank_line.faults = ["hold_answer"]
    turn = asyncio.create_task(visit.say("yes"))
    await bank_line.holding.wait()
    await visit.kill_gateway()
    await visit.empty_redis()
    visit.clock.advance(130)
    reply = await getattr(visit.banker, then)(visit.session)
    assert "I sent $50.00" in reply.text and "othing was done" not in reply.text
    await visit.say("yes")
    assert (turn.cancelled(), await visit.sent()) == (True, [50])
