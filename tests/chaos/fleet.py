"""Three servers on one store and archive, and the faults that befall them and their clients."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import psutil

from tests.chaos.stores import STORES
from tests.faults.cable import Cable
from tests.harness.postgres import PostgresServer
from tests.harness.server import ServerProcess, eventually

ADMIN_TOKEN = "the token of the chaos run's operator"
_EXPECTED_ERRORS = ("redis_away", "archive_away")
_MOST_STARTS = 60


@asynccontextmanager
async def start_fleet(folder, kind):
    async with AsyncExitStack() as stack:
        store = STORES[kind](folder)
        stack.enter_context(store.redis)
        await store.prepare()
        settings = {"redis_url": store.url, "replicas": store.replicas, "drain_seconds": 3}
        database = stack.enter_context(PostgresServer(durable=True))
        settings |= {"archive_url": database.new_database(), "admin_token": ADMIN_TOKEN}
        nodes = [ServerProcess(folder, workers=workers, **settings) for workers in (1, 1, 2)]
        for node in nodes:
            stack.push_async_callback(node.kill)
        await asyncio.gather(*map(_start, nodes))
        cables = [await stack.enter_async_context(Cable(node.port)) for node in nodes]
        yield Fleet(store, database, nodes, cables)


class Fleet:
    """Clients come in through the `cables`. Each fault takes its luck, and mends what it broke."""

    def __init__(self, store, database, nodes, cables):
        self.store = store
        self.database = database
        self.nodes = nodes
        self.cables = cables
        # Faults overlap, but no two have hold of one process.
        self._busy = {node: asyncio.Lock() for node in nodes}
        self._of_nodes = self.kill_node, self.restart_node, self.freeze_node
        self._of_archive, self._archive_busy = (
            (self.kill_archive, self.freeze_archive),
            asyncio.Lock(),
        )
        of_sockets = self.cut_sockets, self.stall_sockets
        self.faults = (*self._of_nodes, *of_sockets, *self._of_archive, *store.faults)

    def can_take(self, fault):
        """One node is always left up, however slowly the others start."""
        if fault in self._of_nodes:
            return len(self._spared()) > 1
        if fault in self._of_archive:
            return not self._archive_busy.locked()
        return fault not in self.store.faults or not self.store.busy.locked()

    async def kill_node(self, luck):
        await self._restart(luck, ServerProcess.kill)

    async def restart_node(self, luck):
        await self._restart(luck, ServerProcess.stop)

    async def freeze_node(self, luck):
        """Now and then for long enough to be taken for dead."""
        async with self._busy[node := luck.choice(self._spared())]:
            server = psutil.Process(node.process.pid)
            frozen = luck.choice(server.children()) if node.settings["workers"] > 1 else server
            frozen.suspend()
            try:
                await asyncio.sleep(luck.choice([1, 2, 5, 14]))
            finally:
                frozen.resume()

    async def kill_archive(self, luck):
        async with self._archive_busy:
            await asyncio.to_thread(self.database.kill)
            await asyncio.sleep(luck.uniform(1, 12))
            await asyncio.to_thread(self.database.start)

    async def freeze_archive(self, luck):
        async with self._archive_busy:
            self.database.freeze()
            await asyncio.sleep(luck.uniform(1, 8))
            self.database.thaw()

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
        async with self._busy[node := luck.choice(self._spared())]:
            if _has_exited(node):
                raise RuntimeError(f"A node exited by itself: see {node.log}")
            await end(node)
            await asyncio.sleep(luck.uniform(0, 1))
            await _start(node)

    def _spared(self):
        return [node for node in self.nodes if not self._busy[node].locked()]

    def _some_sockets(self, luck):
        strands = [strand for cable in self.cables for strand in cable.strands]
        return luck.sample(strands, len(strands) // 3)


async def _start(node):
    """It refuses to start while Redis is away, so try again as a supervisor would."""
    for _ in range(_MOST_STARTS):
        # One worker may be ready while another gives up, and that ends the whole server.
        expected = _nodes_started(node) + node.settings["workers"]
        with suppress(AssertionError):
            await node.start()
            await eventually(lambda n=expected: _has_exited(node) or _nodes_started(node) >= n, 90)
            if not _has_exited(node):
                return
    raise RuntimeError(f"A node would not start: see {node.log}")


def _nodes_started(node):
    return node.log.read_text().count('"node_started"') if node.log.exists() else 0


def _has_exited(node):
    return node.process.returncode is not None
