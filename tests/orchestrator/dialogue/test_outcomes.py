"""A change counts as refused only on the Bank API's own last word."""

import pytest

from orchestrator.errors import ConfirmationVoid

SEND = "Send 50 dollars to Maria"
RUNNING = {"error": "A request with this key is still being processed.", "code": "conflict"}
NOT_THE_BANKS = [
    "<html><h1>Not Found</h1></html>",
    "",
    {"detail": "Not Found"},
    {"status": 404, "error": "Not Found", "path": "/api"},
]


async def land_late(visit, asked):
    """The call that the line swallowed arrives after all."""
    await (await visit.bank()).transfer(asked.confirmation.id, None, "Maria Lopez", 50)


@pytest.mark.parametrize(
    "faults",
    [
        ["lose_request", (409, RUNNING)],
        ["lose_request", (422, {"error": "Duplicate request.", "code": "duplicate"})],
        ["lose_request", (409, {"error": "Not enough money.", "code": "insufficient_funds"})],
        [(409, RUNNING)] * 2,
        [(425, RUNNING)] * 2,
        [(403, "<html>Blocked by the firewall</html>")] * 2,
        [(429, "")] * 2,
        [(401, "<html>Log in to the proxy</html>")] * 2,
        [(400, {"status": 400, "error": "Bad Request"})] * 2,
    ],
    ids=str,
)
async def test_an_answer_that_is_no_last_word_leaves_the_outcome_open(visit, bank_line, faults):
    asked = await visit.say(SEND)
    bank_line.faults = list(faults)
    assert "don't know yet" in (await visit.press(asked)).text
    await land_late(visit, asked)
    assert "I sent $50.00" in (await visit.say("Did it go through?")).text
    assert "I sent $50.00" in (await visit.say("Did it go through?")).text
    assert await visit.sent() == [50]


@pytest.mark.parametrize(
    "answer",
    [*((404, body) for body in NOT_THE_BANKS), (200, {"idempotency_key": "k", "status": "processing"})],
    ids=str,
)
async def test_only_the_bank_can_say_that_it_never_saw_a_call(visit, bank_line, answer):
    asked = await visit.say(SEND)
    bank_line.faults, bank_line.answers = ["lose_answer", "lose_request"], {"/api/operations": answer}
    await visit.press(asked)
    visit.clock.advance(700)
    assert "don't know yet" in (await visit.say("Did it go through?")).text
    bank_line.answers = {}
    assert "I sent $50.00" in (await visit.say("Thanks")).text


async def test_a_refusal_of_the_repeat_is_told_once_the_bank_has_it_on_record(visit, bank_line):
    asked = await visit.say(SEND)
    await (await visit.bank()).transfer("elsewhere", None, "savings", 1990)
    bank_line.faults = ["lose_request"]
    assert "declined that, so nothing was done" in (await visit.press(asked)).text


async def test_a_change_is_done_even_if_its_receipt_is_odd(visit, bank_line):
    asked = await visit.say(SEND)
    odd = {"idempotency_key": "k", "status": "completed", "result": {"ok": True}}
    bank_line.faults, bank_line.answers = ["lose_answer"], {"/api/operations": (200, odd)}
    assert (await visit.press(asked)).text.startswith("Done.")


@pytest.mark.parametrize("status", ["failed", "cancelled"])
async def test_a_payment_that_the_bank_marks_as_not_made_is_not_called_done(visit, bank_line, status):
    asked = await visit.say("Pay Metro Power 50 dollars")
    [scheduled, _] = await (await visit.bank()).scheduled_payments()
    bank_line.faults = [(200, scheduled.model_dump(mode="json") | {"status": status})]
    assert "nothing was done" in (await visit.press(asked)).text
    assert "It went through" not in (await visit.say("Did it go through?")).text


