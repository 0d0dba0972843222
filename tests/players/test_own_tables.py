from blackbeard_server.players.tokens import new_guest
from tests.harness.server import eventually
from tests.harness.wire import seat_people
from tests.players.app import App, play_solo
from tests.players.games import copy_for, finish, rated_scene

DAY = 86_400


async def test_tables_of_each_status_are_listed_newest_first_as_they_stand(arrive, clock):
    anne, mary, jack = wires = [await arrive(name) for name in ("Anne", "Mary", "Jack")]
    ended = await play_solo(anne)
    clock.advance(seconds=1)
    playing = await seat_people(wires, turn_seconds=3600)
    clock.advance(seconds=1)
    waiting = await anne.ok("create_table", seats=4)
    await anne.ok("join_table", table=(left := await mary.ok("create_table", seats=4)))
    await anne.ok("leave_table", table=left)

    listed = await anne.app.tables()
    assert [each["table"] for each in listed] == [waiting, playing, ended]
    for each in listed:
        view = anne.view(each["table"])
        assert await anne.app.tables(status=view["status"]) == [each]
        assert all(each[name] == view[name] for name in ("status", "round", "totals", "result"))
        assert [seat["player"] for seat in each["seats"]] == [s["player"] for s in view["seats"]]
    turn = jack.view(playing)["turn"]
    for seat, wire in enumerate(wires):
        [own] = await wire.app.tables(status="playing")
        assert (own["seat"], own["your_turn"]) == (seat, seat == turn["seat"])
        assert (own["to_play"], own["deadline"]) == (turn["seat"], turn["deadline"])


async def test_an_ended_game_outlasts_its_record_and_shows_names_as_they_are_now(
    server, arrive, clock
):
    anne = await arrive("Anne")
    table = await play_solo(anne)
    [before] = await anne.app.tables()
    clock.advance(seconds=60 * DAY)

    async def expired():
        return (await server.get(f"/v1/tables/{table}")).status_code == 404

    await eventually(expired)
    assert await anne.app.tables() == [before]
    await anne.hello(name="Bonny")
    assert (await anne.app.tables())[0]["seats"][0]["player"]["name"] == "Bonny"


async def test_the_newest_200_games_of_the_last_year_are_paged_and_all_are_counted(server, clock):
    anne, game, now = new_guest("Anne"), finish(rated_scene(1500, 1500, 1500)), clock.now()
    for number in range(210):
        await server.parts.players.results.count(
            copy_for(game, [anne], f"T{number:03}", now + number // 3)
        )
    app = App(server, server.parts.players.tokens.issue(anne, 400 * DAY))

    found, page = [], {"next": ""}
    while page["next"] is not None:
        page = await app.get("/me/tables", after=page["next"], limit=67)
        found += [each["table"] for each in page["tables"]]

    assert found == [f"T{number:03}" for number in range(209, 9, -1)]
    assert len((await app.get("/me/export"))["tables"]) == 200
    assert await app.refused("GET", "/me/tables?after=x") == (400, "invalid_request")
    clock.advance(seconds=366 * DAY)
    assert await app.tables() == []
    assert (await app.get("/me"))["stats"]["games"] == 210


async def test_the_routes_are_no_presence(arrive):
    anne, mary = await arrive("Anne"), await arrive("Mary")
    await mary.ok("join_table", table=(table := await anne.ok("create_table", seats=3)))
    await mary.ok("unwatch", table=table)

    assert len(await mary.app.tables()) == 1
    await anne.ok("watch", table=table)
    assert not anne.view(table)["seats"][1]["connected"]
