"""Games on each kind of Redis, behind a password and TLS, and through its failovers."""

import asyncio
import os
import re
from functools import partial

import pytest

from blackbeard_server.support.failure import Failure
from tests.faults.moves import caught_up, finish, insist, is_ready, key_of, three_people, turn
from tests.harness.redis import Certificates, RedisServer
from tests.harness.server import eventually, node_in_process
from tests.harness.topologies import Cluster, Sentinel
from tests.harness.wire import FAST, play_cards

PASSWORD = "p@ss/w:rd?#%,"


@pytest.fixture(autouse=True)
def no_public_authorities(monkeypatch):
    """Loading them for each look at a server would take most of these tests' time."""
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)


async def reaches_every_partition(node):
    return (await node.get("/v1/tables")).status_code == 200


async def two_nodes(stack, store):
    stack.callback(store.stop)
    await asyncio.to_thread(store.start)

    async def start():
        # On a busy machine Redis can miss a node's first deadline. A supervisor would try again.
        try:
            return await stack.enter_async_context(node_in_process(store.url, drain_seconds=0.1))
        except Failure as failure:
            if not re.search("no answer in time|Timeout", str(failure)):
                raise

    nodes = []
    for _ in range(2):
        nodes.append(await eventually(start, 60))
        # A first sweep opens many connections at once. On one loop, two would slow each other.
        await nodes[-1].parts.live.tables.sweep()
        await eventually(lambda: is_ready(nodes[-1]))
    # On Cluster a new node opens a connection for each partition at once. On a busy machine the
    # TLS handshakes can outlast their deadline, and it is `unavailable` until they are done.
    for node in nodes * 2:
        await eventually(partial(reaches_every_partition, node), 60)
    return nodes


async def leave_behind(replica, primary):
    """Lets the replica catch up, then keeps all later changes from it."""
    await caught_up(replica, primary)
    replica.call("CONFIG", "SET", "masterauth", "wrong")
    assert primary.call("CLIENT", "KILL", "TYPE", "replica") == 1


def since_the_failover(wire, table):
    """Each change that followed the resync by which this client went back in time."""
    updates = wire.updates(table)
    (back,) = (n for n in range(1, len(updates)) if updates[n]["seq"] < updates[n - 1]["seq"])
    assert updates[back]["resync"]
    return {update["seq"]: update["view"] for update in updates[back:]}


async def finish_on_one_history(wires, table):
    """The replica has the first four cards, and not the five that followed."""
    for wire in wires:
        await wire.until(lambda wire=wire: turn(wire, table) == 4)
    await finish(wires, table)
    history = {}
    for wire in wires:
        for seq, view in since_the_failover(wire, table).items():
            assert history.setdefault(seq, view) == view


@pytest.mark.parametrize("engine", ["redis", "valkey"])
async def test_a_game_is_played_on_a_standalone_server(stack, connect, tmp_path, engine):
    store = RedisServer(tmp_path, engine, password=PASSWORD, tls=Certificates(tmp_path))
    nodes = await two_nodes(stack, store)

    await finish(*await three_people(connect, *nodes))

    for wrong in (store.url.replace("p%40ss", "pass"), store.url.partition("?")[0]):
        with pytest.raises(Failure, match="Cannot use Redis") as failure:
            await stack.enter_async_context(node_in_process(wrong))
        assert "w%3Ard" not in str(failure.value)


@pytest.mark.parametrize(
    ("engine", "fault"), [("redis", RedisServer.kill), ("valkey", RedisServer.freeze)]
)
async def test_games_finish_through_a_sentinel_failover_to_a_replica_that_is_behind(
    stack, connect, tmp_path, engine, fault
):
    store = Sentinel(tmp_path, engine, password=PASSWORD, tls=True)
    nodes = await two_nodes(stack, store)
    wires, table = await three_people(connect, *nodes)
    await play_cards(wires, table, 4)
    await leave_behind(store.replica, store.primary)
    await play_cards(wires, table, 5)

    fault(store.primary)

    await finish_on_one_history(wires, table)


@pytest.mark.parametrize(
    ("engine", "fault"), [("redis", RedisServer.freeze), ("valkey", RedisServer.kill)]
)
async def test_games_finish_through_a_cluster_failover_to_a_replica_that_is_behind(
    stack, connect, tmp_path, engine, fault
):
    store = Cluster(tmp_path, engine, password=PASSWORD, tls=True)
    nodes = await two_nodes(stack, store)
    games = {}
    while len(games) < 2:
        wires, table = await three_people(connect, *nodes)
        # The first shard also holds what belongs to no table, such as the nodes' heartbeats.
        shared = store.primary_for(key_of(table)) is store.primary_for("blackbeard:{0}:")
        games[shared] = wires, table
    wires, table = games[True]
    primary = store.primary_for(key_of(table))
    await play_cards(wires, table, 4)
    await leave_behind(store.replica_of(primary), primary)
    await play_cards(wires, table, 5)

    fault(primary)

    await asyncio.gather(finish_on_one_history(wires, table), finish(*games[False]))
    created = await insist(wires[0], "create_table", seats=3, bots=["easy"] * 2, options=FAST)
    await finish(wires[:1], created["table"])
