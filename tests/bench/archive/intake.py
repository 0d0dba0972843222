"""How fast one node takes in a backlog, what that costs a table in play, and the bytes on disk."""

import asyncio
from random import Random
from statistics import quantiles
from time import perf_counter

import psutil

from blackbeard_server.store.redis import keys
from tests.archive.club import Club, put, settle
from tests.archive.databases import Sqlite
from tests.bench.archive.games import game, member, story
from tests.bench.listing import PlainNode
from tests.harness.server import node_in_process
from tests.harness.wire import Wire, level, seat_people, to_play

MOST_BYTES, LEAST_A_SECOND, MOST_SLOWDOWN = 4000, 200, 2
_QUIET_SECONDS, _PAUSE_SECONDS = 10, 0.01


async def end_games(redis, count):
    """On a node with no archive. Each player has 20 of them."""
    luck, tables = Random(1), []
    async with node_in_process(redis.url) as node:
        lobby = (await Club.found(node)).lobby.id
        for number in range(count):
            players = [member(lobby, n) for n in luck.sample(range(count // 5), 4)]
            tables.append(game(number, players, node.clock.now() - (count - number) * 1000))
        for start in range(0, count, 50):
            some = await asyncio.gather(*(put(node, table) for table in tables[start : start + 50]))
            await settle(node, *some)
    with redis.client() as client:
        for table in tables:
            key = keys.key(keys.partition_of(table.id), f"table:{table.id}")
            client.hset(key, "timeline", story(table))
        for partition in range(keys.PARTITIONS):  # Or the node would find them before its time.
            client.set(keys.key(partition, "archive:searched"), 1)
    return tables


async def p99_ms(wires, going_on):
    """From sending a card to its `ok`."""
    times, table = [], None
    while going_on():
        if table is None or wires[0].latest[table]["view"]["status"] == "ended":
            table = await seat_people(wires, rounds=12, turn_seconds=0)
        wire = to_play(wires, table)
        move, began = await wire.my_turn(table), perf_counter()
        await wire.ok("play", **move)
        times.append(perf_counter() - began)
        await level(wires, table)
        await asyncio.sleep(_PAUSE_SECONDS)
    return 1000 * quantiles(times, n=100)[-1]


def bytes_in(database):
    if isinstance(database, Sqlite):
        return database.file.stat().st_size
    return int(database.run("SELECT pg_database_size(current_database())"))


async def measure(folder, redis, database, count):
    tables = await end_games(redis, count)
    settings = {"redis_url": redis.url, "archive_url": database.url, "requests_per_second": 1000}
    async with PlainNode(folder, **settings) as node:
        wires = [await (await Wire.open(node.url)).hello() for _ in range(4)]
        empty, end = bytes_in(database), perf_counter() + min(_QUIET_SECONDS, count / 250)
        quiet = await p99_ms(wires, lambda: perf_counter() < end)

        queues = [keys.key(partition, "archive:backlog") for partition in range(keys.PARTITIONS)]
        with redis.client() as client:
            queueing = client.pipeline(transaction=False)
            for table in tables:
                queueing.zadd(queues[keys.partition_of(table.id)], {table.id: 0})
            queueing.execute()
            began, process = perf_counter(), psutil.Process(node.process.pid)
            spent = -sum(process.cpu_times()[:2])
            busy = await p99_ms(wires, lambda: client.exists(*queues))
        rate = count / (perf_counter() - began)
        spent += sum(process.cpu_times()[:2])
        for wire in wires:
            await wire.close()
    assert int(database.run("SELECT count(*) FROM games")) >= count
    size = (bytes_in(database) - empty) / count
    return [
        ("bytes a game, with its indexes", f"{size:,.0f}", size < MOST_BYTES),
        (
            "games taken in a second",
            f"{rate:.0f}, for {1000 * spent / count:.1f} ms of CPU each",
            rate >= LEAST_A_SECOND,
        ),
        (
            "a bystander's p99 meanwhile",
            f"{busy:.1f} ms against {quiet:.1f} ms",
            busy <= MOST_SLOWDOWN * quiet,
        ),
    ]
