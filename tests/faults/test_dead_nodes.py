"""A node holds nothing that a table needs."""

import asyncio
import signal
from functools import partial

import pytest

from tests.faults.moves import crash, finish, move_to, seat_of, second_device, three_people, turn
from tests.harness.server import ServerProcess, eventually
from tests.harness.wire import FAST, level


async def cards_played(node, table):
    return (await node.get(f"/v1/tables/{table}")).json()["view"]["turn"]["number"]


@pytest.mark.parametrize("moment", ["before it acts", "as it commits", "after it commits"])
async def test_a_deadline_fires_once_though_its_node_dies(start_node, clock, connect, moment):
    doomed = await start_node()
    (anne, mary, _), table = await three_people(connect, doomed)

    async with doomed.cable.holding("card_played", reply=moment == "after it commits") as caught:
        if moment != "before it acts":
            clock.advance(seconds=601)
            await asyncio.wait_for(caught, 60)
        await crash(doomed)
        heirs = [await start_node(), await start_node()]
        mary = await second_device(connect, mary, heirs[0], table)
        clock.advance(seconds=601 if moment == "before it acts" else 3)
        # If it passed while no node was running, the turn first gets a fresh clock.
        await mary.until(lambda: mary.view(table)["turn"]["deadline"] > clock.now())
        clock.advance(seconds=31)
        await mary.until(lambda: turn(mary, table))

    # The dead node's commit, if it was still on its way, has now reached Redis too.
    anne = await second_device(connect, anne, heirs[1], table)
    await level([anne, mary], table)
    assert anne.view(table) == mary.view(table)
    assert turn(anne, table) == 1
    assert len(anne.you(table)["hand"]) == 19
    assert not seat_of(anne, table, mary)["autopilot"], "that would take two timeouts"


async def test_deadlines_fire_after_every_node_restarts_with_nobody_connected(
    start_node, clock, connect
):
    old = await start_node()
    wires, playing = await three_people(connect, old)
    solo = await wires[0].ok("create_table", seats=3, bots=["easy"] * 2, options=FAST)
    quick = await wires[1].ok("quick_match")
    waiting = await wires[2].ok("create_table", seats=3)
    for wire in wires:
        await wire.close()
    await eventually(lambda: old.parts.live.tables.watched == 0)
    await crash(old)

    clock.advance(seconds=15 * 24 * 3600)
    restarted_at, new = clock.now(), await start_node()

    async def has(table, **expected):
        view = (await new.get(f"/v1/tables/{table}")).json()["view"]
        found = {"status": view["status"], "reason": (view["result"] or {}).get("reason")}
        return expected.items() <= found.items()

    async def was_given_more_time(table):
        return (await new.parts.live.tables.read(table)).since > restarted_at

    await eventually(lambda: has(waiting, reason="cancelled"))
    await eventually(lambda: has(quick, reason="cancelled"))
    for table in (solo, playing):
        await eventually(partial(was_given_more_time, table))
    clock.advance(seconds=31)
    await eventually(lambda: has(solo, reason="abandoned"))
    await eventually(lambda: cards_played(new, playing))
    assert await cards_played(new, playing) == 1, "the next turn has a whole clock"


async def test_a_dead_nodes_players_turn_disconnected(east, west, clock, connect):
    (anne, mary, jack), table = await three_people(connect, east)
    anne = await move_to(connect, anne, west, table)
    await second_device(connect, jack, west, table)

    await crash(west)
    clock.advance(seconds=11)

    await mary.until(lambda: not seat_of(anne, table, mary)["connected"], 30)
    assert seat_of(jack, table, mary)["connected"], "he has a connection to a living node too"
    await finish([await second_device(connect, anne, east, table), mary, jack], table)


async def test_a_node_that_was_only_frozen_connects_its_players_again(
    east, redis, clock, connect, tmp_path
):
    async with ServerProcess(tmp_path, redis_url=redis.url) as sleeper:
        (anne, mary, jack), table = await three_people(connect, east)
        anne = await move_to(connect, anne, sleeper, table)

        sleeper.process.send_signal(signal.SIGSTOP)
        clock.advance(seconds=11)
        await mary.until(lambda: not seat_of(anne, table, mary)["connected"], 30)
        await eventually(lambda: not redis.call("KEYS", "*followed:*")[1:])
        clock.advance(seconds=-11)  # The other process keeps the real time.
        sleeper.process.send_signal(signal.SIGCONT)

        await mary.until(lambda: seat_of(anne, table, mary)["connected"], 30)
        await finish([anne, mary, jack], table)
