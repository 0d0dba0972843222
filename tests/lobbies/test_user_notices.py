from blackbeard_client.lobby import LobbyClient, UserErased, UserReported
from blackbeard_server.lobbies.registry import Registry
from tests.lobbies.desk import PAIR
from tests.players.app import App, erasures_done, everything_in


async def report_and_erase(server, desk):
    """Anne reports Mary twice, and Mary erases herself."""
    made = await desk.open(PAIR)
    anne, mary = made["seats"][:2]
    body = {"player": mary["player"]["id"], "table": made["table"], "reason": "cheating"}
    for _ in range(2):
        await App(server, anne["token"]).ok("POST", "/me/reports", json=body)
    before = (await desk.feed())["items"]
    await App(server, mary["token"]).ok("DELETE", "/me")
    return body, before


async def test_a_lobby_that_asks_hears_once_of_a_report_and_an_erasure(server, desk, redis, clock):
    await Registry(server.parts.context.database).set_flags("tavern", user_notices=True)

    body, [first] = await report_and_erase(server, desk)
    await erasures_done(redis, clock)

    assert first["player"]["external_id"] == "user-mary"
    async with LobbyClient(server.http, desk.key) as lobby:
        reported, erased = [n for n in (await lobby.feed()).items if n.type != "table_ended"]
    assert (type(reported), type(erased)) == (UserReported, UserErased)
    assert (reported.player.id, reported.table, reported.reason) == tuple(body.values())
    assert (erased.player.id, erased.table) == (body["player"], None)
    assert "user-mary" not in everything_in(redis)


async def test_other_lobbies_hear_of_neither(server, desk):
    await report_and_erase(server, desk)
    assert (await desk.feed())["items"] == []


async def test_a_lobby_may_keep_erasure_to_itself(server, desk):
    await Registry(server.parts.context.database).set_flags("tavern", self_erase=False)
    app = App(server, (await desk.open())["seats"][0]["token"])

    refusal = await app.request("DELETE", "/me")

    assert (refusal.status_code, refusal.json()["reason"]) == (403, "no_self_erase")
    await app.get("/me/export")
    await desk.ok("POST", "/v1/users/erase", json={"id": "user-anne"})
    assert await app.refused("GET", "/me") == (401, "invalid_token")


async def test_a_lobby_is_told_why_a_name_is_refused(desk):
    refusal = await desk.request("POST", "/v1/tokens", json={"player": {"id": 1, "name": "x" * 33}})
    assert refusal.json()["reason"] == "name_too_long"
