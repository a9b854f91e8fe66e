"""The panel among the page's own things: its buttons, its width, and a phone's quirks."""

import pytest
from playwright.async_api import expect

from core.bus import SessionBus
from core.events import HandOff, ReplyEvent
from tests.e2e.browser.visitor import SILENT

ON_THE_SCREEN = """(element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const { offsetLeft, offsetTop, width, height } = visualViewport;
    const inView = left >= offsetLeft - 1 && right <= offsetLeft + width + 1
        && top >= offsetTop - 1 && bottom <= offsetTop + height + 1;
    const log = element.closest(".log")?.getBoundingClientRect();
    return inView && (!log || (top >= log.top - 1 && bottom <= log.bottom + 1));
}"""

BROKEN_WORDS = """(element) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const broken = [];
    while (texts.nextNode()) {
        if (texts.currentNode.parentElement.closest(".unseen")) continue;
        for (const word of texts.currentNode.data.matchAll(/[\\w$.,]+/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


@pytest.mark.parametrize(("page_width", "direction"), [(0, "ltr"), (700, "ltr"), (700, "rtl")])
async def test_at_320_px_and_double_text_the_amount_and_confirm_show_together(visit, page_width, direction):
    async def double_the_text(page):
        browser = await page.context.new_cdp_session(page)
        await browser.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})

    phone = {"viewport": {"width": 320, "height": 568}, "is_mobile": True, "has_touch": True}
    visitor = await visit(context=phone, before=double_the_text, transport="websocket")
    page = visitor.page
    await page.evaluate(
        "(style) => { Object.assign(document.body.style, style) }",
        {"minWidth": f"{page_width}px", "direction": direction},
    )

    async def assert_on_the_screen(*parts):
        for part in parts:
            await expect(part).to_be_visible()
            await page.evaluate("new Promise((done) => nextFrame(() => nextFrame(done)))")
            assert await part.evaluate(ON_THE_SCREEN), part

    await assert_on_the_screen(visitor.launcher)
    await visitor.open()
    await assert_on_the_screen(visitor.button("Close"), visitor.button("Send"))
    await visitor.until("seen.captions.some(([, text]) => text.includes('Larkspur'))")
    assert await page.get_by_role("dialog").evaluate(BROKEN_WORDS) == []

    await visitor.sign_in()
    await visitor.ask("Move $1,250.50 from checking to savings")
    amount = visitor.confirmation.locator(".summary")
    await expect(amount).to_contain_text("$1,250.50")
    await assert_on_the_screen(amount, visitor.button("Confirm this request"), visitor.button("Close"))
    assert await page.get_by_role("dialog").evaluate(BROKEN_WORDS) == []
    assert (await visitor.log.bounding_box())["height"] > 568 / 2


async def test_the_panel_leaves_the_pages_buttons_and_gives_the_focus_back(visit, demo):
    visitor = await visit(settings=SILENT, url=demo.url, context={"viewport": {"width": 1280, "height": 720}})
    own_button = visitor.page.locator("#ask")
    await own_button.click()
    await expect(visitor.composer).to_be_focused()
    await visitor.page.keyboard.press("Escape")
    await expect(own_button).to_be_focused()

    await own_button.click()
    await visitor.button("Online banking").click()
    await visitor.page.keyboard.press("Escape")
    await expect(visitor.page.get_by_role("dialog", name="Online banking")).to_have_count(0)
    await expect(visitor.composer).to_be_visible()
    await visitor.page.keyboard.press("Escape")
    await expect(visitor.composer).to_be_hidden()
    await expect(visitor.button("Online banking")).to_be_focused()


async def test_the_launcher_tells_of_a_persons_message(visit, demo):
    visitor = await visit(settings=SILENT, transport="websocket")
    await visitor.open()
    async with demo.stores() as stores:
        bus, session_id = SessionBus(stores.redis), await visitor.session_id()
        await bus.publish(session_id, HandOff(status="with_staff", staff_name="Ana"))
        await expect(visitor.page.get_by_text("is answering now")).to_be_visible()
        await visitor.button("Close").click()
        await bus.publish(session_id, ReplyEvent(text="Are you there?", intent="human", staff_name="Ana"))
        await expect(visitor.launcher).to_have_text("New message from Ana")
    await visitor.launcher.click()
    await visitor.button("Close").click()
    await expect(visitor.launcher).to_have_text("Ask Maya")


async def test_a_one_time_code_is_offered_by_the_keyboard_and_never_kept_or_shown(visit, demo):
    visitor = await visit(settings=SILENT, transport="websocket")
    await visitor.open()
    asks = ReplyEvent(
        text="What is the code?", intent="transfer", expects="one_time_code", suggestions=["Send it again"]
    )
    async with demo.stores() as stores:
        await SessionBus(stores.redis).publish(await visitor.session_id(), asks)
    field = visitor.page.get_by_role("textbox", name="One-time code")
    await expect(field).to_have_attribute("autocomplete", "one-time-code")
    await expect(field).to_have_attribute("inputmode", "numeric")

    await visitor.page.route("**/v1/sessions/**", lambda route: route.abort())
    await field.fill("it is four 81 5 two6")
    assert "two6" not in await visitor.storage()
    await field.press("Enter")
    await expect(visitor.log.locator(".customer .bubble")).to_have_text("You: ••••")
    assert "two6" not in await visitor.storage()


AN_IPHONE = """
navigator.audioSession = { type: "auto" };
const { matches } = Element.prototype;
Element.prototype.matches = function (selector) {
    return selector === ":volume-locked" || matches.call(this, selector);
};
const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = (wanted) =>
    navigator.audioSession.type === "playback" ? Promise.reject(new Error("not while playing")) : ask(wanted);
"""


async def test_with_an_iphones_rules_the_voice_is_playback_and_no_dead_slider_is_shown(visit):
    visitor = await visit(transport="websocket", before=lambda page: page.add_init_script(AN_IPHONE))
    await visitor.open()
    await expect(visitor.page.get_by_role("slider")).to_have_count(0)
    await visitor.until("navigator.audioSession.type === 'playback'")
    await visitor.start_talking()
    await visitor.page.get_by_role("button", name="Mute:").click()
    await visitor.until("navigator.audioSession.type === 'playback'")
    await visitor.button("Close").click()
    await visitor.until("navigator.audioSession.type === 'auto'")
