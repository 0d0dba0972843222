"""However a lobby's table ends, the feed has exactly one `table_ended` for it."""

import asyncio

from blackbeard_server.store.lobbies.feed import Feed
from blackbeard_server.store.redis.database import Unavailable
from tests.harness.server import ServerProcess, eventually, node_in_process
from tests.harness.wire import FAST
from tests.lobbies.desk import PAIR, Desk, sit


async def the_ending(desk, table):
    *earlier, last = await desk.notices_to_the_end(table)
    assert [n["type"] for n in [*earlier, last]].count("table_ended") == 1
    assert last["type"] == "table_ended"
    return last


def no_shows(ending):
    return [seat["no_show"] for seat in ending["seats"]]


async def test_cancelling_many_times_at_once_ends_it_once(start_node, server, desk, connect):
    made = await desk.open()
    anne, table = await sit(connect, server, made, 0), made["table"]
    desks = [desk, desk.at(await start_node())] * 3

    answers = await asyncio.gather(*(each.cancel(table.lower()) for each in desks))

    cancelled = answers[0]["view"]["result"]
    assert (cancelled["reason"], cancelled["cause"]) == ("cancelled", "lobby")
    assert [answer["view"]["result"] for answer in answers] == [cancelled] * 6
    assert (await the_ending(desk, table))["result"] == cancelled
    await anne.until(lambda: anne.view(table)["result"] == cancelled)


async def test_cancelling_a_finished_game_leaves_its_result(server, desk, connect):
    made = await desk.open()
    view = await (await sit(connect, server, made, 0)).play_out(made["table"])

    assert (await desk.cancel(made["table"]))["view"]["result"] == view["result"]
    assert (await the_ending(desk, made["table"]))["result"]["reason"] == "finished"


async def test_a_table_that_nobody_comes_to_is_cancelled(desk, clock):
    table = (await desk.open(PAIR))["table"]
    clock.advance(seconds=61)

    ending = await the_ending(desk, table)

    assert await desk.notices(table) == [ending]
    assert (ending["result"]["reason"], no_shows(ending)) == ("cancelled", [True, True, False])


async def test_one_no_show_cancels_if_the_lobby_said_so(server, desk, connect, clock):
    made = await desk.open(PAIR, no_show="cancel", join_seconds=120)
    await sit(connect, server, made, 1)
    clock.advance(seconds=121)

    ending = await the_ending(desk, made["table"])

    assert (ending["result"]["reason"], no_shows(ending)) == ("cancelled", [True, False, False])


async def test_a_bot_plays_for_a_no_show_and_the_lobby_is_told(server, desk, connect, clock):
    made = await desk.open(PAIR, join_seconds=120)
    anne = await sit(connect, server, made, 0)
    clock.advance(seconds=121)
    await anne.play_out(made["table"])

    ending = await the_ending(desk, made["table"])

    assert (ending["result"]["reason"], no_shows(ending)) == ("finished", [False, True, False])
    assert [seat["bot_cards"] for seat in ending["seats"]] == [0, 20, 20]


async def test_a_player_who_goes_away_is_called_once_and_the_table_is_abandoned(
    server, desk, connect, clock
):
    made = await desk.open()
    anne, table = await sit(connect, server, made, 0), made["table"]
    move = await anne.my_turn(table)
    for request in ("unwatch", "watch", "unwatch"):
        await anne.ok(request, table=table)
    clock.advance(seconds=24 * 3600 + 1)

    assert (await the_ending(desk, table))["result"]["reason"] == "abandoned"
    _, call, _ = await desk.notices(table)
    assert (call["type"], call["seat"], call["turn"]) == ("turn_waiting", 0, move["turn"])
    assert call["player"] == made["seats"][0]["player"]


async def test_a_node_that_stops_between_the_last_card_and_its_notice_loses_nothing(
    redis, start_node, connect, clock, monkeypatch
):
    async def never(*_):
        raise Unavailable

    async with node_in_process(redis.url, clock, drain_seconds=0.1) as first:
        desk = await Desk.add(first)
        monkeypatch.setattr(Feed, "append", never)
        made = await desk.open()
        view = await (await sit(connect, first, made, 0)).play_out(made["table"])
        assert len((await first.parts.live.tables.read(made["table"])).notices) == 2
    monkeypatch.undo()
    clock.advance(seconds=3)

    ending = await the_ending(desk.at(await start_node()), made["table"])

    assert ending["totals"] == view["totals"]


async def test_after_a_node_is_killed_each_listed_table_plays_on_or_ends(
    redis, tmp_path, server, desk, connect, clock
):
    public = FAST | {"public": True}
    async with ServerProcess(tmp_path / "node", redis_url=redis.url) as doomed:
        playing = await desk.at(doomed).open(options=public)
        unattended = (await desk.at(doomed).open(PAIR, options=public))["table"]
        await sit(connect, doomed, playing, 0)

    async def listed(status):
        page = (await server.get("/v1/tables", params={"status": status})).json()
        return [entry["table"] for entry in page["tables"]]

    assert (await listed("playing"), await listed("waiting")) == ([playing["table"]], [])
    await (await sit(connect, server, playing, 0)).play_out(playing["table"])
    assert (await the_ending(desk, playing["table"]))["result"]["reason"] == "finished"
    clock.advance(seconds=61)
    assert (await the_ending(desk, unattended))["result"]["reason"] == "cancelled"
    assert await listed("ended") == [playing["table"], unattended]
    clock.advance(seconds=7 * 24 * 3600)
    # A feed's index goes with the feed, by Redis's own clock.
    await eventually(lambda: all(":list:feed:" in key for key in redis.call("KEYS", "*:list:*")))
