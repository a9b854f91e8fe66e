"""Checks a node by using it: leases an instance, has it hum with its mouth open, and watches."""

import asyncio
from collections.abc import Callable

import aiohttp
import numpy as np

from core.errors import BankerError
from core.events import Speech, TimedViseme
from core.waiting import first_of
from media.sound import to_pcm
from unreal_bridge.audience import Audience
from unreal_bridge.client import Lease, lease_from, viewing
from unreal_bridge.protocol import Node, OpenRender

HUM_RATE = 24_000

_STEP_SECONDS = 15
_AUDIBLE = 0.05
_CHANGED_GREYS = 60  # more than coding noise


def hum(lease: Lease, reply_id: str, seconds: int) -> None:
    visemes = [TimedViseme(viseme="aa", start_ms=0, end_ms=seconds * 1000)]
    lease.cue(Speech(reply_id=reply_id, emotion="happy", gesture="nod", words=[], visemes=visemes))
    wave = 0.3 * np.sin(2 * np.pi * 220 * np.arange(seconds * HUM_RATE) / HUM_RATE)
    lease.play(0, to_pcm(wave.astype(np.float32)))


async def check_node(node: Node) -> str:
    """Says what it found, or raises `BankerError` with what to mend."""
    load = f"{node.leased} of {node.slots} slots leased"
    try:
        async with aiohttp.request("GET", f"{node.url}/healthz", timeout=aiohttp.ClientTimeout(5)) as health:
            slots = (await health.json())["slots"]
    except (aiohttp.ClientError, TimeoutError):
        raise BankerError("It can't be reached from here. Check BANKER_RENDER_ANNOUNCED_HOST.") from None
    for number, slot in enumerate(slots):
        if slot["failures"] and slot["state"] in ("failed", "starting"):
            raise BankerError(f"Slot {number}'s instance has failed: {slot['fault']}")
    if not any(slot["state"] == "ready" for slot in slots):
        return f"{load}, and no instance is free to be tried"

    audience, passed = Audience(node.only_address), asyncio.Event()
    async with (
        lease_from(node, OpenRender(sample_rate=HUM_RATE)) as lease,
        viewing(lease.viewer_url) as signalling,
    ):
        await first_of(lease.run(lambda _: None), audience.watch(signalling), _try(lease, audience, passed))
    if not passed.is_set():
        raise BankerError("The instance was lost during the check. See the node's log.")
    return f"{load}; an instance sent video, played the voice and moved"


async def _try(lease: Lease, audience: Audience, passed: asyncio.Event) -> None:
    async def expect(condition: Callable[[], object], fault: str) -> None:
        try:
            async with asyncio.timeout(_STEP_SECONDS):
                while not condition():
                    await audience.news()
        except TimeoutError:
            raise BankerError(fault) from None

    await expect(lambda: audience.pictures, "No video arrived. Check that UDP gets from here to the node.")
    before = audience.pictures[-1]
    hum(lease, "check", seconds=4)
    await expect(
        lambda: max(audience.peaks, default=0) > _AUDIBLE,
        "The voice didn't come back. Set the audio component's Player To Hear to banker.",
    )
    await expect(
        lambda: np.abs(audience.pictures[-1] - before).max() > _CHANGED_GREYS,
        "The face didn't move. Check the Live Link subject, or set BANKER_RENDER_FACE_BY=ui_interaction.",
    )
    passed.set()
