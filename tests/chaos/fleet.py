"""Three real nodes on a Redis that syncs every write, and the faults that befall them."""

import asyncio
import json
import signal
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from tests.faults.cable import Cable
from tests.harness.redis import RedisServer
from tests.harness.server import ServerProcess
from tests.harness.topologies import Cluster

_EXPECTED_ERRORS = ("redis_away",)


@asynccontextmanager
async def start_fleet(folder, cluster):
    async with AsyncExitStack() as stack:
        # With no replicas, because a failover may lose moves and none may be lost here.
        store = Cluster(folder, durable=True, replicas=False) if cluster else None
        redis = stack.enter_context(store or RedisServer(folder, durable=True))
        nodes = [ServerProcess(folder, redis_url=redis.url, drain_seconds=3) for _ in range(3)]
        for node in nodes:
            stack.push_async_callback(node.kill)
        await asyncio.gather(*(node.start() for node in nodes))
        cables = [await stack.enter_async_context(Cable(node.port)) for node in nodes]
        yield Fleet(redis.url, store.servers if store else [redis], nodes, cables)


class Fleet:
    """Clients come in through the `cables`. Each fault takes its luck, and mends what it broke."""

    def __init__(self, redis_url, shards, nodes, cables):
        self.redis_url = redis_url
        self.shards = shards
        self.nodes = nodes
        self.cables = cables
        # Faults overlap, but no two have hold of one process.
        self._busy = {process: asyncio.Lock() for process in (*shards, *nodes)}

    async def keep_a_node(self):
        """Waits until another fault would leave a node up, however slowly the others start."""
        while sum(self._busy[node].locked() for node in self.nodes) > 1:
            await asyncio.sleep(0.1)

    async def kill_node(self, luck):
        await self._restart(luck, ServerProcess.kill)

    async def restart_node(self, luck):
        await self._restart(luck, ServerProcess.stop)

    async def freeze_node(self, luck):
        """Now and then for long enough to be taken for dead."""
        async with self._busy[node := luck.choice(self.nodes)]:
            node.process.send_signal(signal.SIGSTOP)
            await asyncio.sleep(luck.choice([1, 2, 5, 14]))
            node.process.send_signal(signal.SIGCONT)

    async def kill_redis(self, luck):
        async with self._busy[redis := luck.choice(self.shards)]:
            redis.kill()
            await asyncio.sleep(luck.uniform(0, 2))
            await asyncio.to_thread(redis.start)

    async def freeze_redis(self, luck):
        async with self._busy[redis := luck.choice(self.shards)]:
            redis.freeze()
            await asyncio.sleep(luck.uniform(1, 5))
            redis.thaw()

    async def flush_scripts(self, luck):
        async with self._busy[redis := luck.choice(self.shards)]:
            redis.call("SCRIPT", "FLUSH")

    async def drop_subscriptions(self, luck):
        async with self._busy[redis := luck.choice(self.shards)]:
            redis.call("CLIENT", "KILL", "TYPE", "pubsub")

    async def cut_sockets(self, luck):
        for strand in self._some_sockets(luck):
            strand.cut()

    async def stall_sockets(self, luck):
        """What was sent meanwhile arrives afterwards, often behind its own repeat."""
        seconds, strands = luck.uniform(2, 7), self._some_sockets(luck)
        for strand in strands:
            strand.stall()
        await asyncio.sleep(seconds)
        for strand in strands:
            strand.resume()

    def complaints(self):
        """Whatever shows that a node itself failed."""
        found = [f"a node exited with {n.process.returncode}" for n in self.nodes if _has_exited(n)]
        for line in (line for node in self.nodes for line in node.log.read_text().splitlines()):
            entry = json.loads(line) if line.startswith("{") else {}
            unexpected = entry.get("level") == "error" and entry["event"] not in _EXPECTED_ERRORS
            if unexpected or "Traceback" in line:
                found.append(line)
        return found

    async def _restart(self, luck, end):
        async with self._busy[node := luck.choice(self.nodes)]:
            if _has_exited(node):
                raise RuntimeError(f"A node exited by itself: see {node.log}")
            await end(node)
            await asyncio.sleep(luck.uniform(0, 1))
            while _has_exited(node):
                # It refuses to start while Redis is away, so try again as a supervisor would.
                with suppress(AssertionError):
                    await node.start()

    def _some_sockets(self, luck):
        strands = [strand for cable in self.cables for strand in cable.strands]
        return luck.sample(strands, len(strands) // 3)


FAULTS = (
    Fleet.kill_node,
    Fleet.restart_node,
    Fleet.freeze_node,
    Fleet.kill_redis,
    Fleet.freeze_redis,
    Fleet.flush_scripts,
    Fleet.drop_subscriptions,
    Fleet.cut_sockets,
    Fleet.stall_sockets,
)


def _has_exited(node):
    return node.process.returncode is not None
