"""Epic's frontend library plays the stand-in's video, through the gateway's signalling."""

import signal
from pathlib import Path

import pytest
from playwright.async_api import expect

import benchmarks
from core.local_servers import running_servers
from core.settings import Settings
from tests.unreal_bridge.nodes import running_node, until

WATCH_VIDEO = Path(benchmarks.__file__).with_name("watch_video.js").read_text()
# What could be heard besides the video: the WebRTC line's track, or the WebSocket's gain.
WATCH_LINE = """
    const play = HTMLMediaElement.prototype.play, connect = GainNode.prototype.connect;
    let element, gain;
    HTMLAudioElement.prototype.play = function () { element = this; return play.call(this); };
    GainNode.prototype.connect = function (to) { gain = this.gain; return connect.call(this, to); };
    window.lineIsAudible = () => element?.srcObject?.getTracks()[0].enabled ?? gain.value > 0;
"""
LOUD = 0.05
SPEAKS = f"frame.mouth > 100 && frame.peak > {LOUD}"
AT_REST = """shown.frames.length > 20
    && shown.frames.slice(-20).every((frame) => frame.mouth < 70 && frame.peak < 0.01)"""


@pytest.fixture
async def node(demo, tmp_path):
    redis_url = running_servers(Settings(data_dir=demo.data_dir)).redis_url
    async with demo.stores() as stores, running_node(tmp_path, stores.redis, redis_url) as node:
        await node.announcing(ready=1)
        yield node


@pytest.fixture
async def arrive(visit, demo, origins):
    tenant = await demo.add_tenant(allowed_origins=list(origins.values()), avatar={"renderer": "unreal"})

    async def arrive(**attributes):
        visitor = await visit(
            tenant=tenant.id,
            context={"reduced_motion": "no-preference"},
            before=lambda page: page.add_init_script(WATCH_LINE),
            **attributes,
        )
        await visitor.open()
        await visitor.button("Stop speaking").click()
        return visitor

    yield arrive
    async with demo.stores() as stores:  # or the doctor would find the demo short of a render node
        await stores.tenants.remove(tenant.id)


async def watching(visitor):
    await expect(visitor.page.locator("[data-renderer=unreal] video")).to_be_visible()
    await visitor.page.evaluate(WATCH_VIDEO)
    return visitor.page.locator("video")


async def goes_on_in_the_browser(visitor):
    """The sentence that was under way is finished by the drawn face."""
    await expect(visitor.page.locator("[data-renderer=unreal]")).to_have_count(0)
    assert await visitor.page.evaluate("lineIsAudible()")
    await visitor.page.evaluate("seen.mouth = []")
    await visitor.until("Math.max(...seen.mouth) - Math.min(...seen.mouth) > 0.1")
    last_word = (await visitor.replies.last.locator(".bubble").inner_text()).split()[-1]
    await visitor.until(f"seen.captions.at(-1)[1].endsWith({last_word!r})")


async def test_the_mouth_moves_with_the_voice_barge_in_stops_both_and_a_dead_node_is_survived(node, arrive):
    visitor = await arrive()
    video = await watching(visitor)
    # The same stream goes on face to face, at the height of the window.
    playing = await video.element_handle()
    await visitor.button("Face to face").click()
    await visitor.button("Messages").click()
    assert await playing.evaluate("(video) => !video.paused && video.offsetHeight > 0.9 * innerHeight")
    await visitor.until(AT_REST)
    await visitor.page.evaluate("shown.frames.length = shown.captions.length = 0")
    await visitor.ask("What can you do?")
    await visitor.until(f"shown.captions.length > 1 && shown.frames.some((frame) => {SPEAKS})")
    assert not await video.evaluate("(video) => video.muted")
    assert not await visitor.page.evaluate("lineIsAudible()")

    interruptions = node.instance_log().count("interrupt ")
    await visitor.page.keyboard.press("Control")
    assert await video.evaluate("(video) => video.muted")
    await until(lambda: node.instance_log().count("interrupt ") > interruptions)
    await visitor.until(AT_REST)
    assert [line for line in node.instance_log() if " sends " in line] == ["banker sends audio"]

    await visitor.ask("What can you do?")
    await visitor.until(f"shown.frames.at(-1).peak > {LOUD}")
    await node.process.kill()
    await goes_on_in_the_browser(visitor)


async def test_a_killed_instance_is_stood_in_for_until_another_is_ready(node, arrive):
    visitor = await arrive(transport="websocket")
    await watching(visitor)
    await visitor.ask("What can you do?")
    await visitor.until(f"shown.frames.at(-1)?.peak > {LOUD}")
    assert not await visitor.page.evaluate("lineIsAudible()")
    await node.signal_leased_instance(signal.SIGKILL)
    await goes_on_in_the_browser(visitor)
    await watching(visitor)


async def test_with_no_free_slot_the_drawn_face_speaks_and_epics_library_is_not_loaded(arrive):
    visitor = await arrive(transport="websocket")
    await visitor.page.evaluate("seen.mouth = []")
    await visitor.ask("Thank you")
    await visitor.until("Math.max(...seen.mouth) - Math.min(...seen.mouth) > 0.1")
    loaded = await visitor.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert any("/chat-" in url for url in loaded)
    assert not any("/player-" in url for url in loaded)
