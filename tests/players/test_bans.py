import pytest

from blackbeard_server.store.redis import keys
from tests.lobbies.desk import user
from tests.players.app import App, hello_refused, open_solo

ADMIN = "a-token-that-is-for-the-operator-alone"
DAY_MS = 86_400_000


@pytest.fixture
async def server(start_node):
    return await start_node(admin_token=ADMIN)


@pytest.fixture
def operator(server):
    return App(server, ADMIN)


async def test_a_ban_cannot_end_in_the_past(server, operator, arrive, desk, connect, clock):
    anne, past = await arrive("Anne"), {"until": clock.now() - DAY_MS}
    await operator.ok("POST", ban := f"/admin/players/{anne.id}/ban", json={})

    refusals = [
        await operator.request("POST", ban, json=past),
        await desk.request("POST", "/v1/users/ban", json={"id": "41"} | past),
    ]

    assert {(each.status_code, each.json()["field"]) for each in refusals} == {(400, "until")}
    assert await hello_refused(connect, server, anne.token) == "banned"


async def test_a_banned_player_may_export_and_erase_themselves(operator, arrive, clock):
    anne, until = await arrive("Anne"), clock.now() + DAY_MS
    await open_solo(anne)
    await operator.ok("POST", f"/admin/players/{anne.id}/ban", json={"until": until})
    assert (await anne.app.request("GET", "/me")).json()["until"] == until

    assert (await anne.app.get("/me/export"))["player"]["name"] == "Anne"
    await anne.app.ok("DELETE", "/me")

    left = await operator.get(f"/admin/players/{anne.id}")
    assert (left["name"], left["until"]) == (None, until)
    assert await anne.app.refused("DELETE", "/me") == (401, "invalid_token")


async def test_a_token_that_its_ban_made_void_serves_for_neither(server, desk):
    app = App(server, (await desk.token("Anne"))["token"])
    await desk.ok("POST", "/v1/users/ban", json={"id": "user-anne"})

    for method, path in ("GET", "/me/export"), ("DELETE", "/me"):
        assert await app.refused(method, path) == (403, "banned")


@pytest.mark.parametrize("eraser", ["lobby", "operator", "player"])
async def test_the_ban_of_an_adopted_guest_outlasts_any_erasure(
    server, operator, arrive, desk, eraser
):
    guest, anne = await arrive("Guest"), {"id": "user-anne"}
    token = (await desk.token("Anne", adopt=guest.token))["token"]
    await operator.ok("POST", f"/admin/players/{guest.id}/ban", json={})

    if eraser == "operator":
        await operator.ok("POST", f"/admin/players/{guest.id}/erase")
    elif eraser == "player":
        await App(server, token).ok("DELETE", "/me")
    for _ in range(2):
        assert (await desk.request("POST", "/v1/tokens", json=user("Anne"))).status_code == 403
        assert (await desk.ok("GET", "/v1/users", params=anne))["banned"]
        assert (await desk.ok("POST", "/v1/users/erase", json=anne))["banned"]

    await desk.ok("POST", "/v1/users/unban", json=anne)
    await desk.token("Anne")


async def test_the_ban_of_an_adopted_guest_outlasts_a_year_away(
    server, operator, arrive, desk, redis
):
    guest = await arrive("Guest")
    await desk.token("Anne", adopt=guest.token)

    await operator.ok("POST", f"/admin/players/{guest.id}/ban", json={})

    lifetimes = [redis.call("PTTL", key) for key in redis.call("KEYS", "*:profile:*")]
    assert len(lifetimes) == 2
    assert min(lifetimes) > 100 * 365 * DAY_MS
    assert [each["id"] for each in (await operator.get("/admin/bans"))["players"]] == [guest.id]
    await operator.ok("POST", f"/admin/players/{guest.id}/unban")
    assert (await desk.token("Anne"))["player"]["id"] == guest.id


async def test_the_list_of_bans_has_just_the_present_ones(server, arrive, redis, clock):
    players, now = server.parts.players, clock.now()
    wires = kept, lifted, over, older = [await arrive(name) for name in "ABCD"]
    for wire, until in (kept, None), (lifted, None), (over, now + 1000):
        await players.accounts.ban(wire.id, until, void_tokens=False)
    await players.accounts.unban(lifted.id)
    profile = keys.key(keys.partition_of(older.id), f"profile:{older.id}")
    redis.call("HSET", profile, "banned_until", now + DAY_MS)  # As release 1.1 does.
    assert [(await wire.app.request("GET", "/me")).status_code for wire in wires[::3]] == [403] * 2

    [first] = await players.bans.present(now + 1000, most=1)
    rest = await players.bans.present(now + 1000, after=first.id)

    assert [first.id, *(each.id for each in rest)] == sorted([kept.id, older.id])
