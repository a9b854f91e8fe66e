"""The widget by keyboard, under axe-core, and at the sizes and settings that people need."""

import pytest
from playwright.async_api import expect

from core.bus import SessionBus
from core.events import HandOff, ReplyEvent
from tests.e2e.browser.visitor import SILENT, TEXT_SPACING, WHAT_STICKS_OUT, text_size


async def test_a_transfer_by_keyboard_alone(visit, demo, balance):
    before = await balance()
    visitor = await visit(settings=SILENT)
    keyboard = visitor.page.keyboard
    await visitor.tab_to(visitor.launcher)
    await keyboard.press("Enter")
    await expect(visitor.composer).to_be_focused()
    await keyboard.type("Send $23 from checking to Maria Lopez\n")

    account = visitor.page.get_by_label("Account number")
    await expect(account).to_be_visible()
    await expect(visitor.composer).to_be_focused()
    await visitor.tab_to(account, "Shift+Tab")
    await keyboard.type(demo.account_number)
    await keyboard.press("Tab")
    await expect(visitor.page.locator("input:focus")).to_have_attribute("type", "password")
    await keyboard.type(f"{demo.online_code}\n")

    await expect(visitor.confirmation).to_contain_text("$23.00")
    await expect(visitor.composer).to_be_focused()
    await visitor.tab_to(visitor.button("Confirm this request"), "Shift+Tab")
    await keyboard.press("Enter")
    await expect(visitor.confirmation).to_have_count(0)
    assert await balance() == before - 23

    await expect(visitor.composer).to_be_focused()
    await visitor.tab_to(visitor.page.get_by_role("link", name="Loans"), "Shift+Tab")
    await visitor.tab_to(visitor.composer)
    await keyboard.press("Escape")
    await expect(visitor.page.get_by_role("dialog")).to_have_count(0)
    await expect(visitor.launcher).to_be_focused()


async def test_an_error_leaves_the_forms_button_in_sight(visit):
    visitor = await visit(settings=SILENT, context={"viewport": {"width": 360, "height": 640}})
    await visitor.open()
    await visitor.ask("What's my balance?")
    await visitor.page.get_by_label("Account number").press("Enter")
    await expect(visitor.page.get_by_role("alert")).to_be_visible()
    await expect(visitor.button("Sign in")).to_be_in_viewport(ratio=1)


async def test_axe_finds_nothing_in_any_state_light_or_dark(visit, demo):
    visitor = await visit(transport="websocket")
    page = visitor.page
    await expect(visitor.launcher).to_be_visible()
    await visitor.assert_accessible()

    await visitor.open()
    await expect(visitor.button("Stop speaking")).to_be_visible()
    await visitor.assert_accessible()

    await visitor.button("Settings").click()
    await page.get_by_label("Speak replies aloud").uncheck()
    await visitor.assert_accessible()
    await visitor.button("Back to chat").click()

    await visitor.button("Sign in").click()
    await page.get_by_label("Account number").press("Enter")
    await expect(page.get_by_role("alert")).to_have_text("Enter your account number.")
    await visitor.assert_accessible()

    await visitor.sign_in()
    await expect((await visitor.ask("Show my last three transactions")).get_by_role("table")).to_be_visible()
    await visitor.assert_accessible()
    spending = await visitor.ask("What did I spend last month?")
    await expect(spending.get_by_role("img", name="Bar chart")).to_be_visible()
    await visitor.assert_accessible()
    await visitor.button("Show table").click()
    await expect(spending.get_by_role("table")).to_contain_text("$")
    await visitor.ask("Send $24 from checking to Maria Lopez")
    await expect(visitor.confirmation).to_be_visible()
    await visitor.assert_accessible()

    await visitor.button("Overview").click()
    await expect(page.get_by_role("region", name="Overview").get_by_role("table").first).to_be_visible()
    await visitor.assert_accessible()

    await visitor.button("Sign out").click()
    await expect(visitor.replies).to_have_count(1)
    await visitor.sign_in()
    await visitor.button("History").click()
    history = page.get_by_role("region", name="History")
    await history.locator("summary").first.click()
    await expect(history).to_contain_text("Send $24")
    await visitor.assert_accessible()


