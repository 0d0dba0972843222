"""Nobody loses a card to a deadline that passed while they could not have played."""

import asyncio

import pytest

from tests.faults.moves import insist, is_ready, key_of, three_people, turn
from tests.harness.redis import RedisServer
from tests.harness.server import eventually, node_in_process
from tests.harness.topologies import Cluster


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path, "valkey", durable=True) as server:
        yield server


async def miss_redis(table, *nodes):
    """Waits until each node has found that table out of reach."""
    now = nodes[0].clock.now()
    await eventually(lambda: all(n.parts.live.outages.back_at(table) >= now for n in nodes))


async def fresh_seconds(wire, table, old_deadline):
    """Waits for the first turn to get a new deadline, and gives the time that it allows."""
    await wire.until(lambda: wire.view(table)["turn"]["deadline"] != old_deadline)
    assert turn(wire, table) == 0
    return round((wire.view(table)["turn"]["deadline"] - wire.latest[table]["now"]) / 1000)


@pytest.mark.parametrize(
    ("begin", "end", "turn_seconds", "fresh"),
    [
        (RedisServer.kill, RedisServer.start, 600, 30),
        (RedisServer.freeze, RedisServer.thaw, 20, 20),
    ],
    ids=["killed", "frozen"],
)
async def test_a_turn_that_ran_out_without_redis_starts_again(
    east, west, redis, clock, connect, begin, end, turn_seconds, fresh
):
    (anne, mary, _), table = await three_people(connect, east, west, turn_seconds=turn_seconds)
    deadline, move = anne.view(table)["turn"]["deadline"], await anne.my_turn(table)

    begin(redis)
    clock.advance(seconds=turn_seconds + 10)
    await miss_redis(table, east, west)
    await asyncio.to_thread(end, redis)

    assert await fresh_seconds(mary, table, deadline) == fresh
    assert (await insist(anne, "play", **move))["type"] == "ok"
    assert [card["by"] for card in anne.events(table, "card_played")] == ["player"]
    await eventually(lambda: is_ready(east))
    timeline = await east.parts.live.tables.timeline(table)
    assert "fresh_clock" in [item.type for item in timeline.items]


async def test_a_restart_of_the_only_node_gives_one_fresh_clock(redis, clock, connect):
    async with node_in_process(redis.url, clock, drain_seconds=0.1) as old:
        (anne, *_), table = await three_people(connect, old, turn_seconds=600)
    deadline = anne.view(table)["turn"]["deadline"]
    clock.advance(seconds=700)
    clock._offset -= 3600  # The new machine's own time is wrong, until Redis has set it right.

    async with node_in_process(redis.url, clock, drain_seconds=0.1) as new:
        anne = await connect(new, token=anne.token)
        await anne.ok("watch", table=table)
        await anne.until(lambda: anne.view(table)["turn"]["deadline"] != deadline)
        assert turn(anne, table) == 0
        assert anne.view(table)["turn"]["deadline"] <= clock.now() + 30_000

        clock.advance(seconds=31)

        [played] = await anne.until(lambda: anne.events(table, "card_played"))
        assert played["by"] == "timeout"


async def test_a_shard_that_stands_still_excuses_its_own_tables_and_no_others(
    stack, tmp_path, clock, connect
):
    cluster = Cluster(tmp_path)
    stack.callback(cluster.stop)
    await asyncio.to_thread(cluster.start)
    node = await stack.enter_async_context(node_in_process(cluster.url, clock, drain_seconds=0.1))
    by_shard = {}
    while len(by_shard) < 2:
        wires, table = await three_people(connect, node, turn_seconds=600)
        by_shard[cluster.primary_for(key_of(table))] = wires[0], table
    (shard, (anne, stalled)), (_, (mary, sound)) = by_shard.items()
    deadline = anne.view(stalled)["turn"]["deadline"]

    shard.freeze()
    clock.advance(seconds=601)

    [played] = await mary.until(lambda: mary.events(sound, "card_played"))
    assert played["by"] == "timeout"
    await miss_redis(stalled, node)
    shard.thaw()
    assert await fresh_seconds(anne, stalled, deadline) == 30
