"""What a stream accepts, and how it ends. The gateway runs in this process, with no media worker."""

import asyncio
import json
from contextlib import suppress

import aiohttp
import pytest

from benchmarks.caller import over_socket, over_websocket, visiting
from benchmarks.webrtc_caller import over_webrtc
from gateway.stream.inbound import AUDIO_BURST_SECONDS, EVENT_BURST, MAX_AUDIO_FRAME_BYTES
from gateway.stream.registry import MAX_SESSION_STREAMS
from gateway.stream.routes import MAX_OFFER_BYTES
from orchestrator.turn import Expectation

SECOND = bytes(32_000)


async def ending(caller):
    closed = await caller.next("closed")
    return caller.seen("error")[-1]["code"], closed["code"]


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (SECOND, "hello_expected"),
        ("not json", "hello_expected"),
        (json.dumps({"type": "text", "text": "hi"}), "hello_expected"),
        (None, "hello_timeout"),
    ],
    ids=["audio", "garbage", "turn", "nothing"],
)
async def test_the_first_frame_must_be_a_hello(site, visit, frame, code):
    if frame is None:
        site.limits.hello_seconds = 0.1
    async with over_socket(visit.http, f"{visit.url}/stream", live=False) as caller:
        if frame:
            caller.send(frame)
        assert await ending(caller) == (code, 1008)


async def test_another_sessions_token_opens_nothing(site, visit):
    async with (
        visiting(site.url, site.tenant.id) as other,
        over_socket(visit.http, f"{visit.url}/stream", live=False) as caller,
    ):
        caller.tell("hello", token=other.token)
        assert await ending(caller) == ("wrong_session", 1008)
        assert caller.seen("ready") == []


@pytest.mark.parametrize(
    ("frames", "expected"),
    [
        ([bytes(MAX_AUDIO_FRAME_BYTES + 2)], ("frame_too_large", 1009)),
        (["x" * 40_000], ("frame_too_large", 1009)),
        ([SECOND] * 4 * AUDIO_BURST_SECONDS, ("audio_too_fast", 1008)),
        (['{"type": "interrupt"}'] * 10 * EVENT_BURST, ("too_many_events", 1008)),
    ],
    ids=["audio size", "event size", "audio rate", "event rate"],
)
async def test_breaking_a_limit_ends_the_stream_with_the_reason(visit, frames, expected):
    async with over_websocket(visit, live=False) as caller:
        for frame in frames:
            caller.send(frame)
        assert await ending(caller) == expected


async def test_mistakes_are_named_and_the_stream_goes_on(visit):
    async with over_websocket(visit, live=False, audio=False) as caller:
        for frame in ("{", '{"type": "dance"}', json.dumps({"type": "text", "text": "x" * 2001}), b"odd"):
            caller.send(frame)
        caller.tell("text", text="hello")
        await caller.next("reply", intent="greeting")
    assert [error["code"] for error in caller.seen("error")] == [*["bad_event"] * 3, "bad_audio"]


async def test_a_stream_of_nothing_but_silence_is_idle(site, visit):
    site.limits.stream_idle_seconds = 2
    async with over_websocket(visit) as caller:
        assert await ending(caller) == ("idle", 1000)


@pytest.mark.parametrize("over", [over_websocket, over_webrtc])
async def test_replies_over_http_reach_the_stream_and_deleting_the_session_ends_it(visit, over):
    async with over(visit, audio=False) as caller:
        reply = await visit.ask("hello")
        await caller.next("reply", id=reply["id"])
        await visit.call("DELETE", "")
        await caller.next("error", code="session_closed")


async def test_a_sessions_oldest_stream_gives_way(visit):
    async def hold(opened):
        async with over_websocket(visit, live=False) as caller:
            opened.set_result(caller)
            await asyncio.Future()

    callers, tasks = [], []
    for _ in range(MAX_SESSION_STREAMS + 1):
        opened = asyncio.Future()
        tasks.append(asyncio.create_task(hold(opened)))
        callers.append(await opened)
    assert await ending(callers[0]) == ("replaced", 1000)
    assert callers[1].seen("error") == []
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


async def test_draining_finishes_the_turn_and_then_turns_everyone_away(site, visit):
    async with over_websocket(visit, live=False, audio=False) as caller:
        caller.tell("text", text="hello")
        await caller.next("state", state="thinking")
        await site.streams.drain()
        assert await ending(caller) == ("draining", 1012)
        assert caller.seen("reply")
    async with over_socket(visit.http, f"{visit.url}/stream", live=False) as late:
        assert await ending(late) == ("draining", 1012)


async def test_a_stream_ends_even_if_a_store_swallows_the_cancellation(site, visit, services, monkeypatch):
    waiting = asyncio.Event()

    async def swallow(session):
        waiting.set()
        with suppress(asyncio.CancelledError):
            await asyncio.Future()
        return Expectation()

    monkeypatch.setattr(services.banker, "expectation", swallow)
    async with over_websocket(visit, live=False) as caller:
        caller.send(bytes(640))  # the first audio makes the call ask what is expected
        await asyncio.wait_for(waiting.wait(), 60)
    await asyncio.wait_for(site.streams.drain(), 60)


async def test_a_full_gateway_refuses_webrtc_and_names_the_other_way(site, visit):
    site.limits.max_webrtc_streams = 0
    with pytest.raises(aiohttp.ClientResponseError) as refusal:
        await visit.call("POST", "/webrtc", {"sdp": "v=0", "type": "offer"})
    assert refusal.value.status == 503


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("{}", 422),
        ('{"sdp": "hello"}', 422),
        ("v=0\r\nm=audio\r\n", 422),
        ("v=0\r\nm=video 9 UDP/TLS/RTP/SAVPF 96\r\n", 422),
        ("v=0\r\n" + "a" * MAX_OFFER_BYTES, 413),
    ],
    ids=["empty", "no sdp", "broken", "video", "large"],
)
async def test_an_unusable_offer_is_refused(visit, body, status):
    headers = {"Authorization": f"Bearer {visit.token}"}
    async with visit.http.post(f"{visit.url}/webrtc", data=body, headers=headers) as response:
        assert (response.status, response.content_type) == (status, "application/problem+json")
