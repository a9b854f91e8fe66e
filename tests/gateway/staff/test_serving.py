"""Staff know whom they serve, lose none of their words, and the customer is told how things stand."""

import pytest

from orchestrator.customer_data import CustomerData
from orchestrator.records.retention import purge
from tests.gateway.running import Visitor, problem
from tests.gateway.staff.colleague import listening, standing

ASK = "I want to talk to a real person"
NOT_ANSWERED = "Your last message hasn't been answered"


@pytest.fixture
async def customer(bank):
    return await bank.add_customer(last_name="O'Neil-Muñoz", phone="+1 608 555 0117", email="ro@post.example")


async def last_seen(member):
    [entry] = await member.queue()
    return (await member.do("GET", f"/conversations/{entry['conversation_id']}"))["messages"][-1]["id"]


async def only_request(member):
    [request] = (await member.do("GET", "/queue"))["contact_requests"]
    return request


async def test_a_hand_back_loses_no_message(agent, visitor):
    async def hand_back(**body):
        return await agent.call("POST", f"{path}/hand-back", json=body or None)

    await visitor.say(ASK)
    path = await agent.take_next()
    seen = await last_seen(agent)
    await visitor.say("wait, my card is missing too")
    assert problem(await hand_back(seen=seen)) == (409, "unseen_message")
    assert await standing(visitor) == ("with_staff", "Sam")
    assert (await hand_back(seen=await last_seen(agent))).is_success
    assert NOT_ANSWERED not in (await visitor.transcript())[-1]["text"]

    for says, is_told in (([], False), (["my card is missing"], True)):
        await visitor.say(ASK)
        path = await agent.take_next()
        for text in says:
            await visitor.say(text)
        assert (await hand_back()).is_success
        assert (NOT_ANSWERED in (await visitor.transcript())[-1]["text"]) == is_told


async def test_a_customer_whose_person_has_gone_is_told_what_stands(agent, visitor):
    await visitor.say(ASK)
    assert "Would you like" not in (reply := (await visitor.say("My mother has died"))["text"])
    assert reply.endswith("You're next in the queue to talk to a person.")
    assert "next in the queue" in (await visitor.say("Am I still in line for a person?"))["text"]
    filed = await visitor.say("Actually just call me back on 217 555 0142")
    assert "still next in the queue" in filed["text"] and filed["suggestions"][0] == "Leave the queue"
    await agent.take_next()
    await visitor.say("Please freeze her card")
    async with listening(visitor) as event:
        await agent.do("POST", "/sign-out")
        told = (await event(type="reply"))["text"]
    assert all(part in told for part in ("has had to leave", NOT_ANSWERED, "Your call back still stands"))
    assert "Would you like a call back" not in told


async def test_a_chat_keeps_its_topic_and_what_was_left_unanswered_can_become_a_call_back(
    agent, admin, visitor, sql
):
    async def shown():
        [entry] = await agent.queue()
        return entry["topic"], entry["unanswered"]

    for text in ("Hello there my friend", ASK):
        await visitor.say(text)
    path = await agent.take_next()
    assert await shown() == (ASK, 0)
    for text in ("hello?", "I was charged twice", "Ring me on 415 555 0123"):
        await visitor.say(text)
    assert await shown() == ("I was charged twice", 3)
    assert len(await agent.search(text="4155550123")) == 1

    await visitor.call("DELETE")
    await sql("UPDATE hand_offs SET left_at = now() - interval '30 minutes'")
    assert len((await agent.do("GET", "/queue"))["left"]) == 1
    for member, phone, status in (
        (admin, "4155550123", 404),
        (agent, "0123", 422),
        (agent, "4155550123", 204),
    ):
        added = await member.call("POST", f"{path}/call-back", json={"phone": phone, "note": "PIN is 4821"})
        assert added.status_code == status
    request = await only_request(admin)
    assert (request["contact"], request["note"]) == ("(415) 555-0123", "PIN is [code]")


