"""A player's own place on the leaderboard, and how they lose it."""

import asyncio

import pytest

from blackbeard_server.players.tokens import new_guest
from blackbeard_server.store.redis import keys
from tests.players.app import App
from tests.players.games import SOLO_GAME, copy_for, earn
from tests.players.test_leaderboard import board, names

DAY = 86_400


def app_of(server, player):
    return App(server, server.parts.players.tokens.issue(player))


async def rank_of(server, player):
    return (await server.get(f"/v1/players/{player.id}")).json()["rank"]


@pytest.mark.parametrize("kept_by", ["1.2", "1.1"])
async def test_a_place_takes_a_rated_game_in_the_last_90_days(server, clock, redis, kept_by):
    idle = await earn(server, new_guest("Idle"), 1900)
    clock.advance(seconds=89 * DAY)
    keen = await earn(server, new_guest("Keen"), 1600)
    for player in (idle, keen) if kept_by == "1.1" else ():
        prefix = keys.prefix(keys.partition_of(player.id))
        redis.call("HDEL", f"{prefix}profile:{player.id}", "rated_at")
        redis.call("DEL", f"{prefix}rated")
    assert await names(server) == ["Idle", "Keen"]

    clock.advance(seconds=2 * DAY)

    assert await rank_of(server, keen) == 1
    assert (await app_of(server, idle).get("/me"))["rank"] is None
    assert await names(server) == ["Keen"]
    await server.parts.players.results.count(copy_for(SOLO_GAME, [idle], "NEW", clock.now()))
    assert [await rank_of(server, player) for player in (idle, keen)] == [1, 2]


async def test_around_me_has_the_player_near_the_middle_and_pages_on(server):
    ratings = [2000 - 10 * (n // 2) for n in range(20)]
    crowd = await asyncio.gather(*(earn(server, new_guest(None), each) for each in ratings))
    whole = (await board(server))["players"]
    by_id = {player.id: app_of(server, player) for player in crowd}

    for place in 0, 2, 3, 11, 19:
        app, first = by_id[whole[place]["player"]["id"]], max(0, place - 2)
        page = await app.get("/leaderboard", around="me", limit=5)
        assert page["players"] == whole[first : first + 5]
        assert (await app.get("/me"))["rank"] == whole[place]["rank"]
        if page["next"]:
            rest = await app.get("/leaderboard", around="me", after=page["next"])
            assert rest["players"] == whole[first + 5 :]

    unranked = app_of(server, new_guest("New"))
    assert (await unranked.get("/leaderboard", around="me"))["players"] == whole
    assert (await board(server, around="me"))["code"] == "invalid_token"


async def test_only_the_lobby_itself_sees_outside_ids(server, desk):
    token = (await desk.token("Anne"))["token"]
    await earn(server, server.parts.players.tokens.read(token), 1600)

    [line] = (await board(server, desk.key))["players"]

    assert line["player"]["external_id"] == "user-anne"
    for query in {}, {"around": "me"}:
        [line] = (await board(server, token, **query))["players"]
        assert "external_id" not in line["player"]
