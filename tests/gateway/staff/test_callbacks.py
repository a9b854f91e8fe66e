import json

import pytest

from orchestrator.customer_data import CustomerData
from orchestrator.records.retention import purge
from orchestrator.staff.webhook import MOST_ATTEMPTS
from tests.gateway.running import Visitor, problem
from tests.gateway.staff.colleague import eventually
from tests.gateway.staff.contact_centre import is_genuine

ASK = "I want to talk to a real person"
NUMBER = "(217) 555-0142"
TABLES = ("hand_offs", "contact_requests", "webhook_deliveries")


@pytest.fixture
def tenant(tenant_with_webhook):
    return tenant_with_webhook


async def requests(member):
    found = (await member.do("GET", "/queue"))["contact_requests"]
    return [(request["kind"], request["contact"], request["on_file"]) for request in found]


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (["Call me back", "217 555 0142"], [("call_back", NUMBER, False)]),
        (["yes", "please call me on +44 20 7946 0958"], [("call_back", "+44 20 7946 0958", False)]),
        (["a call", "555", "2175550142"], [("call_back", NUMBER, False)]),
        (["217 555 0142 ext 2201"], [("call_back", f"{NUMBER} ext. 2201", False)]),
        (["Call me back", "2175550142 7315"], []),
        (["Write to me", "o'neil.jo@post.example"], [("written_reply", "o'neil.jo@post.example", False)]),
        (["Write to me", "jo at post dot example"], [("written_reply", "jo@post.example", False)]),
        (["jo@post.example"], [("written_reply", "jo@post.example", False)]),
        (["Call me back", "never mind"], []),
        (["Call me back", "What can you do?"], []),
        (["Don't call me"], []),
    ],
)
async def test_with_nobody_on_duty_a_visitor_can_ask_to_be_contacted(admin, visitor, turns, expected):
    for text in (ASK, *turns):
        await visitor.say(text)
    assert await requests(admin) == expected
    stored = " ".join(line["text"] for line in await visitor.transcript())
    assert not any(part in stored for part in ("555 0142", "5550142", "7946", "post.example", "post dot"))


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (["No, it's 217 555 0143"], ["(217) 555-0143"]),
        (["that's wrong", "217 555 0143"], ["(217) 555-0143"]),
        (["no, 0143", "217 555 0143"], ["(217) 555-0143"]),
        (["Change the number", "Cancel"], [NUMBER]),
        (["Thanks", "Oh wait, use 217 555 0143 instead"], ["(217) 555-0143"]),
        (["What can you do?", "Change my callback number", "217 555 0143"], ["(217) 555-0143"]),
        (["never mind"], []),
        (["Thanks", "What can you do?", "I don't need the call back anymore"], []),
        (["Don't call me, write to me", "jo@post.example"], ["jo@post.example"]),
        (["email me instead", "jo@post.example", "Cancel the call back"], ["jo@post.example"]),
        (["Don't call me before 5"], [NUMBER]),
        (["no thanks", "What can you do?", "never mind"], [NUMBER]),
        (["Stop"], [NUMBER]),
    ],
)
async def test_a_request_can_be_corrected_or_called_off(admin, visitor, turns, expected):
    assert NUMBER in (await visitor.say("Call me back on 217 555 0142"))["text"]
    for text in turns:
        await visitor.say(text)
    assert [contact for _, contact, _ in await requests(admin)] == expected


@pytest.mark.parametrize(
    "turns",
    [
        ["Please call me back on 217 555 0142 after 5pm about my mortgage"],
        ["Can someone call me back about my mortgage? My number is 217-555-0142, after 5pm is best"],
        ["I'd like a callback after 5pm about my mortgage", "it's 2175550142"],
        ["Call me back after 5pm. It's about my mortgage", "217 555 0142"],
        ["Call me back", "after 5pm please", "217 555 0141", "It's about my mortgage", "no, 217 555 0142"],
    ],
)
async def test_the_time_and_the_reason_are_kept(admin, visitor, sql, turns):
    for text in turns:
        await visitor.say(text)
    [request] = (await admin.do("GET", "/queue"))["contact_requests"]
    assert request["contact"] == NUMBER
    stored = str(await sql("SELECT text FROM messages"))
    for kept in ("after 5pm", "my mortgage"):
        assert kept in request["note"] and kept in stored
    assert "0142" not in stored and "mortgage" not in str(await sql("SELECT * FROM contact_requests"))


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("My card was stolen, call me back", "replace_card"),
        ("Can a debt collector call me at work?", "question"),
    ],
)
async def test_a_mention_of_a_call_takes_no_other_request_away(visitor, text, intent):
    assert (await visitor.say(text))["intent"] == intent


async def test_a_second_request_has_its_own_time_and_outlasts_a_done_for_the_first(admin, visitor):
    await visitor.say("Call me back on 217 555 0141")
    [first] = (await admin.do("GET", "/queue"))["contact_requests"]
    await visitor.say("Call me back on 217 555 0142")
    late = await admin.call("DELETE", f"/contact-requests/{first['id']}")
    assert problem(late) == (404, "unknown_contact_request")
    [second] = (await admin.do("GET", "/queue"))["contact_requests"]
    assert second["created_at"] > first["created_at"]


async def test_a_request_from_before_a_sign_in_is_not_the_customers(
    http, stores, tenant, admin, visitor, customer
):
    account = customer.accounts[0].account_number
    await visitor.say("Call me back on 217 555 0142 about my divorce")
    await visitor.sign_in(account, customer.online_code)
    later = await Visitor.arrive(http, tenant.id)
    await later.sign_in(account, customer.online_code)
    assert "0142" not in (await later.say("Please call me back about my mortgage"))["text"]
    assert (await admin.do("GET", "/queue"))["contact_requests"][0]["note"].endswith("my divorce")
    exported = await (await CustomerData.find(stores, tenant.id, account)).export()
    assert "divorce" not in json.dumps(exported)


