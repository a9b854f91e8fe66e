"""The console beside the bank's own systems: its identity provider and its contact centre."""

import json

import pytest
from playwright.async_api import expect

from core.processes import free_port
from tests.bank_sim.identity import running_identity_provider
from tests.e2e.browser.console.agent import ASK, go_to
from tests.gateway.staff.colleague import eventually
from tests.gateway.staff.contact_centre import SECRET, contact_centre, is_genuine


@pytest.fixture
async def provider():
    async with running_identity_provider() as provider:
        yield provider


@pytest.fixture
def centre_port():
    return free_port()


@pytest.fixture
async def bank_tenant(demo, origins, provider, centre_port):
    sign_on = {name: getattr(provider, name) for name in ("issuer", "audience", "jwks_url")}
    return await demo.add_tenant(
        allowed_origins=list(origins.values()),
        sign_in={"single_sign_on": sign_on | {"staff_audience": "staff", "algorithms": ["ES256"]}},
        hand_off_webhook={"url": f"http://127.0.0.1:{centre_port}/", "secret": SECRET},
    )


async def test_staff_come_in_from_the_banks_portal(visit, demo, bank_tenant, provider):
    def link(**claims):
        assertion = provider.sign("u17", name="Ada", **claims)
        return f"{demo.url}/console#tenant={bank_tenant.id}&assertion={assertion}"

    as_admin = link(aud="staff", role="admin")
    page = (await visit(url=as_admin)).page
    await go_to(page, "Audit")
    await expect(page.get_by_role("row", name="staff_signed_in")).to_contain_text("staff:sso:u17")
    await page.go_back()
    assert "assertion" not in page.url

    await page.goto(link(aud="staff", role="agent"))
    await expect(page.get_by_role("navigation").get_by_role("link")).to_have_count(5)
    for refused, why in ((as_admin, "used"), (link(role="admin"), "Audience"), (link(aud="staff"), "role")):
        await page.goto(refused)
        await expect(page.get_by_role("alert")).to_contain_text(why)
        await expect(page.get_by_role("navigation")).to_have_count(0)


async def test_a_contact_centre_that_was_down_gets_what_it_missed(visit, bank_tenant, centre_port, sql):
    customer = await visit(tenant=bank_tenant.id, settings={"voice": False})
    await customer.open()
    for text in (ASK, "Call me back on 415 555 0177 after 5pm"):
        await customer.ask(text)

    async def both_have_failed():
        return len(await sql("SELECT FROM webhook_deliveries WHERE attempts > 0")) == 2

    async def both_are_delivered():
        return len(await sql("SELECT FROM audit_log WHERE event = 'webhook_delivered'")) == 2

    await eventually(both_have_failed)
    async with contact_centre(centre_port, status=204) as centre:
        await eventually(both_are_delivered)
    assert all(is_genuine(*call) for call in centre.calls)
    contact, hand_off = sorted((json.loads(body) for _, body in centre.calls), key=lambda sent: sent["type"])
    assert (hand_off["type"], hand_off["data"]["queued"]) == ("hand_off.requested", False)
    assert contact["data"]["contact"] == "(415) 555-0177"
    assert "after 5pm" in contact["data"]["note"]
