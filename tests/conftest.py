from contextlib import AsyncExitStack

import pytest
import structlog

from tests.harness.redis import RedisServer
from tests.harness.server import MovableClock, node_in_process
from tests.harness.wire import Wire

pytest_plugins = ["tests.harness.needs", "tests.harness.contract"]

# The default shows locals, which holds up the event loop for seconds.
structlog.configure(
    [structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback)]
)


@pytest.fixture
def redis(tmp_path):
    """A real server of this test's own."""
    with RedisServer(tmp_path) as server:
        yield server


@pytest.fixture
def clock():
    """Shared by all of a test's nodes."""
    return MovableClock()


@pytest.fixture
async def start_node(redis, clock):
    """Starts a node in this process, with keywords as its settings."""
    async with AsyncExitStack() as stack:

        async def start(**settings):
            settings.setdefault("drain_seconds", 2)
            return await stack.enter_async_context(node_in_process(redis.url, clock, **settings))

        yield start


@pytest.fixture
async def server(start_node):
    return await start_node()


@pytest.fixture
async def connect():
    """`await connect(node, **hello)` gives a welcomed `Wire`; with `hello=False`, a silent one."""
    wires = []

    async def connect(node, hello=True, headers=None, **fields):
        wires.append(wire := await Wire.open(node.url, additional_headers=headers))
        return await wire.hello(**fields) if hello else wire

    yield connect
    for wire in wires:
        wire.socket.transport.abort()
        await wire.close()
