"""A customer in front of the widget, in any browser that WebDriver drives."""

import io
import json
import re
from pathlib import Path
from urllib.parse import urljoin

from PIL import Image
from selenium.webdriver import Keys

from tests.browsers.desktop import audible_seconds, until
from tests.media.speech import hear, say

_ROOT = "document.querySelector('virtual-banker').shadowRoot"
_GAP = re.compile(rb"(?:\0\0){4000,}")  # before the reply, or where a busy machine fell behind
_WATCH = Path(__file__).with_name("watch.js")


class Customer:
    def __init__(self, browser, desktop, account):
        self.browser = browser
        self.desktop = desktop
        self.account = account

    def arrive(self, url, settings=None, renderer=None):
        # Any file of the site will do to leave the settings of an earlier visit.
        self.browser.get(urljoin(url, "/hostile.css"))
        stored = {"settings": json.dumps(settings or {}), "renderer": renderer or ""}
        for name, value in stored.items():
            self.run("localStorage.setItem(...arguments)", f"virtual-banker:{name}", value)
        self.browser.get(url)
        self.watch()

    def watch(self):
        until(lambda: self.run(f"return {_ROOT} !== null"))
        self.run(_WATCH.read_text())

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def seen(self, what):
        return self.run("return window.seen[arguments[0]]", what)

    def shown(self, selector, text=""):
        """The visible elements that match and have this in their words or their name."""
        return self.run(
            f"""const [selector, text] = arguments;
            return [...{_ROOT}.querySelectorAll(selector)].filter(
                (each) => each.checkVisibility() && [each.ariaLabel, each.textContent].join().includes(text),
            )""",
            selector,
            text,
        )

    def find(self, selector, text=""):
        def screen():
            return f"{selector} with {text!r} in {self.run(f'return {_ROOT}.lastChild.innerText')!r}"

        return until(lambda: self.shown(selector, text), screen)[-1]

    def wait_until_gone(self, selector, text=""):
        until(lambda: not self.shown(selector, text), lambda: f"for {selector} {text} to go")

    def press(self, name):
        self.find("button:not([aria-disabled])", name).click()

    def open(self):
        self.find(".launcher").click()
        self.find(".suggestions")

    def write(self, text):
        self.find("textarea").send_keys(text + Keys.ENTER)

    def sign_in(self):
        self.find(".sign-in [type=text]").send_keys(self.account.account_number)
        self.find(".secret input").send_keys(self.account.online_code + Keys.ENTER)
        self.find("button", "Sign out")

    def start_talking(self):
        self.press("Talk:")
        self.find("meter")

    def say(self, text):
        self.desktop.speak(say(text))

    def listen(self, since):
        """Waits for the banker to speak and to finish, and gives the words that left the loudspeaker."""
        until(lambda: audible_seconds(self.desktop.sound(since)) > 0.3, lambda: "for any sound")
        self.wait_until_gone("button", "Stop speaking")
        return hear(_GAP.sub(b"", self.desktop.sound(since)))

    def stop_the_greeting(self):
        until(lambda: self.seen("captions"))
        self.press("Stop speaking")
        self.wait_until_gone("button", "Stop speaking")

    def picture(self, selector):
        """Cut from the window's, since WebKit can't take one of an element in a shadow root."""
        box = self.run("return arguments[0].getBoundingClientRect().toJSON()", self.find(selector))
        window = Image.open(io.BytesIO(self.browser.get_screenshot_as_png())).convert("RGB")
        return window.crop([box[side] for side in ("left", "top", "right", "bottom")])
