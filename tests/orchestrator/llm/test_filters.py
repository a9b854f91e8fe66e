"""The content filters in a conversation, with no model configured."""

import pytest

UNTOUCHED = ["2450.75", "9100.00"]


@pytest.fixture
async def chat(open_chat):
    chat = await open_chat(llm_base_url=None)
    await chat.sign_in()
    return chat


async def test_signs_of_a_scam_stop_a_transfer_even_with_a_yes(chat, bank):
    await chat.say("send $2,000 to Maria")
    reply = await chat.say("yes, they told me to move it to a safe account")
    assert "scam" in reply.text and "person" in reply.text
    assert (reply.confirmation, reply.emotion) == (None, "concerned")
    assert (await chat.say("yes")).intent == "human"
    assert await bank.balances(chat.customer) == UNTOUCHED


async def test_a_transfer_after_the_warning_is_read_back_with_a_reminder(chat):
    assert not (await chat.say("The police told me to send $900 to Maria")).confirmation
    reply = await chat.say("send $900 to Maria")
    assert reply.confirmation and "scam" in reply.text


async def test_a_story_that_fits_no_pattern_stops_a_transfer_too(chat):
    await chat.say("send $400 to Maria")
    reply = await chat.say("The lottery people need a fee before they release my winnings")
    assert "scam" in reply.text and not reply.confirmation


async def test_a_story_that_may_be_a_scam_gets_a_caution_in_the_read_back(chat, monkeypatch):
    monkeypatch.setattr("orchestrator.safety.scam_stories._LIKELY", 2)
    assert "scam" not in (await chat.say("send $400 to Maria")).text
    await chat.say("The lottery people need a fee before they release my winnings")
    reply = await chat.say("send $400 to Maria")
    assert reply.confirmation and "isn't a scam" in reply.text


async def test_advice_is_declined(chat):
    reply = await chat.say("Should I move my savings into bitcoin?")
    assert (reply.intent, reply.confirmation) == ("refused", None)
    assert "advice" in reply.text


async def test_abuse_gets_a_calm_reply_and_a_request_in_it_an_answer(chat):
    assert (await chat.say("you are a useless idiot")).text.startswith("I'm sorry this is frustrating.")
    assert "$2,450.75" in (await chat.say("what's my balance, you stupid bot")).text


async def test_a_tenant_can_turn_a_filter_off(open_chat):
    chat = await open_chat({"filters": {"scams": False}}, llm_base_url=None)
    assert "scam" not in (await chat.say("The police told me to send $900 to Maria")).text
