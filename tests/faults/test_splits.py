"""Sentinels that are stale or silent, and a primary with several replicas."""

import asyncio

import pytest

from blackbeard_server.store.redis.connect import topology_of
from blackbeard_server.store.redis.topology import SwitchingOver
from tests.faults.moves import finish, key_of, three_people
from tests.harness.server import eventually, node_in_process
from tests.harness.topologies import SERVICE, Sentinel, SentinelServer, is_primary
from tests.harness.wire import play_cards


async def test_a_node_never_goes_back_to_the_primary_that_a_stale_sentinel_names(
    stack, connect, tmp_path
):
    store = await asyncio.to_thread(stack.enter_context, Sentinel(tmp_path))
    old, heir = store.primary, store.replica
    node = await stack.enter_async_context(node_in_process(store.url, drain_seconds=0.1))
    router = node.parts.context.database._router
    wires, table = await three_people(connect, node)
    await eventually(lambda: heir.call("EXISTS", key_of(table)))
    # The far side of the split: the old primary, and one sentinel that hears nothing.
    *majority, stale = store.sentinels
    stale.kill()
    old.call("ACL", "SETUSER", "default", "-slaveof", "-replicaof", "-client|kill")
    await asyncio.to_thread(store.switch_over)
    await eventually(lambda: router.addresses[0][1] == heir.port)
    await eventually(lambda: "failover" not in majority[0].view()["flags"])
    await play_cards(wires, table, 5)

    for sentinel in majority:
        sentinel.kill()
    for server in old, heir:  # Or their messages would bring it up to date.
        server.call("ACL", "SETUSER", "default", "-subscribe")
    stale.watch(old)
    await asyncio.to_thread(stale.start)

    def has_been_asked_twice():
        asked = stale.call("INFO", "clients")["connected_clients"] > 1
        return asked and stale.call("INFO", "stats")["total_commands_processed"] > 20

    await eventually(has_been_asked_twice)
    assert (SentinelServer.view(stale)["port"], is_primary(old)) == (old.port, True)
    await finish(wires, table)
    assert router.addresses[0][1] == heir.port


async def test_a_silent_sentinel_does_not_hold_up_word_of_a_planned_failover(stack, tmp_path):
    store = await asyncio.to_thread(stack.enter_context, Sentinel(tmp_path))
    topology = topology_of(store.url)
    stack.push_async_callback(topology.close)
    await topology.locate()
    topology._asking[topology._sentinels[2]] = never = asyncio.get_running_loop().create_future()
    store.replica.call("ACL", "SETUSER", "default", "-slaveof", "-replicaof")
    store.sentinels[0].call("SENTINEL", "SET", SERVICE, "failover-timeout", 60_000)

    await asyncio.to_thread(store.switch_over)

    async def locate_on():
        while True:
            await topology.locate()

    with pytest.raises(SwitchingOver):
        await asyncio.wait_for(locate_on(), 30)
    assert not never.done()


async def test_with_two_replicas_and_a_wait_for_one_a_crash_loses_no_card(stack, connect, tmp_path):
    store = await asyncio.to_thread(stack.enter_context, Sentinel(tmp_path, replicas=2))
    node = await stack.enter_async_context(
        node_in_process(store.url, replicas=1, drain_seconds=0.1)
    )
    wires, table = await three_people(connect, node)
    store.stores[2].freeze()
    await play_cards(wires, table, 5)
    acknowledged = store.primary.call("HGET", key_of(table), "revision")

    store.primary.kill()
    store.stores[2].thaw()

    await eventually(lambda: store.primary.running, seconds=90)
    assert store.primary.call("HGET", key_of(table), "revision") == acknowledged
    await finish(wires, table)
