import re
from uuid import uuid4

import pytest
from playwright.async_api import expect

from tests.e2e.browser.console.agent import go_to, screen
from tests.gateway.staff.askers import CHECKS, conversation_of, desk_of

MARKUP = "<img src=x onerror=alert(1)>" + "W" * 80


@pytest.fixture
async def stores(demo):
    async with demo.stores() as stores:
        yield stores


async def tab_to(page, target):
    for _ in range(20):
        await page.keyboard.press("Tab")
        if await target.evaluate("(element) => element.matches(':focus')"):
            return
    raise AssertionError(f"the keyboard can't reach {target}")


async def test_a_request_is_read_and_closed_by_keyboard(open_console, stores, bank_tenant, someone_says):
    desk = desk_of(stores, bank_tenant, "fa33f4e2", await conversation_of(await someone_says()))
    reference = (await desk.file(uuid4(), CHECKS)).reference
    complaint = {"title": "Complaint", "details": {"What happened": MARKUP}}
    await desk_of(stores, bank_tenant).file(uuid4(), CHECKS.model_copy(update=complaint))
    staff = await open_console("Sam", "agent")
    count = staff.get_by_role("navigation").get_by_role("link", name="Requests").locator(".count")
    await expect(count).to_have_text("2")

    async with screen(staff, "Requests"):
        first, second = (staff.get_by_role("article").nth(n) for n in range(2))
        for shown in (reference, "Blue herons", "out of cheques", "Customer fa33f4e2", "no further check"):
            await expect(first).to_contain_text(shown)
        await expect(first.get_by_role("link", name="Read the conversation")).to_be_visible()
        for shown in (MARKUP, "Anyone could have written this", "isn’t stored"):
            await expect(second).to_contain_text(shown)

    async with screen(staff, "Requests"):
        await tab_to(staff, first.get_by_role("link", name="Deal with"))
        await staff.keyboard.press("Enter")
        note = staff.get_by_role("textbox", name="Note for the customer")
        await tab_to(staff, note)
        await staff.keyboard.insert_text("x" * 501)
        await staff.keyboard.press("Tab")
        await staff.keyboard.press("Enter")
        await expect(staff.get_by_role("alert")).to_contain_text("at most 500")
    await note.fill("They are on their way. Your PIN is 4821.")
    await staff.keyboard.press("Tab")
    await staff.keyboard.press("Enter")
    outcome = staff.get_by_role("region", name="Closed by Sam")
    await expect(outcome.get_by_role("heading")).to_be_focused()
    await expect(outcome.get_by_role("definition").last).to_have_text(
        "They are on their way. Your PIN is [code]."
    )
    await expect(count).to_have_text("1")
    assert (await desk.find(reference)).status == "closed"


async def test_a_withdrawal_shows_and_the_note_is_not_lost(open_console, stores, bank_tenant):
    desk = desk_of(stores, bank_tenant)
    reference = (await desk.file(uuid4(), CHECKS)).reference
    staff = await open_console("Sam", "agent")

    async def find(text):
        await go_to(staff, "Requests")
        await staff.get_by_role("searchbox").fill(text)
        await staff.keyboard.press("Enter")

    for text, told in (("Dana", "No request fits"), ("R-0000000", "no request with that reference")):
        await find(text)
        await expect(staff.get_by_role("main")).to_contain_text(told)
    async with screen(staff, "Requests"):
        await find(f"r {reference[2:5]} {reference[5:]}")
        await expect(staff.get_by_text("contact them yourself")).to_be_visible()
        await staff.get_by_role("textbox").fill("Two books are ordered")
        await desk.withdraw(reference)
        outcome = staff.get_by_role("region", name="Withdrawn by the customer")
        await expect(outcome).to_contain_text("Your note wasn’t sentTwo books are ordered")
    await desk.file(uuid4(), CHECKS)
    async with screen(staff, "Requests"):
        await staff.get_by_label("No longer open").check()
        await find("herons")
        await expect(staff.get_by_role("article")).to_have_text([re.compile(f"{reference} Withdrawn")])


async def test_a_long_list_is_paged_and_keeps_its_place(open_console, stores, bank_tenant):
    filed = [await desk_of(stores, bank_tenant).file(uuid4(), CHECKS) for _ in range(26)]
    staff = await open_console("Sam", "agent")
    await go_to(staff, "Requests")
    await expect(staff.get_by_text("26 open requests, the oldest first. This page has 25.")).to_be_visible()
    await staff.get_by_role("button", name="Newer").click()
    await staff.get_by_role("link", name=f"Deal with {filed[-1].reference}").click()
    await staff.get_by_role("button", name="Close the request").click()
    await expect(staff.get_by_role("heading", name="Closed by Sam")).to_be_visible()
    await staff.get_by_role("link", name="Back to the list").click()
    await expect(staff.get_by_text("No newer request is open.")).to_be_visible()
    await staff.get_by_role("button", name="Older").click()
    await expect(staff.get_by_role("article")).to_have_count(25)
