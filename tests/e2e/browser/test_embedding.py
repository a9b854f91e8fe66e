"""The element on a bank's page: isolation, its API, and what happens when things go wrong."""

import asyncio
import json
import subprocess
from pathlib import Path

import pytest
from playwright.async_api import expect

from core.bus import SessionBus
from core.events import ReplyEvent
from core.replies import Citation, Column, NoticeCard, TableCard
from tests.e2e.browser.visitor import SILENT

MARKUP = '<img src=x onerror="alert(1)"><b>bold</b> [link](javascript:alert(1))'


def test_the_loader_and_the_chat_are_within_their_budgets():
    subprocess.run(["node", Path(__file__).parents[3] / "widget/scripts/check-size.js"], check=True)


async def test_it_wears_the_tenants_brand_and_nothing_of_the_pages(visit, demo, origins):
    branding = {"color": "#ffd400", "logo_url": f"{demo.url}/site/logo.svg"}
    tenant = await demo.add_tenant(name="Sunny Bank", allowed_origins=[origins["secure"]], branding=branding)
    requests = []

    async def record(page):
        page.on("request", lambda request: requests.append(request.url))

    visitor = await visit(settings=SILENT, tenant=tenant.id, before=record)
    await expect(visitor.launcher).to_have_css("background-color", "rgb(255, 212, 0)")
    assert not [url for url in requests if "/assets/" in url or "/sessions" in url]

    await visitor.open()
    await expect(visitor.replies).to_contain_text("an AI banker")
    await expect(visitor.replies).to_contain_text("stored")
    await expect(visitor.page.get_by_role("heading", name="Sunny Bank")).to_be_visible()
    await expect(visitor.page.locator("img.logo")).to_have_js_property("complete", True)
    inherited = {"font-size": "15px", "font-style": "normal", "text-transform": "none", "direction": "ltr"}
    for name, value in inherited.items():
        await expect(visitor.replies).to_have_css(name, value)
    assert (await visitor.page.get_by_role("dialog").bounding_box())["width"] == pytest.approx(412.5, abs=1)
    assert (
        await visitor.page.evaluate("document.styleSheets.length + document.adoptedStyleSheets.length") == 1
    )
    await expect(visitor.page.locator("[data-renderer='2d'] > *")).to_be_visible()
    assert not [url for url in requests if url.endswith(".glb")]
    await visitor.assert_accessible()


async def test_on_the_demos_page_a_citation_opens_to_its_quote(visit, demo):
    visitor = await visit(settings=SILENT, url=demo.url)
    await visitor.open()
    answer = await visitor.ask("What is the fee for a wire transfer?")
    quote = answer.locator("blockquote").first
    await expect(quote).to_be_hidden()
    await answer.locator("summary").first.click()
    await expect(quote).to_be_visible()
    await expect(quote).to_contain_text("Wire transfer")
    await visitor.assert_accessible()


async def test_all_text_stays_text(visit, demo):
    visitor = await visit(settings=SILENT, transport="websocket")
    await visitor.open()
    await visitor.ask(MARKUP)
    reply = ReplyEvent(
        text=MARKUP,
        intent="question",
        cards=[
            TableCard(title=MARKUP, columns=[Column(label=MARKUP)], rows=[[MARKUP]]),
            NoticeCard(title=MARKUP, text=MARKUP),
        ],
        citations=[Citation(title=MARKUP, source=MARKUP, section="", quote=MARKUP)],
        suggestions=[MARKUP],
    )
    async with demo.stores() as stores:
        await SessionBus(stores.redis).publish(await visitor.session_id(), reply)
    await expect(visitor.replies).to_have_count(3)
    assert (await visitor.log.text_content()).count(MARKUP) == 11
    await expect(visitor.log.locator("img, b, a")).to_have_count(0)


async def test_the_api_drives_it_and_events_report_without_the_words(visit, demo):
    visitor = await visit(settings=SILENT, transport="websocket")
    login = {"account_number": demo.account_number, "online_code": demo.online_code}
    await visitor.page.request.post(f"{demo.url}/site/visit", data=login)
    assertion = (await (await visitor.page.request.get(f"{demo.url}/site/visit")).json())["assertion"]

    await visitor.call("signOut")
    await visitor.call("send", "What's my balance?")
    await visitor.page.evaluate(
        "(jwt) => { document.querySelector('virtual-banker').getAssertion = () => jwt }", assertion
    )
    await visitor.call("signIn")
    await expect(visitor.replies.last).to_contain_text("$")
    await visitor.call("signOut")
    await expect(visitor.replies).to_have_count(1)
    await expect(visitor.page.get_by_role("dialog")).not_to_contain_text("$")
    await visitor.call("close")

    events = await visitor.seen("events")
    assert [name for name, _ in events if name != "reply"] == ["open", "sign-in", "sign-out", "close"]
    intents = [detail["intent"] for name, detail in events if name == "reply"]
    assert intents == ["greeting", "balance", "balance", "greeting"]
    assert "$" not in json.dumps(events)


