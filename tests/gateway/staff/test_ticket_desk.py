import asyncio
import json
import re
from uuid import uuid4

import pytest

from core.tickets import MOST_OPEN, TooManyTickets
from orchestrator.customer_data import CustomerData
from orchestrator.records.conversations import Conversation
from orchestrator.records.retention import purge
from orchestrator.staff.errors import UnknownTicket
from orchestrator.staff.tickets import TicketDesk
from tests.gateway.staff.askers import CHECKS, announced, conversation_of, desk_of, events
from tests.gateway.staff.colleague import eventually
from tests.gateway.staff.contact_centre import is_genuine

DIVORCE = CHECKS.model_copy(update={"details": {"About": "my divorce"}, "said": "It's my divorce"})


@pytest.fixture
def tenant(tenant_with_webhook):
    return tenant_with_webhook


@pytest.fixture
def desk(stores, tenant):
    return desk_of(stores, tenant, "robin")


@pytest.mark.usefixtures("http")  # a gateway sends the webhook
async def test_a_ticket_is_sealed_audited_and_announced(stores, tenant, centre, sql):
    conversation = Conversation(uuid4(), uuid4(), "robin")
    ticket = await TicketDesk(stores, tenant, conversation, "verified").file(uuid4(), CHECKS)
    assert re.fullmatch(r"R-[1-9]\d{6}", ticket.reference)
    assert (ticket.status, list(ticket.details.items())) == ("open", list(CHECKS.details.items()))
    [entry] = await sql("SELECT entry FROM audit_log WHERE actor = 'robin' AND event = 'request_created'")
    assert ticket.reference in entry[0]
    for table in ("tickets", "audit_log", "webhook_deliveries"):
        assert not re.search("herons|cheques", str(await sql(f"SELECT {table}::text FROM {table}")))

    async def was_called():
        return centre.calls

    [(headers, body)] = await eventually(was_called)
    assert is_genuine(headers, body) and json.loads(body)["type"] == "request.created"
    assert json.loads(body)["data"] == CHECKS.model_dump() | {
        "reference": ticket.reference,
        "assurance": "verified",
        "tenant": tenant.id,
        "conversation_id": str(conversation.id),
        "signed_in": True,
        "customer": "robin",
        "transcript": [],
    }


async def test_a_key_files_once_however_many_try_together(stores, tenant, desk):
    key = uuid4()
    tickets = await asyncio.gather(*(desk.file(key, CHECKS) for _ in range(8)))
    assert tickets == await desk.own() * 8
    assert await events(stores, tenant) == (["request_created"], ["request.created"])


async def test_nothing_is_stored_unless_all_of_it_is(stores, tenant, desk, monkeypatch):
    async def fail(*_):
        raise ConnectionError

    key = uuid4()
    with monkeypatch.context() as patch, pytest.raises(ConnectionError):
        patch.setattr("orchestrator.records.audit.append", fail)
        await desk.file(key, CHECKS)
    assert (await desk.own(), await events(stores, tenant)) == ([], ([], []))
    assert (await desk.file(key, CHECKS)).status == "open"


async def test_a_reference_that_is_taken_is_drawn_again(desk, monkeypatch):
    drawn = iter(["R-1000001", "R-1000001", "R-1000002"])
    monkeypatch.setattr("orchestrator.staff.ticket_records._random_reference", drawn.__next__)
    for _ in range(2):
        await desk.file(uuid4(), CHECKS)
    assert [ticket.reference for ticket in await desk.own()] == ["R-1000002", "R-1000001"]


async def test_a_customers_limit_holds_across_conversations_at_once(stores, tenant, desk):
    keys = [uuid4() for _ in range(MOST_OPEN + 3)]
    filings = (desk_of(stores, tenant, "robin").file(key, CHECKS) for key in keys)
    outcomes = dict(zip(keys, await asyncio.gather(*filings, return_exceptions=True), strict=True))
    filed = {key: ticket for key, ticket in outcomes.items() if not isinstance(ticket, TooManyTickets)}
    assert len(filed) == len(await desk.own()) == MOST_OPEN
    key, ticket = filed.popitem()
    assert await desk.file(key, CHECKS) == ticket
    await desk.withdraw(ticket.reference)
    assert (await desk.file(uuid4(), CHECKS)).status == "open"


async def test_visitors_crowd_out_no_customer(stores, tenant, monkeypatch):
    monkeypatch.setattr("orchestrator.staff.tickets.MOST_OPEN_OF_VISITORS", MOST_OPEN + 1)
    shared = Conversation(uuid4(), uuid4(), None)
    visitor = desk_of(stores, tenant, conversation=shared)
    for _ in range(MOST_OPEN):
        await visitor.file(uuid4(), CHECKS)
    with pytest.raises(TooManyTickets, match=f"{MOST_OPEN} requests open"):
        await visitor.file(uuid4(), CHECKS)
    await desk_of(stores, tenant).file(uuid4(), CHECKS)
    with pytest.raises(TooManyTickets, match="signed in"):
        await desk_of(stores, tenant).file(uuid4(), CHECKS)
    assert (await desk_of(stores, tenant, "robin", shared).file(uuid4(), CHECKS)).status == "open"


