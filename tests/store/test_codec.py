import json

from tests.faults.moves import key_of
from tests.harness.wire import level, play_cards

LATER = "from_a_later_release"


def stored(redis, table):
    return json.loads(redis.call("HGET", key_of(table), "state"))[1]


def places_marked(state):
    places = {"table": state, "options": state["options"], "game": state.get("game", {})}
    places |= {f"seat {n}": seat for n, seat in enumerate(state["seats"])}
    places |= {f"player {n}": seat.get("player", {}) for n, seat in enumerate(state["seats"])}
    return {name: place for name, place in places.items() if place}


def mark_everything(redis, table):
    state = stored(redis, table)
    for name, place in places_marked(state).items():
        place[LATER] = [name]
    redis.call("HSET", key_of(table), "revision", "later", "state", json.dumps([1, state]))


def marks(redis, table):
    places = places_marked(stored(redis, table))
    return {name: place[LATER][0] for name, place in places.items() if LATER in place}


async def test_a_later_releases_fields_outlast_play_on_two_nodes(redis, start_node, connect):
    east, west = await start_node(), await start_node()
    wires = [await connect(node) for node in (east, west, west)]
    table = await wires[0].ok("create_table", seats=3)
    for wire in wires[1:]:
        await wire.ok("join_table", table=table)
    await level(wires, table)
    mark_everything(redis, table)
    before = marks(redis, table)

    await play_cards(wires, table, 7)

    assert len(before) == 9
    assert marks(redis, table) == before
    assert stored(redis, table)["game"]["turn"] == 7


async def test_a_seats_later_fields_leave_with_its_player(redis, server, connect):
    anne, mary, jack = [await connect(server) for _ in range(3)]
    table = await anne.ok("create_table", seats=4)
    await mary.ok("join_table", table=table)
    mark_everything(redis, table)

    await mary.ok("leave_table", table=table)
    await jack.ok("join_table", table=table)

    assert set(marks(redis, table)) == {"table", "options", "seat 0", "player 0"}
