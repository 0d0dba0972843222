import asyncio
from contextlib import AsyncExitStack

import pytest

from blackbeard_protocol.errors import Refusal
from blackbeard_server.players.tokens import new_guest
from tests.chaos.accounts import sums_in
from tests.harness.server import eventually, node_in_process
from tests.harness.wire import level, seat_people
from tests.players.app import App, open_solo, play_solo
from tests.players.games import copy_for, finish, rated_scene

GAME = finish(rated_scene(1500, 1700, 1600))


async def test_statistics_are_what_the_records_say(server, arrive):
    wires = [await arrive(name) for name in ("Anne", "Mary", "Jack")]
    table = await seat_people(wires, rounds=2)
    await asyncio.gather(*(wire.play_out(table) for wire in wires))
    record = (await server.get(f"/v1/tables/{table}/record")).json()

    for seat, wire in enumerate(wires):
        me, sums = await wire.app.get("/me"), sums_in(record, seat)
        assert me["stats"] == sums | {"points_per_round": record["totals"][seat] / 2}
        assert me["rating"] is None
        public = (await server.get(f"/v1/players/{wire.id}")).json()
        assert public == {name: me[name] for name in ("player", "stats", "rating", "rank")}


async def test_a_game_that_did_not_finish_is_listed_and_not_counted(server, arrive, clock):
    anne = await arrive("Anne")
    table = await open_solo(anne)
    await anne.ok("leave_table", table=table)
    export = await anne.app.get("/me/export")
    assert (export["tables"], export["left_tables"]) == ([], [table])
    clock.advance(seconds=15 * 86_400)

    [listed] = await eventually(lambda: anne.app.tables())
    assert (listed["table"], listed["result"]["reason"]) == (table, "abandoned")
    assert (await anne.app.get("/me"))["stats"]["games"] == 0


async def test_a_preset_that_is_won_with_one_card_is_listed_and_not_counted(arrive):
    anne = await arrive("Anne")
    lesson = {"preset": "tied_game", "bots": ["easy"] * 3, "options": {"bot_delay_ms": 0}}
    table = await anne.ok("create_table", seats=4, **lesson)
    assert (await anne.play_out(table))["result"]["reason"] == "finished"

    assert [listed["table"] for listed in await anne.app.tables()] == [table]
    assert (await anne.app.get("/me"))["stats"]["games"] == 0


async def test_a_quick_match_changes_each_rating_by_what_its_players_are_told(arrive):
    wires = [await arrive(name) for name in ("Anne", "Mary", "Jack")]
    tables = await asyncio.gather(*(wire.ok("quick_match", seats=3) for wire in wires))
    [table] = set(tables)
    views = await asyncio.gather(*(wire.play_out(table) for wire in wires))

    assert views[0]["rated"]
    for wire in wires:
        change = views[0]["result"]["rating_changes"][wire.you(table)["seat"]]
        rating = (await wire.app.get("/me"))["rating"]
        assert rating == {"value": 1500 + change, "games": 1, "provisional": True}
        assert (await wire.app.tables())[0]["result"] == views[0]["result"]

    [rematch] = {await wire.ok("rematch", table=table) for wire in wires}
    await level(wires, rematch)
    assert not wires[0].view(rematch)["rated"]


@pytest.mark.parametrize("ours", [True, False])
async def test_those_who_never_return_lose_no_rating_if_the_outage_was_ours(
    redis, clock, connect, ours
):
    async with AsyncExitStack() as stack:
        node = await stack.enter_async_context(node_in_process(redis.url, clock, drain_seconds=1))
        wires = [await connect(node) for _ in range(3)]
        [table] = set(await asyncio.gather(*(wire.ok("quick_match", seats=3) for wire in wires)))
        for wire in wires:
            await wire.ok("unwatch", table=table)
        if ours:
            await stack.aclose()
            clock.advance(seconds=3600)
            node = await stack.enter_async_context(node_in_process(redis.url, clock))

        async def result():
            clock.advance(seconds=1000)
            live = node.parts.live.tables[table]
            await node.parts.live.timers.act(live, await live.read())
            return (await node.get(f"/v1/tables/{table}")).json()["view"]["result"]

        assert (await eventually(result))["cause"] == "everyone_left"
        rating = (await App(node, wires[0].token).get("/me"))["rating"]
        assert rating is None if ours else rating["value"] < 1500


async def test_games_that_end_at_once_and_are_repeated_on_two_nodes_count_once_each(start_node):
    nodes, anne = [await start_node(), await start_node()], new_guest("Anne")
    now = nodes[0].clock.now()
    tables = [copy_for(GAME, [anne], f"T{number}", now - number % 2) for number in range(6)]
    # After a failover, a table may end a second time.
    tables.append(copy_for(GAME, [anne], "T0", now + 5000))

    await asyncio.gather(*(n.parts.players.results.count(t) for t in tables * 2 for n in nodes))

    app = App(nodes[0], nodes[0].parts.players.tokens.issue(anne))
    me = await app.get("/me")
    assert (me["stats"]["games"], len(await app.tables())) == (6, 6)
    assert me["rating"]["value"] == 1500 + 6 * GAME.rating_changes[0].points != 1500


async def test_another_node_counts_a_game_whose_own_node_could_not(server, start_node, arrive):
    async def fail(*_):
        raise Refusal("unavailable", "Redis is away.")

    server.parts.players.histories.add = fail
    anne = await arrive("Anne")
    await play_solo(anne)
    await server.parts.context.close()
    other = await start_node()

    async def counted():
        return (await other.get(f"/v1/players/{anne.id}")).json()["stats"]["games"]

    assert await eventually(counted) == 1
