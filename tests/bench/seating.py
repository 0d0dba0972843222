"""How many people quick match seats in a second, on one node.

Run `python -m tests.bench.seating [PEOPLE [WINDOWS]]`. In each window that many new, rated guests
connect, and then ask for a seat at four, 400 at a time. The node has a core to itself and its
default limit on lag; the clients and Redis share the other. Any refusal is sent again, and counted.
"""

import asyncio
import gc
import json
import os
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from blackbeard_server.store.redis import keys
from tests.bench.machine import LOAD_CORE, Program, cpu_seconds
from tests.bench.wire import HOST, Wire
from tests.harness.redis import RedisServer

TARGETS = {0: 1000, 20: 200}
"""Seats a second, by the milliseconds of a round trip to Redis."""
AT_ONCE = 400


class Relay(asyncio.Protocol):
    """One end of a connection whose bytes take `seconds` each way."""

    def __init__(self, seconds, port=None, other=None):
        self._seconds, self._port, self._other = seconds, port, other
        self._sending = asyncio.Queue()

    def connection_made(self, transport):
        self.transport = transport
        self._carrier = asyncio.create_task(self._carry())

    def data_received(self, data):
        self._sending.put_nowait((perf_counter() + self._seconds, data))

    def connection_lost(self, exc):
        self._carrier.cancel()
        if self._other:
            self._other.transport.close()

    async def _carry(self):
        if self._other is None:
            far = partial(Relay, self._seconds, other=self)
            _, self._other = await asyncio.get_running_loop().create_connection(
                far, HOST, self._port
            )
        while True:
            due, data = await self._sending.get()
            await asyncio.sleep(due - perf_counter())
            self._other.transport.write(data)


async def ask(wire, refusals, **request):
    while True:
        wire.send(json.dumps(request).encode())
        while (frame := await wire.receive()).startswith(b'{"type":"update"'):
            pass
        if (reply := json.loads(frame))["type"] != "error":
            return reply
        assert reply["retry_after_ms"] is not None, reply
        refusals[reply["code"]] += 1
        await asyncio.sleep(reply["retry_after_ms"] / 1000)


async def in_turn(jobs, at_once):
    """Runs the coroutines, so many at a time, and gives their results in any order."""

    async def worker():
        return [await job for job in jobs]

    return [r for done in await asyncio.gather(*(worker() for _ in range(at_once))) for r in done]


async def greet(node):
    while True:
        try:
            wire = await Wire.open(node.port, "/ws")
            break
        except ConnectionError as error:
            if "503" not in str(error):  # A node that lags takes no connections for a moment.
                raise
            await asyncio.sleep(1)
    welcome = await ask(wire, Counter(), type="hello", protocol=1, deltas=True)
    return wire, welcome["player"]["id"]


async def window(node, redis, count):
    """Seats a second; the node's and Redis's CPU for each, in ms; full tables' share; refusals."""
    people, chance = await in_turn((greet(node) for _ in range(count)), 50), Random(1)
    with redis.client() as client, client.pipeline(transaction=False) as ratings:
        for _, player in people:
            profile = keys.key(keys.partition_of(player), f"profile:{player}")
            ratings.hset(profile, "rating", round(chance.gauss(1500, 200)))
        ratings.execute()
    refusals, pids = Counter(), (node.pid, redis.process.pid)
    before, start = list(map(cpu_seconds, pids)), perf_counter()
    seats = await in_turn((ask(wire, refusals, type="quick_match") for wire, _ in people), AT_ONCE)
    rate = count / (perf_counter() - start)
    costs = [(cpu_seconds(pid) - was) * 1000 / count for pid, was in zip(pids, before, strict=True)]
    full = sum(size for size in Counter(seat["table"] for seat in seats).values() if size == 4)
    for wire, _ in people:
        wire.close()
    return rate, *costs, full / count, refusals.total()


async def measure(folder, away_ms, count):
    with RedisServer(folder, durable=True) as redis:
        relay = partial(Relay, away_ms / 2000, redis.port)
        async with await asyncio.get_running_loop().create_server(relay, HOST) as far:
            port = far.sockets[0].getsockname()[1] if away_ms else redis.port
            node = Program(
                *(folder, sys.executable, "-P", "-m", "blackbeard_server", "serve"),
                *("--port", "{port}", "--redis-url", f"redis://{HOST}:{port}"),
            )
            await node.start()
            try:
                return await window(node, redis, count)
            finally:
                node.kill()


async def main(count=4000, windows=5):
    print(
        "| Redis away | seats a second | node CPU a seat | Redis CPU | at full tables | refused |"
    )
    print("| --- | --- | --- | --- | --- | --- |")
    met = True
    for away_ms, target in TARGETS.items():
        with TemporaryDirectory() as folder:
            runs = [await measure(Path(folder), away_ms, count) for _ in range(windows)]
        rates = [run[0] for run in runs]
        rate, node, redis, full, refused = map(median, zip(*runs, strict=True))
        print(
            f"| {away_ms} ms | {rate:.0f} ({min(rates):.0f} to {max(rates):.0f}) | {node:.2f} ms "
            f"| {redis:.2f} ms | {full:.1%} | {refused:.0f} |",
            flush=True,
        )
        met &= rate >= target
    return met


if __name__ == "__main__":
    os.sched_setaffinity(0, {LOAD_CORE})
    gc.disable()
    if not asyncio.run(main(*map(int, sys.argv[1:]))):
        sys.exit(f"Under the target of {TARGETS[0]} seats a second, or {TARGETS[20]} at 20 ms.")
