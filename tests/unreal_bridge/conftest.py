from contextlib import AsyncExitStack

import pytest

from tests.unreal_bridge.nodes import running_node


@pytest.fixture
async def start_node(tmp_path, stores, servers):
    async with AsyncExitStack() as stack:
        yield lambda **settings: stack.enter_async_context(
            running_node(tmp_path, stores.redis, servers.redis_url, **settings)
        )
