"""Changing BLACKBEARD_SECRET, with a node on each side of the change."""

import pytest

from tests.harness.wire import FAST
from tests.lobbies.desk import Desk

OLD, NEW = "o" * 32, "n" * 32


@pytest.fixture
async def before(start_node):
    return await start_node(secret=OLD, previous_secret=NEW)


@pytest.fixture
async def after(start_node):
    return await start_node(secret=NEW, previous_secret=OLD)


async def test_a_token_carries_over_and_the_previous_secret_signs_nothing(
    before, after, start_node, connect
):
    first = await connect(before)
    second = await connect(after, token=first.token)
    finished = await start_node(secret=NEW)

    for node in (before, finished):
        assert (await connect(node, token=second.token)).id == first.id
    stale = await connect(finished, hello=False)
    assert await stale.refused("hello", protocol=1, token=first.token) == "invalid_token"


async def test_a_lobbys_key_gives_the_same_table_in_either_direction(before, after, start_node):
    desk = await Desk.add(before)

    for key, one, other in (("a", before, after), ("b", after, before)):
        table = (await desk.at(one).open(key=key))["table"]
        assert (await desk.at(other).open(key=key))["table"] == table
    assert (await desk.at(await start_node(secret=NEW)).open(key="b"))["table"] == table


async def test_a_players_key_and_rematch_carry_over(before, after, connect):
    wire = await connect(before)
    asked = {"seats": 3, "bots": ["easy", "easy"], "options": FAST, "key": "k"}
    table = await wire.ok("create_table", **asked)
    await wire.play_out(table)
    rematch = await wire.ok("rematch", table=table)

    moved = await connect(after, token=wire.token)

    assert await moved.ok("create_table", **asked) == table
    assert await moved.ok("rematch", table=table) == rematch