async def test_a_visitors_request_stands_beside_the_next_customers(admin, visitor, customer, centre):
    centre.status = 204
    await visitor.say("Write to me at alex@post.example about my divorce")
    await visitor.sign_in(customer.accounts[0].account_number, customer.online_code)
    assert "alex" not in (await visitor.say("Write to me"))["text"]
    theirs, own = (await admin.do("GET", "/queue"))["contact_requests"]
    assert (theirs["contact"], own["contact"], own["note"]) == ("alex@post.example", customer.email, None)

    assert "still stands" in (await visitor.say("Cancel the written reply"))["text"]
    assert await requests(admin) == [("written_reply", "alex@post.example", False)]
    assert "still stands" not in (await visitor.say("Cancel the written reply"))["text"]
    assert await requests(admin) == []

    async def all_told():
        return len(centre.calls) == 4

    await eventually(all_told)
    sent = [json.loads(body) for _, body in centre.calls]
    assert len({(body["type"], body["data"]["signed_in"]) for body in sent}) == 4


async def test_only_its_customer_calls_a_request_off_later(http, tenant, admin, signed_in, customer, centre):
    centre.status = 204
    await signed_in.say("Call me back on 217 555 0142")
    later = await Visitor.arrive(http, tenant.id)
    assert "can't find" in (await later.say("Cancel my call back"))["text"]
    assert len(await requests(admin)) == 1
    await later.sign_in(customer.accounts[0].account_number, customer.online_code)
    assert "cancelled" in (await later.say("Cancel my call back"))["text"]
    assert await requests(admin) == []

    async def both_told():
        return len(centre.calls) == 2

    await eventually(both_told)
    sent = {body["type"]: body["data"] for body in (json.loads(body) for _, body in centre.calls)}
    assert sent["contact.cancelled"]["conversation_id"] == sent["contact.requested"]["conversation_id"]


async def test_a_call_back_needs_no_offer_and_once_done_forgets_the_number(admin, visitor, sql):
    for text in ("Call me back", "217 555 0142 at noon"):
        await visitor.say(text)
    assert "555-0142" not in str(await sql("SELECT contact_requests::text FROM contact_requests"))
    [request] = (await admin.do("GET", "/queue"))["contact_requests"]
    await admin.do("DELETE", f"/contact-requests/{request['id']}")
    [kept] = await sql("SELECT sealed_contact, sealed_note FROM contact_requests")
    assert tuple(kept) == (None, None)


async def test_the_webhook_is_signed_and_tried_again_until_it_is_taken(centre, visitor, sql):
    for _ in range(2):
        await visitor.say(ASK)

    async def was_called():
        return centre.calls

    async def was_taken():
        await sql("UPDATE webhook_deliveries SET due_at = now() WHERE attempts = 1")
        return await sql("SELECT FROM audit_log WHERE event = 'webhook_delivered'")

    await eventually(was_called)
    centre.status = 204
    await eventually(was_taken)
    (first, _), (headers, body) = centre.calls
    assert first["webhook-id"] == headers["webhook-id"]
    assert is_genuine(headers, body)
    data = json.loads(body)["data"]
    assert (data["reason"], data["queued"], data["signed_in"]) == ("asked", False, False)
    assert data["transcript"][0]["text"] == ASK
    assert await sql("SELECT FROM webhook_deliveries") == []


async def test_a_webhook_that_is_never_taken_is_given_up_on_record(visitor, sql):
    await visitor.say(ASK)
    await sql(f"UPDATE webhook_deliveries SET attempts = {MOST_ATTEMPTS - 1}, due_at = now()")
    await eventually(lambda: sql("SELECT FROM audit_log WHERE event = 'webhook_given_up'"))
    assert await sql("SELECT FROM webhook_deliveries") == []


async def test_the_webhook_gets_no_phone_number_from_a_live_chat(centre, agent, visitor):
    centre.status = 204
    await visitor.say(ASK)
    path = await agent.take_next()
    await visitor.say("I'm on 217-555-0142")
    await agent.do("POST", f"{path}/hand-back")
    await visitor.say(ASK)

    async def told_twice():
        return len(centre.calls) == 2

    await eventually(told_twice)
    assert b"on [number]" in b"".join(body for _, body in centre.calls)


@pytest.fixture
async def customer(bank):
    return await bank.add_customer(email="robin@post.example")


async def test_export_and_erasure_cover_it_all(stores, tenant, admin, signed_in, customer, sql):
    for text in (ASK, "Write to me"):
        await signed_in.say(text)
    assert await requests(admin) == [("written_reply", customer.email, True)]
    data = await CustomerData.find(stores, tenant.id, customer.accounts[0].account_number)
    [conversation] = (await data.export())["conversations"]
    assert [hand_off["outcome"] for hand_off in conversation["hand_offs"]] == ["nobody_on_duty"]
    assert [request["contact"] for request in conversation["contact_requests"]] == [customer.email]
    assert all([await sql(f"SELECT FROM {table}") for table in TABLES])
    await data.erase()
    assert not any([await sql(f"SELECT FROM {table}") for table in TABLES])


async def test_retention_covers_it_all(stores, visitor, sql):
    for text in (ASK, "Call me back on 217 555 0142"):
        await visitor.say(text)
    await sql("UPDATE messages SET created_at = now() - interval '91 days'")
    await sql("UPDATE conversations SET started_at = now() - interval '91 days'")
    assert all([await sql(f"SELECT FROM {table}") for table in TABLES])
    await purge(stores)
    assert not any([await sql(f"SELECT FROM {table}") for table in TABLES])
