import base64
import hmac
import re

from tests.gateway.running import Visitor, gateway_client, problem


async def test_readiness_needs_a_media_worker_only_for_voice(http, services, monkeypatch):
    async def no_worker():
        return False

    monkeypatch.setattr(services.media, "can_serve", no_worker)
    assert problem(await http.get("/readyz")) == (503, "no_media_worker")
    assert (await http.get("/readyz?voice=false")).is_success


async def test_metrics_are_closed_without_their_token(http, services, visitor):
    await visitor.say("hello")
    assert problem(await http.get("/metrics")) == (404, "metrics_closed")
    async with gateway_client(services, metrics_token="scrape") as guarded:
        assert problem(await guarded.get("/metrics")) == (401, "invalid_token")
        metrics = await guarded.get("/metrics", headers={"Authorization": "Bearer scrape"})
    assert "banker_stage_seconds_bucket" in metrics.text


async def test_the_api_docs_load_nothing_from_elsewhere(http):
    addresses = re.findall(r'(?:src|href)="([^"]+)"', (await http.get("/docs")).text)
    assert addresses
    for address in addresses:
        assert address.startswith("/")
        assert (await http.get(address)).is_success


async def test_unknown_routes_and_files_are_problems(http):
    for path in ("/nowhere", "/assets/missing.js", "/assets/%2e%2e/%2e%2e/app.py"):
        assert problem(await http.get(path)) == (404, "not_found")


async def test_no_ice_server_is_offered_unless_configured(visitor, services, tenant):
    assert (await visitor.call("GET", "/ice-servers")).json() == {"ice_servers": []}
    async with gateway_client(services, turn_urls="turn:turn.bank.example", turn_secret="shared") as http:
        [server] = (await (await Visitor.arrive(http, tenant.id)).call("GET", "/ice-servers")).json()[
            "ice_servers"
        ]
    assert base64.b64decode(server["credential"]) == hmac.digest(
        b"shared", server["username"].encode(), "sha1"
    )
