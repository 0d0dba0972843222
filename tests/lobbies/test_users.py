"""Bans, erasure and ratings, as a lobby asks for them."""

import json

import pytest

from tests.harness.server import eventually
from tests.harness.wire import FAST
from tests.lobbies.desk import BOT, PAIR, Desk, refusal, sit, user
from tests.players.app import App

ANNE = {"id": "user-anne"}
HOUR = 3_600_000


async def hello_code(connect, node, token):
    reply = await (await connect(node, hello=False)).request("hello", protocol=1, token=token)
    return reply.get("code", reply["type"])


async def test_a_ban_holds_on_every_node_and_its_end_revives_no_token(desk, start_node, connect):
    other, made = await start_node(), await desk.open(PAIR, key="k")
    token = made["seats"][0]["token"]
    anne = await sit(connect, other, made, 0)

    status = await desk.ok("POST", "/v1/users/ban", json=ANNE)

    assert status == ANNE | {"banned": True, "until": None}
    assert await anne.close_code() == 1008
    assert await hello_code(connect, other, token) == "banned"
    asked = await desk.at(other).request("POST", "/v1/tokens", json=user("Anne"))
    assert refusal(asked) == (403, "banned", "player.id")
    asked = await desk.ask_for_table([BOT, user("Mary"), user("Anne")])
    assert refusal(asked) == (403, "banned", "seats.2.player.id")
    assert await desk.open(PAIR, key="k") == made

    for _ in range(2):
        assert not (await desk.ok("POST", "/v1/users/unban", json=ANNE))["banned"]
    assert await hello_code(connect, other, token) == "invalid_token"
    back = await connect(other, token=(await desk.token("Anne"))["token"])
    await back.ok("join_table", table=made["table"])
    await sit(connect, other, await desk.open(), 0)


async def test_a_ban_may_come_before_the_first_token_and_ends_by_itself(desk, clock):
    until = clock.now() + HOUR
    status = await desk.ok("POST", "/v1/users/ban", json={"id": 41, "until": until})
    asked = {"player": {"id": "41", "name": "Anne"}}

    assert status == {"id": "41", "banned": True, "until": until}
    assert "until" in (await desk.request("POST", "/v1/tokens", json=asked)).json()["message"]
    clock.advance(seconds=3601)
    await desk.ok("POST", "/v1/tokens", json=asked)

    in_seconds = await desk.request("POST", "/v1/users/ban", json=ANNE | {"until": until // 1000})
    assert refusal(in_seconds) == (400, "invalid_request", "until")


async def test_a_lobby_cannot_touch_anothers_user_of_the_same_id(server, desk, connect):
    rival, made = await Desk.add(server, "rival"), await desk.open(PAIR)
    anne = await sit(connect, server, made, 0)
    await desk.ok("POST", "/v1/users/ban", json={"id": "user-mary"})

    for player_id in ("user-anne", anne.id):
        for action in ("ban", "erase"):
            await rival.ok("POST", f"/v1/users/{action}", json={"id": player_id})
        assert (await rival.ok("GET", "/v1/tables", params={"user": player_id}))["tables"] == []
    await rival.ok("POST", "/v1/users/unban", json={"id": "user-mary"})

    assert (await App(server, anne.token).get("/me"))["player"]["name"] == "Anne"
    assert await hello_code(connect, server, made["seats"][1]["token"]) == "banned"


@pytest.mark.parametrize("action", ["ban", "unban", "erase"])
async def test_only_a_key_opens_the_user_routes(server, desk, action):
    token = (await desk.token("Anne"))["token"]

    for headers in ({}, {"Authorization": f"Bearer {token}"}):
        answer = await server.request("POST", f"/v1/users/{action}", json=ANNE, headers=headers)
        assert refusal(answer) == (401, "invalid_token", "Authorization")


async def test_an_erased_user_is_nowhere_and_a_ban_outlasts_it(server, desk, connect):
    ended, made = await desk.cancelled_table(seats=PAIR), await desk.open(PAIR, key="k")
    anne, mary = [await sit(connect, server, made, seat) for seat in (0, 1)]
    await desk.ok("POST", "/v1/users/ban", json=ANNE)

    for _ in range(2):
        assert (await desk.ok("POST", "/v1/users/erase", json=ANNE))["banned"]

    seat = await mary.until(lambda: (s := mary.view(made["table"])["seats"][0])["autopilot"] and s)
    assert seat["player"]["name"] == "Deleted player"
    paths = ["/v1/feed", "/v1/tables", f"/v1/tables/{ended}/record"]
    shown = [await desk.ok("GET", path) for path in paths] + [await desk.open(PAIR, key="k")]
    for text in map(json.dumps, shown):
        assert "Deleted player" in text
        assert "user-anne" not in text
        assert '"Anne"' not in text
    await desk.ok("POST", "/v1/users/unban", json=ANNE)
    assert await hello_code(connect, server, anne.token) == "invalid_token"
    again = App(server, (await desk.token("Anne"))["token"])
    assert (await again.get("/me/tables"))["tables"] == []


@pytest.mark.parametrize("rated", [True, False, None])
async def test_a_game_counts_for_ratings_only_if_the_lobby_says_so(server, desk, connect, rated):
    made = await desk.open(PAIR, rated=rated, when_deserted="play_on")
    wires = [await sit(connect, server, made, seat) for seat in (0, 1)]
    for wire in wires:
        await wire.ok("leave_table", table=made["table"])

    ended = (await desk.notices_to_the_end(made["table"]))[-1]

    assert ended["result"]["reason"] == "finished"
    assert [seat["left"] for seat in ended["seats"]] == [True, True, False]
    assert (await desk.ok("GET", f"/v1/tables/{made['table']}"))["view"]["rated"] == bool(rated)
    assert len(ended["result"]["rating_changes"]) == (3 if rated else 0)
    rating = (await App(server, wires[0].token).get("/me"))["rating"]
    assert (rating and rating["games"]) == (1 if rated else None)


async def test_a_seats_token_lasts_until_a_table_far_ahead_starts(server, desk, connect, clock):
    not_before = clock.now() + 72 * HOUR
    made = await desk.open(not_before=not_before, token_seconds=60, options=FAST)
    clock.advance(seconds=72 * 3600)

    anne = await sit(connect, server, made, 0)

    await eventually(lambda: anne.view(made["table"])["status"] != "waiting")
    too_far = await desk.ask_for_table(not_before=clock.now() + 366 * 24 * HOUR)
    assert refusal(too_far) == (400, "invalid_request", "not_before")
