"""The player's own routes, ratings, and the inbox."""

import asyncio

from blackbeard_server.players.tokens import new_guest
from tests.clients.scenarios.remote import fails
from tests.harness.server import eventually
from tests.lobbies.desk import Desk
from tests.players.games import earn


async def test_a_route_refreshes_a_token_that_ran_out_while_its_socket_was_open(device, server):
    desk = await Desk.add(server)
    brief, *later = [(await desk.token("Anne", token_seconds=s))["token"] for s in (60, 180, 300)]
    player = await device.open(token=brief, fresh_tokens=later)
    await earn(server, new_guest("Guest"), 1600)

    server.clock.advance(seconds=120)
    assert (await device.me())["player"] == player
    server.clock.advance(seconds=120)
    assert await device.leaderboard() == [], "a lobby's user is shown no guest"


async def test_the_leaderboard_and_the_history_are_read_past_their_first_pages(app, server):
    anne = server.parts.players.tokens.read(await app.stored_token())
    await earn(server, anne, 1400, games=51)
    await asyncio.gather(*(earn(server, new_guest("Rival"), 1600) for _ in range(50)))

    *rivals, last = await app.leaderboard()

    rating = {"value": 1400, "games": 51, "provisional": False}
    assert last == {"rank": 51, "player": app.player, "rating": rating}
    assert [rival["rank"] for rival in rivals] == [1] * 50
    assert (await app.me())["rating"] == rating
    assert len({own["table"] for own in await app.my_tables()}) == 51


async def test_a_finished_game_shows_in_the_history_and_the_statistics(app):
    table, _ = await app.my_turn()
    await app.play_out(table)
    waiting = await app.create_table(seats=4)

    async def counted():
        return (await app.me())["stats"]["games"] == 1

    await eventually(counted)
    assert {each["table"] for each in await app.my_tables()} == {table, waiting}
    assert [each["table"] for each in await app.my_tables(status="ended")] == [table]
    profile = await app.profile(player=app.player["id"])
    assert (profile["player"], profile["stats"]["games"], profile["rating"]) == (
        app.player,
        1,
        None,
    )


async def test_a_recovery_code_as_typed_brings_the_player_to_a_new_launch(app, server, connect):
    code = await app.recovery_code()
    assert await app.open(token=(await connect(server)).token) != app.player
    await app.close()
    with fails("invalid_token"):
        await app.recover(url=app.url, code=code[::-1])

    recovered = await app.recover(url=app.url, code=f" {code.lower().replace('-', ' ')} ")

    assert recovered["player"] == await app.open() == app.player


async def test_after_signing_out_this_client_plays_on_and_no_other(app, server, connect):
    table, card = await app.my_turn()
    old = await app.stored_token()
    other_device = await connect(server, token=old)

    await app.sign_out()

    assert await app.stored_token() != old
    assert await other_device.close_code() == 1008
    await app.play(table=table, card=card)
    assert (await app.me())["player"] == await app.open() == app.player


async def test_a_sign_out_that_reaches_no_server_changes_nothing(app, proxy):
    table, card = await app.my_turn()
    proxy.refusing = True
    with fails("unreachable"):
        await app.sign_out()
    proxy.refusing = False

    await app.play(table=table, card=card)
    assert (await app.me())["player"] == await app.open() == app.player


async def test_a_sign_out_elsewhere_closes_this_client(app, server):
    headers = {"Authorization": f"Bearer {await app.stored_token()}"}
    await server.request("POST", "/v1/me/sign-out", headers=headers)

    assert (await app.until(lambda state: state["closed"]))["failure"] == "invalid_token"
    with fails("invalid_token"):
        await app.me()


async def test_a_ban_closes_the_client_and_asks_for_no_other_token(device, server):
    desk = await Desk.add(server)
    token = (await desk.token("Anne"))["token"]
    await device.open(
        token=token, fresh_tokens=[server.parts.players.tokens.issue(new_guest("Mary"))]
    )

    await desk.ok("POST", "/v1/users/ban", json={"id": "user-anne"})

    assert (await device.until(lambda state: state["closed"]))["failure"] == "banned"
    with fails("banned"):
        await device.me()


async def test_a_player_is_reported_blocked_and_unblocked(app, server, connect):
    table, mary = await app.create_table(seats=4), await connect(server, name="Mary")
    await mary.ok("join_table", table=table)

    await app.report(player=mary.id, table=table, reason="name")
    await app.block(player=mary.id)
    assert await app.blocks() == [mary.welcome["player"]]
    await app.unblock(player=mary.id)

    export = await app.export()
    assert export["blocks"] == []
    assert [(r["player"]["id"], r["reason"]) for r in export["reports"]] == [(mary.id, "name")]


async def test_a_limit_that_has_no_room_for_days_fails_at_once(app, server, connect, monkeypatch):
    monkeypatch.setattr("blackbeard_server.store.reports.reports.MOST_BY_ONE", 1)
    table, mary = await app.create_table(seats=4), await connect(server)
    await mary.ok("join_table", table=table)
    await app.report(player=mary.id, table=table, reason="name")

    with fails("rate_limited"):
        await app.report(player=mary.id, table=table, reason="stalling")


async def test_deletion_closes_the_client_and_makes_no_new_guest(app, proxy, server, connect):
    token = await app.stored_token()
    await app.my_turn()

    await app.delete()

    assert (await app.until(lambda state: state["closed"]))["failure"] is None
    assert len(proxy.sent("hello")) == 1
    stranger = await connect(server, hello=False)
    assert await stranger.refused("hello", protocol=1, token=token) == "invalid_token"


async def test_the_inbox_tells_of_an_unwatched_table_on_every_connection(
    device, proxy, server, connect
):
    await device.open(inbox=True)
    mary = await connect(server)
    table = await mary.ok("create_table", seats=3)
    await device.join_table(table=table)
    await device.unwatch(table=table)
    proxy.cut()
    await device.create_table(seats=4)

    await mary.ok("start", table=table)

    await device.until(lambda state: [table, "started"] in state["news"])
