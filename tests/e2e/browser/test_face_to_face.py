"""The face-to-face view: the same conversation as the chat's, laid out as a video call."""

import re

import pytest
from playwright.async_api import expect

from core.bus import SessionBus
from core.events import HandOff, ReplyEvent
from tests.e2e.browser.visitor import (
    PRESS_AT_ONCE,
    SILENT,
    TEXT_SPACING,
    WHAT_STICKS_OUT,
    scripted_microphone,
    second_click,
    text_size,
)

OWN_PAGE = {"face-to-face": "", "transport": "websocket"}
AMOUNT = re.compile(r"\$[\d,]+\.\d\d")


async def test_one_press_there_and_one_back_break_nothing_and_the_row_being_said_is_marked(visit):
    fetched, streams = [], []

    async def watch(page):
        await scripted_microphone(page)
        page.on("request", lambda request: fetched.append(request.url))
        page.on("websocket", streams.append)

    desk = {"viewport": {"width": 1100, "height": 700}}
    visitor = await visit(settings={"speechRate": "1.5"}, before=watch, context=desk, transport="websocket")
    page = visitor.page
    await visitor.open()
    await visitor.sign_in()
    await visitor.start_talking()
    await visitor.composer.fill("Half a thought")
    face = await visitor.face.element_handle()
    assert not [url for url in fetched if "/assets/face-to-face" in url]

    await visitor.button("Face to face").press("Enter")
    await expect(visitor.button("Back to chat")).to_be_focused()
    assert await page.locator("dialog:modal").bounding_box() == {"x": 0, "y": 0} | desk["viewport"]
    assert await face.evaluate("(face) => face.clientHeight") == 700
    await expect(visitor.composer).to_have_value("Half a thought")

    await visitor.speak("What are my balances?")
    await visitor.until("seen.rows.some(([row]) => row.includes('Credit card'))")
    await visitor.button("Back to chat").click()
    await expect(visitor.log.get_by_role("table")).to_be_visible()
    await visitor.button("Face to face").click()
    table = visitor.spotlight.get_by_role("table", name="Balances")
    nose = await face.evaluate("(face) => face.getBoundingClientRect().x + face.clientWidth / 2")
    assert (await table.bounding_box())["x"] > nose
    await visitor.assert_accessible()

    await expect(visitor.speaking).to_have_count(0)
    await expect(page.locator("[data-said]")).to_have_count(0)
    await expect(visitor.spotlight.locator(".bubble")).to_have_count(0)
    # Each account was marked in its turn, and was so at the word that is its amount.
    marks = [(row, caption.split()[-1].rstrip(".,")) for row, caption in await visitor.seen("rows")]
    at_amounts = [(row, word) for row, word in marks if AMOUNT.fullmatch(word)]
    assert all(word in row for row, word in at_amounts)
    assert [*dict.fromkeys(row.split()[0] for row, _ in at_amounts)][:3] == ["Checking", "Savings", "Credit"]

    await visitor.button("Messages").click()
    await expect(visitor.log).not_to_contain_text("The voice stopped after “Right")
    await page.keyboard.press("Escape")
    await expect(visitor.button("Messages")).to_be_focused()
    await page.keyboard.press("Escape")
    await expect(visitor.composer).to_be_focused()
    await expect(page.locator("dialog:modal")).to_have_count(0)
    await expect(page.get_by_role("meter", name="Input level")).to_be_visible()
    assert await face.evaluate("(face) => face.isConnected")
    assert len(streams) == 1


