from contextlib import AsyncExitStack

import pytest

from tests.faults.cable import Cable
from tests.harness.server import eventually, node_in_process


@pytest.fixture
async def stack(redis):
    """Ends what a test starts, before its Redis goes."""
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def start_node(stack, redis, clock):
    """Starts a node that reaches Redis through a `cable` of its own."""

    async def start(**settings):
        cable = await stack.enter_async_context(Cable(redis.port))
        url = f"redis://127.0.0.1:{cable.port}"
        settings = {"drain_seconds": 0.1} | settings
        node = await stack.enter_async_context(node_in_process(url, clock, **settings))
        node.cable = cable
        await eventually(lambda: cable.subscriptions)
        return node

    return start


@pytest.fixture
async def east(start_node):
    return await start_node()


@pytest.fixture
async def west(start_node):
    return await start_node()
