"""What tables of `hard` bots cost a table of people on the same node.

Run `python -m tests.bots.latency [SECONDS]`. Each case gets a fresh node and Redis on loopback.
"""

import asyncio
import gc
import os
import sys
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

from tests.harness.redis import RedisServer
from tests.harness.server import ServerProcess
from tests.harness.wire import Wire, level, seat_people, to_play

BOT_TABLES = 50
BOT_DELAY_SECONDS = 0.8
PAUSE_SECONDS = 0.02


async def open_bot_tables(hosts, bots):
    """Each has a host of its own, since one player's bots share a budget."""
    for wire in hosts:
        table = await wire.ok("create_table", seats=4, bots=[bots] * 3, options={"rounds": 12})
        await wire.ok("autopilot", table=table, on=True)
        await asyncio.sleep(BOT_DELAY_SECONDS / BOT_TABLES)  # Real tables are not in step.


async def time_cards(people, seconds):
    """Milliseconds from sending each card until all four people have seen it."""
    times, end = [], perf_counter() + seconds
    table = None
    while perf_counter() < end:
        if table is None or people[0].view(table)["result"]:
            table = await seat_people(people, rounds=12)
        wire = to_play(people, table)
        move = await wire.my_turn(table)
        start = perf_counter()
        await wire.ok("play", **move)
        await level(people, table)
        times.append((perf_counter() - start) * 1000)
        await asyncio.sleep(PAUSE_SECONDS)
    return times


async def measure(folder, bots, seconds):
    with RedisServer(folder) as redis:
        async with ServerProcess(
            folder, redis_url=redis.url, requests_per_second=1000, silence_seconds=3600
        ) as node:
            wires = [await (await Wire.open(node.url)).hello() for _ in range(4 + BOT_TABLES)]
            people, hosts = wires[:4], wires[4:]
            if bots:
                await open_bot_tables(hosts, bots)
            heard = sum(len(host.frames) for host in hosts)
            times = await time_cards(people, seconds)
            bot_cards = sum(len(host.frames) for host in hosts) - heard
            workers = psutil.Process(node.process.pid).children()
            search = sum(worker.cpu_times().user for worker in workers)
            for wire in wires:
                await wire.close()
    cuts = quantiles(times, n=100)
    print(
        f"{bots or 'no':6} bots: p50 {cuts[49]:.1f} ms, p95 {cuts[94]:.1f} ms, "
        f"p99 {cuts[98]:.1f} ms over {len(times)} cards; {bot_cards / seconds:.0f} bot cards/s, "
        f"{search:.0f} s of search; load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
    )


def main(seconds=30):
    gc.disable()  # Its pauses in this process would count against the server.
    for bots in (None, "normal", "hard"):
        with TemporaryDirectory() as folder:
            asyncio.run(measure(Path(folder), bots, float(seconds)))


if __name__ == "__main__":
    main(*sys.argv[1:])
