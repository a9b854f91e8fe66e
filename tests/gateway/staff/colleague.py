"""A member of staff at the gateway's routes, and a customer's stream."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import dataclass

import httpx
from websockets.asyncio.client import connect

from orchestrator.staff.members import StaffKeys

PATIENCE_SECONDS = 60


@dataclass
class Colleague:
    http: httpx.AsyncClient
    token: str

    @classmethod
    async def arrive(cls, http, stores, tenant, name, role="agent"):
        key = await StaffKeys(stores.database, tenant.id).add(name, role)
        response = await http.post("/v1/staff/sign-in", json={"key": key})
        assert response.status_code == 200, response.text
        return cls(http, response.json()["token"])

    async def call(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        return await self.http.request(method, f"/v1/staff{path}", headers=headers, **options)

    async def do(self, method, path, **options):
        response = await self.call(method, path, **options)
        assert response.is_success, response.text
        return response.json() if response.content else None

    async def queue(self):
        return (await self.do("GET", "/queue"))["hand_offs"]

    async def take_next(self):
        """Claims the first who waits, and gives the hand-off's path."""
        waiting = [entry for entry in await self.queue() if not entry["staff_name"]]
        path = f"/hand-offs/{waiting[0]['id']}"
        await self.do("POST", f"{path}/claim")
        return path

    async def search(self, **search):
        return (await self.do("POST", "/conversations/search", json=search))["conversations"]


async def standing(visitor):
    hand_off = (await visitor.call("GET")).json()["hand_off"]
    return hand_off and (hand_off["status"], hand_off["place"] or hand_off["staff_name"])


async def eventually(check):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (found := await check()):
            await asyncio.sleep(0.1)
    return found


@asynccontextmanager
async def listening(visitor):
    """Gives a function that waits for the next event with these fields."""
    url = str(visitor.http.base_url).replace("http", "ws", 1)
    async with connect(f"{url}/v1/sessions/{visitor.session_id}/stream", proxy=None) as socket:

        async def event(**fields):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not fields.items() <= (found := json.loads(await socket.recv())).items():
                    pass
            return found

        await socket.send(json.dumps({"type": "hello", "token": visitor.token, "audio": False}))
        await event(type="ready")
        yield event
