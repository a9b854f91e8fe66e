"""The workers' announcements in Redis. One that isn't renewed lapses, so a dead worker drops out."""

from redis.asyncio import Redis

from core.replies import Wire

RENEW_SECONDS = 1
_LAPSE_SECONDS = 6
_INDEX = "media:workers"


class Announcement(Wire):
    host: str
    port: int
    secret: str
    """Opens a line. Only those who can read Redis have it."""
    room: int
    """How many more calls the worker will take."""

    @property
    def key(self) -> str:
        return f"media:worker:{self.host}:{self.port}"


async def announce(redis: Redis, worker: Announcement) -> None:
    async with redis.pipeline() as batch:
        batch.set(worker.key, worker.model_dump_json(), ex=_LAPSE_SECONDS)
        batch.sadd(_INDEX, worker.key)
        await batch.execute()


async def withdraw(redis: Redis, worker: Announcement) -> None:
    await redis.delete(worker.key)


async def announced_workers(redis: Redis) -> list[Announcement]:
    keys = list(await redis.smembers(_INDEX))
    values = await redis.mget(keys) if keys else []
    if lapsed := [key for key, value in zip(keys, values, strict=True) if value is None]:
        await redis.srem(_INDEX, *lapsed)
    return [Announcement.model_validate_json(value) for value in values if value]
