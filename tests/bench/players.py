"""What stored players cost: `python -m tests.bench.players [PLAYERS ON THE LEADERBOARD]`.

It starts a node and a Redis on loopback, and exits with 1 if a limit is broken.
"""

import asyncio
import secrets
import sys
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx
import structlog
from msgspec.structs import replace

from blackbeard_server.live_tables.ids import new_table_id
from blackbeard_server.players.complaints import MOST_BLOCKS
from blackbeard_server.store.friends.friends import MOST_ASKING, MOST_FRIENDS
from blackbeard_server.store.redis import keys
from blackbeard_server.table.rating import NEWCOMER
from blackbeard_server.table.state import Player
from tests.harness.redis import RedisServer
from tests.harness.server import node_in_process
from tests.harness.wire import Wire, play_cards, seat_people
from tests.players.games import copy_for, finish, rated_scene

MOST_KIB = 32
MOST_KIB_WITH_FULL_LISTS = 48
SAME = 1.15
"""A ratio of times up to this is noise."""
NEARLY_SAME = 1.3
"""For a leaderboard, where finding a rank grows with the logarithm of its size."""
_SAMPLES = 300
_UNLIMITED = {"requests_per_second": 100_000, "request_burst": 100_000}


def guest():
    return Player(f"g_{secrets.token_hex(10)}", "Anne Bonny", skill=NEWCOMER)


def user():
    """With the longest name and outside id."""
    return Player(f"u_{secrets.token_hex(12)}", "海" * 32, "0" * 16, "x" * 256, skill=NEWCOMER)


async def veteran(node, games, seats=4, new=guest):
    """Each of their games is rated, and against strangers."""
    player, game, now = new(), finish(rated_scene(*[1500] * seats)), node.clock.now()
    game = replace(game, game=replace(game.game, scores=game.game.scores * 12))
    for number in range(games):
        people = [player, *(new() for _ in range(seats - 1))]
        table = copy_for(game, people, new_table_id(), now - (games - number) * 3_600_000)
        await node.parts.players.results.count(table)
    return player


def kib_of(redis, player):
    own = redis.call("KEYS", f"*{player.id}")
    return sum(redis.call("MEMORY", "USAGE", key, "SAMPLES", 0) for key in own) / 1024


async def medians_ms(*calls):
    """In turn, so that a slow spell on the machine is shared between them."""
    times = [[] for _ in calls]
    for _ in range(_SAMPLES):
        for own, call in zip(times, calls, strict=True):
            start = perf_counter()
            await call()
            own.append(perf_counter() - start)
    return [1000 * median(own) for own in times]


def same_time(what, few, many, most=SAME):
    return what, f"{many:.2f} ms against {few:.2f} ms", many / few <= most


async def storage(node, redis):
    before = redis.call("DBSIZE")
    for _ in range(100):
        await (await (await Wire.open(node.url)).hello(name="Anne")).close()
    added = redis.call("DBSIZE") - before
    yield "100 guests who only say hello", f"{added} keys", added == 0

    kib = kib_of(redis, await veteran(node, 200))
    yield "a guest with 200 games at four seats", f"{kib:.1f} KiB", kib <= MOST_KIB
    largest = await veteran(node, 250, seats=6, new=user)
    for _ in range(MOST_BLOCKS):
        await node.parts.players.profiles.block(largest, node.clock.now(), user().id, MOST_BLOCKS)
    for _ in range(MOST_FRIENDS):
        await node.parts.players.friends.put(largest, user().id)
    for _ in range(MOST_ASKING):
        await node.parts.players.friends.put(user(), largest.id)
    kib = kib_of(redis, largest)
    what = "the most: a lobby's user with 200 games at six seats, and all their lists full"
    yield what, f"{kib:.1f} KiB", kib <= MOST_KIB_WITH_FULL_LISTS


async def reads(node, http):
    tokens = [node.parts.players.tokens.issue(await veteran(node, games)) for games in (20, 200)]
    wires = [await Wire.open(node.url) for _ in tokens]

    def page(token):
        headers = {"Authorization": f"Bearer {token}"}
        return lambda: get(http, f"{node.http}/v1/me/tables?limit=20", "tables", 20, headers)

    hellos = [lambda n=n: wires[n].hello(token=tokens[n]) for n in range(2)]
    yield same_time("`hello`, with 200 ended games and with 20", *await medians_ms(*hellos))
    yield same_time(
        "a page of 20 from `/v1/me/tables`, likewise", *await medians_ms(*map(page, tokens))
    )
    for wire in wires:
        await wire.close()


async def get(http, url, field, count, headers=None):
    assert len((await http.get(url, headers=headers)).json()[field]) == count


async def moves(node):
    wires = [await (await Wire.open(node.url)).hello(inbox=True) for _ in range(4)]
    table, database, calls = await seat_people(wires), node.parts.context.database, Counter()
    await play_cards(wires, table, 1)
    send = database.send_script

    def counting(partition, script, names, args, answer):
        calls["own"] += any(w in str((names, args)) for w in (table, *(wire.id for wire in wires)))
        send(partition, script, names, args, answer)

    database.send_script = counting
    await play_cards(wires, table, 300)
    database.send_script = send
    what = "Redis calls for 300 cards at a table where all are connected"
    yield what, f"{calls['own']}: the commits", calls["own"] == 300
    for wire in wires:
        await wire.close()


async def fill_leaderboard(node, redis, players):
    """Profiles are written only for the page that is read. Gives its cursor, half-way down."""
    luck, entries = Random(1), [{} for _ in range(keys.PARTITIONS)]
    for _ in range(players):
        player_id, rating = f"g_{luck.randbytes(10).hex()}", round(luck.gauss(1500, 150))
        entries[keys.partition_of(player_id)][f":{50_000 - rating:05}:{player_id}"] = 0
    ranked = sorted(entry for part in entries for entry in part)
    with redis.client() as client:
        for partition, part in enumerate(entries):
            if part:
                client.zadd(keys.key(partition, "leaderboard"), part)
        for entry in ranked[players // 2 :][:200]:
            _, tier, player_id = entry.split(":")
            profile = {"name": "Anne", "rated_games": 10, "rating": 50_000 - int(tier)}
            profile["rated_at"] = node.clock.now()
            key = keys.key(keys.partition_of(player_id), f"profile:{player_id}")
            client.hset(key, mapping=profile)
    return f"{node.http}/v1/leaderboard?limit=50&after={ranked[players // 2][1:]}"


async def leaderboards(start, http, most):
    urls = [await fill_leaderboard(*await start(), players) for players in (1000, most)]
    times = await medians_ms(*(lambda url=url: get(http, url, "players", 50) for url in urls))
    what = f"a leaderboard's page of 50, among {most:,} players and among 1,000"
    yield same_time(what, *times, NEARLY_SAME)


async def main(folder, most):
    async with AsyncExitStack() as stack, httpx.AsyncClient(trust_env=False) as http:

        async def start():
            redis = stack.enter_context(RedisServer(folder))
            return await stack.enter_async_context(node_in_process(redis.url, **_UNLIMITED)), redis

        (node, redis), held = await start(), True
        print("| cost | measured | within its limit |\n| --- | --- | --- |")
        parts = (
            storage(node, redis),
            reads(node, http),
            moves(node),
            leaderboards(start, http, most),
        )
        for part in parts:
            async for what, figure, within in part:
                print(f"| {what} | {figure} | {'yes' if within else 'NO'} |", flush=True)
                held &= within
    return held


if __name__ == "__main__":
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("error"))
    with TemporaryDirectory() as folder:
        most = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
        sys.exit(not asyncio.run(main(Path(folder), most)))
