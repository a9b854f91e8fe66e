"""What each side of a live chat reads of the other's words."""

import pytest

ASK = "I want to talk to a real person"


@pytest.fixture
async def chat(agent, signed_in):
    """Gives what is stored of one side's words, having checked that both sides read the same."""
    await signed_in.say(ASK)
    [entry], path = await agent.queue(), await agent.take_next()

    async def chat(side, text):
        if side == "staff":
            await agent.do("POST", f"{path}/messages", json={"text": text})
        else:
            await signed_in.say(text)
        by_staff = (await agent.do("GET", f"/conversations/{entry['conversation_id']}"))["messages"][-1]
        assert (await signed_in.transcript())[-1]["text"] == by_staff["text"]
        return by_staff["text"]

    return chat


async def test_only_secrets_are_masked(chat):
    for side, text, read in [
        ("customer", "My rent check 1042 for 1850 bounced", None),
        ("staff", "Your case number is 20481177. Ring me on 415-555-0199.", None),
        ("staff", "How much was it?", None),
        ("customer", "1850", None),
        ("customer", "I'm on 415 555 0177, about check 1042, or jo@post.example", None),
        ("staff", "Which number can we phone you on?", None),
        ("customer", "2175550142", None),
        (
            "customer",
            "My card is 4111 1111 1111 1111 and my PIN is 9042",
            "My card is [number] and my PIN is [code]",
        ),
        ("staff", "I see card 4111 1111 1111 1111.", "I see card [number]."),
        ("staff", "What are the last four of your social?", None),
        ("staff", "Take your time.", None),
        ("customer", "1120", "[code]"),
    ]:
        assert await chat(side, text) == (read or text)


async def test_the_customers_own_code_is_never_kept_however_many_numbers_came_before(chat, customer):
    assert customer.online_code == "7315"
    for _ in range(2):
        for text in ("7315", "I tried 7315 twice", "73 15", "it was seventy-three fifteen"):
            read = await chat("customer", text)
            assert "73" not in read and "seventy" not in read
        await chat("customer", " or ".join(str(number) for number in range(3000, 3030)))
    # By now a guess tells nothing.
    assert await chat("customer", "I tried 4444 twice") == await chat("customer", "I tried 7315 twice")


async def test_a_code_that_crosses_with_the_person_joining_is_masked(agent, visitor, customer):
    for text in (ASK, "What's my balance?", customer.accounts[0].account_number):
        await visitor.say(text)
    await agent.take_next()
    await visitor.say(customer.online_code)
    assert (await visitor.transcript())[-1]["text"] == "[code]"


async def test_an_amount_that_was_asked_for_is_shown_as_typed(signed_in, customer):
    await signed_in.say("Move money from savings to checking")
    typed = ["0482", "482913", "1500", "1600", "1700", "1800", customer.online_code, "1900"]
    for text in typed:
        await signed_in.say(text)
    transcript = await signed_in.transcript()
    shown = [line["text"] for line in transcript if line["role"] == "user"][1:]
    assert shown == ["••••", "••••", "1500", "1600", "1700", "1800", "••••", "1900"]
    assert not any("7,315" in line["text"] for line in transcript)


async def test_a_read_back_that_a_person_overtakes_is_said_to_be_undone(agent, signed_in):
    for text in (ASK, "Move $5 from savings to checking"):
        await signed_in.say(text)
    await agent.take_next()
    assert "I haven't done what was waiting" in (await signed_in.transcript())[-1]["text"]


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("I got cut off the line when I phoned you", False),
        ("Please don't send me back to the bot", False),
        ("never mind", False),
        ("Take me back to the bot, please", True),
    ],
)
async def test_only_a_message_that_is_nothing_else_ends_it(agent, signed_in, text, ends):
    await signed_in.say(ASK)
    await agent.take_next()
    assert ("back with me" in (await signed_in.say(text))["text"]) == ends


@pytest.mark.parametrize(
    ("turns", "told"),
    [
        (["I don't want to wait, leave the queue"], "back with me"),
        (["Call me back on 217 555 0142", "never mind"], "cancelled the call back"),
    ],
)
async def test_in_the_queue_a_way_out_is_for_what_was_meant(agent, signed_in, turns, told):
    for text in (ASK, *turns):
        reply = await signed_in.say(text)
    assert told in reply["text"]
