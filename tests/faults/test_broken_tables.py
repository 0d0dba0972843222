"""One table's trouble is told to its players, and is no other table's."""

import json

import pytest

from blackbeard_server.store.redis import keys
from blackbeard_server.store.tables.codec import FORMAT
from tests.faults.moves import (
    FEW_SECONDS,
    crash,
    errors,
    finish,
    key_of,
    move_to,
    seat_of,
    second_device,
    three_people,
    turn,
)
from tests.harness.server import eventually


def store(redis, table, state):
    """Writes as another program would: no node hears of it."""
    redis.call("HSET", key_of(table), "revision", "foreign", "state", state)


def stored(redis, table):
    return json.loads(redis.call("HGET", key_of(table), "state"))


def cut_short(redis, table):
    store(redis, table, json.dumps(stored(redis, table))[:-40])


def not_text(redis, table):
    store(redis, table, b"\xff\xfe\x00")


def another_type_of_key(redis, table):
    redis.call("SET", key_of(table), "hello")


def a_newer_format(redis, table):
    store(redis, table, json.dumps([FORMAT + 1, {"unheard": "of"}]))


def no_game(redis, table):
    """It can be read, but the code raises at every step: a table in play with no game."""
    version, state = stored(redis, table)
    del state["game"]
    store(redis, table, json.dumps([version, state | {"terms": {"lobby": "x", "no_show": "x"}}]))


def no_hands(redis, table):
    """It can be read, but not even shown."""
    version, state = stored(redis, table)
    state["game"]["hands"] = []
    store(redis, table, json.dumps([version, state]))


def no_cards(redis, table):
    """It can be shown, and fails only on the node that tries to play for the seat."""
    version, state = stored(redis, table)
    state["game"]["hands"] = [[], [], []]
    store(redis, table, json.dumps([version, state]))


@pytest.mark.parametrize(
    "damage",
    [cut_short, not_text, another_type_of_key, a_newer_format, no_game, no_hands, no_cards],
)
async def test_a_broken_tables_players_are_told_and_other_tables_play_on(
    east, west, redis, clock, connect, damage
):
    wires, broken = await three_people(connect, east, west, turn_seconds=60)
    others, sound = await three_people(connect, east, west)
    move = await wires[0].my_turn(broken)

    damage(redis, broken)
    clock.advance(seconds=65)

    assert await wires[0].refused("play", **move) == "internal"
    for wire in wires:
        await wire.until(lambda w=wire: [e for e in errors(w) if e["table"] == broken], FEW_SECONDS)
        assert {error["code"] for error in errors(wire)} == {"internal"}
    await connect(west, token=wires[0].token)
    await finish(others, sound)


async def test_a_table_in_a_newer_format_is_refused_by_name_and_left_as_it_is(east, redis, connect):
    (anne, *_), table = await three_people(connect, east)
    a_newer_format(redis, table)

    reply = await anne.request("emote", table=table, emote="arr")

    assert "newer release" in reply["message"]
    assert stored(redis, table) == [FORMAT + 1, {"unheard": "of"}]


async def test_a_table_plays_on_once_its_state_is_mended(east, redis, connect):
    wires, table = await three_people(connect, east)
    backup = json.dumps(stored(redis, table))
    cut_short(redis, table)
    assert await wires[0].refused("watch", table=table) == "internal"

    store(redis, table, backup)

    wires = [await second_device(connect, wire, east, table) for wire in wires]
    assert turn(wires[0], table) == 0
    await finish(wires, table)


async def test_a_table_that_raises_does_not_keep_a_dead_nodes_other_players_connected(
    east, west, redis, clock, connect
):
    games = {}
    while len(games) < 2:
        (anne, mary, _), table = await three_people(connect, east)
        games[keys.partition_of(table)] = await move_to(connect, anne, west, table), mary, table
    (_, _, broken), (anne, mary, sound) = (games[partition] for partition in sorted(games))
    await crash(west)

    no_game(redis, broken)
    clock.advance(seconds=11)

    await mary.until(lambda: not seat_of(anne, sound, mary)["connected"], 30)


async def test_a_node_lets_go_of_a_table_that_raises(east, redis, connect):
    wires, table = await three_people(connect, east)
    no_game(redis, table)

    for wire in wires:
        await wire.close()

    await eventually(lambda: east.parts.live.tables.watched == 0, FEW_SECONDS)
