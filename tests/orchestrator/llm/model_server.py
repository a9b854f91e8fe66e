"""An OpenAI-compatible server on loopback that plays a script, and keeps every request."""

import asyncio
import json
from collections import deque
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web
from aiohttp.test_utils import TestServer

HANG = object()
CUT = object()
COMMENT = b": OPENROUTER PROCESSING\n\n"
USAGE = {"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 20, "cost": 0.25}}


def chunk(finish_reason=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]}


def pieces(text):
    return [chunk(content=text[at : at + 3]) for at in range(0, len(text), 3)]


def says(text):
    """As OpenRouter streams it: comments, small pieces, and usage in a last chunk with no choices."""
    return [COMMENT, chunk(role="assistant", content=""), *pieces(text), COMMENT, chunk("stop"), USAGE]


def calls(name, arguments, index=0, whole=False):
    """Only the first piece names the tool. Ollama sends a call `whole`."""
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    first, *rest = [text] if whole else ["", *text]
    opening = {
        "index": index,
        "id": "call",
        "type": "function",
        "function": {"name": name, "arguments": first},
    }
    deltas = [opening, *({"index": index, "function": {"arguments": piece}} for piece in rest)]
    return [*(chunk(tool_calls=[delta]) for delta in deltas), chunk("tool_calls")]


def refuses(status, **headers):
    return web.json_response({"error": {"code": status, "message": "no"}}, status=status, headers=headers)


@dataclass
class ScriptedServer:
    url: str = ""
    script: deque = field(default_factory=deque)
    """One entry for each request: a response, or the steps of a stream."""
    requests: list = field(default_factory=list)
    keys: list = field(default_factory=list)
    hung_up_on: asyncio.Event = field(default_factory=asyncio.Event)

    def will(self, *entries):
        self.script.extend(entries)

    async def complete(self, request):
        self.requests.append(await request.json())
        self.keys.append(request.headers["Authorization"])
        steps = self.script.popleft() if self.script else refuses(500)
        if isinstance(steps, web.Response):
            return steps
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        try:
            for step in steps:
                await self._play(step, request, response)
            await response.write(b"data: [DONE]\n\n")
        except (asyncio.CancelledError, ConnectionError):
            self.hung_up_on.set()
        return response

    async def _play(self, step, request, response):
        while step is HANG:
            await response.write(COMMENT)
            await asyncio.sleep(0.05)
        if step is CUT:
            request.transport.close()
        elif isinstance(step, asyncio.Event):
            await step.wait()
        else:
            await response.write(
                step if isinstance(step, bytes) else f"data: {json.dumps(step)}\n\n".encode()
            )


@asynccontextmanager
async def scripted_server():
    scripted, app = ScriptedServer(), web.Application()
    app.router.add_post("/v1/chat/completions", scripted.complete)
    async with TestServer(app) as server:
        scripted.url = str(server.make_url("/v1"))
        yield scripted
