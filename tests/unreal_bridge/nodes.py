"""Real `banker render-node` processes that run the stand-in, and ways to use them."""

import asyncio
import inspect
import os
import signal
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import aiohttp
from redis.asyncio import Redis

from core.processes import Child, free_port
from tests.demo import BANKER
from unreal_bridge.protocol import Node

PATIENCE_SECONDS = 120


async def until(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            result = condition()
            if result := await result if inspect.isawaitable(result) else result:
                return result
            await asyncio.sleep(0.05)


@dataclass
class RunningNode:
    url: str
    process: Child
    redis: Redis
    logs: Path

    async def announced(self):
        return next((node for node in await Node.announced(self.redis) if node.url == self.url), None)

    async def announcing(self, **load):
        async def matching():
            assert self.process.running, self.process.log.read_text()
            node = await self.announced()
            return node and load.items() <= node.model_dump().items() and node

        return await until(matching)

    async def slots(self):
        async with aiohttp.request("GET", f"{self.url}/healthz") as response:
            return (await response.json())["slots"]

    async def signal_leased_instance(self, number):
        (pid,) = [slot["pid"] for slot in await self.slots() if slot["state"] == "leased"]
        os.kill(pid, number)
        return pid

    def instance_log(self):
        return "".join(path.read_text() for path in self.logs.glob("*.log")).splitlines()


@asynccontextmanager
async def running_node(folder, redis, redis_url, **settings):
    """Keywords are settings without their BANKER_RENDER_ prefix."""
    port = free_port()
    defaults = {"build": "stand-in", "port": port, "slots_per_gpu": 1, "resolution": "192x192"}
    patient = {"health_seconds": 60, "lease_seconds": 60}
    env = {
        f"BANKER_RENDER_{name.upper()}": str(value) for name, value in (defaults | patient | settings).items()
    }
    process = Child(
        "The render node",
        [*BANKER, "render-node", "--data-dir", folder / str(port)],
        log=folder / f"node-{port}.log",
        env=os.environ | env | {"BANKER_REDIS_URL": redis_url},
        cwd=folder,
        stop_signal=signal.SIGINT,
    )
    try:
        yield RunningNode(f"http://127.0.0.1:{port}", process, redis, folder / str(port) / "logs")
    finally:
        await process.stop()


@asynccontextmanager
async def in_background(*work):
    tasks = [asyncio.create_task(each) for each in work]
    try:
        yield tasks
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
