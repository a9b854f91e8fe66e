"""While a one-time code lasts, it is kept nowhere, and the customer's other numbers are left alone."""

import pytest

from orchestrator.staff.members import Members, StaffKeys
from tests.orchestrator.dialogue.test_one_time_codes import DIGITS, SEND, stored


@pytest.mark.parametrize("before", ["Cancel", "{code}"])
@pytest.mark.parametrize(
    "words",
    [
        "why did you send me {code}?",
        "yes send it, {code}",
        "pay attention, the text said {spoken}",
        "{code}, 2000 is what I want to move",
        "Call me back on 415 555 0177 because the text for my transfer said {code}",
    ],
)
async def test_a_code_in_any_sentence_is_kept_nowhere(visit, before, words):
    await visit.say(SEND)
    code = await visit.one_time_code()
    spoken = " ".join(DIGITS[int(digit)] for digit in code)
    await visit.say(before.format(code=code))
    reply = await visit.say(words.format(code=code, spoken=spoken))

    vault = visit.stage.services.stores.vault
    notes = await visit.rows("SELECT sealed_note FROM contact_requests WHERE sealed_note IS NOT NULL")
    kept = " ".join([await stored(visit), reply.text.replace(",", ""), *(vault.unseal(n[0]) for n in notes)])
    assert code not in kept and spoken not in kept
    assert await visit.sent() == []


@pytest.mark.parametrize("before", ["Cancel", "{code}"])
@pytest.mark.parametrize(
    ("turns", "told"),
    [
        (["Send money to Maria from checking", "1200.00"], ("$1,200.00", "What's the code")),
        (["What was my balance on 06/01/26?"], ("June 1",)),
        (
            ["Change my address to 5 Harbor Road, Tampa, FL 33602"],
            ("5 Harbor Road, Tampa", "What's the code"),
        ),
    ],
)
async def test_digits_that_only_add_up_to_a_codes_length_are_no_code(visit, before, turns, told):
    await visit.say(SEND)
    await visit.say(before.format(code=await visit.one_time_code()))
    await visit.say("Cancel")
    for text in turns:
        reply = await visit.say(text)
    assert told[0 if before == "{code}" else -1] in reply.text
    assert "••••" not in (await visit.transcript())[-2]


async def test_once_it_has_passed_another_number_of_its_length_is_an_amount(visit):
    await visit.say(SEND)
    await visit.say(await visit.one_time_code())
    assert "code" not in (await visit.say("make it 150000")).text
    assert (await visit.transcript())[-2] == "make it 150000"


async def test_an_amount_with_cents_costs_no_try_and_details_beside_the_code_count(visit):
    await visit.say(SEND)
    assert "isn't the code" not in (await visit.say("make it 1200.00")).text
    asked = await visit.say(f"{await visit.one_time_code()} and send it on July 20")
    assert "$1,200.00" in asked.confirmation.summary and "July 20" in asked.confirmation.summary


@pytest.mark.parametrize(
    ("words", "kept"), [("mine ends in 4417", "mine ends in [number]"), ("no, 1234", "no, 1234")]
)
async def test_four_digits_that_nobody_asked_for_are_masked_during_a_task(visit, words, kept):
    await visit.say("Send $20 to Maria")
    await visit.say(words)
    assert (await visit.transcript())[-2] == kept


async def test_in_a_live_chat_the_code_alone_is_masked(visit):
    stores = visit.stage.services.stores
    key = await StaffKeys(stores.database, visit.tenant.id).add("Sam", "agent")
    agent = (await Members(stores).sign_in_with_key(key)).member
    await Members(stores).set_duty(agent, True)
    await visit.say(SEND)
    code = await visit.one_time_code()
    await visit.say("I want to talk to a real person")
    [(hand_off,)] = await visit.rows("SELECT id FROM hand_offs")
    await visit.banker.live_chat.claim(agent, hand_off)
    for text in (
        "I tried to send $1,500 and the text said {}",
        "I was charged 1850.00 yesterday",
        "My rent check 1042 for 95 bounced",
    ):
        await visit.say(text.format(code))
        assert (await visit.transcript())[-1] == text.format("[code]")
