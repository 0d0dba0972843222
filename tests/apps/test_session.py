from blackbeard_server.support import budgets
from tests.lobbies.desk import Desk
from tests.players.app import App

DAY = 86400


async def keep(node, token, **headers):
    return await node.request(
        "PUT", "/v1/session", headers={"Authorization": f"Bearer {token}"} | headers
    )


def cookie_of(response):
    return response.headers["set-cookie"].partition(";")[0]


async def resume(node, cookie, **headers):
    return await node.request("POST", "/v1/session", headers={"Cookie": cookie} | headers)


async def test_the_cookie_outlasts_the_token_and_serves_more_than_once(server, connect, clock):
    anne = await connect(server, name="Anne")
    kept = await keep(server, anne.token, Origin=server.http)
    attributes = set(kept.headers["set-cookie"].lower().split("; ")[1:])
    assert attributes == {"httponly", "samesite=strict", f"max-age={365 * DAY}"}

    clock.advance(seconds=300 * DAY)
    for _ in range(2):
        renewed = await resume(server, cookie_of(kept))
        me = await App(server, renewed.json()["token"]).get("/me")
        assert (me["player"]["id"], me["player"]["name"]) == (anne.id, "Anne")
    clock.advance(seconds=100 * DAY)
    assert (await resume(server, cookie_of(kept))).status_code == 401
    assert (await resume(server, cookie_of(renewed))).status_code == 200


async def test_it_is_secure_behind_https(server, connect):
    token = (await connect(server)).token
    for headers in (
        {"Origin": "https://cards.test", "Host": "cards.test"},
        {"X-Forwarded-Proto": "https"},
    ):
        assert "; Secure" in (await keep(server, token, **headers)).headers["set-cookie"]


async def test_it_serves_no_other_origin_and_no_other_route(server, connect):
    token = (await connect(server)).token
    cookie = cookie_of(await keep(server, token))
    for headers in (
        {"Origin": "http://other.test"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        for response in (
            await keep(server, token, **headers),
            await resume(server, cookie, **headers),
        ):
            assert response.status_code == 403
            assert not {"set-cookie", "access-control-allow-origin"} & set(response.headers)
    assert (await server.get("/v1/me", headers={"Cookie": cookie})).status_code == 401
    assert await App(server, cookie.partition("=")[2]).refused("GET", "/me") == (
        401,
        "invalid_token",
    )
    for wrong in ("a=b", f"blackbeard_session={token}"):
        assert (await resume(server, wrong)).json()["code"] == "invalid_token"


async def test_it_is_void_with_the_tokens_and_never_a_lobby_users(server, connect):
    for method, path in ("POST", "/me/sign-out"), ("DELETE", "/me"):
        token = (await connect(server)).token
        cookie = cookie_of(await keep(server, token))
        await App(server, token).ok(method, path)
        assert (await resume(server, cookie)).status_code == 401
    user = await (await Desk.add(server)).token("Anne")
    assert (await keep(server, user["token"])).status_code == 403


async def test_a_banned_guest_gets_a_token_that_says_so(start_node, connect):
    node = await start_node(admin_token=(admin := "a-token-that-is-for-the-operator-alone"))
    anne = await connect(node)
    cookie = cookie_of(await keep(node, anne.token))
    await App(node, admin).ok("POST", f"/admin/players/{anne.id}/ban", json={})
    token = (await resume(node, cookie)).json()["token"]
    assert await App(node, token).refused("GET", "/me") == (403, "banned")


async def test_it_stores_nothing_and_so_counts_no_new_guest(
    start_node, connect, redis, monkeypatch
):
    monkeypatch.setattr(budgets, "ADDRESS_NEWCOMERS", 1)
    node = await start_node(trusted_proxies=["127.0.0.1"])
    token = (await connect(node)).token
    for _ in range(3):
        assert (await keep(node, token, **{"X-Forwarded-For": "192.0.2.1"})).status_code == 204
    assert not redis.call("KEYS", "*:profile:*")
