"""The nodes' capacity in Redis. An announcement that isn't renewed lapses, so a dead node drops out."""

from redis.asyncio import Redis

from core.replies import Wire

_NODES = "render:nodes"
_LAPSE_SECONDS = 6


class Node(Wire):
    url: str
    secret: str
    """Opens a lease. Only those who can read Redis have it."""
    slots: int
    leased: int
    ready: int
    """Instances that can be leased now."""
    only_address: str | None = None
    """Set when its instances can be reached on this loopback address alone."""


async def announce(redis: Redis, node: Node) -> None:
    now, _ = await redis.time()
    await redis.hset(_NODES, node.url, f"{now + _LAPSE_SECONDS} {node.model_dump_json()}")


async def withdraw(redis: Redis, url: str) -> None:
    await redis.hdel(_NODES, url)


async def announced_nodes(redis: Redis) -> list[Node]:
    """The least loaded first."""
    now, _ = await redis.time()
    nodes = []
    for url, entry in (await redis.hgetall(_NODES)).items():
        lapses_at, _, node = str(entry).partition(" ")
        if int(lapses_at) > now:
            nodes.append(Node.model_validate_json(node))
        else:
            await withdraw(redis, str(url))
    return sorted(nodes, key=lambda node: (node.leased / node.slots, -node.ready))
