"""Streams when media workers are missing, full or dying."""

import asyncio
import time

from benchmarks.caller import over_websocket, visiting
from media.protocol import WorkerAddress
from orchestrator.voice import line
from tests.media.speech import say, silence
from tests.media.workers import running_worker


async def typed_turn(caller, text="thanks"):
    """The audio of the reply."""
    since = time.monotonic()
    caller.tell("text", text=text)
    await caller.next("speech_end", reply_id=(await caller.next("reply", since))["id"])
    return caller.pcm(since)


async def test_text_goes_on_while_voice_is_missing_busy_or_lost_and_voice_comes_back(
    site, visit, servers, stores, monkeypatch
):
    async with (
        visiting(site.url, site.tenant.id) as other,
        over_websocket(other) as silent_widget,
        over_websocket(other, live=False, audio=False) as reader,
        over_websocket(visit, live=False) as caller,
    ):
        assert await typed_turn(caller) == await typed_turn(caller) == b""
        assert [error["code"] for error in caller.seen("error")] == ["voice_unavailable"]

        async with running_worker(servers.redis_url, media_capacity=1) as worker:
            reader.tell("text", text="hello")
            await reader.next("reply")
            with monkeypatch.context() as patch:
                patch.setattr(line, "RELEASE_SECONDS", 600)
                # Neither of the other two streams has taken the worker's only line.
                began = time.monotonic()
                audio = await typed_turn(caller)
                assert 0 < len(audio) / 2 / caller.sample_rate < time.monotonic() - began + 0.2

                assert await typed_turn(silent_widget) == b""
                assert [error["code"] for error in silent_widget.seen("error")] == ["voice_busy"]

                caller.tell("text", text="help")
                await caller.until(lambda: len(caller.pcm()) > len(audio))
                killed = time.monotonic()
                worker.kill()
                await caller.next("error", killed, code="voice_unavailable")
                await caller.next("state", killed, state="listening")

        monkeypatch.setattr(line, "RELEASE_SECONDS", 5)
        async with running_worker(servers.redis_url, media_capacity=1):
            caller.send(await asyncio.to_thread(say, "Thank you very much.") + silence(1))
            reply = await caller.next("reply", time.monotonic(), intent="thanks")
            await caller.next("speech_end", reply_id=reply["id"])

            # A line that has fallen silent goes to the next caller.
            async with asyncio.timeout(60):
                while [worker.room for worker in await WorkerAddress.announced(stores.redis)] != [1]:
                    await asyncio.sleep(0.05)
            assert await typed_turn(silent_widget)
