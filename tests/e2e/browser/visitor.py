"""A customer in front of the widget."""

import asyncio
import json
from base64 import b64encode
from pathlib import Path

import httpx
from playwright.async_api import expect

from tests.e2e.browser.host_site import FILES
from tests.media.speech import say, silence

PATIENCE_MS = 60_000
SILENT = {"voice": False}
AXE = Path(__file__).parents[3] / "widget" / "node_modules" / "axe-core" / "axe.min.js"
ALL_BUT_AAA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
OF_COLOUR = ["color-contrast", "link-in-text-block"]

WHAT_STICKS_OUT = """(frame) => [...frame.querySelectorAll("*")]
    .filter((element) => element.checkVisibility() && !element.closest(".scroller > *, .unseen, .face"))
    .filter((element) => {
        const [box, edge] = [element, frame].map((each) => each.getBoundingClientRect());
        return box.width > 0 && (box.left < edge.left - 1 || box.right > edge.right + 1);
    })
    .map((element) => element.outerHTML.slice(0, 80))"""

TEXT_SPACING = """(frame) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`* { line-height: 1.5 !important; letter-spacing: .12em; word-spacing: .16em }`);
    frame.getRootNode().adoptedStyleSheets.push(sheet);
}"""

# Presses the next button of this name the moment that it appears, as the rest of a double press would.
PRESS_AT_ONCE = """(name) => {
    const root = document.querySelector("virtual-banker").shadowRoot;
    const named = () => [...root.querySelectorAll("button")].find((button) => button.textContent === name);
    const first = named();
    window.pressed = new Promise((resolve) => new MutationObserver((_, observer) => {
        if (!named() || named() === first) return;
        observer.disconnect();
        resolve(named().dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 })));
    }).observe(root, { subtree: true, childList: true }));
}"""

expect.set_options(timeout=PATIENCE_MS)


async def violations(page, scope="virtual-banker", rules=ALL_BUT_AAA):
    """What axe-core finds."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    found = await page.evaluate(
        """([scope, runOnly]) => axe.run(scope, { runOnly, resultTypes: ["violations"], preload: false })
            .then((result) => result.violations)""",
        [scope, rules],
    )
    return [(rule["id"], node["html"], node["failureSummary"]) for rule in found for node in rule["nodes"]]


async def assert_accessible(page, scope="virtual-banker"):
    """The themes differ only in their colours."""
    for scheme, rules in (("dark", OF_COLOUR), ("light", ALL_BUT_AAA)):
        await page.emulate_media(color_scheme=scheme)
        assert await violations(page, scope, rules) == [], f"in the {scheme} theme"


async def second_click(control):
    """Of a slow double click, as the system counts it."""
    await control.hover()
    await control.page.mouse.down(click_count=2)
    await control.page.mouse.up(click_count=2)


async def scripted_microphone(page):
    await page.add_init_script(path=FILES / "microphone.js")


def text_size(px):
    """Sets the browser's own text size, for `visit(before=...)`."""

    async def before(page):
        browser = await page.context.new_cdp_session(page)
        await browser.send("Page.setFontSizes", {"fontSizes": {"standard": px}})

    return before


async def is_open(demo, session):
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {session['token']}"}) as http:
        return (await http.get(f"{demo.url}/v1/sessions/{session['session_id']}")).is_success


class Visitor:
    def __init__(self, page, demo):
        self.page = page
        self.demo = demo
        self.launcher = page.locator(".launcher")
        self.log = page.get_by_role("region", name="Conversation")
        self.replies = self.log.locator(".message.banker")
        self.composer = page.get_by_role("textbox", name="Message")
        self.confirmation = page.get_by_role("group", name="Check the details")
        self.spotlight = page.get_by_role("region", name="On screen now")
        self.face = page.get_by_role("img", name="animated AI banker")
        self.speaking = page.locator("[data-activity=speaking]")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def seen(self, what):
        return await self.page.evaluate("(what) => seen[what]", what)

    async def until(self, condition):
        """Polled from here, since the page's policy forbids the eval that Playwright would wait with."""
        async with asyncio.timeout(PATIENCE_MS / 1000):
            while not await self.page.evaluate(condition):
                await asyncio.sleep(0.05)

    async def call(self, method, *arguments):
        """One of the element's own methods."""
        await self.until("customElements.get('virtual-banker') !== undefined")
        script = "([method, ...rest]) => document.querySelector('virtual-banker')[method](...rest)"
        await self.page.evaluate(script, [method, *arguments])

    async def new_tab(self, closing_this_one=False):
        page, url = await self.page.context.new_page(), self.page.url
        if closing_this_one:
            await self.page.close()
        await page.goto(url)
        return Visitor(page, self.demo)

    async def open(self):
        await self.launcher.click()
        await expect(self.replies).to_have_count(1)

    async def ask(self, text):
        """Types a message, and gives the reply to it."""
        count = await self.replies.count()
        await self.composer.fill(text)
        await self.composer.press("Enter")
        await expect(self.replies).to_have_count(count + 1)
        return self.replies.last

    async def type(self, text):
        """Face to face, where there is no log to count the replies in."""
        if not await self.composer.is_visible():
            await self.button("Type").click()
        await self.composer.fill(text)
        await self.composer.press("Enter")

    async def speak(self, text, then_silence=0):
        pcm = await asyncio.to_thread(say, text) + silence(then_silence)
        await self.page.evaluate("(pcm) => sayAloud(pcm)", b64encode(pcm).decode())

    async def start_talking(self):
        await self.page.get_by_role("button", name="Talk:").click()
        await expect(self.page.get_by_role("meter", name="Input level")).to_be_visible()

    async def sign_in(self, customer=None):
        customer = customer or self.demo
        form = self.page.get_by_role("form", name="Sign in securely")
        if not await form.is_visible():
            await self.button("Sign in").click()
        await form.get_by_label("Account number").fill(customer.account_number)
        await form.get_by_label("Online code").fill(customer.online_code)
        await form.get_by_role("button", name="Sign in", exact=True).click()
        await expect(self.button("Sign out")).to_be_visible()

    async def tab_to(self, target, key="Tab"):
        """Presses the key until the target has the focus. Every stop in the widget must show that it has."""
        for _ in range(30):
            if await target.evaluate("(element) => element.matches(':focus')"):
                return
            await self.page.keyboard.press(key)
            assert await self.page.evaluate(
                """() => {
                    const focused = document.querySelector("virtual-banker").shadowRoot.activeElement;
                    const ringed = focused?.matches("textarea") ? focused.parentElement : focused;
                    return !ringed || getComputedStyle(ringed).outlineStyle !== "none";
                }"""
            )
        raise AssertionError(f"the keyboard can't reach {target}")

    async def assert_accessible(self):
        await assert_accessible(self.page)

    async def live_microphones(self):
        return await self.page.evaluate("microphones.filter((stream) => stream.active).length")

    async def storage(self):
        return await self.page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    async def session(self):
        saved = await self.page.evaluate("Object.entries(sessionStorage)")
        return next(json.loads(value) for key, value in saved if key.endswith(":session"))

    async def session_id(self):
        return (await self.session())["session_id"]
