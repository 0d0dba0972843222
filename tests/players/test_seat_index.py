"""What an erasure reads, and what it finds that no list leads to."""

import asyncio

from blackbeard_server.store.nodes.roster import Roster
from blackbeard_server.store.redis import keys
from blackbeard_server.store.tables.seat_index import SeatIndex
from tests.harness.server import eventually
from tests.players.app import erasures_done, everything_in, play_solo

NAME = "Grace O'Malley"


def index_of(node):
    return SeatIndex(node.parts.context.database, node.clock)


async def play_unlisted(redis, wire):
    """Leaves a game as release 1.0 did: on no list, and in no index."""
    table = await play_solo(wire)
    await wire.app.get("/me")
    partition = keys.partition_of(wire.id)
    redis.call("DEL", *(keys.key(partition, f"{n}:{wire.id}") for n in ("history", "player")))
    redis.call("DEL", keys.key(keys.partition_of(table), "list:seats"))


async def test_an_erasure_reads_only_the_players_own_tables(server, redis, arrive, monkeypatch):
    grace, mary = await arrive(NAME), await arrive("Mary")
    own = await grace.ok("create_table", seats=3)
    await mary.ok("create_table", seats=3)
    await eventually(index_of(server).is_whole)
    tables, read = server.parts.live.tables, set()
    read_many = tables.read_many
    monkeypatch.setattr(tables, "read_many", lambda ids: read.update(ids) or read_many(ids))
    monkeypatch.delattr(SeatIndex, "fill")

    await grace.app.ok("DELETE", "/me")
    await eventually(lambda: server.clock.advance(seconds=0.1) or not redis.call("KEYS", "*ures"))

    assert read == {own}
    assert "Malley" not in everything_in(redis)


async def test_the_tables_of_an_older_release_are_indexed_as_a_node_starts(
    start_node, redis, arrive
):
    await play_unlisted(redis, grace := await arrive(NAME))
    redis.call("DEL", keys.key(keys.SHARED, "node:seats"))

    index = index_of(await start_node())

    await eventually(index.is_whole)
    assert len(await index.tables_of(grace.id)) == 1


async def test_beside_an_older_node_an_erasure_reads_every_table(server, redis, arrive, clock):
    await eventually(index_of(server).is_whole)
    await Roster(server.parts.context.database).describe("older", {"version": "1.0.0"})
    redis.call("ZADD", keys.key(keys.SHARED, "nodes"), clock.now() + 10**9, "older")
    await play_unlisted(redis, grace := await arrive(NAME))

    await grace.app.ok("DELETE", "/me")
    await erasures_done(redis, clock)

    assert "Malley" not in everything_in(redis)


async def test_a_node_that_stalls_over_a_joiners_profile_stores_no_erased_name(
    server, start_node, redis, arrive, clock, monkeypatch
):
    frozen = await start_node()
    mary, grace = await arrive("Mary"), await arrive(NAME, node=frozen)
    table = await mary.ok("create_table", seats=3, bots=["easy"])
    lists, checked, thaw = frozen.parts.players.lists, asyncio.Event(), asyncio.Event()
    add = lists.add

    async def add_late(*args, **options):
        checked.set()
        await thaw.wait()
        await add(*args, **options)

    monkeypatch.setattr(lists, "add", add_late)
    joining = asyncio.create_task(grace.request("join_table", table=table))
    await checked.wait()
    await server.parts.players.eraser.erase(grace.id)
    await erasures_done(redis, clock)

    thaw.set()
    await joining

    await mary.until(lambda: "Deleted player" in str(mary.view(table)["seats"][1]))
    assert "Malley" not in everything_in(redis)