async def test_a_hand_off_shows_the_queue_then_the_person_then_the_banker_again(visit, demo):
    visitor = await visit(settings=SILENT, transport="websocket")
    page = visitor.page
    await visitor.open()
    session_id = await visitor.session_id()
    async with demo.stores() as stores:
        bus = SessionBus(stores.redis)
        await bus.publish(session_id, HandOff(status="waiting", place=2))
        await expect(page.get_by_text("number 2 in the queue")).to_be_visible()
        await visitor.assert_accessible()

        await bus.publish(session_id, HandOff(status="with_staff", staff_name="Sam"))
        await bus.publish(session_id, ReplyEvent(text="Sam here.", intent="human", staff_name="Sam"))
        await expect(visitor.log.locator(".staff")).to_contain_text("Sam · a person at the bank")
        await expect(page.get_by_role("img", name="animated AI banker")).to_be_hidden()
        await visitor.assert_accessible()

        await bus.publish(session_id, HandOff(status="ended"))
        await expect(visitor.log).to_contain_text("back with the AI banker")
    statuses = [detail["status"] for name, detail in await visitor.seen("events") if name == "hand-off"]
    assert statuses == ["waiting", "with_staff", "ended"]


@pytest.mark.parametrize(
    ("width", "height", "text_px", "forced_colors"),
    [(320, 568, 16, "none"), (320, 256, 16, "active"), (390, 760, 32, "none")],
    ids=["320 px", "400% zoom in forced colours", "200% text"],
)
async def test_a_small_screen_is_filled_and_nothing_is_cut_off(visit, width, height, text_px, forced_colors):
    screen = {"viewport": {"width": width, "height": height}, "forced_colors": forced_colors}
    visitor = await visit(settings=SILENT, context=screen, before=text_size(text_px), transport="websocket")
    await visitor.open()
    frame = visitor.page.locator("dialog:modal")
    assert await frame.bounding_box() == {"x": 0, "y": 0, "width": width, "height": height}
    await expect(visitor.log).to_have_css("font-size", f"{text_px * 15 // 16}px")
    await frame.evaluate(TEXT_SPACING)

    await visitor.sign_in()
    await visitor.ask("Show my last three transactions")
    await visitor.ask("Send $25 from checking to Maria Lopez")
    assert await frame.evaluate(WHAT_STICKS_OUT) == []
    await visitor.button("Cancel this request").click()
    await visitor.button("Settings").click()
    assert await frame.evaluate(WHAT_STICKS_OUT) == []
    await visitor.button("Close").click()
    await expect(visitor.launcher).to_be_focused()


async def test_settings_take_effect_and_are_kept(visit):
    visitor = await visit(settings=SILENT, context={"reduced_motion": "no-preference"}, transport="websocket")
    page = visitor.page
    await visitor.open()
    await expect(page.get_by_role("dialog")).to_have_css("animation-name", "rise")
    await visitor.button("Settings").click()
    await page.get_by_label("Show the avatar").uncheck()
    for setting, choice in {"Theme": "Dark", "Motion": "Reduced", "Caption size": "Largest"}.items():
        await page.get_by_label(setting).select_option(choice)

    await page.reload()
    await expect(visitor.replies).to_have_count(1)
    await expect(page.get_by_role("dialog")).to_have_css("animation-name", "none")
    await expect(page.get_by_role("dialog")).to_have_css("background-color", "rgb(20, 26, 35)")
    await expect(page.locator(".captions .window")).to_have_css("font-size", "27px")
    await expect(page.get_by_role("img", name="animated AI banker")).to_have_count(0)


async def test_a_time_out_warns_first_can_be_extended_and_then_clears_the_screen(
    visit, demo, origins, site_tenant
):
    sign_in = site_tenant.sign_in.model_dump() | {"idle_minutes": 0.25}
    tenant = await demo.add_tenant(allowed_origins=[origins["secure"]], sign_in=sign_in)
    visitor = await visit(settings=SILENT, tenant=tenant.id, transport="websocket")
    await visitor.open()
    await visitor.ask("What's my balance?")
    await visitor.sign_in()
    await expect(visitor.log).to_contain_text("$")

    async with visitor.page.expect_response("**/extend") as extended:
        await visitor.button("Stay signed in").click()
    assert (await (await extended.value).json())["signed_in"]
    await visitor.assert_accessible()

    await expect(visitor.log).to_contain_text("You were signed out")
    await expect(visitor.page.get_by_role("dialog")).not_to_contain_text("$")
    await visitor.page.reload()
    await expect(visitor.page.locator("[data-transport]")).to_be_visible()
    await expect(visitor.page.get_by_role("dialog")).not_to_contain_text("$")


async def test_asking_for_another_pace_changes_the_settings(visit):
    visitor = await visit(transport="websocket")
    await visitor.open()
    await visitor.until("seen.captions.length > 0")  # with no sound, she says that the voice is off
    await visitor.ask("Could you speak more slowly?")
    await visitor.ask("Let me finish")
    await visitor.button("Settings").click()
    await expect(visitor.page.get_by_label("Speech rate")).to_have_value("0.75")
    await expect(visitor.page.get_by_label("More time to speak")).to_be_checked()
