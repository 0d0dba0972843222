"""Friends, invitations, avatars, tournaments, seasons and the coach."""

import asyncio

import pytest
from msgspec.structs import replace

from blackbeard_server.players.tokens import new_guest
from blackbeard_server.table.rating import NEWCOMER
from tests.archive.club import game_between, put, settle
from tests.clients.coaching import skip_the_search
from tests.clients.scenarios.remote import AGAINST_BOTS, QUICK, fails
from tests.harness.server import eventually
from tests.lobbies.desk import Desk
from tests.players.games import earn


@pytest.fixture
async def server(start_node, tmp_path):
    return await start_node(archive_url=f"sqlite:///{tmp_path}/archive.sqlite")


def names(players):
    return [player["name"] for player in players]


async def test_friends_are_made_invited_and_parted_from(app, server, connect):
    mary = await connect(server, name="Mary")
    marys = {"Authorization": f"Bearer {mary.token}"}
    theirs, ours = await mary.ok("create_table", seats=4), await app.create_table(seats=4)
    await app.call("me.add_friend", mary.id)
    assert names((await app.call("me.friends"))["asked"]) == ["Mary"]
    await server.request("PUT", f"/v1/me/friends/{app.player['id']}", headers=marys)
    assert names((await app.call("me.friends"))["friends"]) == ["Mary"]

    await app.call(f"{ours}.invite", mary.id)
    await mary.ok("invite", table=theirs, player=app.player["id"])

    (sent,) = (await server.request("GET", "/v1/me/invitations", headers=marys)).json()[
        "invitations"
    ]
    (got,) = await app.call("me.invitations")
    assert (sent["table"], got["table"], got["from"]["name"]) == (ours, theirs, "Mary")
    await app.call("me.dismiss_invitation", theirs)
    assert await app.call("me.invitations") == []
    await app.call("me.remove_friend", mary.id)
    with fails("forbidden"):
        await app.call(f"{ours}.invite", mary.id)


async def test_a_game_shows_among_the_recent_and_in_the_season(app, server):
    anne = server.parts.players.tokens.read(await app.stored_token())
    mary = new_guest("Mary")
    await asyncio.gather(earn(server, anne, 1500, games=1), earn(server, mary, 1500, games=1))
    rated = [replace(player, skill=NEWCOMER) for player in (mary, anne)]
    await settle(server, await put(server, game_between(rated, server.clock.now())))

    assert names(await app.call("me.recent")) == ["Mary"]
    lines = await app.every("season", "current", limit=1)
    assert [(line["player"]["name"], line["score"]) for line in lines] == [
        ("Mary", 1),
        ("Anne", -1),
    ]


async def test_a_list_is_read_by_the_page_or_onwards_from_the_player(app, server):
    await earn(server, server.parts.players.tokens.read(await app.stored_token()), 1555)
    await asyncio.gather(*(earn(server, new_guest("Rival"), r) for r in range(1510, 1610, 10)))

    first = await app.call("leaderboard", limit=2)
    second = await app.call("leaderboard", limit=2, after=first["next"])
    onwards = await app.every("leaderboard", around="me", limit=3)

    assert [line["rank"] for line in first["players"] + second["players"]] == [1, 2, 3, 4]
    assert [line["rank"] for line in onwards] == [*range(5, 12)]
    assert (await app.me())["rank"] == 6
    with fails("invalid_request", "limit"):
        await app.every("leaderboard", limit=0)


async def test_a_search_for_players_is_called_off(app):
    table = await app.create_table(seats=4)
    await app.find_players(table=table)
    assert (await app.table(table=table))["view"]["starts_at"]
    await app.call(f"{table}.find_players", on=False)
    assert (await app.table(table=table))["view"]["starts_at"] is None


async def test_an_avatar_is_said_once_and_shown_at_the_table(device, proxy):
    assert (await device.open(avatar=0))["avatar"] == 0
    proxy.cut()
    table = await device.create_table(seats=4)
    assert (await device.table(table=table))["view"]["seats"][0]["player"]["avatar"] == 0
    assert [hello.get("avatar") for hello in proxy.sent("hello")] == [0, None]
    with fails("invalid_request", "avatar"):
        await device.open(avatar=256)


async def test_a_ban_says_when_it_ends(device, server):
    desk, until = await Desk.add(server), server.clock.now() + 3_600_000
    token = (await desk.token("Anne"))["token"]
    await desk.ok("POST", "/v1/users/ban", json={"id": "user-anne", "until": until})
    with fails("banned", until=until):
        await device.open(token=token)


async def test_a_tournament_is_made_played_reviewed_and_ended(app, monkeypatch):
    skip_the_search(monkeypatch)
    wish = {"format": "solo", "seats": AGAINST_BOTS["seats"], "options": QUICK, "key": "once"}
    made = (await app.call("create_tournament", **wish))["tournament"]
    assert (await app.call("create_tournament", **wish))["tournament"] == made
    table = (await app.call("enter_tournament", made))["you"]["table"]
    await app.join_table(table=table)
    points = (await app.play_out(table))["view"]["totals"]

    with fails("forbidden", reason="sealed"):
        await app.record(table=table)
    (played,) = (await app.call("me.record", table))["rounds"]
    review = await app.call("me.review", table, round=1)
    assert review["cards"]
    assert all(played["plays"][card["turn"]]["card"] == card["card"] for card in review["cards"])

    await app.call("end_tournament", made)

    async def has_ended():
        return (await app.call("tournament", made))["status"] == "ended"

    await eventually(has_ended)
    (line,) = await app.every("standings", made, around="me")
    assert (line["player"], line["points"]) == (app.player, points[0])
    assert (await app.call("deal", made, 1))["hands"] == played["hands"]
    *_, own = results = await app.every("deal", made, 1, limit=4)
    assert (len(results), own["table"], own["points"]) == (9, table, points)
    assert [each["tournament"] for each in await app.every("me.tournaments")] == [made]


async def test_a_live_tournament_is_entered_left_and_directed(app, server, connect):
    made = (await app.call("create_tournament", format="live"))["tournament"]
    mary = await connect(server)
    entry = f"/v1/tournaments/{made}/entry"
    await server.request("PUT", entry, headers={"Authorization": f"Bearer {mary.token}"})
    assert (await app.call("enter_tournament", made))["entrants"] == 2
    assert (await app.call("disqualify", made, player=mary.id))["entrants"] == 1
    assert (await app.call("withdraw_from_tournament", made))["entrants"] == 0
    await app.call("enter_tournament", made)
    assert (await app.call("start_tournament", made))["status"] == "playing"
    assert (await app.call("cancel_tournament", made))["status"] == "cancelled"
