"""A guest who signs up with a lobby."""

from tests.lobbies.desk import Desk, refusal, sit, user
from tests.players.app import App, play_solo


async def adopt(desk, name, token):
    return await desk.request("POST", "/v1/tokens", json=user(name) | {"adopt": token})


async def test_the_user_has_the_guests_seats_and_history_from_then_on(server, desk, connect):
    guest, earlier = await connect(server, name="Guesty"), await desk.token("Anne")
    played, waiting = await play_solo(guest), await guest.ok("create_table", seats=3)

    for _ in range(2):
        issued = await desk.token("Anne", adopt=f" {guest.token}\n")
        assert issued["player"] == {"id": guest.id, "name": "Anne", "external_id": "user-anne"}

    tables = (await App(server, issued["token"]).get("/me/tables"))["tables"]
    assert {table["table"] for table in tables} == {played, waiting}
    for void in (guest.token, earlier["token"]):
        assert await App(server, void).refused("GET", "/me") == (401, "invalid_token")
    assert (await desk.token("Anne"))["player"]["id"] == guest.id
    made = await desk.open()
    assert (await sit(connect, server, made, 0)).id == guest.id
    page = await desk.ok("GET", "/v1/tables", params={"user": "user-anne"})
    assert [table["table"] for table in page["tables"]] == [made["table"]]

    await desk.ok("POST", "/v1/users/ban", json={"id": "user-anne"})
    assert await App(server, issued["token"]).refused("GET", "/me") == (403, "banned")
    await desk.ok("POST", "/v1/users/erase", json={"id": "user-anne"})
    record = (await server.get(f"/v1/tables/{played}/record")).json()
    assert record["seats"][0]["player"]["name"] == "Deleted player"
    assert refusal(await adopt(desk, "Anne", None)) == (403, "banned", "player.id")


async def test_a_refused_adoption_leaves_the_guest_as_they_were(server, desk, connect):
    first, second = await connect(server), await connect(server)
    rival = await Desk.add(server, "rival")
    await desk.open([user("Mary"), user("Jack"), user("Grace")])
    await desk.token("Anne", adopt=first.token)
    anothers_user = (await rival.token("Jack"))["token"]

    for asker, name, token, expected in (
        (desk, "Mary", second.token, (409, "key_reused", "adopt")),
        (desk, "Anne", second.token, (409, "key_reused", "adopt")),
        (rival, "Anne", first.token, (401, "invalid_token", "adopt")),
        (desk, "Kidd", anothers_user, (400, "invalid_request", "adopt")),
        (desk, "Kidd", "no token", (401, "invalid_token", "adopt")),
    ):
        assert refusal(await adopt(asker, name, token)) == expected

    assert (await App(server, second.token).get("/me"))["guest"]
    assert (await rival.token("Anne"))["player"]["id"] != first.id
    await server.parts.players.accounts.ban(second.id, None, void_tokens=False)
    assert refusal(await adopt(desk, "Kidd", second.token)) == (403, "banned", "adopt")
