"""A branch's kiosk: however a customer leaves, the next one finds nothing of them."""

import json

import pytest
from playwright.async_api import Error, expect

from core.bus import SessionBus
from core.events import ReplyEvent
from core.replies import File, FilesCard, LinkCard
from tests.e2e.browser.visitor import SILENT, is_open

KIOSK = {"kiosk": "600", "transport": "websocket"}
DONE = "Done: sign out and clear the screen"
HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    delete document.hidden;
}"""

COUNT_NOTES = """() => {
    window.notes = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
}"""
OPENS_A_MENU = "document.body.dispatchEvent(new Event('contextmenu', { bubbles: true, cancelable: true }))"


async def begin(visitor):
    """Signs in and has the balances on the screen. Gives the session."""
    await visitor.button("Start").click()
    await expect(visitor.spotlight).to_contain_text("Hi, I'm Maya")
    await visitor.type("What are my balances?")
    await expect(visitor.spotlight.get_by_role("form")).to_be_visible()
    await visitor.sign_in()
    await expect(visitor.spotlight.get_by_role("table")).to_be_visible()
    return await visitor.session()


async def assert_nothing_is_left(visitor, session):
    await expect(visitor.button("Start")).to_be_visible()
    assert "$" not in await visitor.page.locator(".frame").inner_html()
    await visitor.until("!JSON.stringify(localStorage).includes('closing')")
    assert not await is_open(visitor.demo, session)
    assert await visitor.live_microphones() == 0
    on_the_device, in_the_tab = json.loads(await visitor.storage())
    assert in_the_tab == {}
    assert {key.split(":")[-1] for key in on_the_device} == {"settings", "ending", "signed-out-until"}
    assert json.loads(on_the_device["virtual-banker:settings"]) == SILENT


async def test_nothing_can_be_taken_out_and_every_way_of_leaving_clears_it(visit, demo):
    visitor = await visit(settings=SILENT, **KIOSK)
    page = visitor.page
    await expect(page.get_by_role("heading", name="Hello, I’m Maya.")).to_be_visible()
    await visitor.assert_accessible()
    assert "session" not in await visitor.storage()
    assert not await page.evaluate(OPENS_A_MENU)

    session = await begin(visitor)
    cards = [
        LinkCard(title="Apply online", url="https://bank.example/apply"),
        FilesCard(title="Statements", files=[File(label="May", name="may.pdf", path="/v1/may")]),
    ]
    async with demo.stores() as stores:
        reply = ReplyEvent(text="Here.", intent="statements", cards=cards, signed_in=True)
        await SessionBus(stores.redis).publish(session["session_id"], reply)
    await expect(visitor.spotlight).to_contain_text("On your own device, go to bank.example/apply")
    await expect(visitor.spotlight.locator("a, button")).to_have_count(0)
    await visitor.assert_accessible()
    await visitor.button("Settings").click()
    await page.get_by_label("Theme").select_option("Dark")
    await expect(page.get_by_role("button", name="Download")).to_have_count(0)
    await visitor.start_talking()
    await visitor.composer.fill("My next question")
    assert "My next question" not in await visitor.storage()

    await visitor.button(DONE).click()
    await assert_nothing_is_left(visitor, session)
    await expect(visitor.button("Start")).to_be_focused()
    await expect(page.locator(".look")).not_to_have_attribute("data-theme", "dark")

    async def go_away_and_back():
        await page.evaluate("location.search += '&elsewhere'")
        await page.wait_for_url("**/*elsewhere")
        await page.go_back()

    for leave in (
        lambda: visitor.type("Goodbye"),
        lambda: visitor.type("Sign me out"),
        lambda: page.evaluate(HIDE),
        go_away_and_back,
    ):
        session = await begin(visitor)
        await leave()
        await assert_nothing_is_left(visitor, session)


async def test_a_session_that_a_crash_left_open_is_closed_when_the_kiosk_starts(visit):
    visitor = await visit(settings=SILENT, inline="", transport="websocket")
    await visitor.sign_in()
    session = await visitor.session()
    await visitor.page.goto(f"{visitor.page.url}&kiosk")
    await assert_nothing_is_left(visitor, session)


async def test_a_silence_warns_can_be_extended_and_then_clears_but_not_while_she_speaks(visit):
    visitor = await visit(
        settings=SILENT, before=lambda page: page.clock.install(), **KIOSK | {"kiosk": "120"}
    )
    page = visitor.page
    warning = page.get_by_role("alertdialog", name="Are you still there?")
    session = await begin(visitor)
    # Neither is a goodbye.
    for words, answer in (("Thank you", "You're welcome"), ("Never mind", "I'm here if you need")):
        await visitor.type(words)
        await expect(visitor.spotlight).to_contain_text(answer)

    await visitor.type("Send $25 from checking to Maria Lopez")
    confirm = visitor.button("Confirm this request")
    await expect(confirm).to_be_enabled()
    await confirm.focus()
    await expect(page.locator("[data-activity=idle]")).to_be_attached()

    # However many presses dismiss the warning, none reaches Confirm, which gets the focus back.
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000") + 121)
    await expect(visitor.button("I’m still here")).to_be_focused()
    for key in ("Enter", "Enter", "Space", "Enter"):
        await page.clock.fast_forward(900)
        await page.keyboard.press(key)
        await expect(warning).to_have_count(0)
        await expect(confirm).to_be_focused()
    await page.clock.fast_forward(1000)
    await page.clock.resume()
    await visitor.button("Cancel this request").press("Enter")
    await expect(visitor.spotlight).to_contain_text("cancelled")

    await visitor.button("Voice off: turn it on").click()
    await visitor.type("What are my balances?")
    await expect(page.locator("[data-said]")).to_be_visible()
    await page.clock.fast_forward("02:01")
    assert await warning.count() == 0
    await visitor.button("Voice on: turn it off").click()
    await expect(visitor.spotlight.locator(".bubble")).to_be_visible()
    await visitor.type("Send $26 from checking to Maria Lopez")
    await expect(visitor.confirmation).to_be_visible()
    await visitor.button("Voice off: turn it on").click()
    await visitor.start_talking()
    await expect(page.locator("[data-activity=listening]")).to_be_attached()
    assert await visitor.live_microphones() == 1
    await page.evaluate(COUNT_NOTES)

    # It is heard as well as seen, and a yes to it can't reach the read-back behind it.
    await page.clock.fast_forward("02:01")
    await expect(warning).to_be_visible()
    await visitor.until("notes > 0 && !microphones.some((stream) => stream.active)")
    await visitor.assert_accessible()
    await page.clock.fast_forward("00:20")
    await assert_nothing_is_left(visitor, session)


async def test_within_a_page_a_card_reader_signs_in_and_a_lapse_warns_and_then_clears(
    visit, demo, origins, site_tenant
):
    sign_in = site_tenant.sign_in.model_dump() | {"idle_minutes": 0.25}
    tenant = await demo.add_tenant(allowed_origins=[origins["secure"]], sign_in=sign_in)
    visitor = await visit(settings=SILENT, tenant=tenant.id, inline="", **KIOSK)
    page = visitor.page
    await expect(visitor.button("Start")).to_be_visible()
    box = await page.locator("virtual-banker").bounding_box()
    assert await page.locator(".frame").bounding_box() == box

    login = {"account_number": demo.account_number, "online_code": demo.online_code}
    await page.request.post(f"{demo.url}/site/visit", data=login)
    assertion = (await (await page.request.get(f"{demo.url}/site/visit")).json())["assertion"]
    await page.locator("virtual-banker").evaluate(
        "(banker, jwt) => { banker.getAssertion = () => jwt }", assertion
    )
    with pytest.raises(Error, match="Nobody has pressed Start"):
        await visitor.call("signIn")
    await visitor.button("Start").click()
    await expect(visitor.button("Sign in")).to_be_visible()
    await visitor.call("signIn")
    session = await visitor.session()

    await visitor.button("Stay signed in").click()
    await visitor.assert_accessible()
    await assert_nothing_is_left(visitor, session)
    names = [name for name, _ in await visitor.seen("events")]
    assert [name for name in names if name.startswith("sign")] == ["sign-in", "sign-out"]