@pytest.mark.parametrize(
    ("faults", "told", "frozen"),
    [
        ([None, (422, {"error": "It is blocked.", "code": "blocked"})], ["did", "couldn't"], ["debit"]),
        ([(422, {"error": "It is blocked.", "code": "blocked"})], ["couldn't", "did"], ["credit"]),
        ([None, (403, {"error": "Not now.", "code": "closed"})], ["did", "couldn't"], ["debit"]),
        ([None, "lose_request", "lose_request"], ["did", "don't know yet whether I could"], ["debit"]),
    ],
    ids=str,
)
async def test_each_cards_own_outcome_is_told(visit, bank_line, faults, told, frozen):
    asked = await visit.say("Freeze all my cards")
    bank_line.faults = list(faults)
    text = (await visit.press(asked)).text
    assert f"I {told[0]} freeze your debit card" in text and f"I {told[1]} freeze your credit card" in text
    assert "nothing was done" not in text
    assert [
        card.card_type for card in await (await visit.bank()).cards() if card.status == "frozen"
    ] == frozen
    assert "It went through" not in (await visit.say("Did it go through?")).text


async def test_a_press_after_signing_out_does_not_deny_what_was_done(visit):
    asked = await visit.say(SEND)
    await visit.press(asked)
    await visit.say("Sign me out")
    with pytest.raises(ConfirmationVoid) as void:
        await visit.press(asked)
    assert "nothing was done" not in str(void.value)


async def test_one_payment_that_went_through_does_not_vouch_for_the_next(visit, bank_line):
    await visit.press(await visit.say("Send $400 to Maria and send $900 to Maria"))
    waiting = await visit.say("Did the transfer go through?")
    assert (
        "$400.00" in waiting.text and "isn't done yet" in waiting.text and "went through" not in waiting.text
    )
    bank_line.answers = {"/api/one-time-codes/": (200, {"result": "wrong", "attempts_left": 0})}
    await visit.say(await visit.one_time_code())
    assert "It went through" not in (await visit.say("Did the transfer go through?")).text


@pytest.mark.parametrize("refusal", ["no", "cancel", None])
async def test_a_payment_that_was_called_off_is_not_taken_for_the_one_before(visit, refusal):
    await visit.press(await visit.say("Move $3 from checking to savings"))
    asked = await visit.say("Move $4 from checking to savings")
    await (visit.say(refusal) if refusal else visit.press(asked, False))
    told = (await visit.say("Did that go through?")).text
    assert "didn't carry it out" in told and "$3" not in told


async def test_the_second_of_two_payments_may_be_called_off(visit):
    await visit.press(await visit.press(await visit.say("Send $40 to Maria and send $90 to Maria")), False)
    told = (await visit.say("Did the transfer go through?")).text
    assert "didn't carry it out" in told and "$40.00" in told and "went through" not in told


async def test_a_frozen_card_is_no_payment(visit):
    await visit.press(await visit.say("Freeze my debit card"))
    assert "went through" not in (await visit.say("Did my payment go through?")).text


async def test_a_failure_after_a_change_does_not_deny_the_change(visit, bank_line):
    asked = await visit.say("My debit card was stolen")
    bank_line.answers = {"/api/customer/profile": (503, "")}
    told = (await visit.press(asked)).text
    assert "is frozen" in told and "couldn't replace a card" in told and "Nothing was changed" not in told


async def test_an_open_outcome_uses_up_no_turn(visit, bank_line):
    await visit.say(SEND)
    bank_line.faults, bank_line.operations_down = ["lose_answer"], True
    await visit.say("yes")
    both = (await visit.say("any news? and what's in my savings?")).text
    assert "don't know yet" in both and "$9,000.00" in both
    await visit.say("What is your mortgage interest rate?")
    assert (await visit.say("yes")).intent == "human"


async def test_a_payment_on_its_way_is_never_said_to_be_called_off(visit, bank_line):
    await visit.say(SEND)
    bank_line.faults, bank_line.operations_down = ["lose_answer"], True
    for text in ("yes", SEND, "no"):
        await visit.say(text)
    for text in ("cancel the transfer", "never mind"):
        told = (await visit.say(text)).text
        assert "Okay" not in told and ("don't know yet" in told or "can't call it off" in told)
