"""Measures how far the stand-in's mouth and the captions are from its sound, in Chromium.

Each is matched against the reply as the gateway sent it: the mouth against the visemes, the loudspeaker
against the audio, the captions against the words. Needs PulseAudio, and `banker demo --renderer stand-in`.
"""

import argparse
import asyncio
import json
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from playwright.async_api import Page
from scipy.signal import correlate

from benchmarks.chromium import chromium
from benchmarks.lip_sync import Loudspeaker, Series, recorded_loudspeaker
from core.events import Speech
from media.client import SPEECH_RATE
from media.sound import to_samples
from unreal_bridge.face.lips import visemes_at
from unreal_bridge.face.poses import shapes_of

WATCH_VIDEO = Path(__file__).with_name("watch_video.js").read_text()

_QUESTIONS = ("What can you do?", "What is the fee for a wire transfer?", "When are your branches open?")


@dataclass
class _Source:
    """The latest reply, from the widget's WebSocket."""

    speech: list[Speech] = field(default_factory=list)
    pcm: bytearray = field(default_factory=bytearray)

    def take(self, frame: str | bytes) -> None:
        if isinstance(frame, bytes):
            self.pcm += frame
        elif json.loads(frame)["type"] == "speech":
            self.speech.append(Speech.model_validate_json(frame))

    def loudness(self) -> Series:
        energy = np.cumsum(to_samples(bytes(self.pcm)).astype(np.float64) ** 2)
        at = np.arange(len(energy)) / SPEECH_RATE * 1000
        before, after = (np.interp(np.arange(at[-1]) + edge, at, energy) for edge in (-5, 5))
        return np.asarray(np.sqrt(after - before))

    def jaw(self, length_ms: int) -> Series:
        visemes = [viseme for speech in self.speech for viseme in speech.visemes]
        return np.array([shapes_of({}, visemes_at(visemes, ms)).get("jawOpen", 0) for ms in range(length_ms)])


def _start_ms(sent: Series, received: Series) -> int:
    """Where in the longer series the reply begins. Both have one value a millisecond."""
    match = correlate(received - received.mean(), sent - sent.mean())
    return int(match.argmax()) - len(sent) + 1


async def _one_reply(
    page: Page, loudspeaker: Loudspeaker, source: _Source, question: str
) -> dict[str, float]:
    source.speech, source.pcm = [], bytearray()
    await page.evaluate("shown.frames.length = shown.captions.length = 0")
    await page.get_by_role("textbox", name="Message").fill(question)
    await page.keyboard.press("Enter")
    speaking = page.locator("[data-activity=speaking]")
    await speaking.wait_for()
    await speaking.wait_for(state="detached")
    await page.wait_for_timeout(600)

    shown = await page.evaluate("shown")
    frame_times, mouths = np.array([(frame["at"], frame["mouth"]) for frame in shown["frames"]]).T
    times = np.arange(frame_times[0], frame_times[-1] - 100)
    loudness = source.loudness()
    sound = _start_ms(loudness, loudspeaker.loudness(times))
    # A frame stays on the screen until the next one.
    mouth = _start_ms(source.jaw(len(loudness)), mouths[np.searchsorted(frame_times, times, "right") - 1])
    words = [word for speech in source.speech for word in speech.words]
    unique = {
        word.text: word.start_ms for word in words if sum(word.text == each.text for each in words) == 1
    }
    captions = [
        caption["at"] - times[0] - unique[last]
        for caption in shown["captions"]
        if (last := caption["text"].split()[-1]) in unique
    ]
    return {"the mouth": sound - mouth, "the captions": sound - float(np.median(captions))}


async def _run(url: str, rounds: int) -> None:
    source = _Source()
    with tempfile.TemporaryDirectory() as folder:
        async with recorded_loudspeaker(Path(folder)) as loudspeaker, chromium(muted=False) as browser:
            page = await browser.new_page()
            page.set_default_timeout(90_000)
            await page.route("**/webrtc", lambda route: route.abort())
            page.on("websocket", lambda socket: socket.on("framereceived", source.take))
            await page.goto(url)
            await page.locator(".launcher").click()
            await page.locator("[data-activity=idle] [data-renderer=unreal]").wait_for()
            await page.evaluate(WATCH_VIDEO)
            replies = [
                await _one_reply(page, loudspeaker, source, _QUESTIONS[number % len(_QUESTIONS)])
                for number in range(rounds)
            ]
    for what in replies[0]:
        delays = [reply[what] for reply in replies]
        print(
            f"Sound after {what}, in ms: median {np.median(delays):+.0f}, "
            f"from {min(delays):+.0f} to {max(delays):+.0f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", default="http://127.0.0.1:8000", help="the demo's page")
    parser.add_argument("--rounds", type=int, default=6, help="replies to measure")
    arguments = parser.parse_args()
    asyncio.run(_run(arguments.url, arguments.rounds))


if __name__ == "__main__":
    main()
