import re
from dataclasses import replace
from uuid import uuid4

import pytest

from core.errors import BankerError
from gateway.app import ROUTERS
from orchestrator.staff.members import StaffKeys
from tests.gateway.running import Visitor, problem
from tests.gateway.staff.colleague import Colleague, standing
from tests.gateway.test_single_sign_on import AUDIENCE, ISSUER, issuer  # noqa: F401

ROUTES = [
    (
        *route.methods,
        re.sub(r"\{\w+\}", str(uuid4()), route.path.removeprefix("/v1/staff")),
        route.description,
    )
    for router in ROUTERS
    for route in router.routes
    if route.path.startswith("/v1/staff/") and route.path != "/v1/staff/sign-in"
]


async def test_no_route_takes_a_customers_token_a_key_or_nothing(http, stores, tenant, signed_in):
    key = await StaffKeys(stores.database, tenant.id).add("Ada", "admin")
    assert len(ROUTES) > 15
    for token in (signed_in.token, key, f"vbs_{tenant.id}_{'0' * 48}", "x"):
        for method, path, _ in ROUTES:
            assert problem(await Colleague(http, token).call(method, path)) == (401, "staff_refused"), path
    assert problem(await http.get("/v1/staff/queue")) == (401, "staff_refused")


async def test_a_staff_token_opens_no_customers_session(agent, visitor):
    assert problem(await replace(visitor, token=agent.token).call("GET", "/transcript"))[0] == 401


async def test_agents_are_kept_from_the_admins_routes(agent):
    for_admins = [(method, path) for method, path, description in ROUTES if "For admins" in description]
    assert len(for_admins) == 12
    for method, path in for_admins:
        assert problem(await agent.call(method, path)) == (403, "admins_only"), path


async def test_another_tenants_staff_get_nothing(http, stores, make_tenant, tenant, admin, visitor):
    await admin.do("POST", "/documents", params={"name": "fees.md"}, content="# Fees\n\nA wire costs $25.")
    caller = await Visitor.arrive(http, tenant.id)
    for text in ("What is your mortgage rate?", "Get me a human", "Call me back on 217 555 0142"):
        await caller.say(text)
    await admin.do("POST", "/duty", json={"on_duty": True})
    await visitor.say("Get me a human")
    ours = await admin.do("GET", "/queue")
    [entry], [request] = ours["hand_offs"], ours["contact_requests"]

    rival = await Colleague.arrive(http, stores, await make_tenant(), "Eve", "admin")
    for method, path in [
        ("GET", f"/conversations/{entry['conversation_id']}"),
        *(("POST", f"/hand-offs/{entry['id']}/{verb}") for verb in ("claim", "messages", "hand-back")),
        ("DELETE", f"/contact-requests/{request['id']}"),
        ("DELETE", "/documents?name=fees.md"),
    ]:
        assert problem(await rival.call(method, path, json={"text": "Hi"}))[0] == 404, path
    assert not any((await rival.do("GET", "/queue")).values())
    assert await rival.search() == []
    assert await rival.do("GET", "/documents") == {"documents": []}
    assert await rival.do("GET", "/unanswered") == {"groups": []}
    assert (await rival.do("POST", "/questions", json={"text": "What does a wire cost?"}))["passages"] == []
    assert (await rival.do("GET", "/figures"))["intents"] == []
    assert (await rival.do("GET", "/audit", params={"session_id": visitor.session_id}))["entries"] == []
    assert len((await rival.call("POST", "/conversations/export", json={})).text.splitlines()) == 1
    assert await standing(visitor) == ("waiting", 1)


async def test_a_key_is_stored_hashed_and_revoking_it_signs_out(http, stores, tenant, sql):
    keys = StaffKeys(stores.database, tenant.id)
    key = await keys.add("Sam", "agent")
    token = (await http.post("/v1/staff/sign-in", json={"key": key})).json()["token"]
    stored = str(await sql("SELECT k.digest, s.digest FROM staff_keys AS k, staff_sessions AS s"))
    assert key[-48:] not in stored and token[-48:] not in stored
    await Colleague(http, token).queue()

    await keys.revoke((await keys.all())[0].id)
    assert problem(await Colleague(http, token).call("GET", "/queue")) == (401, "staff_refused")
    assert problem(await http.post("/v1/staff/sign-in", json={"key": key})) == (401, "staff_refused")
    with pytest.raises(BankerError, match="no key"):
        await keys.revoke("0")
    with pytest.raises(BankerError, match="printable"):
        await keys.add("Sam\n", "agent")


async def test_a_token_runs_out(agent, sql):
    await sql("UPDATE staff_sessions SET expires_at = now()")
    assert problem(await agent.call("GET", "/queue")) == (401, "staff_refused")


async def test_single_sign_on_needs_the_staffs_audience_and_a_role(http, make_tenant, customer, issuer):  # noqa: F811
    sign_on = {"issuer": ISSUER, "audience": AUDIENCE, "staff_audience": "staff", "jwks_url": issuer.url}
    tenant = await make_tenant(sign_in={"single_sign_on": sign_on | {"algorithms": ["ES256"]}})

    async def sign_in(assertion):
        return await http.post("/v1/staff/sign-in", json={"tenant": tenant.id, "assertion": assertion})

    assert problem(await sign_in(issuer.vouch(customer, role="admin"))) == (401, "invalid_assertion")
    assert problem(await sign_in(issuer.vouch(customer, aud="staff"))) == (401, "staff_refused")
    assertion = issuer.vouch(customer, aud="staff", sub="u17", role="agent", name="Sam\0")
    profile = (await sign_in(assertion)).json()["profile"]
    assert (profile["name"], profile["role"]) == ("Sam", "agent")
    assert problem(await sign_in(assertion)) == (401, "invalid_assertion")
