"""Real nodes, stand-ins and Redis."""

import asyncio
import os
import signal
from contextlib import AsyncExitStack, asynccontextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import psutil
import pytest

from core.errors import BankerError
from core.events import State
from core.web_server import HEADER_SECONDS
from tests.unreal_bridge.nodes import in_background, until
from unreal_bridge.audience import Audience
from unreal_bridge.check import HUM_RATE, check_node, hum
from unreal_bridge.client import NoRenderer, lease_for, lease_from, viewing
from unreal_bridge.protocol import Flush, OpenRender

OPENING = OpenRender(sample_rate=HUM_RATE)
# Dark pixels. The hum's "aa" shows about 260, and the smile that stays after it about 80.
OPEN, SMILING = 180, 130


@pytest.fixture
def leased(stores):
    @asynccontextmanager
    async def leased(session_id=None):
        clocks = []
        async with (
            lease_for(stores.redis, session_id or uuid4(), OPENING) as lease,
            in_background(lease.run(clocks.append)) as (running,),
        ):
            lease.clocks, lease.lost = clocks, running.done
            yield lease

    return leased


def mouth(audience):
    return (audience.pictures[-1] < 50).sum()


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("face_by", ["live_link", "ui_interaction"])
async def test_voice_and_face_come_back_and_barge_in_stops_both(start_node, leased, face_by):
    node = await start_node(face_by=face_by)
    audience = Audience((await node.announcing(ready=1)).only_address)
    async with leased() as lease, viewing(lease.viewer_url) as socket, in_background(audience.watch(socket)):
        await until(lambda: audience.pictures and audience.peaks)
        assert (mouth(audience), round(max(audience.peaks), 2)) == (0, 0)

        lease.cue(State(state="speaking"))
        hum(lease, "long", seconds=60)
        await until(lambda: mouth(audience) > OPEN and audience.peaks[-1] > 0.2 and lease.clocks)
        lease.cue(Flush())
        await until(lambda: mouth(audience) < SMILING and audience.peaks[-1] < 0.01)
        assert all(clock.reply_id == "long" and clock.playing for clock in lease.clocks), "it never ran out"

    assert "played the voice" in await check_node(await node.announcing(ready=1))
    told = [line.strip() for line in node.instance_log()]
    assert told[:6] == [
        *("banker sends audio", "state speaking", "emotion happy", "gesture nod", "interrupt", "reset")
    ]


async def test_two_nodes_share_the_load_until_full_then_one_is_killed_and_one_drains(start_node, leased):
    small, large = await start_node(), await start_node(gpus=[0, 1], warm_instances=1)
    await small.announcing(ready=1)
    await large.announcing(ready=1)
    assert [slot["state"] for slot in await large.slots()] == ["ready", "off"]

    async with AsyncExitStack() as stack:
        session_id = uuid4()
        first = await stack.enter_async_context(leased(session_id))
        with pytest.raises(NoRenderer, match="already has"):
            await stack.enter_async_context(leased(session_id))
        second = await stack.enter_async_context(leased())
        await small.announcing(leased=1)
        announcement = await large.announcing(leased=1, ready=1)
        third = await stack.enter_async_context(leased())
        with pytest.raises(NoRenderer, match="No render node has a free"):
            await stack.enter_async_context(leased())
        with pytest.raises(NoRenderer, match="has no free instance"):
            await stack.enter_async_context(lease_from(announcement, OPENING))
        with pytest.raises(NoRenderer, match="refused"):
            await stack.enter_async_context(
                lease_from(announcement.model_copy(update={"secret": "?"}), OPENING)
            )

        orphan, survivor = sorted([first, second], key=lambda lease: large.url + "/" in lease.viewer_url)
        (slot,) = await small.slots()
        await small.process.kill()
        await until(lambda: orphan.lost() and not is_running(slot["pid"]))
        os.kill(large.process.pid, signal.SIGTERM)

        async def both_withdrawn():
            return not (await small.announced() or await large.announced())

        await until(both_withdrawn)
        hum(survivor, "still here", seconds=1)
        await until(lambda: survivor.clocks)
        assert not third.lost()
        pids = [slot["pid"] for slot in await large.slots()]
    await until(lambda: not large.process.running)
    assert not any(map(is_running, pids))


async def test_connections_that_finish_no_request_are_closed(start_node):
    node = await start_node()
    await node.announcing()
    silent, halting = [await asyncio.open_connection("127.0.0.1", urlsplit(node.url).port) for _ in range(2)]
    halting[1].write(b"GET /healthz HTTP/1.1\r\nHo")
    async with asyncio.timeout(3 * HEADER_SECONDS):
        assert [await reader.read() for reader, _ in (silent, halting)] == [b"", b""]


async def test_the_least_loaded_node_is_chosen(start_node, leased):
    nodes = [await start_node(slots_per_gpu=2) for _ in range(2)]
    for node in nodes:
        await node.announcing(ready=2)
    async with leased() as first:
        busy, idle = sorted(nodes, key=lambda node: node.url + "/" not in first.viewer_url)
        await busy.announcing(leased=1, ready=1)
        async with leased() as second:
            assert second.viewer_url.startswith(idle.url + "/")


async def test_a_killed_or_hung_instance_ends_its_lease_and_is_replaced(start_node, leased):
    node = await start_node(health_seconds=3)
    for failures, number in enumerate([signal.SIGKILL, signal.SIGSTOP], 1):
        await node.announcing(ready=1)
        async with leased() as lease:
            pid = await node.signal_leased_instance(number)
            await until(lease.lost)
        await until(lambda pid=pid: not is_running(pid))
        await node.announcing(ready=1)
        (slot,) = await node.slots()
        assert slot["failures"] >= failures
    assert "didn't respond to ping" in slot["fault"]


async def test_a_silent_holders_lease_lapses_and_the_instance_starts_afresh(start_node):
    node = await start_node(lease_seconds=2, restart_between_customers=True)
    announcement = await node.announcing(ready=1)
    (before,) = await node.slots()
    async with lease_from(announcement, OPENING) as lease:  # never run, so never renewed
        await until(lambda: not is_running(before["pid"]))
        await node.announcing(leased=0, ready=1)
        with pytest.raises(NoRenderer):
            await viewing(lease.viewer_url).__aenter__()
    assert (await node.slots())[0]["failures"] == 0


async def test_a_build_that_keeps_failing_is_retried_and_doctor_says_why(start_node, tmp_path):
    build = tmp_path / "Banker.sh"
    build.write_text('#!/bin/sh\necho "No Vulkan device$BANKER_REDIS_URL"\nexit 1\n')
    build.chmod(0o755)
    node = await start_node(build=build, gpus=[0])
    announcement = await node.announcing(ready=0)

    async def failed_twice():
        return (await node.slots())[0]["failures"] >= 2

    await until(failed_twice)
    with pytest.raises(BankerError, match=r"stopped: No Vulkan device \("):
        await check_node(announcement)
