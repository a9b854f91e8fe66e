"""Headless Chromium with a fake microphone, for the browser benchmark and the browser tests."""

import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Browser, async_playwright

_WHOLE, _SHELL = ("chromium", "chromium-browser"), ("chromium-headless-shell",)
_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--allow-loopback-in-peer-connection",
    "--use-fake-device-for-media-stream",
    "--autoplay-policy=document-user-activation-required",
)


@asynccontextmanager
async def chromium(*flags: str, muted: bool = True, shell: bool = False) -> AsyncIterator[Browser]:
    """The one that BANKER_CHROMIUM names, else the one on PATH, else Playwright's own.

    `shell` prefers the build that has no toolbar, which otherwise takes a second of work for each profile.
    """
    names = (*_SHELL, *_WHOLE) if shell else (*_WHOLE, *_SHELL)
    path = os.environ.get("BANKER_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=path,
            channel=None if path else "chromium",
            args=[*_FLAGS, *flags],
            ignore_default_args=[] if muted else ["--mute-audio"],
        )
        try:
            yield browser
        finally:
            await browser.close()
