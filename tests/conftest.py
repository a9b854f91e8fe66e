"""Real PostgreSQL, Redis and models, started once for the whole run."""

import asyncio
import gc
import os
from fnmatch import fnmatch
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
os.environ["BANKER_VOICE_VARIATION"] = "0"  # or Whisper would mishear one rendering in many
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each `banker` that a test starts would compile it all

# As in the services. On asyncio's own loop, each HTTP answer here would wait 40 ms for a delayed ACK.
asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
gc.set_threshold(10_000)  # by default, collections would walk the libraries' objects over and over


# Tests that share costly fixtures, such as a demo, and so a process. The longest start first.
GROUPS = (
    "tests/e2e/browser/test_[a-u]*",  # about half of e2e
    "tests/e2e/*",
    "tests/orchestrator/*",
    "tests/gateway/*",
    "tests/rag/*",
    "tests/deploy/*",
    "tests/unreal_bridge/*",
    "tests/media/*",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    def place(item):
        return next((at for at, group in enumerate(GROUPS) if fnmatch(item.nodeid, group)), len(GROUPS))

    items.sort(key=place)
    for item in items:
        group = [*GROUPS, item.path.name][place(item)]
        item.add_marker(pytest.mark.xdist_group(group))


# Past these the banker quietly does without something, as it would now and then on a busy machine.
SOFT_DEADLINES = (
    "orchestrator.bank.features._PATIENCE_SECONDS",
    "orchestrator.bank.history._MOST_SECONDS",
    "orchestrator.dialogue.handlers.sign_in._LOGOUT_SECONDS",
    "orchestrator.heads_up._MOST_SECONDS",
    "orchestrator.llm.keep_alive._TURNS_LOOK_SECONDS",
    "orchestrator.safety.entailment._LONGEST_WAIT_SECONDS",
    "orchestrator.understanding.tenant_examples._PATIENCE_SECONDS",
    "rag.library._AHEAD_SECONDS",
)


@pytest.fixture(scope="session", autouse=True)
def unhurried():
    with pytest.MonkeyPatch.context() as patch:
        for name in SOFT_DEADLINES:
            patch.setattr(name, 60)
        yield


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
