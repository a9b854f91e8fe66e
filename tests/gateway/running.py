"""A real gateway in the test's own process, and a visitor to it."""

from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

import httpx

from core.processes import listen
from gateway.app import create_app
from gateway.guard import Guard
from gateway.rate_limits import RateLimits
from gateway.server import running_gateway
from gateway.settings import GatewaySettings
from gateway.stream.registry import Streams


@asynccontextmanager
async def gateway_client(services, *, rate_limits=False, **overrides):
    """Another gateway over the same services, with these settings."""
    settings = GatewaySettings(**overrides)
    guard = Guard(services.stores, services.banker, settings, RateLimits(services.stores.redis, rate_limits))
    own = replace(
        services, settings=settings, guard=guard, streams=Streams(), draining=type(services.draining)()
    )
    listener = listen("127.0.0.1", 0)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    async with (
        running_gateway(create_app(own), own, listener),
        httpx.AsyncClient(base_url=url, timeout=60) as http,
    ):
        yield http


@dataclass
class Visitor:
    http: httpx.AsyncClient
    session_id: str
    token: str

    @classmethod
    async def arrive(cls, http, tenant_id, **body):
        response = await http.post("/v1/sessions", json={"tenant": tenant_id, **body})
        assert response.status_code == 201, response.text
        return cls(http, response.json()["session_id"], response.json()["token"])

    async def call(self, method, path="", headers=None, **options):
        headers = {"Authorization": f"Bearer {self.token}"} | (headers or {})
        return await self.http.request(
            method, f"/v1/sessions/{self.session_id}{path}", headers=headers, **options
        )

    async def say(self, text, **body):
        response = await self.call("POST", "/messages", json={"text": text, **body})
        assert response.status_code == 200, response.text
        return response.json()

    async def sign_in(self, account_number, online_code):
        return await self.call(
            "POST", "/sign-in", json={"account_number": account_number, "online_code": online_code}
        )

    async def transcript(self):
        return (await self.call("GET", "/transcript")).json()["messages"]


def problem(response):
    """The status and code of a response that must be a problem document."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]
