"""A Cluster whose slots move, and one that passes for a single server."""

import asyncio

import pytest

from blackbeard_server.store.backup.file import Head
from blackbeard_server.store.backup.saving import save
from blackbeard_server.store.nodes import preflight
from blackbeard_server.store.redis import keys
from blackbeard_server.store.redis.database import Database
from blackbeard_server.support.failure import Failure
from tests.faults.moves import finish, insist, key_of, three_people, turn
from tests.harness.redis import RedisServer, free_port, wait_for
from tests.harness.server import node_in_process
from tests.harness.topologies import Cluster, SlotMove
from tests.harness.wire import play_cards, to_play


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster"), replicas=False) as cluster:
        yield cluster


def move_of(cluster, key):
    target = next(each for each in cluster.servers if each is not cluster.primary_for(key))
    return SlotMove(cluster, key, target)


async def test_a_table_plays_on_through_each_step_of_its_slots_move(stack, cluster, connect):
    nodes = [
        await stack.enter_async_context(node_in_process(cluster.url, drain_seconds=0.1))
        for _ in range(2)
    ]
    wires, table = await three_people(connect, *nodes, public=True)

    for carried in range(6):
        moving = move_of(cluster, key_of(table))
        if carried:
            moving.carry(carried)
        mover = to_play(wires, table)
        playing = asyncio.create_task(insist(mover, "play", **await mover.my_turn(table)))
        # With its keys on two servers it has to wait.
        await asyncio.wait([playing], timeout=0.2)
        moving.finish()
        assert (await playing)["type"] == "ok"
        for wire in wires:
            await wire.until(lambda wire=wire, n=carried: turn(wire, table) == n + 1)

    await play_cards(wires, table, 1)
    await finish(wires, table)


async def test_a_backup_fails_if_a_slot_moves_while_it_scans(stack, cluster):
    stack.push_async_callback((database := Database(cluster.url)).close)
    await database.call(7, "SET", key := keys.key(7, "anything"), "")
    moves = iter([move_of])

    def move_once(_piece):
        for begin in moves:
            begin(cluster, key).finish()

    with pytest.raises(Failure, match="moved slots during the backup"):
        await save(database, Head(0, {}), move_once)


async def test_a_cluster_named_by_a_plain_url_is_refused_or_else_works(
    stack, connect, clock, tmp_path, monkeypatch
):
    args = "--cluster-enabled", "yes", "--cluster-port", str(free_port())
    shard = stack.enter_context(RedisServer(tmp_path, "valkey", *args))
    shard.call("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
    await asyncio.to_thread(wait_for, lambda: shard.call("SET", "probe", ""), "the cluster")
    with pytest.raises(Failure, match=r"runs in cluster mode\. Use a redis\+cluster:// URL"):
        await stack.enter_async_context(node_in_process(shard.url))

    monkeypatch.setattr(preflight, "_mode", lambda info: "standalone")  # As a hosted one may say.
    node = await stack.enter_async_context(node_in_process(shard.url, clock, drain_seconds=0.1))
    wires, table = await three_people(connect, node, public=True)

    assert (await node.get("/v1/tables")).status_code == 200
    clock.advance(seconds=601)  # No local timer is set so far ahead, so only a sweep finds it.
    await wires[0].until(lambda: turn(wires[0], table))
    await finish(wires, table)
