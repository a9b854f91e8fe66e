"""Measures the face in the face-to-face view, in Chromium with no GPU, on a 10 Mbit line with an empty cache.

How soon the 2D face shows and is sharp, how many bytes a face loads, and the 2D face's frame rate while
she speaks. Needs a running `banker demo`.
"""

import argparse
import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median

from playwright.async_api import Browser, CDPSession, Page

from benchmarks.chromium import chromium

SHOWN_WITHIN_MS, MOST_BYTES, LEAST_FPS = 1000, 5_000_000, 30
_LINE = {"offline": False, "latency": 40, "downloadThroughput": 1_250_000, "uploadThroughput": 125_000}
_SLOWDOWNS = (1, 2, 4)

# Each painted frame of the 2D face, and the last press. Times are from the start of the page's loading.
_WATCH = """
    window.paints = [];
    window.pressedAt = 0;
    addEventListener("click", () => (pressedAt = performance.now()), true);
    const { putImageData } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.putImageData = function (...image) {
        putImageData.apply(this, image);
        const { width, height, dataset, style } = this.canvas;
        const large = Number.parseFloat(style.height) > innerHeight / 2;
        if (large) paints.push({ at: performance.now(), sheet: dataset.sheet, width, height });
    };
"""
_FACE_FILES = """() => performance.getEntriesByType("resource")
    .map(({ name, encodedBodySize }) => [name.split("/").at(-1), encodedBodySize])
    .filter(([name]) => /^(portrait|stage)-|\\.(mesh|small|large)-|\\.glb$/.test(name))"""


@asynccontextmanager
async def _visitor(browser: Browser) -> AsyncIterator[tuple[Page, CDPSession]]:
    async with await browser.new_context(viewport={"width": 1600, "height": 1000}) as profile:
        profile.set_default_timeout(60_000)
        await profile.add_init_script(_WATCH)
        page = await profile.new_page()
        tools = await profile.new_cdp_session(page)
        await tools.send("Network.enable")
        await tools.send("Network.emulateNetworkConditions", _LINE)
        yield page, tools


async def _open_view(page: Page, url: str, from_chat: bool) -> tuple[float, float]:
    """Milliseconds until the face shows and until it is sharp, from the press or from asking for the page."""
    await page.goto(url if from_chat else f"{url}/face-to-face", wait_until="commit")
    if from_chat:
        await page.locator(".launcher").click()
        await page.get_by_role("button", name="Face to face").click()
    await page.wait_for_function("paints.some(({ sheet }) => sheet === 'large')", polling=100)
    paints, pressed_at = await page.evaluate("[paints, pressedAt]")
    sharp = next(paint for paint in paints if paint["sheet"] == "large")
    return paints[0]["at"] - pressed_at, sharp["at"] - pressed_at


async def _loading(browser: Browser, url: str, rounds: int) -> bool:
    met = True
    for way, from_chat in {"Pressed in the chat": True, "A page of its own": False}.items():
        times = []
        for _ in range(rounds):
            async with _visitor(browser) as (page, _):
                times.append(await _open_view(page, url, from_chat))
        shown, sharp = zip(*times, strict=True)
        figures = f"shows in {median(shown):.0f} ms (at worst {max(shown):.0f}), sharp in {median(sharp):.0f}"
        met &= _report(f"{way}: {figures}", max(shown) <= SHOWN_WITHIN_MS)
    return met


async def _bytes(browser: Browser, url: str) -> bool:
    async with _visitor(browser) as (page, _):
        await page.add_init_script("localStorage['virtual-banker:renderer'] = '3d'")
        async with page.expect_request_finished(lambda request: request.url.endswith(".glb")):
            await page.goto(f"{url}/face-to-face")
        files = dict(await page.evaluate(_FACE_FILES))
    for name, size in files.items():
        print(f"  {name}: {size:,} bytes")
    return _report(f"A face, 2D and 3D: {sum(files.values()):,} bytes", sum(files.values()) <= MOST_BYTES)


async def _frame_rate(browser: Browser, url: str, slowdown: int) -> bool:
    async with _visitor(browser) as (page, tools):
        await _open_view(page, url, from_chat=True)
        await page.locator("[data-activity=idle]").wait_for()
        await tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        await page.get_by_role("textbox", name="Message").fill("What can you do?")
        await page.keyboard.press("Enter")
        await page.locator("[data-activity=speaking]").wait_for()
        await page.evaluate("paints.length = 0")
        await page.locator("[data-activity=speaking]").wait_for(state="detached")
        paints = await page.evaluate("paints")
    fps = 1000 * (len(paints) - 1) / (paints[-1]["at"] - paints[0]["at"])
    width, height = (median(paint[side] for paint in paints) for side in ("width", "height"))
    figures = f"{fps:.0f} frames a second, {width:.0f} by {height:.0f} pixels"
    return _report(f"Speaking, with the CPU slowed {slowdown} times: {figures}", fps >= LEAST_FPS)


def _report(line: str, met: bool) -> bool:
    print(line if met else f"{line}  MISSED", flush=True)
    return met


async def _run(url: str, rounds: int) -> bool:
    async with chromium("--enable-unsafe-swiftshader") as browser:
        results = [await _loading(browser, url, rounds)]
        results += [await _frame_rate(browser, url, slowdown) for slowdown in _SLOWDOWNS]
        results.append(await _bytes(browser, url))
    return all(results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", default="http://127.0.0.1:8000", help="the demo's page")
    parser.add_argument("--rounds", type=int, default=5, help="visits for each way of opening the view")
    arguments = parser.parse_args()
    raise SystemExit(0 if asyncio.run(_run(arguments.url.rstrip("/"), arguments.rounds)) else 1)


if __name__ == "__main__":
    main()