async def test_a_typed_code_is_masked_on_screen_and_in_the_download(visit, demo):
    visitor = await visit(settings=SILENT, transport="websocket")
    await visitor.open()
    for text in ("What's my balance?", demo.account_number, demo.online_code):
        await visitor.ask(text)
    await expect(visitor.button("Sign out")).to_be_visible()
    assert demo.online_code not in await visitor.log.locator(".customer").last.inner_text()

    await visitor.button("Settings").click()
    async with visitor.page.expect_download() as download:
        await visitor.button("Download transcript").click()
    transcript = await asyncio.to_thread(Path(await (await download.value).path()).read_text)
    assert "What's my balance?" in transcript
    assert f"    {demo.online_code}\n" not in transcript

    ended = await visitor.session_id()
    await visitor.button("End conversation").click()
    await expect(visitor.replies).to_have_count(1)
    await expect(visitor.button("Sign in")).to_be_visible()
    assert await visitor.session_id() != ended


async def test_a_confirmation_survives_a_navigation_and_a_dropped_connection(visit, balance):
    before = await balance()
    visitor = await visit(settings=SILENT)
    page = visitor.page
    await visitor.open()
    await visitor.sign_in()
    await visitor.ask("Send $26 from checking to Maria Lopez")
    messages = await visitor.log.locator(".bubble").all_text_contents()

    async with page.expect_event("load"):
        await page.get_by_role("link", name="Loans").press("Enter")
    await expect(visitor.log.locator(".bubble")).to_have_text(messages)
    await expect(page.locator("[data-transport]")).to_be_visible()
    assert await page.evaluate("document.activeElement === document.body")

    await page.context.set_offline(True)
    await expect(page.get_by_text("Reconnecting")).to_be_visible()
    await visitor.assert_accessible()
    await page.context.set_offline(False)
    await expect(page.locator("[data-transport]")).to_be_visible()

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await page.route("**/confirmations/*", lose_the_answer, times=1)
    async with page.expect_response(lambda response: "/confirmations/" in response.url and response.ok):
        await visitor.button("Confirm this request").click()
    await expect(visitor.log.locator(".bubble")).to_have_count(len(messages) + 1)
    assert await balance() == before - 26


async def unplug_the_microphone(page):
    await page.add_init_script(
        "navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', 'NotFoundError'))"
    )


@pytest.mark.parametrize(
    ("trouble", "explanation"),
    [
        (
            {"flag": "--use-fake-ui-for-media-stream=deny", "context": {"permissions": []}},
            "The microphone is blocked",
        ),
        ({"before": unplug_the_microphone}, "No microphone was found"),
        ({"origin": "insecure"}, "isn’t on a secure"),
    ],
    ids=["refused", "missing", "insecure"],
)
async def test_microphone_trouble_is_explained_and_text_goes_on(visit, trouble, explanation):
    visitor = await visit(settings=SILENT, transport="websocket", **trouble)
    await visitor.open()
    await visitor.page.get_by_role("button", name="Talk:").click()
    await expect(visitor.page.get_by_text(explanation)).to_be_visible()
    await expect(await visitor.ask("Thank you")).to_contain_text("welcome")


async def test_inline_without_a_click_explains_the_silence_and_a_click_brings_the_voice(visit):
    sockets = asyncio.Queue()

    async def watch(page):
        page.on("websocket", sockets.put_nowait)

    visitor = await visit(inline="", transport="websocket", before=watch)
    await sockets.get()  # Touching the page sooner would count as the customer's click.
    await expect(visitor.page.get_by_text("Your browser has blocked the sound")).to_be_visible()
    await expect(visitor.replies).to_have_count(1)
    await expect(visitor.launcher).to_be_hidden()
    await visitor.assert_accessible()

    await visitor.button("Turn on sound").click()
    await expect(visitor.button("Turn on sound")).to_have_count(0)
    await visitor.ask("Thank you")
    await visitor.until("seen.captions.some(([, text]) => text.includes('welcome'))")


async def test_a_site_that_is_not_allowed_is_told_why(visit):
    visitor = await visit(tenant="demo")
    await visitor.launcher.click()
    await expect(visitor.page.get_by_role("status")).to_contain_text("can’t reach the bank")
    await visitor.assert_accessible()
    _, error = (await visitor.seen("events"))[0]
    assert "allowed_origins" in error["message"]
