import json
from contextlib import AsyncExitStack
from decimal import Decimal
from urllib.parse import urlencode

import httpx
import pytest

from benchmarks.chromium import chromium
from tests.e2e.browser.host_site import FILES, host_site
from tests.e2e.browser.visitor import PATIENCE_MS, Visitor

INSECURE_HOST = "bank.test"


@pytest.fixture(scope="session")
def microphone_file(tmp_path_factory):
    """What Chromium's fake microphone plays, once, each time that it is opened."""
    return tmp_path_factory.mktemp("microphone") / "speech.wav"


@pytest.fixture
def recording(microphone_file):
    """That file, for one test. Left behind, it would speak into every later test's microphone."""
    yield microphone_file
    microphone_file.unlink(missing_ok=True)


@pytest.fixture(scope="session")
async def browser(microphone_file):
    async with chromium(
        f"--use-file-for-fake-audio-capture={microphone_file}%noloop",
        f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
        "--no-proxy-server",
        "--use-fake-ui-for-media-stream",
        shell=True,
    ) as browser:
        yield browser


@pytest.fixture(scope="session")
async def origins(demo):
    async with host_site(demo.url) as port:
        yield {"secure": f"http://localhost:{port}", "insecure": f"http://{INSECURE_HOST}:{port}"}


@pytest.fixture(scope="session")
async def site_tenant(demo, origins):
    return await demo.add_tenant(allowed_origins=list(origins.values()))


@pytest.fixture
async def visit(browser, demo, origins, site_tenant):
    """Opens the host page in a new profile. Keywords that aren't named here are the element's attributes."""
    visitors, errors = [], []

    async def visit(
        *, settings=None, context=None, before=None, origin="secure", url=None, flag=None, **attributes
    ):
        own = await stack.enter_async_context(chromium(flag, shell=True)) if flag else browser
        options = {
            "viewport": {"width": 900, "height": 820},
            "permissions": ["microphone"],
            "reduced_motion": "reduce",
        }
        profile = await stack.enter_async_context(await own.new_context(**options | (context or {})))
        profile.set_default_timeout(PATIENCE_MS)
        await profile.add_init_script(path=FILES / "watch.js")
        saved = json.dumps(json.dumps(settings or {}))
        await profile.add_init_script(
            f"if (location.host) localStorage['virtual-banker:settings'] ??= {saved}"
        )
        profile.on("weberror", lambda failure: errors.append(failure.error.stack))
        page = await profile.new_page()
        if before:
            await before(page)
        await page.goto(url or f"{origins[origin]}/?{urlencode({'tenant': site_tenant.id} | attributes)}")
        visitors.append(Visitor(page, demo))
        return visitors[-1]

    async with AsyncExitStack() as stack:
        yield visit
        for visitor in visitors:
            assert visitor.page.is_closed() or await visitor.seen("violations") == []
    assert errors == []


@pytest.fixture
async def balance(demo):
    """Reads the sample customer's balance from the simulated bank itself."""
    async with httpx.AsyncClient(base_url=demo.bank_url, timeout=60) as bank:

        async def read():
            credentials = {"account_number": demo.account_number, "online_code": demo.online_code}
            token = (await bank.post("/api/login", json=credentials)).json()["token"]
            answer = await bank.get("/api/balance", headers={"Authorization": f"Bearer {token}"})
            return Decimal(answer.json()["balance"])

        yield read
