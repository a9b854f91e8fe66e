"""Runs a gateway: serves, does the periodic jobs, and drains when it is told to stop."""

import asyncio
import gc
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import structlog
from fastapi import FastAPI

from core.stores import Stores
from core.web_server import serving
from gateway.services import GatewayServices
from orchestrator.records.retention import purge
from orchestrator.staff.jobs import keep_up

_MAX_FRAME_BYTES = 1024 * 1024  # above the stream's own limit, which can give a clear error
_PURGE_INTERVAL_SECONDS = 3600
# At Python's 700, each turn's objects live to be old, and full collections stall every open stream.
_YOUNG_OBJECTS = 10_000
# Longer than load balancers keep an idle connection, so that they never reuse one that is closing.
_KEEP_ALIVE_SECONDS = 75

log = structlog.get_logger()


@asynccontextmanager
async def running_gateway(
    app: FastAPI, services: GatewayServices, listener: socket.socket
) -> AsyncIterator[None]:
    settings = services.settings
    gc.freeze()  # collections then skip the libraries' objects, and stay too short to be heard
    gc.set_threshold(_YOUNG_OBJECTS)
    async with serving(
        app,
        listener,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        ws_max_size=_MAX_FRAME_BYTES,
        ws_per_message_deflate=False,
    ):
        purging = asyncio.create_task(_purge_regularly(services.stores))
        upkeep = asyncio.create_task(keep_up(services.stores, services.banker.live_chat.tidy, services.gaps))
        try:
            yield
        finally:
            purging.cancel()
            services.draining.set()
            try:
                await asyncio.sleep(settings.drain_seconds)
                await services.streams.drain()
            finally:
                upkeep.cancel()


async def _purge_regularly(stores: Stores) -> None:
    while True:
        try:
            await purge(stores)
        except Exception:
            log.exception("purge_failed")
        await asyncio.sleep(_PURGE_INTERVAL_SECONDS)
