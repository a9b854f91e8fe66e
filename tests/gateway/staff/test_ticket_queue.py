import asyncio
from uuid import uuid4

import pytest

from tests.gateway.running import problem
from tests.gateway.staff.askers import CHECKS, announced, conversation_of, desk_of, events
from tests.gateway.staff.colleague import Colleague


@pytest.fixture
def tenant(tenant_with_webhook):
    return tenant_with_webhook


@pytest.fixture
def desk(stores, tenant):
    return desk_of(stores, tenant, "robin")


@pytest.fixture
async def reference(desk):
    return (await desk.file(uuid4(), CHECKS)).reference


async def test_staff_see_what_was_asked_and_by_whom(stores, tenant, agent, visitor, reference, sql):
    conversation = await conversation_of(visitor)
    await visitor.say("What can you do?")
    await desk_of(stores, tenant, conversation=conversation).file(uuid4(), CHECKS)
    first, second = (await agent.do("GET", "/requests"))["tickets"]
    assert first.items() >= (CHECKS.model_dump() | {"reference": reference, "customer": "robin"}).items()
    assert (first["assurance"], first["has_transcript"]) == ("signed_in", False)
    assert (second["assurance"], second["has_transcript"]) == ("visitor", True)
    assert await agent.do("GET", f"/requests/{reference}") == first
    assert [found["id"] for found in await agent.search(handed_off=True)] == [second["conversation_id"]]
    assert (await agent.do("GET", "/queue"))["service_requests_due"] == 2
    assert len(await sql("SELECT FROM audit_log WHERE event ~ '^staff_read_requests?$'")) == 2


async def test_pages_miss_nothing_while_tickets_are_closed(stores, tenant, agent):
    filed = [(await desk_of(stores, tenant).file(uuid4(), CHECKS)).reference for _ in range(27)]
    first = await agent.do("GET", "/requests")
    for reference in (filed[0], filed[24]):
        await agent.do("POST", f"/requests/{reference}/close")
    second = await agent.do("GET", "/requests", params={"after": filed[24]})
    assert [ticket["reference"] for ticket in first["tickets"] + second["tickets"]] == filed
    assert [(page["more"], page["due"]) for page in (first, second)] == [(True, 27), (False, 25)]


async def test_closing_tells_the_customer_a_note_without_secrets(stores, tenant, agent, desk, reference, sql):
    note = " Charged $25 to card 4111 1111 1111 1111. Call 217-555-0142 if they don't come. "
    told = "Charged $25 to card [number]. Call 217-555-0142 if they don't come."
    await agent.do("POST", f"/requests/{reference}/close", json={"note": note})
    ticket = await desk.withdraw(reference)
    assert (ticket.status, ticket.note) == ("closed", told)
    assert (await agent.do("GET", f"/requests/{reference}"))["closed_by"] == "Sam"
    assert (await agent.do("GET", "/requests"))["tickets"] == []
    _, closed = await announced(stores, tenant)
    assert closed["type"] == "request.closed"
    assert closed["data"].items() >= {"reference": reference, "note": told, "staff_name": "Sam"}.items()
    [(actor, entry)] = await sql("SELECT actor, entry FROM audit_log WHERE event = 'request_closed'")
    assert actor.startswith("staff:key:") and reference in entry
    assert "Charged" not in entry + str(await sql("SELECT tickets::text FROM tickets"))


async def test_a_visitors_note_stays_in_their_conversation(stores, tenant, agent):
    visitor = desk_of(stores, tenant)
    reference = (await visitor.file(uuid4(), CHECKS)).reference
    await agent.do("POST", f"/requests/{reference}/close", json={"note": "Sent\0."})
    assert (await visitor.find(reference)).note == "Sent\ufffd."
    found = await desk_of(stores, tenant).find(reference)
    assert (found.status, found.note) == ("closed", None)


async def test_of_two_who_close_at_once_one_is_told_who_was_first(
    stores, tenant, agent, admin, desk, reference
):
    path, members = f"/requests/{reference}/close", {"Sam": agent, "Ada": admin}
    closings = (member.call("POST", path, json={"note": name}) for name, member in members.items())
    won, lost = sorted(await asyncio.gather(*closings), key=lambda response: response.status_code)
    assert problem(lost) == (409, "request_not_open")
    assert lost.json()["detail"].startswith(f"{won.json()['closed_by']} has closed it")
    assert (await desk.find(reference)).note == won.json()["closed_by"]
    assert await events(stores, tenant) == (
        ["request_created", "request_closed"],
        ["request.created", "request.closed"],
    )


async def test_a_withdrawn_ticket_stays_withdrawn(agent, desk, reference):
    withdrawn = await desk.withdraw(reference)
    late = await agent.call("POST", f"/requests/{reference}/close", json={"note": "Done"})
    assert problem(late) == (409, "request_not_open") and "withdrawn" in late.json()["detail"]
    assert await desk.find(reference) == withdrawn


async def test_bad_input_names_its_field_and_closes_nothing(agent, desk, reference):
    for field, response in [
        ("note", await agent.call("POST", f"/requests/{reference}/close", json={"note": "x" * 501})),
        ("reference", await agent.call("GET", "/requests/R-12")),
        ("after", await agent.call("GET", "/requests?after=%00")),
    ]:
        assert problem(response) == (422, "invalid_request") and field in response.json()["detail"]
    assert (await desk.find(reference)).status == "open"


async def test_another_tenants_staff_get_nothing(http, stores, make_tenant, reference):
    rival = await Colleague.arrive(http, stores, await make_tenant(), "Eve", "admin")
    assert await rival.do("GET", "/requests") == {"tickets": [], "more": False, "due": 0}
    for method, path in (("GET", f"/requests/{reference}"), ("POST", f"/requests/{reference}/close")):
        assert problem(await rival.call(method, path)) == (404, "unknown_request")


async def test_a_search_finds_open_and_ended_requests_by_what_a_caller_gives(stores, tenant, agent):
    async def found(**search):
        page = await agent.do("POST", "/requests/search", json=search)
        return [ticket["reference"] for ticket in page["tickets"]]

    danas = CHECKS.model_copy(update={"details": {"Name": "Dana O'Hara", "Phone": "(415) 555-0188"}})
    old, new, other = [
        (await desk_of(stores, tenant).file(uuid4(), each)).reference for each in (danas, danas, CHECKS)
    ]
    await agent.do("POST", f"/requests/{old}/close")
    for text in ("ohara dana", "+1 415 555 0188", "Dana 555-0188 checks"):
        assert await found(text=text) == [new, old], text
    assert (
        await found(ended=True) == await found(text="Dana", after=new) == await found(text=old[2:]) == [old]
    )
    assert await found(text="Dana herons") == []
    assert await found() == [other, new, old]
