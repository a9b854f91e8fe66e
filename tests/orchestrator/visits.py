"""A customer at the banker, and a line to the simulated bank that a test can break."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import replace
from uuid import uuid4

from aiohttp import ClientSession, web

from core.sessions import Session
from core.tenants import Tenant
from orchestrator.banker import Banker
from orchestrator.scenarios.player import StoryClock
from orchestrator.turn import Turn


class Line:
    """Passes calls on to the bank. `faults` befall the next changes, one each.

    A fault may be a status and a body: the bank never gets the call. `answers` does that to a path's calls.
    """

    def __init__(self, bank_url, http):
        self.url = ""
        self.calls = []
        self.faults = []
        self.answers = {}
        self.down = False
        self.operations_down = False
        self.holding = asyncio.Event()
        self.release = asyncio.Event()
        self.on_change = None
        self._bank_url = bank_url
        self._http = http

    async def handle(self, request):
        self.calls.append(f"{request.method} {request.path}")
        is_change = "Idempotency-Key" in request.headers
        fault = self.faults.pop(0) if is_change and self.faults else None
        if is_change and self.on_change:
            await self.on_change(request.headers["Idempotency-Key"])
        if self.down or fault == "lose_request" or (self.operations_down and "operations" in request.path):
            return web.Response(status=504)
        if fault == "turn_away":
            fault = 429, {"error": "Too many calls.", "code": "busy"}
        standing = (answer for path, answer in self.answers.items() if request.path.startswith(path))
        if canned := fault if isinstance(fault, tuple) else next(standing, None):
            status, body = canned
            return web.Response(status=status, text=body if isinstance(body, str) else json.dumps(body))
        headers = {name: request.headers[name] for name in request.headers if name != "Host"}
        async with self._http.request(
            request.method, self._bank_url + request.path_qs, headers=headers, data=await request.read()
        ) as answer:
            body = await answer.read()
        if fault == "hold_answer":
            self.holding.set()
            await self.release.wait()
        if fault == "lose_answer":
            return web.Response(status=504)
        return web.Response(status=answer.status, body=body, content_type="application/json")


@asynccontextmanager
async def serving(handler):
    runner = web.ServerRunner(web.Server(handler))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    try:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


@asynccontextmanager
async def open_line(bank_url):
    async with ClientSession() as http:
        line = Line(bank_url, http)
        async with serving(line.handle) as line.url:
            yield line
            line.release.set()


class Visit:
    """One session of a new standard customer, at a tenant of its own."""

    def __init__(self, stage, tenant, account, code):
        self.stage, self.tenant, self.account, self.code = stage, tenant, account, code
        self.clock = StoryClock()
        self.banker = self.another_gateway()
        self.session = Session(uuid4(), tenant)

    @classmethod
    async def begin(cls, stage, bank_url, signed_in=True, customer=None, **settings):
        own = {"id": f"t-{uuid4().hex[:12]}", "bank": {"url": bank_url, "timeout_seconds": 20}}
        tenant = Tenant.model_validate(stage.tenant.model_dump() | own | settings)
        await stage.services.stores.tenants.save(tenant)
        visit = cls(stage, tenant, *await stage.new_customer(**customer or {}))
        await visit.banker.open_session(visit.session)
        if signed_in:
            await visit.sign_in()
        return visit

    def another_gateway(self):
        return Banker(replace(self.stage.services, clock=self.clock))

    async def come_back(self, address=""):
        self.session = Session(uuid4(), self.tenant, address)
        await self.banker.open_session(self.session)

    async def sign_in(self):
        return await self.banker.sign_in(self.session, self.account, self.code)

    async def say(self, text, **options):
        return await self.banker.answer(self.session, Turn(text, **options))

    async def press(self, reply, approve=True):
        return await self.banker.confirm(self.session, reply.confirmation.id, approve)

    async def transcript(self):
        return [message.text for message in (await self.banker.transcript(self.session)).messages]

    async def bank(self):
        """The customer's own way to the bank, as in its app."""
        banks, tenant = self.stage.services.banks, self.stage.tenant
        return banks.customer(tenant, (await banks.login(tenant, self.account, self.code)).token)

    async def one_time_code(self):
        """The newest on the customer's phone."""
        token = (await self.stage.services.banks.login(self.stage.tenant, self.account, self.code)).token
        return next(iter(await self.stage.one_time_codes(token)), None)

    async def sent(self):
        """The amounts that have left checking today, oldest first, as the bank itself lists them."""
        today = await (await self.bank()).transactions(start=StoryClock()().date())
        return [-entry.amount for entry in reversed(today) if entry.amount < 0]

    async def kill_gateway(self):
        """Its turns stop where they are, and nothing more of them is stored."""
        for turn in self.banker._under_way:
            turn.cancel()
        await self.banker.drain()
        self.banker = self.another_gateway()

    async def empty_redis(self):
        redis = self.stage.services.stores.redis
        async for key in redis.scan_iter(f"*{self.session.id}*"):
            await redis.delete(key)

    async def rows(self, query, *values):
        async with self.stage.services.stores.database.tenant(self.tenant.id) as connection:
            return await connection.fetch(query, *values)
