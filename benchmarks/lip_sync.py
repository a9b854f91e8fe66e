"""Measures how far the widget's lips are from its sound, in Chromium, on both transports.

The sound is recorded where a loudspeaker would be, from a private PulseAudio server, so the figures
owe nothing to the widget's own clock. Needs `pulseaudio` and `parec`, and a running `banker demo`.
"""

import argparse
import asyncio
import os
import shutil
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from playwright.async_api import Browser, Page

from benchmarks.chromium import chromium
from core.processes import Child

EARLIEST_MS, LATEST_MS = -40, 60
_RATE = 16_000
_SEARCH_MS = 250
_AUDIBLE = 0.003
_STARVED_FRAME_MS = 40
_QUESTIONS = ("What can you do?", "What is the fee for a wire transfer?", "When are your branches open?")

Series = NDArray[np.float64]

# After each drawn frame: the wall-clock time, and how open the applied mouth is.
_WATCH_MOUTH = """() => {
    window.mouth = [];
    const root = document.querySelector("virtual-banker").shadowRoot.querySelector("[data-renderer]");
    let face;
    Object.defineProperty(root, "appliedFace", {
        get: () => face,
        set(applied) {
            face = applied;
            const vowels = ["aa", "E", "ih", "oh", "ou"].map((name) => face.visemes[name] ?? 0);
            mouth.push([performance.timeOrigin + performance.now(), vowels.reduce((a, b) => a + b)]);
        },
    });
}"""


