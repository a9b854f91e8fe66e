import json
from dataclasses import replace
from datetime import timedelta

import pytest

from core.downloads import STATEMENT_ROUTE, statement_path
from gateway.rate_limits import RateLimits
from orchestrator.records.audit import AuditLog
from tests.gateway.conftest import ORIGIN
from tests.gateway.running import Visitor, gateway_client, problem
from tests.gateway.staff.colleague import Colleague
from tests.gateway.statements import ASK, customer_with_statements, services_with_statements


@pytest.fixture(scope="module")
async def services(settings):
    async with services_with_statements(settings) as services:
        yield services


@pytest.fixture(scope="module")
async def http(services):
    async with gateway_client(services) as http:
        yield http


@pytest.fixture
async def customer(bank):
    return await customer_with_statements(bank)


@pytest.fixture
async def path(signed_in):
    """As the stored transcript has it."""
    await signed_in.say(ASK)
    return (await signed_in.transcript())[-1]["reply"]["cards"][0]["files"][0]["path"]


async def download(visitor, path, **headers):
    return await visitor.http.get(path, headers={"Authorization": f"Bearer {visitor.token}", **headers})


async def session_of(http, tenant, customer):
    visitor = await Visitor.arrive(http, tenant.id)
    assert (await visitor.sign_in(customer.accounts[0].account_number, customer.online_code)).is_success
    return visitor


async def downloads(stores, tenant):
    links = AuditLog(stores.database, tenant.id).read(event="statement_downloaded")
    return [json.loads(link.entry) async for link in links]


async def test_a_statement_is_an_audited_attachment_in_any_session_of_its_customer(
    http, stores, tenant, customer, path
):
    later = await session_of(http, tenant, customer)
    response = await download(later, path, Origin=ORIGIN)
    assert response.content.startswith(b"%PDF-")
    assert {
        "content-type": "application/pdf",
        "content-disposition": 'attachment; filename="statement.pdf"',
        "cache-control": "no-store",
        "x-content-type-options": "nosniff",
        "access-control-allow-origin": ORIGIN,
    }.items() <= response.headers.items()
    [entry] = await downloads(stores, tenant)
    assert entry["session_id"] == later.session_id and entry["actor"]


async def test_nobody_else_gets_it(http, stores, tenant, bank, signed_in, path):
    another = await session_of(http, tenant, await customer_with_statements(bank))
    assert problem(await download(another, path)) == (404, "unknown_statement")
    assert problem(await download(await Visitor.arrive(http, tenant.id), path)) == (403, "not_signed_in")
    assert problem(await http.get(path)) == (401, "missing_token")
    assert problem(await download(signed_in, path, Origin="https://other.example"))[1] == "origin_not_allowed"
    await signed_in.call("POST", "/sign-out")
    assert problem(await download(signed_in, path)) == (403, "not_signed_in")
    await signed_in.call("DELETE")
    assert problem(await download(signed_in, path)) == (401, "session_closed")
    assert await downloads(stores, tenant) == []


async def test_staff_cannot_open_it(http, stores, tenant, path):
    admin = await Colleague.arrive(http, stores, tenant, "Ada", "admin")
    assert problem(await download(admin, path)) == (401, "invalid_token")


async def test_a_sign_in_that_has_lapsed_at_the_bank_is_told_so(bank, signed_in, path, monkeypatch):
    monkeypatch.setattr(bank.clock, "ahead", timedelta(days=1))
    assert problem(await download(signed_in, path)) == (403, "not_signed_in")


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        ({"tasks": ["balance"]}, "statement_refused"),
        ({"step_up": {"required_for": ["statements"]}}, "step_up_required"),
        ({"sign_in": {"fresh_sign_on_for": ["statements"]}}, "step_up_required"),
    ],
)
async def test_the_tenants_rules_for_the_task_hold(http, make_tenant, bank, customer, path, rules, code):
    strict = await make_tenant(bank={"url": bank.url}, **rules)
    assert problem(await download(await session_of(http, strict, customer), path)) == (403, code)


async def test_a_made_up_id_opens_nothing(signed_in):
    for made_up in ("1", "../accounts", "a?b#c"):
        assert problem(await download(signed_in, statement_path(made_up))) == (404, "unknown_statement")
    for bad in (STATEMENT_ROUTE, f"{STATEMENT_ROUTE}?id=12", statement_path("..")):
        response = await download(signed_in, bad)
        assert problem(response) == (422, "invalid_request") and "id" in response.json()["detail"]


async def test_downloads_have_a_rate_of_their_own(services, signed_in, path, monkeypatch):
    monkeypatch.setattr("gateway.routes.downloads._DOWNLOADS_PER_MINUTE", 2)
    async with gateway_client(replace(services, limits=RateLimits(services.stores.redis, True))) as http:
        limited = replace(signed_in, http=http)
        assert [(await download(limited, path)).status_code for _ in range(3)] == [200, 200, 429]
