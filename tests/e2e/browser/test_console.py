from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from orchestrator.staff.members import StaffKeys
from tests.e2e.browser.visitor import violations

ASK = "I want to talk to a real person"
BOXES = "# Safe deposit boxes\n\nA small safe deposit box costs $47 a year to rent."
BOX_QUESTION = "How much does it cost to rent a safe deposit box?"


@pytest.fixture
async def bank_tenant(demo, origins):
    """Its own, so that no other test finds staff on duty."""
    return await demo.add_tenant(allowed_origins=list(origins.values()))


@pytest.fixture
def open_console(visit, demo, bank_tenant):
    async def open_console(name, role):
        async with demo.stores() as stores:
            key = await StaffKeys(stores.database, bank_tenant.id).add(name, role)
        url = f"{demo.url}/console#key={key}"
        return (await visit(url=url, context={"viewport": {"width": 1280, "height": 800}})).page

    return open_console


@asynccontextmanager
async def screen(page, name):
    """Goes to a screen, and checks what is on it at the end."""
    await page.get_by_role("navigation").get_by_role("link", name=name).click()
    await expect(page.get_by_role("heading", level=1)).to_have_text(name)
    yield
    for scheme in ("dark", "light"):
        await page.emulate_media(color_scheme=scheme)
        assert await violations(page, "html") == [], f"{name}, in the {scheme} theme"
    size = page.viewport_size
    await page.set_viewport_size({"width": 320, "height": 640})
    assert await page.evaluate("document.documentElement.scrollWidth") <= 320, f"{name} doesn't reflow"
    await page.set_viewport_size(size)


async def take_and_write(page, text):
    await page.get_by_role("region", name="Waiting").get_by_role("link", name=ASK).click()
    await page.get_by_role("button", name="Take this conversation").click()
    await expect(page.get_by_role("textbox", name="Message to the customer")).to_be_focused()
    await page.keyboard.insert_text(text)
    await page.keyboard.press("Enter")


async def test_a_hand_off_and_a_hand_back(visit, open_console, bank_tenant):
    staff = await open_console("Sam", "agent")
    await expect(staff.get_by_label("On duty")).to_be_checked()
    await expect(staff.get_by_role("navigation").get_by_role("link")).to_have_count(3)
    customer = await visit(tenant=bank_tenant.id)
    notices = customer.page.locator(".notices")
    await customer.open()
    await customer.ask(ASK)
    await expect(notices).to_contain_text("You’re next in the queue")

    async with screen(staff, "Queue"):
        await take_and_write(staff, "Hello, how can I <b>help</b>?")
        await expect(customer.log.locator(".staff .bubble")).to_have_text("Hello, how can I <b>help</b>?")
        await customer.page.reload()
        await expect(notices).to_contain_text("Sam, a person at the bank, is answering now.")
        await customer.composer.fill("My card 4111 1111 1111 1111 is <i>bent</i>")
        await customer.composer.press("Enter")
        await expect(staff.get_by_role("log")).to_contain_text("is <i>bent</i>")
        await expect(staff.get_by_role("log")).not_to_contain_text("4111")

    await staff.get_by_role("button", name="Hand back").click()
    await expect(customer.log).to_contain_text("Sam has left the conversation.")
    await expect(customer.replies.last).to_contain_text("the AI banker")
    await expect(await customer.ask("What can you do?")).to_contain_text("I can help you")
    await expect(staff.get_by_text("That hand-off has ended.")).to_be_visible()


async def test_a_customer_whose_stream_is_blocked_still_gets_the_person(visit, open_console, bank_tenant):
    async def block_streams(page):
        await page.route("**/webrtc", lambda route: route.abort())
        await page.route_web_socket("**/stream", lambda socket: socket.close())

    staff = await open_console("Sam", "agent")
    await expect(staff.get_by_label("On duty")).to_be_checked()
    customer = await visit(tenant=bank_tenant.id, before=block_streams)
    await customer.launcher.click()
    await customer.ask(ASK)
    await take_and_write(staff, "Sam here.")
    await expect(customer.log.locator(".staff .bubble")).to_have_text("Sam here.")
    await expect(customer.page.locator(".notices")).to_contain_text("Sam, a person at the bank")


async def test_an_uploaded_document_answers_in_the_widget(visit, open_console, bank_tenant):
    customer = await visit(tenant=bank_tenant.id, settings={"voice": False})
    await customer.open()
    await expect(await customer.ask(BOX_QUESTION)).to_contain_text("don't know")

    admin = await open_console("Ada", "admin")
    async with screen(admin, "Knowledge"):
        file = {"name": "boxes.md", "mimeType": "text/markdown", "buffer": BOXES.encode()}
        await admin.locator("[type=file]").set_input_files(file)
        await expect(admin.get_by_text("Loaded boxes.md.")).to_be_visible()
        await admin.get_by_role("button", name=BOX_QUESTION).click()
        await expect(admin.get_by_role("region", name="Try a question")).to_contain_text("$47")
    await expect(await customer.ask(BOX_QUESTION)).to_contain_text("$47")

    async with screen(admin, "Conversations"):
        async with admin.expect_download() as download:
            await admin.get_by_role("button", name="Export CSV").click()
        assert "boxes.md" in (await (await download.value).path()).read_text()
    async with screen(admin, "Conversations"):
        await admin.get_by_role("link", name=BOX_QUESTION).click()
        await expect(admin.get_by_role("region", name="Transcript")).to_contain_text("Source: Safe deposit")
    async with screen(admin, "Figures"):
        await expect(admin.get_by_role("definition").nth(1)).to_have_text("100%")
    async with screen(admin, "Audit"):
        await admin.get_by_role("button", name="Verify the chain").click()
        await expect(admin.get_by_text("The chain is valid")).to_be_visible()
        await expect(admin.get_by_role("table")).to_contain_text("document_uploaded")


async def test_the_demos_link_signs_in_and_leaves_no_key_in_the_address(visit, demo):
    page = (await visit(url=demo.console_link)).page
    await expect(page.get_by_role("button", name="Go on duty")).to_be_visible()
    assert page.url == f"{demo.url}/console"
    assert "default-src 'none'" in (await page.reload()).headers["content-security-policy"]
    await page.get_by_role("button", name="Sign out").click()
    await page.get_by_label("Staff key").fill("wrong")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("That key isn't valid.")
    assert await violations(page, "html") == []
