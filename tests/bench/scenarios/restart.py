"""Every client reconnects at once after a restart."""

import asyncio
import json
import time
from functools import partial

from blackbeard_client._backoff import backoff
from blackbeard_server.support.failure import Failure
from tests.bench.contenders.base import SEATS, at_each
from tests.bench.contenders.blackbeard import BlackbeardTable
from tests.bench.window import Meter, profiling
from tests.bench.wire import Wire

_REPLY_SECONDS = 8
_PING_SECONDS = _REPLY_SECONDS / 2
_PATIENCE_SECONDS = 45


class Seat:
    """Comes back as the client libraries do: their back-off, timeout, requests and pings.

    Ten thousand of the libraries' own clients would measure the load's core, not the server.
    """

    def __init__(self, table, number):
        self.table = table
        self.number = number
        self.resumed_at = None
        self.attempts = 0
        self.lost = asyncio.Event()
        table.wires[number].on_lost = self.lost.set

    async def come_back(self):
        await self.lost.wait()
        while self.resumed_at is None:
            await asyncio.sleep(backoff(self.attempts))
            self.attempts += 1
            try:
                await self._resume()
            except OSError:  # A timeout is one too.
                self.table.wires[self.number].close()

    async def _resume(self):
        table = self.table
        async with asyncio.timeout(_REPLY_SECONDS):
            wire = table.wires[self.number] = await Wire.open(table.server.ports[0], "/ws")
            await _ask(wire, "hello", protocol=1, deltas=True, token=table.tokens[self.number])
        async with asyncio.timeout(_REPLY_SECONDS):
            resync, *_ = await _ask(wire, "watch", table=table.id)
        if json.loads(resync)["you"]["seat"] != self.number:
            raise Failure("A player came back to another seat.")
        self.resumed_at = time.perf_counter()
        table.hear(wire, resync)
        wire.listen(partial(table.hear, wire))
        asyncio.get_running_loop().call_later(_PING_SECONDS, _keep_pinging, wire)


def _keep_pinging(wire):
    wire.send(b'{"type":"ping"}')
    asyncio.get_running_loop().call_later(_PING_SECONDS, _keep_pinging, wire)


async def _ask(wire, kind, **fields):
    """Gives the updates that came before the reply. Asks again when the server says to."""
    updates = []
    while True:
        wire.send(json.dumps({"type": kind, **fields}).encode())
        while (message := await wire.receive()).startswith(b'{"type":"update"'):
            updates.append(message)
        if not message.startswith(b'{"type":"error"'):
            return updates
        if (wait := json.loads(message)["retry_after_ms"]) is None:
            raise Failure(f"A returning player was refused: {message.decode()}")
        await asyncio.sleep(wait / 1000)


class UnhurriedTable(BlackbeardTable):
    """No card is played for a seat that is away, so each must come back for its table to go on."""

    turn_seconds = 600


async def restart(server, plan):
    tables = await server.seat_tables(plan.sized(2500), UnhurriedTable)
    await at_each(tables, lambda table: table.move())
    seats = [Seat(table, number) for table in tables for number in range(SEATS)]
    [node] = server.programs
    async with asyncio.TaskGroup() as group:
        returns = [group.create_task(seat.come_back()) for seat in seats]
        signalled = time.perf_counter()
        await node.stop()
        stopped = time.perf_counter()
        await node.start()
        started, meter = time.perf_counter(), Meter(server)
        with profiling(server, plan):
            await asyncio.wait(returns, timeout=_PATIENCE_SECONDS)
        figures = meter.shares()
        for task in returns:
            task.cancel()
    times = sorted(seat.resumed_at - started for seat in seats if seat.resumed_at)
    if not times:
        raise Failure("Nobody resumed.")
    if len(times) == len(seats):
        await at_each(tables, lambda table: table.move())
    return figures | {
        "clients": len(seats),
        "stranded": len(seats) - len(times),
        "drain_s": stopped - signalled,
        "start_s": started - stopped,
        "half_s": times[len(times) // 2],
        "all_s": times[-1],
        "outage_s": times[-1] + started - signalled,
        "attempts": sum(seat.attempts for seat in seats) / len(seats),
    }
