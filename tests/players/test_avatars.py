from tests.lobbies.desk import BOT, user
from tests.players.app import App, open_solo, play_solo
from tests.players.games import earn


def sitter(holder):
    player = holder["seats"][0]["player"]
    return player["name"], player["avatar"]


async def test_an_avatar_goes_wherever_the_name_does_until_an_erasure(server, arrive):
    anne = await arrive("Anne", avatar=0)
    own = {"id": anne.id, "name": "Anne", "avatar": 0}
    assert anne.welcome["player"] == (await anne.app.get("/me"))["player"] == own

    table = await play_solo(anne)
    await earn(server, server.parts.players.tokens.read(anne.token), 1600)

    assert sitter(anne.view(table)) == sitter((await anne.app.tables())[-1]) == ("Anne", 0)
    code = await anne.app.ok("POST", "/me/recovery")
    for holder in (
        await anne.app.get(f"/players/{anne.id}"),
        await anne.app.get("/me/export"),
        (await anne.app.get("/leaderboard"))["players"][0],
        await anne.app.ok("POST", "/recover", json=code),
    ):
        assert holder["player"] == own
    await anne.app.ok("DELETE", "/me")
    record = (await server.get(f"/v1/tables/{table}/record")).json()
    assert sitter(record) == ("Deleted player", None)


async def test_no_other_device_undoes_a_rename_by_returning_or_by_sitting_down(server, connect):
    phone = await connect(server, name="Anne", avatar=1)
    await open_solo(phone)
    laptop = await connect(server, token=phone.token)

    await laptop.hello(name="Bonny")
    await laptop.hello(avatar=255)

    for device in phone, await connect(server, token=phone.token):
        table = await open_solo(device)
        assert sitter(device.view(table)) == ("Bonny", 255)
        await device.ok("leave_table", table=table)
    assert (await App(server, phone.token).get("/me"))["player"] == laptop.welcome["player"]


async def test_an_avatar_is_a_number_from_0_to_255(server, connect):
    wire = await connect(server, hello=False)
    for wrong in -1, 256, True, "parrot", 1.5:
        assert (await wire.request("hello", protocol=1, avatar=wrong))["field"] == "avatar"
    assert (await wire.hello(avatar="7")).welcome["player"]["avatar"] == 7


async def test_a_lobby_sets_and_clears_its_users_avatar(server, desk, connect):
    pictured = {"player": user("Anne")["player"] | {"avatar": 9}}
    made = await desk.open([pictured, BOT, BOT])
    anne = await connect(server, token=made["seats"][0]["token"], avatar=4)
    await desk.cancel(made["table"])

    [notice] = await desk.notices_to_the_end(made["table"])
    assert (sitter(notice), anne.welcome["player"]["avatar"]) == (("Anne", 9), 9)
    assert (await desk.token("Anne"))["player"]["avatar"] is None
    assert (await server.get(f"/v1/players/{anne.id}")).json()["player"]["avatar"] is None
    await desk.ok("POST", "/v1/users/erase", json={"id": "user-anne"})
    assert sitter((await desk.notices(made["table"]))[0]) == ("Deleted player", None)