async def test_an_identity_is_sealed_findable_and_only_for_who_serves(
    stores, tenant, agent, admin, signed_in, customer, sql
):
    async def identities(member):
        queue = await member.do("GET", "/queue")
        return [each["identity"] for each in (*queue["hand_offs"], *queue["contact_requests"])]

    first, second = (account.account_number for account in customer.accounts)
    for text in ("Call me back on 217 555 0142", ASK):
        await signed_in.say(text)
    assert await identities(agent) == [None, None]
    await agent.take_next()
    await agent.do("POST", f"/contact-requests/{(await only_request(agent))['id']}/take")
    known = {"name": "Robin O'Neil-Muñoz", "account_number": first}
    assert (await identities(agent), await identities(admin)) == ([known, known], [None, None])
    assert len(await sql("SELECT FROM audit_log WHERE event = 'staff_read_identity'")) == 1

    numbers = (first, second, "(608) 555-0117", "+16085550117", "555-0142", "1 217 555 0142")
    for text in ("robin munoz", '"Robin O’Neil-Muñoz"', "ONeil 608 555 0117", "RO@post.example", *numbers):
        assert len(await admin.search(text=text)) == 1, text
    for text in ("Robin Nair", "(609) 555-0117", "0117"):
        assert await admin.search(text=text) == [], text
    for table in ("identities", "contact_requests", "audit_log"):
        stored = str(await sql(f"SELECT whole::text FROM {table} AS whole"))
        assert not any(part in stored for part in ("Muñoz", first, "5550117", "555-0142", "post.example"))

    data = await CustomerData.find(stores, tenant.id, first)
    assert (await data.export())["identity"] == known
    await data.erase()
    assert await sql("SELECT FROM identities") == []


async def test_an_identity_goes_with_the_last_conversation(stores, signed_in, sql):
    await sql("UPDATE identities SET signed_in_at = now() - interval '91 days'")
    await purge(stores)
    assert len(await sql("SELECT FROM identities")) == 1
    await sql("DELETE FROM conversations")
    await purge(stores)
    assert await sql("SELECT FROM identities") == []


async def test_a_call_back_is_taken_tried_done_and_undone_and_its_customer_can_ask(
    http, stores, tenant, agent, admin, signed_in, sql
):
    async def step(member, name):
        return (await member.call("POST", f"/contact-requests/{request['id']}/{name}")).status_code

    async def news(asker=signed_in, question="Where's my call back?"):
        return (await asker.say(question))["text"]

    assert "I see no request for a call back" in await news()
    await signed_in.say("Call me back on 217 555 0142 about my mortgage")
    request = await only_request(agent)
    assert "still waiting for our staff" in await news()
    assert "call back was passed on today" in await news(question="What's the status of my request?")
    assert "I see no request" in await news(await Visitor.arrive(http, tenant.id))

    assert [await step(agent, "take"), await step(admin, "take"), await step(admin, "done")] == [
        204,
        409,
        409,
    ]
    assert (await only_request(admin))["staff_name"] == "Sam"
    assert await step(agent, "no-answer") == 204
    assert "tried to call you today" in await news()
    assert await step(admin, "take") == 204
    await admin.do("POST", "/sign-out")
    assert [await step(agent, name) for name in ("reopen", "done", "done")] == [409, 204, 409]
    assert "marked as done by our staff today" in await news()

    assert await step(agent, "reopen") == 204
    again = await only_request(agent)
    assert (again["contact"], again["note"], again["mine"]) == (request["contact"], request["note"], True)
    assert await step(agent, "done") == 204
    assert len(await agent.do("GET", "/contact-requests/done")) == 1
    await sql("UPDATE contact_requests SET closed_at = now() - interval '25 hours'")
    assert (await agent.do("GET", "/contact-requests/done"), await step(agent, "reopen")) == ([], 409)
    await purge(stores)
    [kept] = await sql("SELECT sealed_done_contact, sealed_done_note, search_keys FROM contact_requests")
    assert not any(kept)

    for text in ("Write to me", "Cancel the written reply"):
        await signed_in.say(text)
    assert "written reply was cancelled today" in await news(question="Any news on my written reply?")


async def test_a_case_number_that_a_person_gave_is_told_again(agent, visitor):
    await visitor.say(ASK)
    path = await agent.take_next()
    for text in ("Your case number is 20270101.", "Use promo code 2027 for the waiver."):
        await agent.do("POST", f"{path}/messages", json={"text": text})
    assert (await visitor.transcript())[-1]["text"] == text
    await agent.do("POST", f"{path}/hand-back")
    reply = await visitor.say("What did the agent say my case number was?")
    assert reply["text"].startswith("Sam wrote: “Your case number is 20270101.”")