async def test_on_a_phone_with_the_voice_off_everything_in_the_chat_can_be_done(visit, demo):
    customer = await demo.add_customer(balance="300000")
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
    visitor = await visit(settings=SILENT, context=phone, url=f"{demo.url}/face-to-face")
    page, spotlight = visitor.page, visitor.spotlight
    await expect(spotlight).to_contain_text("an AI banker")
    await expect(visitor.button("Close")).to_have_count(0)
    await visitor.button("What's my balance?").tap()
    await expect(spotlight.get_by_role("form")).to_be_visible()
    await visitor.assert_accessible()
    await visitor.sign_in(customer)
    await expect(spotlight.get_by_role("table")).to_be_in_viewport()

    await visitor.type("What is the fee for a wire transfer?")
    await spotlight.locator("summary").first.tap()
    await expect(spotlight.locator("blockquote").first).to_contain_text("Wire transfer")
    await expect(spotlight.get_by_role("table")).to_have_count(0)
    await visitor.assert_accessible()

    await visitor.type("Send $24,000 to Maria Lopez and send $310 to Maria Lopez")
    await expect(page.get_by_role("textbox", name="One-time code")).to_be_visible()
    await visitor.type(await customer.one_time_code())
    confirm = visitor.button("Confirm this request")
    await expect(confirm).to_be_in_viewport(ratio=1)
    await visitor.assert_accessible()
    await page.evaluate(PRESS_AT_ONCE, "Confirm")
    await confirm.tap()
    await page.evaluate("pressed")
    await confirm.click(trial=True)
    await second_click(confirm)
    await visitor.button("Cancel this request").tap()
    await expect(spotlight).to_contain_text("cancelled")
    assert (await customer.standing()).balance == "276000.00"

    await visitor.button("Messages").tap()
    await expect(visitor.log).to_contain_text("wire transfer")
    await visitor.button("Overview").tap()
    await expect(page.get_by_role("region", name="Overview")).to_contain_text("$276,000.00")
    await visitor.assert_accessible()
    await visitor.button("History").tap()
    await expect(page.get_by_role("region", name="History")).to_be_visible()
    await visitor.button("Settings").tap()
    await page.get_by_label("Show the avatar").uncheck()
    await expect(visitor.face).to_have_count(0)
    await visitor.assert_accessible()
    await visitor.button("Close settings").tap()

    async with demo.stores() as stores:
        bus, session_id = SessionBus(stores.redis), await visitor.session_id()
        await bus.publish(session_id, HandOff(status="with_staff", staff_name="Sam"))
        # Checked first: a reply makes the widget ask the gateway, which knows nothing of this hand-off.
        await expect(page.get_by_text("Sam, a person at the bank, is answering now.")).to_be_in_viewport()
        for text in ("Sam here.", "Let me look."):
            await bus.publish(session_id, ReplyEvent(text=text, intent="human", staff_name="Sam"))
        await expect(spotlight.locator(".staff .bubble")).to_have_text(["Sam here.", "Let me look."])
        await visitor.assert_accessible()

    await visitor.button("Sign out").tap()
    await expect(spotlight).to_contain_text("You’re signed out")
    await expect(page.locator(".frame")).not_to_contain_text("$")


@pytest.mark.parametrize(
    ("width", "height", "text_px", "forced_colors"),
    [(320, 568, 32, "none"), (844, 390, 16, "active")],
    ids=["200% text at 320 px", "a phone on its side in forced colours"],
)
async def test_a_transfer_by_keyboard_where_room_is_short(visit, demo, width, height, text_px, forced_colors):
    screen = {"viewport": {"width": width, "height": height}, "forced_colors": forced_colors}
    visitor = await visit(settings=SILENT, context=screen, before=text_size(text_px), **OWN_PAGE)
    page, keyboard, frame = visitor.page, visitor.page.keyboard, visitor.page.locator(".frame")
    await expect(visitor.spotlight).to_have_css("font-size", f"{text_px * 15 // 16}px")
    await expect(visitor.spotlight.locator(".bubble")).to_have_css("animation-name", "none")
    await frame.evaluate(TEXT_SPACING)

    await visitor.tab_to(visitor.button("Type"))
    await keyboard.press("Enter")
    await keyboard.type("Show my last three transactions\n")
    await expect(visitor.spotlight.get_by_role("form")).to_be_visible()
    await visitor.tab_to(page.get_by_label("Account number"), "Shift+Tab")
    await keyboard.type(demo.account_number)
    await keyboard.press("Tab")
    await keyboard.type(f"{demo.online_code}\n")
    await expect(visitor.spotlight.get_by_role("table")).to_be_visible()
    await expect(visitor.composer).to_be_focused()
    assert await frame.evaluate(WHAT_STICKS_OUT) == []

    await keyboard.type("Send $26 from checking to Maria Lopez\n")
    for part in (visitor.button("Confirm this request"), page.get_by_role("button", name="Talk:")):
        await expect(part).to_be_in_viewport(ratio=1)
    assert await frame.evaluate(WHAT_STICKS_OUT) == []
    if forced_colors == "none":
        await visitor.assert_accessible()
    await visitor.tab_to(visitor.button("Confirm this request"), "Shift+Tab")
    await keyboard.press("Enter")
    await expect(visitor.spotlight).to_contain_text("Done.")

    await visitor.tab_to(visitor.button("Settings"))
    await keyboard.press("Enter")
    await visitor.tab_to(page.get_by_label("Theme"))
    await expect(page.get_by_label("Theme")).to_be_in_viewport()
    assert await frame.evaluate(WHAT_STICKS_OUT) == []


async def test_a_view_that_fails_to_load_says_so_leaves_the_chat_working_and_can_be_tried_again(visit):
    async def fail(page):
        await page.route("**/assets/face-to-face-*", lambda route: route.abort())

    visitor = await visit(settings=SILENT, before=fail, **OWN_PAGE)
    failure = visitor.page.get_by_text("The face-to-face view couldn’t be loaded")
    await expect(failure).to_be_visible()
    await expect(visitor.replies).to_have_count(1)
    await visitor.ask("Thank you")
    assert [detail["code"] for name, detail in await visitor.seen("events") if name == "error"] == [
        "not_loaded"
    ]

    await visitor.page.unroute_all()
    await visitor.button("Face to face").click()
    await expect(visitor.spotlight).to_contain_text("You're welcome")
    await expect(failure).to_have_count(0)
