"""No lobby can reach another's users, tables or notices."""

import pytest

from blackbeard_server.lobbies.registry import Registry
from tests.lobbies.desk import PAIR, SOLO, Desk, refusal, sit, user


@pytest.fixture
async def rival(server):
    return await Desk.add(server, "rival")


async def test_the_same_user_id_and_key_in_two_lobbies_are_two_players_and_tables(desk, rival):
    ours, theirs = await desk.open(key="k"), await rival.open(key="k")

    assert ours["table"] != theirs["table"]
    assert ours["seats"][0]["player"]["id"] != theirs["seats"][0]["player"]["id"]


async def test_a_lobby_cannot_list_or_cancel_anothers_table_or_read_its_feed(
    server, connect, desk, rival
):
    cursor = (await desk.feed())["next"]
    ended = await desk.cancelled_table(metadata="ours")
    made = await desk.open(PAIR, metadata="ours", options={"public": True})
    table = made["table"]
    await sit(connect, server, made, 0)

    assert (await rival.ok("GET", "/v1/tables"))["tables"] == []
    assert (await rival.feed())["items"] == []
    assert ended not in (await rival.request("GET", f"/v1/feed?after={cursor}")).text
    assert refusal(await rival.request("DELETE", f"/v1/tables/{table}")) == (403, "forbidden", None)
    for path in (f"/v1/tables/{table}", f"/v1/tables/{ended}/record"):
        assert await rival.ok("GET", path) == (await server.get(path)).json()
    for path in ("/v1/tables", f"/v1/tables/{table}", f"/v1/tables/{ended}/record"):
        text = (await server.get(path)).text
        assert "Anne" in text
        assert not any(private in text for private in ("ours", "user-anne", "external_id"))
    assert (await desk.ok("GET", f"/v1/tables/{table}"))["view"]["status"] == "waiting"


async def test_a_lobby_cannot_cancel_a_guests_table(server, desk, connect):
    table = await (await connect(server)).ok("create_table", seats=3)

    assert refusal(await desk.request("DELETE", f"/v1/tables/{table}")) == (403, "forbidden", None)


async def test_only_the_user_that_a_seat_is_kept_for_may_take_it(server, desk, rival, connect):
    table = (await desk.open())["table"]
    tokens = [None, (await rival.token("Anne"))["token"], (await desk.token("Mary"))["token"]]

    for token in tokens:
        stranger = await connect(server, token=token)
        assert await stranger.refused("join_table", table=table) == "forbidden"
        await stranger.ok("watch", table=table)
        assert stranger.you(table) is None


async def test_lobby_routes_take_nothing_but_a_whole_current_key(server, desk, rival):
    table = (await desk.open())["table"]
    token = (await desk.token("Anne"))["token"]
    spliced = desk.key[:21] + rival.key[21:]
    wrong = [f"Bearer {key}" for key in (token, spliced, desk.key[:-1], desk.secret)]
    routes = [
        ("POST", "/v1/tokens", user("Anne")),
        ("POST", "/v1/tables", {"seats": SOLO}),
        ("DELETE", f"/v1/tables/{table}", None),
        ("GET", "/v1/feed", None),
    ]
    for method, path, body in routes:
        for header in ["", "Bearer", "Basic YTpi", desk.key, *wrong]:
            response = await desk.request(method, path, {"Authorization": header}, json=body)
            assert refusal(response) == (401, "invalid_token", "Authorization"), (path, header)
            assert response.headers["www-authenticate"] == "Bearer"
    assert (await Desk(server, spliced).request("GET", "/v1/tables")).status_code == 401
    await desk.ok("GET", "/v1/feed", headers={"Authorization": f"bearer  {desk.key}"})


async def test_rotating_ends_the_old_key_and_keeps_the_users_and_notices(server, desk, connect):
    made, table = await desk.open(), await desk.cancelled_table()

    rotated = Desk(server, (await Registry(server.parts.context.database).rotate("tavern"))[1])

    assert (await desk.request("GET", "/v1/feed")).status_code == 401
    assert len(await rotated.notices(table)) == 1
    assert (await rotated.token("Anne"))["player"] == made["seats"][0]["player"]
    await sit(connect, server, made, 0)


async def test_removing_a_lobby_ends_its_tokens_even_if_its_name_comes_back(
    redis, server, desk, connect, clock
):
    made = await desk.open()
    await desk.cancelled_table()
    registry = Registry(server.parts.context.database)

    await registry.remove("tavern")
    namesake = await Desk.add(server, "tavern")

    wire, token = await connect(server, hello=False), made["seats"][0]["token"]
    assert await wire.refused("hello", protocol=1, token=token) == "invalid_token"
    assert (await desk.request("GET", "/v1/feed")).status_code == 401
    assert (await namesake.ok("GET", "/v1/tables"))["tables"] == []
    assert (await namesake.token("Anne"))["player"]["id"] != made["seats"][0]["player"]["id"]
    clock.advance(seconds=61)
    assert await namesake.notices_to_the_end(made["table"]) == []
    assert not redis.call("KEYS", "*:feed:????????????????")


async def test_a_lobby_that_floods_is_slowed_and_another_is_not(start_node, clock):
    node = await start_node(http_requests_per_second=1)
    noisy, quiet = await Desk.add(node, "noisy"), await Desk.add(node, "quiet")
    answered = 0
    while (response := await noisy.request("GET", "/v1/feed")).status_code == 200:
        answered += 1

    assert answered >= 5
    assert refusal(response) == (429, "rate_limited", None)
    assert 0 < response.json()["retry_after_ms"] <= 1000
    assert response.headers["retry-after"] == "1"
    await quiet.feed()
    clock.advance(seconds=1)
    await noisy.feed()
