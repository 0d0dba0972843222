"""The waits and the company that quick match gives, beside first come, first served.

Run `python -m tests.matchmaking.simulation`. It is seeded, and drives the server's own pool in a
Redis on loopback, on a clock that jumps from one arrival to the next.
"""

import asyncio
from pathlib import Path
from random import Random
from statistics import fmean, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.tables.match_pool import MatchPool
from blackbeard_server.table import seating
from blackbeard_server.table.opening import QUICK_MATCH_WAIT_MS, open_quick_table
from blackbeard_server.table.presence import set_presence
from blackbeard_server.table.state import Player, Skill
from blackbeard_server.table.step import step
from tests.harness.redis import RedisServer

SEATS = 4
MEAN, DEVIATION = 1500, 200


class Arrival(NamedTuple):
    at: int
    rating: int


class Figures(NamedTuple):
    mean_wait: float
    p99_wait: float
    longest_wait: float
    spread: float
    """The mean gap between a table's highest and lowest rating."""
    bots: float
    """Their share of the seats."""


def arrivals(per_second, count):
    chance, at = Random(1), 0.0
    for _ in range(count):
        at += chance.expovariate(per_second) * 1000
        yield Arrival(int(at), round(chance.gauss(MEAN, DEVIATION)))


def first_come_first_served(people):
    tables = []
    for person in people:
        if not tables or len(tables[-1]) == SEATS or person.at >= _closes(tables[-1]):
            tables.append([])
        tables[-1].append(person)
    return tables


class JumpingClock:
    time = 0

    def now(self):
        return self.time


async def by_the_pool(people, redis):
    redis.call("FLUSHALL")
    database, clock = Database(redis.url), JumpingClock()
    pool, tables, seated = MatchPool(database, clock), {}, {}
    for number, person in enumerate(people):
        clock.time = now = person.at
        player = Player(f"p{number}", "Player", skill=Skill(person.rating, 0))
        table_id, _ = await pool.claim(SEATS, player.id, person.rating, (), f"T{number}")
        table = tables.get(table_id) or open_quick_table(table_id, "seed", now, SEATS)
        assert now < table.starts_at
        table = seating.join(table, now, player).table
        everyone = {seat.player.id for seat in table.seats if seat.player}
        tables[table_id] = step(
            table, now, lambda t, n, e=everyone: set_presence(t, n, "", e)
        ).table
        pool.report(tables[table_id], player.id)
        seated.setdefault(table_id, []).append(person)
    await database.close()
    return list(seated.values())


def figures(tables):
    """Leaves out the tables that were still open when people stopped coming."""
    end = max(table[-1].at for table in tables)
    tables = [table for table in tables if _closes(table) <= end]
    waits = [
        ((table[-1].at if len(table) == SEATS else _closes(table)) - person.at) / 1000
        for table in tables
        for person in table
    ]
    ratings = [[person.rating for person in table] for table in tables]
    spread = fmean(max(table) - min(table) for table in ratings)
    bots = 1 - len(waits) / (SEATS * len(tables))
    return Figures(fmean(waits), quantiles(waits, n=100)[-1], max(waits), spread, bots)


def _closes(table):
    return table[0].at + QUICK_MATCH_WAIT_MS


async def main():
    print("| arrivals a second | matching | mean wait | p99 | longest | spread | bots' seats |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    with TemporaryDirectory() as folder, RedisServer(Path(folder)) as redis:
        for per_second in (0.1, 1, 10, 100):
            people = list(arrivals(per_second, 12_000))
            for name, tables in (
                ("first come, first served", first_come_first_served(people)),
                ("quick match", await by_the_pool(people, redis)),
            ):
                *waits, spread, bots = figures(tables)
                seconds = " | ".join(f"{wait:.2f} s" for wait in waits)
                print(f"| {per_second} | {name} | {seconds} | {spread:.0f} | {bots:.1%} |")


if __name__ == "__main__":
    asyncio.run(main())
