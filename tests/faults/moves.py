"""What the fault tests do again and again."""

import asyncio

from blackbeard_server.store.redis import keys
from tests.harness.server import eventually
from tests.harness.wire import level, seat_people

PATIENT = {"rounds": 1, "turn_seconds": 600}
"""Table options under which no deadline passes unless the test moves the clock."""

FEW_SECONDS = 15
"""For what is promised within a few seconds, with room for a busy machine."""

_OVERTAKEN = ("stale_turn", "not_your_turn", "card_not_in_hand", "must_follow")


def key_of(table):
    return keys.key(keys.partition_of(table), f"table:{table}")


async def three_people(connect, *nodes, **options):
    """Starts a table, with its seats dealt out among the nodes. Gives the connections and its id.

    The first connection is the one to play, and the others follow in order of play.
    """
    wires = [await connect(nodes[seat % len(nodes)]) for seat in range(3)]
    table = await seat_people(wires, **PATIENT | options)
    first = wires[0].view(table)["turn"]["seat"]
    return wires[first:] + wires[:first], table


async def second_device(connect, wire, node, table=None):
    """The same player on another connection, which watches `table` if that is given."""
    device = await connect(node, token=wire.token)
    if table:
        await insist(device, "watch", table=table)
    return device


async def move_to(connect, wire, node, table):
    device = await second_device(connect, wire, node, table)
    await wire.ok("unwatch", table=table)
    return device


async def insist(wire, type, **fields):
    """Sends a request until its reply is not `unavailable`, as any client should."""
    async with asyncio.timeout(60):
        while (reply := await wire.request(type, **fields)).get("code") == "unavailable":
            await asyncio.sleep(0.2)
    return reply


async def overtake(node, marker, slow, fast, reply=False):
    """Runs all of `fast` while the node's call to Redis for `slow` is on its way.

    Gives the result of `slow`.
    """
    async with node.cable.holding(marker, reply) as caught:
        held = asyncio.ensure_future(slow)
        await asyncio.wait_for(caught, 60)
        await fast
    return await held


async def finish(wires, table):
    """Plays to the end through outages and changes of history. All must end on one view."""

    async def play_on(wire):
        while move := await wire.my_turn(table):
            reply = await insist(wire, "play", **move)
            assert reply["type"] == "ok" or reply["code"] in _OVERTAKEN, reply

    await asyncio.gather(*map(play_on, wires))
    await level(wires, table)
    view = wires[0].view(table)
    assert all(wire.view(table) == view for wire in wires)
    assert view["result"]["reason"] == "finished"
    assert [sum(row) for row in view["scores"]] == [25] * view["options"]["rounds"]
    assert not [error for wire in wires for error in errors(wire) if error["code"] == "internal"]
    return view


async def crash(node):
    """Stops a node in this process dead, with no word to Redis or to its clients."""
    await node.parts.context.close()


async def caught_up(replica, primary):
    """Waits until the replica has all that the primary has written so far."""
    written = primary.call("INFO", "replication")["master_repl_offset"]
    await eventually(lambda: replica.call("INFO", "replication")["slave_repl_offset"] >= written)


async def is_ready(node):
    return (await node.get("/readyz")).status_code == 200


async def is_unready(node):
    return not await is_ready(node)


def errors(wire):
    return [frame for frame in wire.frames if frame["type"] == "error"]


def turn(wire, table):
    return wire.view(table)["turn"]["number"]


def seat_of(player, table, seen_by):
    return seen_by.view(table)["seats"][player.you(table)["seat"]]
