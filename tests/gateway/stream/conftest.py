from dataclasses import replace
from types import SimpleNamespace

import pytest

from benchmarks.caller import visiting
from core.processes import free_port, listen
from gateway.app import create_app
from gateway.server import running_gateway
from gateway.services import open_services
from gateway.settings import GatewaySettings
from gateway.stream.registry import Streams


@pytest.fixture(scope="package")
async def shared_services(settings):
    async with open_services(
        settings.model_copy(update={"rate_limits": False}), GatewaySettings()
    ) as services:
        yield services


@pytest.fixture
async def site(shared_services, tenant):
    """A gateway of the test's own, whose stream limits it may change."""
    services, port = replace(shared_services, streams=Streams()), free_port()
    async with running_gateway(create_app(services), services, listen("127.0.0.1", port)):
        yield SimpleNamespace(
            url=f"http://127.0.0.1:{port}", services=services, limits=services.streams.settings, tenant=tenant
        )


@pytest.fixture
async def visit(site):
    async with visiting(site.url, site.tenant.id) as visit:
        yield visit
