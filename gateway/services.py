"""The parts that the routes work with, built once for a process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

from core.bus import SessionBus
from core.settings import Settings
from core.stores import Stores, open_stores
from gateway.guard import Guard
from gateway.rate_limits import RateLimits
from gateway.settings import GatewaySettings
from gateway.single_sign_on import Assertions
from gateway.stream.registry import Streams
from media.client import MediaClient
from orchestrator.assembly import open_banker
from orchestrator.banker import Banker
from orchestrator.staff.answer_gaps import AnswerGaps


@dataclass(frozen=True)
class GatewayServices:
    settings: GatewaySettings
    stores: Stores
    banker: Banker
    bus: SessionBus
    media: MediaClient
    limits: RateLimits
    guard: Guard
    assertions: Assertions
    gaps: AnswerGaps
    streams: Streams = field(default_factory=Streams)
    draining: asyncio.Event = field(default_factory=asyncio.Event)


@asynccontextmanager
async def open_services(
    settings: Settings, gateway_settings: GatewaySettings
) -> AsyncIterator[GatewayServices]:
    async with AsyncExitStack() as stack:
        stores = await stack.enter_async_context(open_stores(settings))
        banker = await stack.enter_async_context(open_banker(stores, settings))
        bus = SessionBus(stores.redis)
        stack.push_async_callback(bus.close)
        limits = RateLimits(stores.redis, settings.rate_limits)
        yield GatewayServices(
            settings=gateway_settings,
            stores=stores,
            banker=banker,
            bus=bus,
            media=MediaClient(stores.redis),
            limits=limits,
            guard=Guard(stores, banker, gateway_settings, limits),
            assertions=Assertions(stores.redis),
            gaps=AnswerGaps(stores.database),
        )
