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


def refuses(status, message="no", metadata=None, **headers):
    error = {"code": status, "message": message, "metadata": metadata}
    return web.json_response({"error": error}, status=status, headers=headers)


@dataclass
class ScriptedServer:
    url: str = ""
    script: deque = field(default_factory=deque)
    """One entry for each request: a response, or the steps of a stream."""
    improvise: object = lambda request: refuses(500)
    """Makes the entry once the script has run out."""
    requests: list = field(default_factory=list)
    keys: list = field(default_factory=list)
    hung_up_on: asyncio.Event = field(default_factory=asyncio.Event)

    def will(self, *entries):
        self.script.extend(entries)

    async def complete(self, request):
        self.requests.append(await request.json())
        self.keys.append(request.headers["Authorization"])
        steps = self.script.popleft() if self.script else self.improvise(self.requests[-1])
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
        elif callable(step):
            step()
        elif isinstance(step, asyncio.Event):
            await step.wait()
        else:
            await response.write(
                step if isinstance(step, bytes) else f"data: {json.dumps(step)}\n\n".encode()
            )


@dataclass
class ScriptedOllama(ScriptedServer):
    """With Ollama's own routes too. A load ends once `may_load` is set."""

    loaded: list = field(default_factory=list)
    room: int = 3
    missing: tuple = ()
    is_down: bool = False
    loads: list = field(default_factory=list)
    aborted_loads: int = 0
    load_began: asyncio.Event = field(default_factory=asyncio.Event)
    may_load: asyncio.Event = field(default_factory=asyncio.Event)

    async def running(self, _):
        if self.is_down:
            return web.Response(status=404, text="no backend")
        return web.json_response({"models": [{"name": name} for name in self.loaded]})

    async def load(self, request):
        self.loads.append(body := await request.json())
        if body["model"] in self.missing:
            return web.json_response({"error": f"model '{body['model']}' not found"}, status=404)
        self.load_began.set()
        try:
            await self.may_load.wait()
        except asyncio.CancelledError:
            self.aborted_loads += 1
            raise
        name = body["model"] if ":" in body["model"] else f"{body['model']}:latest"
        if name not in self.loaded and not name.endswith("cloud"):
            self.loaded = [*self.loaded, name][-self.room :]
        return web.json_response({"done": True, "done_reason": "load"})


@asynccontextmanager
async def scripted_server(ollama=False):
    scripted, app = ScriptedOllama() if ollama else ScriptedServer(), web.Application()
    if ollama:
        app.add_routes([web.get("/api/ps", scripted.running), web.post("/api/generate", scripted.load)])
    app.router.add_post("/v1/chat/completions", scripted.complete)
    async with TestServer(app) as server:
        scripted.url = str(server.make_url("/v1"))
        yield scripted
