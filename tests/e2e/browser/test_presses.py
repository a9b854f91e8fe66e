"""One press does one thing, and only to what was on the screen."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.e2e.browser.visitor import PRESS_AT_ONCE, SILENT, second_click

TWO_PAYMENTS = "Send $11 from checking to Maria Lopez and send $310 from checking to Maria Lopez"


@pytest.fixture
async def visitor(visit):
    visitor = await visit(settings=SILENT, transport="websocket")
    await visitor.open()
    await visitor.sign_in()
    return visitor


async def test_a_second_press_never_lands_on_the_next_read_back(visitor, balance):
    before = await balance()
    await visitor.ask(TWO_PAYMENTS)
    await visitor.page.evaluate(PRESS_AT_ONCE, "Confirm")
    await visitor.button("Confirm this request").click()
    await visitor.page.evaluate("pressed")

    # On the button that has taken the first one's place.
    await visitor.button("Confirm this request").click(trial=True)
    await second_click(visitor.button("Confirm this request"))
    await visitor.ask("Say that again")
    assert await balance() == before - 11

    await visitor.button("Confirm this request").click()
    await expect(visitor.confirmation).to_have_count(0)
    assert await balance() == before - 321


async def test_a_double_press_that_freezes_a_lost_card_does_not_cancel_it(visit, demo, origins):
    tenant = await demo.add_tenant(allowed_origins=list(origins.values()), step_up={"enabled": False})
    visitor = await visit(settings=SILENT, transport="websocket", tenant=tenant.id)
    await visitor.open()
    await visitor.sign_in(await demo.add_customer(balance="100"))
    await expect(visitor.replies.last).to_contain_text("signed in")
    await visitor.ask("I lost my debit card")
    await visitor.page.evaluate(PRESS_AT_ONCE, "Confirm")
    await visitor.button("Confirm this request").click()
    await visitor.page.evaluate("pressed")
    await visitor.ask("Say that again")
    await expect(visitor.confirmation).to_contain_text("Cancel your debit card")


async def test_a_second_yes_and_a_held_key_approve_nothing(visitor, balance):
    before, page = await balance(), visitor.page
    await visitor.ask(TWO_PAYMENTS)
    count = await visitor.replies.count()
    both_typed = asyncio.Event()

    async def slowly(route):
        await both_typed.wait()
        await route.continue_()

    await page.route("**/messages", slowly)
    await visitor.composer.press_sequentially("yes\nyes\n")
    both_typed.set()
    await expect(visitor.replies).to_have_count(count + 2)
    assert await balance() == before - 11

    await page.keyboard.down("Enter")
    await visitor.button("Confirm this request").focus()
    await page.keyboard.down("Enter")
    await page.keyboard.up("Enter")
    await visitor.ask("Say that again")
    assert await balance() == before - 11


async def test_a_typed_yes_approves_only_what_was_there_to_be_read(visitor, balance):
    before, page = await balance(), visitor.page
    await visitor.ask(TWO_PAYMENTS)
    # The page's clock stands still, so the second yes is a quick one on any machine.
    await page.evaluate("{ const now = performance.now(); performance.now = () => now }")
    await expect(await visitor.ask("yes")).to_contain_text("Done.")
    await expect(await visitor.ask("yes")).to_contain_text("I need a clear yes")

    await visitor.composer.fill("go ahead")
    await visitor.call("send", "Make it $320")
    await expect(visitor.confirmation).to_contain_text("$320.00")
    await visitor.composer.press("Enter")
    await expect(visitor.replies.last).to_contain_text("I need a clear yes")
    assert await balance() == before - 11


async def test_a_second_tap_never_lands_on_the_next_suggestions(visit):
    visitor = await visit(settings=SILENT, transport="websocket", context={"has_touch": True})
    await visitor.open()
    await visitor.sign_in()
    suggestion = visitor.log.locator(".suggestions button").first
    await visitor.page.evaluate(PRESS_AT_ONCE, await suggestion.inner_text())
    await visitor.composer.fill("Hello")
    await visitor.button("Send").tap()
    await visitor.page.evaluate("pressed")
    await visitor.ask("Thank you")
    await expect(visitor.log.locator(".customer")).to_have_text(["You: Hello", "You: Thank you"])


async def test_the_rest_of_a_double_click_works_no_control(visitor):
    volume = visitor.page.get_by_role("slider", name="Volume")
    before = await volume.input_value()
    await second_click(volume)
    await expect(volume).to_have_value(before)

    asked = []
    visitor.page.on("request", lambda request: asked.append(request.url))
    await visitor.button("Settings").click()
    async with visitor.page.expect_download():
        await visitor.button("Download transcript").click()
    await second_click(visitor.button("Download transcript"))
    async with visitor.page.expect_download():
        await visitor.page.keyboard.down("Enter")
    await visitor.page.keyboard.down("Enter")
    await visitor.page.keyboard.up("Enter")
    await visitor.button("Back to chat").click()
    await visitor.ask("Thank you")
    assert sum(url.endswith("/transcript") for url in asked) == 2


async def test_a_double_click_on_close_presses_nothing_on_the_page(visit):
    visitor = await visit(settings=SILENT)
    page = visitor.page
    await page.evaluate(
        """() => {
            const beneath = document.body.appendChild(document.createElement("button"));
            Object.assign(beneath.style, { position: "fixed", inset: 0, width: "100vw", height: "50vh" });
            window.presses = 0;
            beneath.onclick = () => presses++;
        }"""
    )
    await visitor.open()
    await visitor.button("Close").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await page.mouse.down(click_count=2)
    await page.mouse.up(click_count=2)
    assert await page.evaluate("presses") == 0

    await page.mouse.down()
    await page.mouse.up()
    await page.mouse.down(click_count=2)
    await page.mouse.up(click_count=2)
    assert await page.evaluate("presses") == 2
