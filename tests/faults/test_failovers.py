"""Planned failovers, BLACKBEARD_REPLICAS, and a Redis whose clock steps back."""

import asyncio
import json

import pytest
from structlog.testing import capture_logs

from blackbeard_server.store.redis import keys
from blackbeard_server.support.failure import Failure
from tests.faults.moves import finish, insist, is_unready, key_of, second_device, three_people, turn
from tests.harness.redis import RedisServer, wait_for
from tests.harness.server import eventually, node_in_process
from tests.harness.topologies import SERVICE, SYNC_AT_ONCE, Sentinel, is_primary, is_replica_of
from tests.harness.wire import level, play_cards, to_play


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path, "valkey", *SYNC_AT_ONCE) as server:
        yield server


@pytest.fixture
def replica(redis, tmp_path):
    with RedisServer(tmp_path, "valkey", "--replicaof", "127.0.0.1", str(redis.port)) as server:
        wait_for(lambda: is_replica_of(server, redis), "the replica")
        # The primary sends changes only after the replica's first report.
        wait_for(lambda: _is_followed(redis), "its first report")
        yield server


def _is_followed(primary):
    with primary.client(single_connection_client=True) as client:
        client.set("probe", "", px=1)
        return client.wait(1, 100)


async def test_nodes_leave_a_deposed_primary_that_would_still_take_their_writes(
    stack, connect, tmp_path
):
    store = await asyncio.to_thread(stack.enter_context, Sentinel(tmp_path))
    old, heir = store.primary, store.replica
    node = await stack.enter_async_context(node_in_process(store.url, drain_seconds=0.1))
    wires, table = await three_people(connect, node)
    await play_cards(wires, table, 4)
    old.call("ACL", "SETUSER", "default", "-slaveof", "-replicaof", "-client|kill")

    await asyncio.to_thread(store.switch_over)

    await eventually(lambda: node.parts.context.database.primaries[0][1] == heir.port)
    left_behind = old.call("HGET", key_of(table), "revision")
    await finish(wires, table)
    assert is_primary(old)
    assert old.call("HGET", key_of(table), "revision") == left_behind


async def test_nothing_is_written_while_a_planned_failover_is_under_way(stack, connect, tmp_path):
    store = await asyncio.to_thread(stack.enter_context, Sentinel(tmp_path))
    old, heir = store.primary, store.replica
    node = await stack.enter_async_context(node_in_process(store.url, drain_seconds=0.1))
    wires, table = await three_people(connect, node)
    # The promotion never comes, so the sentinels wait for it until they give up.
    heir.call("ACL", "SETUSER", "default", "-slaveof", "-replicaof")
    store.sentinels[0].call("SENTINEL", "SET", SERVICE, "failover-timeout", 60_000)

    await asyncio.to_thread(store.switch_over)

    await eventually(lambda: is_unready(node))
    assert await wires[0].refused("play", **await wires[0].my_turn(table)) == "unavailable"
    store.sentinels[0].call("SENTINEL", "SET", SERVICE, "failover-timeout", 1)
    await finish(wires, table)
    assert store.primary is old


async def test_a_move_is_neither_acknowledged_nor_shown_until_a_replica_has_it(
    start_node, redis, replica, connect
):
    east, west = await start_node(replicas=1), await start_node(replicas=1)
    wires, table = await three_people(connect, east, west)
    mover = to_play(wires, table)
    move, before = await mover.my_turn(table), redis.call("HGET", key_of(table), "revision")
    devices = [await second_device(connect, mover, node) for node in (east, west)]

    replica.freeze()
    assert await mover.refused("play", **move) == "unavailable"
    assert redis.call("HGET", key_of(table), "revision") != before

    page, *repeats = await asyncio.gather(
        west.get(f"/v1/tables/{table}"),
        mover.refused("play", **move),
        *(device.refused("watch", table=table) for device in devices),
    )
    assert (page.status_code, repeats) == (503, ["unavailable"] * 3)
    assert [turn(wire, table) for wire in wires] == [0] * 3

    replica.thaw()
    assert (await insist(mover, "play", **move))["type"] == "ok"
    stored = (server.call("HGET", key_of(table), "state") for server in (redis, replica))
    assert len(set(stored)) == 1
    await level(wires, table)
    await finish(wires, table)


async def test_news_of_a_commit_that_the_primary_lacks_is_shown_to_nobody(
    start_node, redis, replica, connect
):
    """On Cluster, a deposed primary's messages reach the subscribers of the new one."""
    east, west = await start_node(replicas=1), await start_node(replicas=1)
    wires, table = await three_people(connect, east, west)
    await play_cards(wires, table, 2)
    revision, state = redis.call("HMGET", key_of(table), "revision", "state")
    events = json.dumps([{"type": "emote", "seat": 0, "emote": "arr"}])
    channel = keys.key(keys.partition_of(table), f"changes:{west.parts.context.node}")

    lost = "\n".join([table, revision, "lost", events, state])
    assert redis.call("SPUBLISH", channel, lost) == 1

    await play_cards(wires, table, 3)
    for wire in wires:
        assert wire.events(table, "emote") == []
        assert len(wire.events(table, "card_played")) == 5


async def test_a_node_does_not_start_with_too_few_replicas(start_node, replica):
    with pytest.raises(Failure, match=r"BLACKBEARD_REPLICAS asks for 2\. Bring a replica back"):
        await start_node(replicas=2)


async def test_bots_play_on_when_the_clock_of_redis_steps_back(stack, redis, connect):
    east = await stack.enter_async_context(node_in_process(redis.url, drain_seconds=0.1))
    anne = await connect(east)
    options = {"rounds": 1, "bot_delay_ms": 30}

    with capture_logs() as lines:
        # To a node, that is as if its own reckoning had jumped an hour ahead.
        east.clock._offset += 3600
        stepped_at = east.clock.now()
        table = await anne.ok("create_table", seats=3, bots=["easy"] * 2, options=options)
        await eventually(lambda: any(line["event"] == "redis_clock_behind" for line in lines))

    west = await stack.enter_async_context(node_in_process(redis.url, drain_seconds=0.1))
    assert min(east.clock.now(), west.clock.now()) > stepped_at - 1000
    await finish([await second_device(connect, anne, west, table)], table)