async def test_a_withdrawal_is_told_once(stores, tenant, desk):
    reference = (await desk.file(uuid4(), CHECKS)).reference
    later = desk_of(stores, tenant, "robin")
    first, *others = await asyncio.gather(*(later.withdraw(reference) for _ in range(4)))
    assert first.status == "withdrawn" and first.closed_at and others == [first] * 3
    assert await events(stores, tenant) == (
        ["request_created", "request_withdrawn"],
        ["request.created", "request.withdrawn"],
    )


async def test_nobody_else_finds_or_withdraws_a_customers_ticket(stores, tenant, make_tenant):
    conversation = Conversation(uuid4(), uuid4(), "robin")
    ticket = await desk_of(stores, tenant, "robin", conversation).file(uuid4(), CHECKS)
    for other in (
        desk_of(stores, tenant, "alex"),
        desk_of(stores, tenant),
        TicketDesk(stores, tenant, conversation, "visitor"),
        desk_of(stores, await make_tenant(), "robin", conversation),
    ):
        assert (await other.own(), await other.find(ticket.reference)) == ([], None)
        with pytest.raises(UnknownTicket):
            await other.withdraw(ticket.reference)
    later = desk_of(stores, tenant, "robin")
    assert (await later.find(ticket.reference), await later.find("R-\0")) == (ticket, None)


async def test_a_visitors_reference_tells_others_only_how_it_stands(stores, tenant, desk):
    visitor = desk_of(stores, tenant)
    ticket = await visitor.file(uuid4(), DIVORCE)
    assert (await visitor.find(ticket.reference)).details == DIVORCE.details
    for other in (desk, desk_of(stores, tenant)):
        assert await other.find(ticket.reference) == ticket.model_copy(update={"details": {}})
        with pytest.raises(UnknownTicket):
            await other.withdraw(ticket.reference)


@pytest.fixture
async def shared_computer(stores, tenant, visitor, customer):
    """A visitor files a ticket, and then a customer signs in. Gives that customer's data and desk."""
    account, conversation = customer.accounts[0].account_number, await conversation_of(visitor)
    await desk_of(stores, tenant, conversation=conversation).file(uuid4(), DIVORCE)
    await visitor.sign_in(account, customer.online_code)
    data = await CustomerData.find(stores, tenant.id, account)
    return data, desk_of(stores, tenant, data.pseudonym, conversation)


async def test_whoever_signs_in_next_can_withdraw_a_ticket_and_not_read_it(stores, tenant, shared_computer):
    data, desk = shared_computer
    [ticket] = await desk.own()
    withdrawn = await desk.withdraw(ticket.reference)
    assert (ticket.details, withdrawn.details, withdrawn.status) == ({}, {}, "withdrawn")
    assert await desk_of(stores, tenant, data.pseudonym).own() == []
    assert "divorce" not in json.dumps(await data.export())
    assert [body["data"]["customer"] for body in await announced(stores, tenant)] == [None, None]


async def test_export_and_erasure_cover_tickets(stores, tenant, shared_computer, sql):
    data, desk = shared_computer
    await desk.file(uuid4(), CHECKS)
    await desk_of(stores, tenant, data.pseudonym).file(uuid4(), CHECKS)
    anothers = await desk_of(stores, tenant, "alex").file(uuid4(), CHECKS)
    exported = (await data.export())["service_requests"]
    assert [(each["details"], each["said"]) for each in exported] == [(CHECKS.details, CHECKS.said)] * 2
    await data.erase()
    assert [row[0] for row in await sql("SELECT reference FROM tickets")] == [anothers.reference]
    assert [body["data"]["reference"] for body in await announced(stores, tenant)] == [anothers.reference]


async def test_retention_counts_from_a_tickets_end(stores, tenant, visitor, sql):
    desk = desk_of(stores, tenant, "robin", await conversation_of(visitor))
    still_open, just_ended, long_ended = [(await desk.file(uuid4(), CHECKS)).reference for _ in range(3)]
    for reference, days in ((just_ended, 89), (long_ended, 91)):
        await desk.withdraw(reference)
        await sql(
            f"UPDATE tickets SET closed_at = now() - interval '{days}d' WHERE reference = '{reference}'"
        )
    for table, column in (("tickets", "created_at"), ("sessions", "active_at")):
        await sql(f"UPDATE {table} SET {column} = {column} - interval '200 days'")
    await purge(stores)
    assert await sql("SELECT FROM conversations") == []
    assert [ticket.reference for ticket in await desk.own()] == [just_ended, still_open]
    await desk.withdraw(still_open)
    assert (await announced(stores, tenant))[-1]["data"]["reference"] == still_open
