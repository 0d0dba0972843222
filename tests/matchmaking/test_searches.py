"""A table of friends that looks for strangers."""

from tests.matchmaking.test_absences import drop, sitters


async def test_a_table_that_searches_is_served_before_an_older_one(pair, people, connect):
    anne, mary, jack = people
    older = await jack.ok("quick_match", seats=4)
    table = await anne.ok("create_table", seats=4)
    await mary.ok("join_table", table=table)
    await anne.ok("find_players", table=table)

    found = [await (await connect(pair.west)).ok("quick_match", seats=4) for _ in range(3)]

    assert found == [table, table, older]


async def test_a_search_can_be_stopped_and_whoever_came_stays(pair, people, connect):
    anne, mary, jack = people
    table = await anne.ok("create_table", seats=4)
    assert anne.view(table)["waiting"]["search"] == "possible"
    await anne.ok("find_players", table=table)
    assert await mary.ok("quick_match", seats=4) == table
    assert mary.view(table)["waiting"]["search"] == "on"
    assert await mary.refused("find_players", table=table, on=False) == "not_host"

    for _ in range(2):
        await anne.ok("find_players", table=table, on=False)

    await jack.ok("leave_table", table=(other := await jack.ok("quick_match", seats=4)))
    assert other != table
    await pair.pass_time(16)
    view = (await pair.west.get(f"/v1/tables/{table}")).json()["view"]
    assert (view["waiting"]["search"], view["starts_at"]) == ("possible", None)
    await anne.ok("find_players", table=table)
    assert await jack.ok("quick_match", seats=4) == table
    assert sitters(jack, table) == ["Anne", "Mary", "Jack", None]


async def test_friends_who_are_in_another_app_keep_their_seats(pair, people, connect):
    anne, mary, jack = people
    table = await anne.ok("create_table", seats=5)
    for friend in mary, jack:
        await friend.ok("join_table", table=table)
    await drop(mary, table, seen_by=anne)
    await pair.pass_time(6)

    await anne.ok("find_players", table=table)
    stranger = await connect(pair.east)
    await stranger.ok("quick_match", seats=5)
    for wire in jack, stranger:
        await drop(wire, table, seen_by=anne)
    await pair.pass_time(16)

    await anne.until(lambda: anne.view(table)["status"] == "playing")
    assert sitters(anne, table) == ["Anne", "Mary", "Jack", "normal", "normal"]
