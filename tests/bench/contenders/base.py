"""What a scenario needs of any server: to start it, seat a table and play a card there."""

import asyncio
import itertools
import signal
import tempfile
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from pathlib import Path

from blackbeard_server.support.failure import Failure
from blackbeard_tools.loadtest.crowd import for_each
from tests.bench import machine
from tests.bench.wire import Wire

SEATS = 4
_AT_ONCE = 50
_numbers = itertools.count()


class Table:
    """Four players, each of whom plays the first legal card that the server offers them."""

    def __init__(self, server):
        self.server = server
        self.wires = []
        self.turn = 0
        self._number = next(_numbers)
        self._awaited = set()
        self._all_told = None
        self._failure = None

    async def seat(self):
        """Connects the players, and returns once the first card may be played."""
        raise NotImplementedError

    def send_card(self):
        raise NotImplementedError

    def hear(self, wire, message):
        """Calls `told` if the message is the news that the table is waiting for."""
        raise NotImplementedError

    async def prepare(self):
        """Does what must come before the next card, and is no part of its latency."""

    async def move(self):
        """Plays a card, and returns when everyone at the table has been told."""
        self.turn += 1
        news = self.expect_news()
        self.send_card()
        await news

    def expect_news(self):
        if self._failure:
            raise self._failure
        self._awaited = set(self.wires)
        self._all_told = asyncio.get_running_loop().create_future()
        return self._all_told

    def told(self, wire):
        self._awaited.discard(wire)
        if not self._awaited and not self._all_told.done():
            self._all_told.set_result(None)

    def fail(self, cause):
        self._failure = Failure(f"A table failed at turn {self.turn}: {cause}")
        if self._all_told and not self._all_told.done():
            self._all_told.set_exception(self._failure)

    async def connect(self, path):
        ports = self.server.ports
        place = self._number if self.server.hashed else len(self.wires)
        self.wires.append(wire := await Wire.open(ports[place % len(ports)], path))
        wire.on_lost = partial(self.fail, "the server closed a socket")
        return wire

    async def await_deal(self):
        dealt = self.expect_news()
        for wire in self.wires:
            wire.listen(partial(self.hear, wire))
        await dealt

    def close(self):
        for wire in self.wires:
            wire.close()


class Server:
    table_type = Table
    redis = None
    warm_up = 1
    hashed = False
    """Whether a table's seats share a node, as behind a proxy that hashes `/ws?table=ID`."""

    def __init__(self):
        self.programs = []
        self.tables = []

    def set_up(self, folder, stack):
        """Gives the programs to run."""
        raise NotImplementedError

    async def settle(self):
        """Lets go of garbage, before memory is read."""

    @asynccontextmanager
    async def running(self):
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="bench-")))
            stack.callback(self.close_tables)
            self.programs = self.set_up(folder, stack)
            self.ports = [program.port for program in self.programs]
            for program in self.programs:
                stack.callback(program.kill)
                await program.start()
            yield self

    async def seat_tables(self, count, table_type=None):
        tables = [(table_type or self.table_type)(self) for _ in range(count)]
        self.tables += tables
        await at_each(tables, lambda table: table.seat())
        return tables

    def close_tables(self):
        while self.tables:
            self.tables.pop().close()

    def cpu_seconds(self):
        return sum(machine.cpu_seconds(pid) for program in self.programs for pid in program.pids)

    def redis_cpu_seconds(self):
        return machine.cpu_seconds(self.redis.process.pid) if self.redis else 0

    async def resident_bytes(self):
        await self.settle()
        return sum(machine.resident_bytes(program.pid) for program in self.programs)


class Peer(Server):
    """A script in servers/, on Node."""

    warm_up = 4  # For its compiler.

    def __init__(self, script, *arguments):
        super().__init__()
        self._command = [
            machine.node(),
            "--expose-gc",
            machine.SERVERS / script,
            "{port}",
            *arguments,
        ]

    def set_up(self, folder, stack):
        return [machine.Program(folder, *self._command, NODE_ENV="production")]

    async def settle(self):
        self.programs[0].process.send_signal(signal.SIGUSR2)
        await asyncio.sleep(1)


async def at_each(tables, act):
    await for_each(tables, act, _AT_ONCE)


def first_legal(message):
    """The first card of a JSON message's `legal`, if it has one. Parsing it all costs too much."""
    start = message.rfind(b'"legal":["')
    return start >= 0 and message[start + 10 : message.index(b'"', start + 10)]
