"""However people come and go, what is stored for them is bounded, and goes in the end."""

import random
from contextlib import suppress

import pytest

from blackbeard_server.store.redis import keys
from tests.harness.pair import pair_of_nodes
from tests.harness.server import eventually
from tests.harness.topologies import Cluster
from tests.harness.wire import FAST

BOTS = {"seats": 3, "bots": ["easy", "easy"]}


def key_of(name, kind):
    return keys.key(keys.partition_of(name), f"{kind}:{name}")


@pytest.mark.parametrize("way_back", ["autopilot", "play"])
async def test_taking_a_seat_back_counts_against_the_limit(start_node, connect, way_back):
    anne = await connect(server := await start_node(tables_per_player=1))
    left = await anne.ok("create_table", **BOTS, options={"bot_delay_ms": 0})
    move = await anne.my_turn(left)
    await anne.ok("leave_table", table=left)
    other = await anne.ok("create_table", seats=3)
    fields = move if way_back == "play" else {"table": left, "on": False}

    assert await anne.refused(way_back, **fields) == "too_many_tables"

    await anne.ok("leave_table", table=other)
    await anne.ok(way_back, **fields)
    assert (await connect(server, token=anne.token)).welcome["tables"] == [left]


async def test_opening_and_leaving_in_a_loop_keeps_twenty_tables(start_node, redis, connect):
    server = await start_node(request_burst=1000)
    anne, mary = await connect(server), await connect(server)
    marys = await mary.ok("create_table", seats=3)
    await mary.ok("leave_table", table=marys)
    await anne.ok("leave_table", table=marys)
    shared = await anne.ok("create_table", seats=3, bots=["easy"])
    await mary.ok("join_table", table=shared)
    for wire in (anne, mary):
        await wire.ok("leave_table", table=shared)
    resumed = await anne.ok("create_table", **BOTS)
    await anne.ok("leave_table", table=resumed)
    await anne.ok("join_table", table=resumed)

    left = []
    for number in range(30):
        left.append(await anne.ok("create_table", **BOTS if number % 2 else {"seats": 3}))
        await anne.ok("leave_table", table=left[-1])
        server.clock.advance(seconds=0.01)

    kept = {key_of(table, "table") for table in (marys, shared, resumed, *left[10:])}
    await eventually(lambda: set(redis.call("KEYS", "*:table:*")) == kept)
    assert redis.call("ZRANGE", key_of(anne.id, "player"), 0, -1) == [resumed]


async def test_a_table_that_was_unreadable_for_a_while_is_still_the_players(server, redis, connect):
    anne = await connect(server)
    table = await anne.ok("create_table", seats=3)
    state = redis.call("HGET", key_of(table, "table"), "state")
    await anne.ok("unwatch", table=table)
    server.clock.advance(seconds=120)

    redis.call("HSET", key_of(table, "table"), "state", "{")
    assert (await connect(server, token=anne.token)).welcome["tables"] == []
    redis.call("HSET", key_of(table, "table"), "state", state)

    assert (await connect(server, token=anne.token)).welcome["tables"] == [table]


async def test_after_a_random_crowd_on_cluster_every_table_ends_and_its_keys_go(tmp_path, connect):
    luck, tables = random.Random(13), []

    def some_request():
        options = FAST | {"public": luck.random() < 0.5, "turn_seconds": luck.choice([0, 30])}
        if len(tables) < 3 or luck.random() < 0.1:
            return "create_table", {"seats": 3, "options": options}
        type = luck.choice(["join_table"] * 3 + ["leave_table"] * 2 + ["start", "rematch", None])
        return (
            (type, {"table": luck.choice(tables[-4:])}) if type else ("quick_match", {"seats": 3})
        )

    def keys_of_tables():
        patterns = ("*:table:*", "*:wakes", "*:list:*", "*:followed:*", "*:player:*")
        return [
            key for shard in cluster.primaries for p in patterns for key in shard.call("KEYS", p)
        ]

    with Cluster(tmp_path, replicas=False) as cluster:
        async with pair_of_nodes(cluster.url, request_burst=1000) as pair:
            wires = [await connect(pair.nodes[number % 2]) for number in range(5)]
            for _ in range(120):
                wire = wires[who := luck.randrange(len(wires))]
                type, fields = some_request()
                reply = await wire.request(type, **fields)
                assert reply.get("code") != "internal"
                if reply["type"] == "ok" and reply["table"] not in tables:
                    tables.append(reply["table"])
                if luck.random() < 0.15:
                    await wire.close()
                    wires[who] = await connect(luck.choice(pair.nodes), token=wire.token)
                if luck.random() < 0.1:
                    await pair.pass_time(luck.choice([3, 10, 40]))
            for wire in wires:
                await wire.close()
            assert len(keys_of_tables()) > len(tables) > 10

            async def all_gone():
                await pair.pass_time(15 * 24 * 3600)
                return not keys_of_tables()

            with suppress(TimeoutError):
                await eventually(all_gone, 60)
            assert keys_of_tables() == []