@dataclass
class Loudspeaker:
    """What came out, and for each read how much had come by what time."""

    pcm: bytearray = field(default_factory=bytearray)
    arrivals: list[tuple[float, float]] = field(default_factory=list)

    async def record(self, stream: asyncio.StreamReader) -> None:
        while chunk := await stream.read(65_536):
            self.pcm += chunk
            self.arrivals.append((time.time() * 1000, len(self.pcm) / 2 / _RATE * 1000))

    def loudness(self, times_ms: Series) -> Series:
        """The root mean square of the 10 ms around each wall-clock time."""
        # A read can only be late, so the promptest ones tell when the recording began.
        lateness = [at - length for at, length in self.arrivals if times_ms[0] <= at <= times_ms[-1]]
        began_ms = np.percentile(lateness, 5)
        samples = np.frombuffer(bytes(self.pcm[: len(self.pcm) // 2 * 2]), np.int16) / 32768
        energy = np.cumsum(samples**2)
        before, after = (
            np.interp(times_ms + edge - began_ms, np.arange(len(energy)) / _RATE * 1000, energy)
            for edge in (-5, 5)
        )
        return np.asarray(np.sqrt(np.maximum(0, after - before) / (_RATE / 100)))


@asynccontextmanager
async def recorded_loudspeaker(folder: Path) -> AsyncIterator[Loudspeaker]:
    socket = folder / "pulse.sock"
    os.environ["PULSE_SERVER"] = f"unix:{socket}"
    modules = (f"module-native-protocol-unix socket={socket} auth-anonymous=1", "module-null-sink rate=48000")
    server = Child(
        "PulseAudio",
        [
            "pulseaudio",
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            *(f"--load={each}" for each in modules),
        ],
        log=folder / "pulse.log",
        env=os.environ | {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)},
    )
    await server.wait_until(lambda: asyncio.to_thread(socket.exists))
    options = f"--device=null.monitor --format=s16le --rate={_RATE} --channels=1 --latency-msec=5"
    recorder = await asyncio.create_subprocess_exec("parec", *options.split(), stdout=asyncio.subprocess.PIPE)
    assert recorder.stdout
    loudspeaker = Loudspeaker()
    recording = asyncio.create_task(loudspeaker.record(recorder.stdout))
    try:
        yield loudspeaker
    finally:
        recorder.kill()
        await recording
        await server.stop()


def sound_delay_ms(mouth: Series, loudness: Series) -> int:
    """How long after the mouth the sound comes, for series of one value a millisecond."""
    mouth, loudness = mouth - mouth.mean(), np.sqrt(loudness) - np.sqrt(loudness).mean()
    match = np.correlate(np.pad(loudness, _SEARCH_MS), mouth)
    return int(match.argmax()) - _SEARCH_MS


async def _one_reply(page: Page, loudspeaker: Loudspeaker, question: str, cut_off: bool) -> float:
    """The sound's delay through a reply; or, for one that is cut off, between the mouth's end and its own."""
    speaking = page.locator("[data-activity=speaking]")
    await page.evaluate("mouth.length = 0")
    await page.get_by_role("textbox", name="Message").fill(question)
    await page.keyboard.press("Enter")
    await speaking.wait_for()
    if cut_off:
        await page.wait_for_timeout(1200)
        await page.wait_for_function("mouth.at(-1)[1] > 0.7")
        await page.keyboard.press("Control")
    await speaking.wait_for(state="detached")
    await page.wait_for_timeout(600)

    frame_times, openness = np.array(await page.evaluate("mouth")).T
    if (frame_ms := np.diff(frame_times).mean()) > _STARVED_FRAME_MS:
        print(f"  The machine is too busy to measure on: a frame took {frame_ms:.0f} ms.")
    times = np.arange(frame_times[0], frame_times[-1] - 100, dtype=np.float64)
    # A frame stays on the screen until the next one.
    mouth = openness[np.searchsorted(frame_times, times, side="right") - 1]
    loudness = loudspeaker.loudness(times)
    if cut_off:
        return float(np.flatnonzero(loudness > _AUDIBLE)[-1] - np.flatnonzero(mouth > 0.1)[-1])
    return sound_delay_ms(mouth, loudness)


async def _measure(
    browser: Browser, loudspeaker: Loudspeaker, url: str, transport: str, rounds: int, face_to_face: bool
) -> dict[str, list[float]]:
    page = await browser.new_page()
    page.set_default_timeout(60_000)
    if transport == "websocket":
        await page.route("**/webrtc", lambda route: route.abort())
    else:
        await page.route_web_socket("**/stream", lambda socket: socket.close())
    await page.goto(url)
    await page.locator(".launcher").click()
    await page.locator(f"[data-transport={transport}] [data-activity=speaking]").wait_for()
    if face_to_face:
        await page.get_by_role("button", name="Face to face").click()
        await page.get_by_role("group", name="Call controls").wait_for()
    await page.locator("[data-activity=idle]").wait_for()
    await page.evaluate(_WATCH_MOUTH)

    steps = {"whole replies": False, "when cut off": True, "after an interruption": False}
    delays: dict[str, list[float]] = {step: [] for step in steps}
    for number in range(rounds):
        for step, cut_off in steps.items():
            question = _QUESTIONS[number % len(_QUESTIONS)]
            delays[step].append(await _one_reply(page, loudspeaker, question, cut_off))
    await page.close()
    return delays


async def _run(url: str, transports: list[str], rounds: int, face_to_face: bool) -> bool:
    all_met = True
    print(f"Sound after lips, in ms (target: {EARLIEST_MS} to +{LATEST_MS})")
    with tempfile.TemporaryDirectory() as folder:
        async with recorded_loudspeaker(Path(folder)) as loudspeaker, chromium(muted=False) as browser:
            for transport in transports:
                measured = await _measure(browser, loudspeaker, url, transport, rounds, face_to_face)
                for step, delays in measured.items():
                    met = EARLIEST_MS <= min(delays) <= max(delays) <= LATEST_MS
                    all_met &= met
                    figures = (
                        f"median {np.median(delays):+.0f}, from {min(delays):+.0f} to {max(delays):+.0f}"
                    )
                    print(f"{transport}, {step}: {figures}{'' if met else '  MISSED'}", flush=True)
    return all_met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", default="http://127.0.0.1:8000", help="the demo's page")
    parser.add_argument("--rounds", type=int, default=3, help="replies of each kind, on each transport")
    parser.add_argument("--face-to-face", action="store_true", help="in the large view, at 1280 by 720")
    transports = ["webrtc", "websocket"]
    parser.add_argument("--only", nargs="+", choices=transports, default=transports)
    arguments = parser.parse_args()
    if not (shutil.which("pulseaudio") and shutil.which("parec")):
        parser.error("install PulseAudio first (Debian: pulseaudio and pulseaudio-utils)")
    met = asyncio.run(_run(arguments.url, arguments.only, arguments.rounds, arguments.face_to_face))
    raise SystemExit(0 if met else 1)


if __name__ == "__main__":
    main()
