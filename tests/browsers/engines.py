"""Firefox and WebKit, each in a real window, driven over WebDriver."""

from contextlib import asynccontextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.utils import is_connectable

from core.processes import free_port
from core.programs import install_programs
from core.settings import Settings

_FIREFOX = {
    # With no name to look up, nothing calls home. Both ends of a test are on the loopback address.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.connectivity-service.enabled": False,
    "network.captive-portal-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "media.gmp-manager.updateEnabled": False,
    "media.peerconnection.ice.obfuscate_host_addresses": False,
    "media.peerconnection.ice.loopback": True,
    "permissions.default.microphone": 1,
    "media.navigator.permission.disabled": True,
    "devtools.console.stdout.content": True,
    # WebDriver would pretend that the window has the keyboard, and a screen reader would hear nothing.
    "focusmanager.testmode": False,
}
_FIREFOX_WITHOUT = {
    "webrtc": {"media.peerconnection.enabled": False},
    "webgl": {"webgl.disabled": True},
    "autoplay": {"media.autoplay.default": 1, "media.autoplay.block-webaudio": True},
    "microphone": {"permissions.default.microphone": 2, "media.navigator.permission.disabled": False},
}
_WEBKIT = ("--automation", "--enable-write-console-messages-to-stdout=true")
_WEBKIT_WITHOUT = {
    "webrtc": "--enable-webrtc=false",
    "webgl": "--enable-webgl=false",
    "autoplay": "--autoplay-policy=deny",
    "microphone": "--enable-media-stream=false",
}


def _firefox(port, without):
    options = webdriver.FirefoxOptions()
    options.binary_location = "/usr/bin/firefox-esr"
    for prefs in (_FIREFOX, *(_FIREFOX_WITHOUT[feature] for feature in without)):
        options.preferences.update(prefs)
    geckodriver = install_programs(Settings().cache_dir, ["geckodriver"]) / "geckodriver"
    return options, (geckodriver, f"--port={port}", f"--websocket-port={free_port()}")


def _webkit(port, without):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.arguments.extend([*_WEBKIT, *(_WEBKIT_WITHOUT[feature] for feature in without)])
    return options, ("WebKitWebDriver", f"--port={port}")


ENGINES = {"firefox": _firefox, "webkit": _webkit}


@asynccontextmanager
async def running_browser(desktop, engine, without=()):
    """With a new profile. The driver is started here, so Selenium Manager never looks for one."""
    port = free_port()
    options, command = ENGINES[engine](port, without)
    url = f"http://127.0.0.1:{port}"
    async with desktop.running(*command, ready=lambda _: is_connectable(port, "127.0.0.1")):
        with webdriver.Remote(url, options=options) as browser:
            browser.maximize_window()
            yield browser
