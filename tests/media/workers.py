"""Real `banker media-worker` processes."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from core.stores import open_redis
from media.protocol import WorkerAddress


@asynccontextmanager
async def running_worker(redis_url, **settings):
    """The process, once it has announced itself. `settings` are MediaSettings' fields."""
    environment = {f"BANKER_{name.upper()}": str(value) for name, value in settings.items()}
    async with open_redis(redis_url) as redis:
        earlier = {worker.secret for worker in await WorkerAddress.announced(redis)}
        process = await asyncio.create_subprocess_exec(
            Path(sys.executable).with_name("banker"),
            "media-worker",
            env=os.environ | environment | {"BANKER_REDIS_URL": redis_url},
        )
        announced = []
        try:
            async with asyncio.timeout(300):
                while not announced:
                    assert process.returncode is None, "the worker stopped before it was ready"
                    await asyncio.sleep(0.1)
                    announced = [w for w in await WorkerAddress.announced(redis) if w.secret not in earlier]
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
            for worker in announced:
                await worker.withdraw(redis)
