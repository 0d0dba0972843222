"""Notices of the tables that a lobby's users open or join themselves."""

import pytest

from blackbeard_server.lobbies.registry import Registry
from tests.harness.server import eventually
from tests.harness.wire import FAST, play_cards, seat_people, to_play
from tests.lobbies.desk import Desk


@pytest.fixture
async def desks(server):
    """Two lobbies that asked for all tables, and one that did not."""
    desks = [await Desk.add(server, name) for name in ("tavern", "inn", "quiet")]
    for name in ("tavern", "inn"):
        await Registry(server.parts.context.database).set_all_tables(name, True)
    return desks


async def users_of(desks, node, connect):
    return [await connect(node, token=(await desk.token("Anne"))["token"]) for desk in desks]


async def test_each_lobby_hears_of_a_shared_table_with_only_its_own_ids(desks, start_node, connect):
    other = await start_node()
    wires = [*await users_of(desks, other, connect), await connect(other)]
    table = await seat_people(wires, **FAST)
    await play_cards(wires, table, 60)

    for number, desk in enumerate(desks[:2]):
        started, ended = await desk.notices_to_the_end(table)
        assert (started["type"], ended["type"]) == ("table_started", "table_ended")
        assert (ended["result"]["reason"], ended["metadata"]) == ("finished", None)
        for notice in (started, ended):
            ids = [seat["player"]["external_id"] for seat in notice["seats"]]
            assert ids == ["user-anne" if seat == number else None for seat in range(4)]
    assert await desks[2].notices(table) == []


async def test_its_list_has_the_games_that_it_hears_of(desks, server, connect):
    wires = await users_of(desks, server, connect)
    table = await seat_people(wires, **FAST)

    async def listed(status):
        pages = [
            await server.get(
                "/v1/tables",
                params={"status": status},
                headers={"Authorization": f"Bearer {desk.key}"},
            )
            for desk in desks
        ]
        return [[found["table"] for found in page.json()["tables"]] for page in pages]

    assert await listed("playing") == [[table], [table], []]
    await play_cards(wires, table, 60)
    assert (await listed("playing"), await listed("ended")) == ([[]] * 3, [[table], [table], []])


async def test_only_its_own_lobby_is_asked_to_call_a_player_back(desks, server, connect):
    wires = await users_of([*desks[:2]], server, connect) + [await connect(server)]
    table = await seat_people(wires, turn_seconds=0)
    while to_play(wires, table) is not wires[0]:
        await play_cards(wires, table, 1)

    await wires[0].ok("unwatch", table=table)

    async def handed_over():
        return not (await server.parts.live.tables.read(table)).notices

    await eventually(handed_over)
    assert (await desks[0].notices(table))[-1]["player"]["external_id"] == "user-anne"
    assert [notice["type"] for notice in await desks[1].notices(table)] == ["table_started"]


async def test_a_table_that_never_starts_gives_no_notice(desks, server, connect):
    [anne] = await users_of(desks[:1], server, connect)
    table = await anne.ok("create_table", seats=3)
    await anne.ok("leave_table", table=table)

    assert await desks[0].notices_to_the_end(table) == []
