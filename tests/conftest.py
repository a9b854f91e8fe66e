"""Real PostgreSQL, Redis and models, started once for the whole run."""

import asyncio
import gc
import os
from types import SimpleNamespace
from uuid import uuid4

import pytest
import uvloop
from hypothesis import settings as hypothesis_settings

from core.embedder import Embedder
from core.local_servers import local_servers
from core.settings import EnvSettings, Settings
from core.stores import open_stores
from core.tenants import Tenant
from tests.demo import running_demo

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

# A developer's own servers and keys stay out of the tests.
EnvSettings.model_config["env_file"] = Settings.model_config["env_file"] = None
for name in list(os.environ):
    if name.startswith(("BANKER_", "OPENROUTER_")) and name not in ("BANKER_CACHE_DIR", "BANKER_CHROMIUM"):
        del os.environ[name]
os.environ["BANKER_PARAKEET"] = "off"  # or the first worker would download 2.5 GB
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each `banker` that a test starts would compile it all

# As in the services. On asyncio's own loop, each HTTP answer here would wait 40 ms for a delayed ACK.
asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
gc.set_threshold(10_000)  # by default, collections would walk the libraries' objects over and over


@pytest.fixture(scope="session")
async def settings(tmp_path_factory):
    async with local_servers(Settings(data_dir=tmp_path_factory.mktemp("data"))) as settings:
        yield settings


@pytest.fixture(scope="session")
def servers(settings):
    return SimpleNamespace(
        database_url=settings.database_url,
        owner_database_url=settings.migration_database_url,
        bank_database_url=settings.bank_database_url,
        redis_url=settings.redis_url,
    )


@pytest.fixture(scope="session")
async def stores(settings):
    async with open_stores(settings) as stores:
        yield stores


@pytest.fixture(scope="session")
def make_tenant(stores):
    async def make(**overrides):
        defaults = {"id": f"t-{uuid4().hex[:12]}", "name": "Test Bank", "bank": {"url": "http://127.0.0.1:9"}}
        tenant = Tenant.model_validate(defaults | overrides)
        await stores.tenants.save(tenant)
        return tenant

    return make


@pytest.fixture
async def tenant(make_tenant):
    return await make_tenant()


@pytest.fixture(scope="session")
def embedder(settings):
    return Embedder(settings.embedding_model)


@pytest.fixture(scope="session")
async def demo(tmp_path_factory):
    async with running_demo(tmp_path_factory.mktemp("demo")) as demo:
        yield demo
