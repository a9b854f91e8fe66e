import base64
import hmac
import json

import pytest
from fastapi import FastAPI, Request, Response

from core.processes import listen
from core.web_server import serving
from orchestrator.customer_data import CustomerData
from orchestrator.records.retention import purge
from orchestrator.staff.webhook import MOST_ATTEMPTS
from tests.gateway.staff.colleague import eventually

ASK = "I want to talk to a real person"
SECRET = "a secret of some length"
TABLES = ("hand_offs", "contact_requests", "webhook_deliveries")


class ContactCentre:
    def __init__(self):
        self.status, self.calls = 500, []

    async def receive(self, request: Request):
        status, body = self.status, await request.body()
        self.calls.append((request.headers, body))
        return Response(status_code=status)


@pytest.fixture
async def centre():
    centre, app, listener = ContactCentre(), FastAPI(), listen("127.0.0.1", 0)
    app.post("/")(centre.receive)
    centre.url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    async with serving(app, listener):
        yield centre


@pytest.fixture
async def tenant(make_tenant, bank, centre, stores):
    tenant = await make_tenant(bank={"url": bank.url}, hand_off_webhook={"url": centre.url, "secret": SECRET})
    yield tenant
    async with stores.database.tenant(tenant.id) as connection:
        await connection.execute("DELETE FROM webhook_deliveries")  # its port may be another test's next


async def requests(member):
    found = (await member.do("GET", "/queue"))["contact_requests"]
    return [(request["kind"], request["contact"], request["on_file"]) for request in found]


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (["Call me back", "217 555 0142"], [("call_back", "2175550142", False)]),
        (["yes", "please call me on +44 20 7946 0958"], [("call_back", "+442079460958", False)]),
        (["a call", "555", "2175550142"], [("call_back", "2175550142", False)]),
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


async def test_a_call_back_needs_no_offer_and_once_done_forgets_the_number(admin, visitor, sql):
    for text in ("Call me back", "217 555 0142"):
        await visitor.say(text)
    assert "2175550142" not in str(await sql("SELECT contact_requests::text FROM contact_requests"))
    [request] = (await admin.do("GET", "/queue"))["contact_requests"]
    await admin.do("DELETE", f"/contact-requests/{request['id']}")
    assert [tuple(row) for row in await sql("SELECT sealed_contact FROM contact_requests")] == [(None,)]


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
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    signature = base64.b64encode(hmac.digest(SECRET.encode(), signed, "sha256")).decode()
    assert headers["webhook-signature"] == f"v1,{signature}"
    data = json.loads(body)["data"]
    assert (data["reason"], data["queued"], data["signed_in"]) == ("asked", False, False)
    assert data["transcript"][0]["text"] == ASK
    assert await sql("SELECT FROM webhook_deliveries") == []


async def test_a_webhook_that_is_never_taken_is_given_up_on_record(visitor, sql):
    await visitor.say(ASK)
    await sql(f"UPDATE webhook_deliveries SET attempts = {MOST_ATTEMPTS - 1}, due_at = now()")
    await eventually(lambda: sql("SELECT FROM audit_log WHERE event = 'webhook_given_up'"))
    assert await sql("SELECT FROM webhook_deliveries") == []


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
