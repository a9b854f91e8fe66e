import asyncio
import secrets
from dataclasses import replace

import jwt
import pytest

from gateway.rate_limits import network_of
from tests.gateway.conftest import ORIGIN
from tests.gateway.running import Visitor, gateway_client, problem


def fresh_address():
    return {"X-Forwarded-For": f"2001:db8:{secrets.token_hex(2)}:{secrets.token_hex(2)}::1"}


async def test_every_session_route_refuses_other_tokens(http, visitor, tenant, make_tenant):
    neighbour = await Visitor.arrive(http, tenant.id)
    foreigner = await Visitor.arrive(http, (await make_tenant()).id)
    claims = jwt.decode(visitor.token, options={"verify_signature": False})
    tokens = {
        neighbour.token: 403,
        foreigner.token: 403,
        jwt.encode(claims, "x" * 64, "HS256"): 401,
        jwt.encode(claims, None, "none"): 401,
        "nonsense": 401,
    }
    prefix = "/v1/sessions/{session_id}"
    paths = (await http.get("/openapi.json")).json()["paths"]
    routes = [(method, path) for path in paths if path.startswith(prefix) for method in paths[path]]
    assert len(routes) >= 14
    for method, path in routes:
        rest = path.removeprefix(prefix).format(confirmation_id="x", conversation_id=visitor.session_id)
        assert (await http.request(method, f"/v1/sessions/{visitor.session_id}{rest}")).status_code == 401
        for token, status in tokens.items():
            assert problem(await replace(visitor, token=token).call(method, rest, json={}))[0] == status, path


async def test_closing_revokes_every_token_even_if_redis_forgets(visitor, stores):
    refreshed = replace(visitor, token=(await visitor.call("POST", "/refresh")).json()["token"])
    assert refreshed.token != visitor.token
    assert (await refreshed.call("DELETE")).status_code == 204
    assert problem(await visitor.call("GET")) == (401, "session_closed")
    await stores.redis.delete(*await stores.redis.keys(f"*{visitor.session_id}*"))
    assert problem(await refreshed.call("POST", "/refresh")) == (401, "session_closed")


async def test_refreshing_cannot_outlast_the_longest_session(services, tenant):
    async with gateway_client(services, session_hours=1 / 3600) as http, asyncio.timeout(60):
        visitor = await Visitor.arrive(http, tenant.id)
        while (response := await visitor.call("POST", "/refresh")).is_success:
            visitor.token = response.json()["token"]
            await asyncio.sleep(0.2)
    assert problem(response) == (401, "token_expired")


async def test_a_removed_tenants_sessions_end(visitor, tenant, services):
    await services.stores.tenants.remove(tenant.id)
    assert problem(await visitor.call("GET")) == (404, "unknown_tenant")


async def test_only_the_tenants_own_origin_gets_in(http, visitor, tenant, make_tenant):
    await make_tenant(allowed_origins=["https://rival.example"])
    allowed = await visitor.call("GET", headers={"Origin": ORIGIN})
    assert (allowed.status_code, allowed.headers["Access-Control-Allow-Origin"]) == (200, ORIGIN)
    for origin in ("https://rival.example", "null", f"{ORIGIN}.evil.example"):
        assert problem(await visitor.call("GET", headers={"Origin": origin})) == (403, "origin_not_allowed")
    opened = await http.post(
        "/v1/sessions", json={"tenant": tenant.id}, headers={"Origin": "https://rival.example"}
    )
    assert problem(opened) == (403, "origin_not_allowed")


async def test_a_preflight_passes_for_a_tenants_origin_alone(http, tenant):
    def preflight(origin):
        return http.options(
            "/v1/sessions", headers={"Origin": origin, "Access-Control-Request-Method": "POST"}
        )

    assert (await preflight(ORIGIN)).headers["Access-Control-Allow-Origin"] == ORIGIN
    assert "Access-Control-Allow-Origin" not in (await preflight("https://stranger.example")).headers


async def test_addresses_behind_a_trusted_proxy_are_limited_apart(services, tenant):
    options = {"rate_limits": True, "sessions_per_minute": 2, "trusted_proxies": "127.0.0.0/8"}
    async with gateway_client(services, **options) as http:
        greedy, modest = fresh_address(), fresh_address()
        answers = [
            await http.post("/v1/sessions", json={"tenant": tenant.id}, headers=address)
            for address in (greedy, greedy, greedy, modest)
        ]
    assert [answer.status_code for answer in answers] == [201, 201, 429, 201]
    assert 1 <= int(answers[2].headers["Retry-After"]) <= 60


async def test_a_forwarded_address_is_ignored_without_a_trusted_proxy(services, tenant):
    async with gateway_client(services, rate_limits=True, address_requests_per_minute=1) as http:
        answers = [await http.get(f"/v1/tenants/{tenant.id}", headers=fresh_address()) for _ in range(2)]
    assert problem(answers[1]) == (429, "rate_limited")


async def test_sessions_and_tenants_have_their_own_limits(services, make_tenant):
    tenant = await make_tenant(limits={"requests_per_minute": 5})
    async with gateway_client(services, rate_limits=True, session_requests_per_minute=2) as http:
        first, second = await Visitor.arrive(http, tenant.id), await Visitor.arrive(http, tenant.id)
        answers = [await visitor.call("GET") for visitor in (first, first, first, second, second)]
    assert [answer.status_code for answer in answers] == [200, 200, 429, 200, 429]
    assert "in this session" in answers[2].json()["detail"]
    assert "for this bank" in answers[4].json()["detail"]


async def test_an_oversized_body_is_refused_with_or_without_its_length(visitor):
    async def chunks():
        for _ in range(10):
            yield b" " * 10_000

    for content in (b" " * 100_000, chunks()):
        response = await visitor.call(
            "POST", "/messages", {"Content-Type": "application/json"}, content=content
        )
        assert problem(response) == (413, "body_too_large")


async def test_overload_is_refused_at_the_door(services, tenant):
    release = asyncio.Event()

    async def slow_body():
        yield b"{"
        await release.wait()
        yield b"}"

    async with gateway_client(services, max_requests_in_flight=1) as http, asyncio.timeout(30):
        slow = asyncio.create_task(http.post("/v1/sessions", content=slow_body()))
        await asyncio.sleep(0.2)
        while (response := await http.get(f"/v1/tenants/{tenant.id}")).is_success:
            if slow.done():  # it was the one to be refused
                response = slow.result()
                break
        assert problem(response) == (503, "overloaded")
        assert (await http.get("/healthz")).is_success
        release.set()
        await slow


@pytest.mark.parametrize(
    ("host", "counted"),
    [("192.0.2.7", "192.0.2.7"), ("::ffff:192.0.2.7", "192.0.2.7"), ("2001:db8::1:2", "2001:db8::/64")],
)
def test_one_subscriber_is_one_address(host, counted):
    assert network_of(host) == counted
