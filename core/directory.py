"""How processes of one kind are found. An announcement that isn't renewed lapses, so the dead drop out."""

from abc import abstractmethod
from typing import ClassVar, Self

from redis.asyncio import Redis

from core.replies import Wire

RENEW_SECONDS = 1
_LAPSE_SECONDS = 6


class Announcement(Wire):
    directory: ClassVar[str]
    """The key in Redis."""

    secret: str
    """Opens the process's door. Only those who can read Redis have it."""

    @property
    @abstractmethod
    def address(self) -> str: ...

    async def announce(self, redis: Redis) -> None:
        now, _ = await redis.time()
        await redis.hset(self.directory, self.address, f"{now + _LAPSE_SECONDS} {self.model_dump_json()}")

    async def withdraw(self, redis: Redis) -> None:
        await redis.hdel(self.directory, self.address)

    @classmethod
    async def announced(cls, redis: Redis) -> list[Self]:
        now, _ = await redis.time()
        found = []
        for address, entry in (await redis.hgetall(cls.directory)).items():
            lapses_at, _, announcement = str(entry).partition(" ")
            if int(lapses_at) > now:
                found.append(cls.model_validate_json(announcement))
            else:
                await redis.hdel(cls.directory, address)
        return found
