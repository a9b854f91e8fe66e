import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from benchmarks.caller import visiting
from core.processes import listen
from gateway.app import create_app
from gateway.server import running_gateway
from gateway.stream.registry import Streams


@pytest.fixture
async def site(services, tenant):
    """A gateway of the test's own, whose stream limits it may change."""
    own, listener = replace(services, streams=Streams(), draining=asyncio.Event()), listen("127.0.0.1", 0)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    async with running_gateway(create_app(own), own, listener):
        yield SimpleNamespace(url=url, streams=own.streams, limits=own.streams.settings, tenant=tenant)


@pytest.fixture
async def visit(site):
    async with visiting(site.url, site.tenant.id) as visit:
        yield visit
