import asyncio
from uuid import uuid4

import pytest

from core.bus import SessionBus
from core.events import HandOff


@pytest.fixture
async def bus(stores):
    bus = SessionBus(stores.redis)
    yield bus
    await bus.close()


async def publish_until_heard(stores, session_id, events, event):
    """A subscription takes a moment to reach the server."""
    heard = asyncio.ensure_future(anext(events))
    async with asyncio.timeout(30):
        while not heard.done():
            await SessionBus(stores.redis).publish(uuid4(), HandOff(status="ended"))
            await SessionBus(stores.redis).publish(session_id, event)
            await asyncio.wait([heard], timeout=0.1)
    return heard.result()


async def test_a_stream_gets_its_own_sessions_events(stores, bus):
    session_id, event = uuid4(), HandOff(status="waiting", place=2)
    async with bus.subscribe(session_id) as events:
        assert await publish_until_heard(stores, session_id, events, event) == event


async def test_events_flow_again_after_the_connection_is_cut(stores, bus):
    session_id, event = uuid4(), HandOff(status="waiting", place=1)
    async with bus.subscribe(session_id) as events:
        assert await stores.redis.client_kill_filter(_type="pubsub") >= 1
        assert await publish_until_heard(stores, session_id, events, event) == event
