"""Two nodes on one store, whose time the test moves."""

from contextlib import AsyncExitStack, asynccontextmanager

from tests.harness.server import MovableClock, node_in_process


class Pair:
    def __init__(self, east, west):
        self.east, self.west = self.nodes = east, west
        self.clock = east.clock

    async def pass_time(self, seconds):
        """Wakes what is then overdue. Neither node takes the leap for the other's death."""
        self.clock.advance(seconds=seconds)
        for node in self.nodes * 2:
            await node.parts.live.heartbeat.beat()
        await self.east.parts.live.tables.sweep()


@asynccontextmanager
async def pair_of_nodes(redis_url, **settings):
    clock, settings = MovableClock(), {"drain_seconds": 0.1} | settings
    async with AsyncExitStack() as stack:
        nodes = [node_in_process(redis_url, clock, **settings) for _ in range(2)]
        yield Pair(*[await stack.enter_async_context(node) for node in nodes])
