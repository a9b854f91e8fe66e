"""Pixel Streaming's signalling, between a browser and its session's instance."""

import time
from contextlib import suppress

import aiohttp
from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from core.telemetry import ERRORS
from core.waiting import first_of
from gateway.dependencies import ServicesDep
from gateway.problems import Problem, as_problem
from unreal_bridge.client import NoRenderer, viewer_url_of, viewing

SUBPROTOCOL = "pixel-streaming"
"""A browser offers this and its token as subprotocols, since it can set no header and URLs are logged."""
MAX_MESSAGE_CHARS = 64 * 1024
MESSAGE_BURST = 200
"""Beyond the burst, a browser may send one message a second."""

_POLICY_VIOLATION = 1008
_GONE = (WebSocketDisconnect, ConnectionError, RuntimeError)

router = APIRouter(prefix="/v1/sessions/{session_id}")


@router.websocket("/renderer")
async def signalling(browser: WebSocket, session_id: str, services: ServicesDep) -> None:
    """The session alone decides which instance is reached. A refusal's code is the close reason."""
    offered = browser.scope["subprotocols"]
    token = next((each for each in offered if each != SUBPROTOCOL), "")
    await browser.accept(SUBPROTOCOL if SUBPROTOCOL in offered else None)
    refusal = None
    try:
        session = await services.guard.admit(browser, session_id, token)
        async with viewing(await viewer_url_of(services.stores.redis, session.id)) as node:
            with suppress(*_GONE):
                await first_of(_to_node(browser, node), _to_browser(node, browser))
    except Exception as error:
        refusal = "no_renderer" if isinstance(error, NoRenderer) else as_problem(error).code
        ERRORS.labels(refusal).inc()
    with suppress(*_GONE):
        await (browser.close(_POLICY_VIOLATION, refusal) if refusal else browser.close())


async def _to_node(browser: WebSocket, node: aiohttp.ClientWebSocketResponse) -> None:
    opened, count = time.monotonic(), 0
    while (text := (await browser.receive()).get("text")) is not None:
        if len(text) > MAX_MESSAGE_CHARS:
            raise Problem(413, "frame_too_large", f"A message may have {MAX_MESSAGE_CHARS} characters.")
        if (count := count + 1) > MESSAGE_BURST + time.monotonic() - opened:
            raise Problem(429, "too_many_events", "Signalling may send one message a second.")
        await node.send_str(text)


async def _to_browser(node: aiohttp.ClientWebSocketResponse, browser: WebSocket) -> None:
    while (frame := await node.receive()).type is aiohttp.WSMsgType.TEXT:
        await browser.send_text(frame.data)
