"""What a member of staff does in the console."""

import asyncio
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.e2e.browser.visitor import assert_accessible
from tests.gateway.staff.colleague import PATIENCE_SECONDS

ASK = "I want to talk to a real person"


async def go_to(page, name):
    await page.get_by_role("navigation").get_by_role("link", name=name).click()
    await expect(page.get_by_role("heading", level=1)).to_have_text(name)


@asynccontextmanager
async def screen(page, name):
    """Goes to a screen, and checks what is on it at the end."""
    await go_to(page, name)
    yield
    await assert_accessible(page, "html")
    size = page.viewport_size
    await page.set_viewport_size({"width": 320, "height": 640})
    assert await page.evaluate("document.documentElement.scrollWidth") <= 320, f"{name} doesn't reflow"
    await page.set_viewport_size(size)


def composer(page):
    return page.get_by_role("textbox", name="Message to the customer")


async def take_and_write(page, text):
    await page.get_by_role("region", name="Waiting").get_by_role("link").first.click()
    await page.get_by_role("button", name="Take this conversation").click()
    await expect(composer(page)).to_be_focused()
    await page.keyboard.insert_text(text)
    await page.keyboard.press("Enter")
    await expect(composer(page)).to_be_empty()


async def answering(page, button, *, agree):
    """Presses a button that asks first, and gives its question."""
    asked = asyncio.get_running_loop().create_future()

    async def answer(dialog):
        await (dialog.accept() if agree else dialog.dismiss())
        asked.set_result(dialog.message)

    page.once("dialog", answer)
    await page.get_by_role("button", name=button).click()
    return await asyncio.wait_for(asked, PATIENCE_SECONDS)
