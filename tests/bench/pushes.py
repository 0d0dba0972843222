"""What 200 pushes a second cost a bystander on the same node.

Run `python -m tests.bench.pushes [SECONDS [RATE]]`. Everything is on loopback.
"""

import asyncio
import gc
import multiprocessing
import sys
from math import ceil
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from aiohttp import web

from tests.apps.stand_ins import Browser
from tests.harness.redis import RedisServer, free_port
from tests.harness.server import ServerProcess, eventually
from tests.harness.wire import Wire, level, seat_people, to_play
from tests.players.app import App

ANSWER_SECONDS, PAUSE_SECONDS = 0.1, 0.01
LEAD_SECONDS = 4
"""The first push follows its player's leaving by less than this."""
TABLES_EACH = 40
MOST_RATIO = 2


class Node(ServerProcess):
    command = (sys.executable, "-m", "blackbeard_server", "serve")


def stand_in(port, taken):
    async def take(request):
        await request.read()
        await asyncio.sleep(ANSWER_SECONDS)
        taken.value += 1
        return web.Response(status=201)

    app = web.Application()
    app.router.add_post("/{path:.*}", take)
    web.run_app(app, host="127.0.0.1", port=port, backlog=1024, print=None, access_log=None)


async def player_with_tables(node, origin):
    """Each table waits for their card."""
    wire = await (await Wire.open(node.url)).hello()
    await App(node, wire.token).ok("PUT", "/me/devices/a", json=Browser(origin).device)
    options, tables = {"turn_seconds": 3600, "bot_delay_ms": 0}, []
    for _ in range(TABLES_EACH):
        tables.append(await wire.ok("create_table", seats=3, bots=["easy"] * 2, options=options))
    for table in tables:
        await wire.my_turn(table)
    return [(wire, table) for table in tables]


async def leave(seats, rate):
    began = perf_counter()
    async with asyncio.TaskGroup() as group:
        for number, (wire, table) in enumerate(seats):
            await asyncio.sleep(began + number / rate - perf_counter())
            group.create_task(wire.ok("unwatch", table=table))


async def bystander(wires, seconds):
    """The time from each card to its `ok`."""
    waits, end, table = [], perf_counter() + seconds, None
    while perf_counter() < end:
        if table is None or wires[0].view(table)["result"]:
            table = await seat_people(wires, rounds=12, turn_seconds=0)
        move = await (wire := to_play(wires, table)).my_turn(table)
        asked = perf_counter()
        await wire.ok("play", **move)
        waits.append(perf_counter() - asked)
        await level(wires, table)
        await asyncio.sleep(PAUSE_SECONDS)
    return waits


def p99_ms(waits):
    return quantiles(waits, n=100, method="inclusive")[-1] * 1000


async def measure(node, origin, taken, seconds, rate):
    count = int((seconds + LEAD_SECONDS) * rate)
    players = [await player_with_tables(node, origin) for _ in range(ceil(count / TABLES_EACH))]
    seats = [seat for turn in zip(*players, strict=True) for seat in turn][:count]
    wires = [await (await Wire.open(node.url)).hello() for _ in range(3)]
    process = psutil.Process(node.process.pid)
    gc.disable()  # This process's pauses would count as the node's.

    async def window(seconds):
        began, cpu, before = perf_counter(), sum(process.cpu_times()[:2]), taken.value
        waits = await bystander(wires, seconds)
        took = perf_counter() - began
        return waits, (sum(process.cpu_times()[:2]) - cpu) / took, (taken.value - before) / took

    quiet, idle_cpu, _ = await window(seconds / 2)
    leaving = asyncio.create_task(leave(seats, rate))
    await bystander(wires, LEAD_SECONDS)
    busy, busy_cpu, sent = await window(seconds)
    await leaving
    await eventually(lambda: taken.value >= count, seconds=60)
    quiet += (await window(seconds / 2))[0]

    ratio = p99_ms(busy) / p99_ms(quiet)
    print(f"| Pushes taken a second | {sent:.0f} |")
    print(
        f"| The bystander's p99, quiet and busy | {p99_ms(quiet):.1f} and {p99_ms(busy):.1f} ms |"
    )
    print(f"| The node's CPU for a push | {(busy_cpu - idle_cpu) / sent * 1000:.2f} ms |")
    print(f"{taken.value} pushes for {count} turns; the p99 grew {ratio:.2f} times.")
    return taken.value == count and sent >= 0.97 * rate and ratio <= MOST_RATIO


async def main(seconds=20, rate=200):
    port, taken = free_port(), multiprocessing.Value("i", 0)
    service = multiprocessing.Process(target=stand_in, args=(port, taken), daemon=True)
    service.start()
    origin = f"http://127.0.0.1:{port}"
    settings = {"push_contact": "mailto:ops@example.org", "push_hosts": origin}
    with TemporaryDirectory() as folder, RedisServer(Path(folder)) as redis:
        async with Node(Path(folder), redis_url=redis.url, **settings) as node:
            return await measure(node, origin, taken, seconds, rate)


if __name__ == "__main__":
    if not asyncio.run(main(*map(float, sys.argv[1:]))):
        sys.exit(f"Pushes were late or repeated, or the p99 grew more than {MOST_RATIO} times.")
