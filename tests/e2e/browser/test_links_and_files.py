"""The cards that lead out of the conversation, in the widget, the console and the terminal."""

import asyncio
from asyncio.subprocess import PIPE
from datetime import timedelta
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from orchestrator.staff.members import StaffKeys
from tests.bank_sim.running import running_bank
from tests.demo import BANKER
from tests.e2e.browser.console.agent import screen
from tests.e2e.browser.host_site import host_site
from tests.e2e.browser.visitor import SILENT
from tests.gateway.running import gateway_client
from tests.gateway.statements import ASK, customer_with_statements, services_with_statements


@pytest.fixture(scope="module")
async def bank(servers):
    async with running_bank(servers.bank_database_url) as bank:
        yield bank


@pytest.fixture(scope="module")
async def gateway(settings):
    async with services_with_statements(settings) as services, gateway_client(services) as http:
        yield str(http.base_url)


@pytest.fixture
async def tenant(make_tenant, bank, gateway):
    async with host_site(gateway) as port:
        yield await make_tenant(bank={"url": bank.url}, allowed_origins=[f"http://localhost:{port}"])


@pytest.fixture
async def customer(bank):
    seed = await customer_with_statements(bank)
    return SimpleNamespace(account_number=seed.accounts[0].account_number, online_code=seed.online_code)


@pytest.fixture
async def visitor(visit, tenant, customer):
    """Has just been given the cards."""
    url = f"{tenant.allowed_origins[0]}/?tenant={tenant.id}&transport=websocket"
    visitor = await visit(settings=SILENT, url=url)
    await visitor.open()
    await visitor.sign_in(customer)
    await expect(visitor.replies.last).to_contain_text("signed in")
    await visitor.ask(ASK)
    return visitor


def first_file(visitor):
    return visitor.log.get_by_role("button", name="Download").first


async def test_a_file_is_saved_under_its_name_also_after_a_reload(visitor):
    await visitor.assert_accessible()
    await visitor.page.reload()
    await visitor.composer.focus()
    await visitor.tab_to(first_file(visitor), "Shift+Tab")
    async with visitor.page.expect_download() as download:
        await visitor.page.keyboard.press("Enter")
    file = await download.value
    month = (await first_file(visitor).text_content()).split()[1:]
    assert file.suggested_filename == f"statement-{'-'.join(month)}.pdf"
    assert (await file.path()).read_bytes().startswith(b"%PDF-")


async def test_a_failed_download_says_why(visitor, bank, monkeypatch):
    await visitor.page.route("**/statements/file?*", lambda route: route.abort(), times=1)
    await first_file(visitor).click()
    await expect(visitor.log.get_by_role("alert")).to_contain_text("Not downloaded. We can’t reach the bank")
    monkeypatch.setattr(bank.clock, "ahead", timedelta(days=1))
    await first_file(visitor).click()
    await expect(visitor.log.get_by_role("alert")).to_contain_text("Your sign-in has ended")
    await visitor.assert_accessible()


async def test_only_a_web_address_is_a_link_and_it_opens_apart(visitor, bank):
    await expect(visitor.replies.last).to_contain_text("Not a pageThis link can’t be opened.")
    async with visitor.page.context.expect_page() as opened:
        await visitor.log.get_by_role("link").click()
    tab = await opened.value
    await expect(tab).to_have_url(f"{bank.url}/openapi.json?from=chat")
    assert await tab.evaluate("[opener, document.referrer]") == [None, ""]


@pytest.mark.usefixtures("visitor")
async def test_staff_see_the_files_and_cannot_open_them(visit, gateway, stores, tenant):
    key = await StaffKeys(stores.database, tenant.id).add("Sam", "agent")
    staff = (await visit(url=f"{gateway}/console#key={key}")).page
    async with screen(staff, "Conversations"):
        await staff.get_by_role("link", name=ASK).click()
        files = staff.locator(".message > .card", has_text="Checking statements")
        await expect(files).to_contain_text("Only the customer can open these.")
        await expect(files.get_by_role("listitem")).to_have_count(2)
        await expect(files.locator("a, button")).to_have_count(0)
        await expect(staff.get_by_role("link", name="Go paperless")).to_be_visible()


async def test_the_terminal_saves_a_file_and_overwrites_none(gateway, tenant, customer, bank, tmp_path):
    credentials = f"My account number is {customer.account_number} and my code is {customer.online_code}"
    turns = [ASK, credentials, "/save 1", "/save 1", "/save 3", "Sign me out", "/save 2"]
    command = [*BANKER, "chat", "--url", gateway, "--tenant", tenant.id]
    chat = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, cwd=tmp_path)
    shown = (await chat.communicate("\n".join(turns).encode()))[0].decode()
    [saved] = tmp_path.iterdir()
    assert saved.read_bytes().startswith(b"%PDF-") and saved.stat().st_mode & 0o077 == 0
    for line in (
        f"Go paperless: {bank.url}/openapi.json?from=chat",
        "type /save 2",
        f"Saved {saved.name}.",
        f"{saved.name} wasn't saved: File exists.",
        "the number that is shown beside a file",
        "Please sign in first.",
    ):
        assert line in shown
    assert "javascript" not in shown and chat.returncode == 0
