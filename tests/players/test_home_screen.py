"""What one call of `/v1/me/tables` tells a home screen."""

from blackbeard_protocol.requests import OptionsRequest
from blackbeard_server.store.players.histories import OPTIONS
from tests.players.app import open_solo, play_solo


async def test_unended_gives_the_waiting_and_the_playing_behind_any_newer_games(arrive):
    anne = await arrive("Anne")
    waiting = await anne.ok("create_table", seats=3, options={"turn_seconds": 259_200})
    playing = await open_solo(anne)
    await play_solo(anne)

    page = await anne.app.get("/me/tables", status="unended", limit=2)

    assert ([each["table"] for each in page["tables"]], page["next"]) == ([playing, waiting], None)


async def test_each_table_has_its_options_even_once_it_has_ended(arrive):
    anne = await arrive("Anne")
    chosen = {"rounds": 2, "turn_seconds": 0, "joker_then_pirate": "follow", "public": True}
    table = await anne.ok("create_table", seats=3, options=chosen)
    options = anne.view(table)["options"]
    assert [each["options"] for each in await anne.app.tables()] == [options]

    await anne.ok("start", table=table)
    await anne.ok("leave_table", table=table)
    await play_solo(anne)

    [played] = await anne.app.tables(status="ended")
    assert played["options"] == anne.view(played["table"])["options"] != options
    assert set(OPTIONS) == set(OptionsRequest.model_fields), "a history would lose the new option"


async def test_a_lesson_says_which_it_is(arrive):
    anne = await arrive("Anne")
    table = await anne.ok("create_table", seats=3, bots=["easy"] * 2, preset="joker_lead")

    [listed] = await anne.app.tables()
    assert listed["lesson"] == anne.view(table)["lesson"] == "joker_lead"
