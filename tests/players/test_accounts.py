import pytest

from blackbeard_server.store.redis import keys
from tests.players.app import App, hello_refused, play_solo

YEAR = 365 * 86_400


async def test_a_guest_who_only_looks_around_costs_nothing(server, redis, arrive, connect):
    before = set(redis.call("KEYS", "*"))

    anne = await arrive("Anne", inbox=True)
    await connect(server, token=anne.token, name="Bonny")
    assert await anne.refused("join_table", table="NOSUCHCODE") == "table_not_found"
    export = await anne.app.get("/me/export")

    assert (export["player"], export["created_at"]) == (anne.welcome["player"], None)
    assert (await server.get(f"/v1/players/{anne.id}")).status_code == 404
    assert set(redis.call("KEYS", "*")) == before


async def test_a_profile_lasts_a_year_from_its_last_use(server, redis, arrive, connect):
    anne = await arrive("Anne")
    await anne.ok("create_table", seats=3)
    key = keys.key(keys.partition_of(anne.id), f"profile:{anne.id}")
    redis.call("EXPIRE", key, 60)

    await connect(server, token=anne.token)

    assert YEAR - 60 < redis.call("TTL", key) <= YEAR


async def test_a_new_name_reaches_a_device_with_an_older_token(server, arrive, connect):
    anne = await arrive("Anne")
    await anne.ok("create_table", seats=3)

    await connect(server, token=anne.token, name="Bonny")

    assert (await connect(server, token=anne.token)).welcome["player"]["name"] == "Bonny"
    assert (await anne.app.get("/me"))["player"]["name"] == "Bonny"


async def test_signing_out_voids_every_token_and_closes_sockets_on_every_node(
    server, start_node, arrive, connect
):
    other, anne, mary = await start_node(), await arrive("Anne"), await arrive("Mary")
    stolen = await connect(other, token=anne.token)
    table = await play_solo(anne)

    fresh = (await anne.app.ok("POST", "/me/sign-out"))["token"]
    back = await connect(other, token=fresh)

    assert await stolen.close_code() == await anne.close_code() == 1008
    assert await hello_refused(connect, other, stolen.token) == "invalid_token"
    assert await anne.app.refused("POST", "/me/sign-out") == (401, "invalid_token")
    assert [each["table"] for each in await App(other, back.token).tables()] == [table]
    for wire in back, mary:
        assert (await wire.request("ping"))["type"] == "pong"


async def test_signing_out_gives_a_lobbys_user_no_more_time(server, desk, clock):
    app = App(server, (await desk.token("Anne", token_seconds=100))["token"])
    app.token = (await app.ok("POST", "/me/sign-out"))["token"]
    assert (await app.get("/me/export"))["external_id"] == "user-anne"

    clock.advance(seconds=101)

    assert await app.refused("GET", "/me") == (401, "token_expired")


async def test_a_ban_holds_everywhere_until_it_ends(server, arrive, connect, clock):
    anne = await arrive("Anne")
    code = await anne.app.ok("POST", "/me/recovery")

    await server.parts.players.accounts.ban(anne.id, clock.now() + 3_600_000, void_tokens=False)

    assert await anne.close_code() == 1008
    assert await hello_refused(connect, server, anne.token) == "banned"
    assert await anne.app.refused("GET", "/me") == (403, "banned")
    assert await anne.app.refused("POST", "/recover", json=code) == (403, "banned")
    clock.advance(seconds=3601)
    assert (await connect(server, token=anne.token)).id == anne.id


async def test_only_a_players_token_opens_their_routes(server, desk):
    for token in "", "nonsense", desk.key:
        response = await server.get("/v1/me", headers={"Authorization": f"Bearer {token}".strip()})
        assert (response.status_code, response.json()["field"]) == (401, "Authorization")


@pytest.mark.parametrize(
    ("path", "allowed"), [("/v1/me", True), ("/v1/me/blocks/x", True), ("/v1/tokens", False)]
)
async def test_a_page_of_any_origin_may_send_a_players_token_and_no_key(server, path, allowed):
    preflight, answer = await server.request("OPTIONS", path), await server.request("DELETE", path)

    assert ("Authorization" in preflight.headers["Access-Control-Allow-Headers"]) == allowed
    assert ("DELETE" in preflight.headers["Access-Control-Allow-Methods"]) == allowed
    assert ("Access-Control-Allow-Origin" in answer.headers) == allowed


@pytest.mark.parametrize(("generation", "count"), [(3, 3), (1_700_000_000_000, 1)])
async def test_sign_outs_are_counted_on_from_what_release_1_1_left(
    server, redis, arrive, generation, count
):
    anne, players = await arrive("Anne"), server.parts.players
    profile = keys.key(keys.partition_of(anne.id), f"profile:{anne.id}")
    redis.call("HSET", profile, "name", "Anne", "generation", generation)
    app = App(server, players.tokens.issue((await players.profiles.read(anne.id)).player))
    assert (await app.get("/me/export"))["sign_outs"] == count

    app = App(server, (await app.ok("POST", "/me/sign-out"))["token"])

    assert (await app.get("/me/export"))["sign_outs"] == count + 1
