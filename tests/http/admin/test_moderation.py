from structlog.testing import capture_logs

from tests.harness.server import eventually
from tests.harness.wire import seat_people
from tests.http.admin.reporting import guest_id, report
from tests.lobbies.desk import PAIR, Desk, sit
from tests.players.app import App


def ids(page):
    return [player["id"] for player in page["players"]]


async def attendance(console, table):
    people = (await console.get(f"/tables/{table}"))["people"]
    return [(each["player"]["name"], each["seat"], each["presence"]) for each in people]


async def test_reports_are_counted_by_player_and_closed(server, console):
    await report(server, 1, 101, 102)
    await report(server, 1, 101, reason="name")
    await report(server, 2, 101)
    await console.ok("POST", f"/players/{guest_id(1)}/ban", json={})

    page = await console.get("/reported")
    assert (page["total_players"], page["total_reports"]) == (2, 4)
    assert [(p["id"], p["reports"], p["reporters"], p["banned"]) for p in page["players"]] == [
        (guest_id(1), 3, 2, True),
        (guest_id(2), 1, 1, False),
    ]
    assert page["players"][0]["reasons"] == {"cheating": 2, "name": 1}

    with capture_logs() as logs:
        for _ in range(2):
            closed = await console.ok("POST", f"/players/{guest_id(1)}/reports/close")
    assert [each["closed"] for each in closed["reports"]] == [True] * 3
    assert closed["open_reports"] == 0
    assert "close_reports" in [line.get("action") for line in logs]
    assert ids(await console.get("/reported")) == [guest_id(2)]
    assert len((await console.get("/reports"))["reports"]) == 1


async def test_paging_the_reported_skips_and_repeats_nobody(server, console):
    for player in range(6):
        await report(server, player, 100)
    first = await console.get("/reported", limit=2)

    for player in ids(first):
        await console.ok("POST", f"/players/{player}/reports/close")
    await report(server, 0, 101, 102)
    await report(server, 9, 101)
    second = await console.get("/reported", limit=2, after=first["next"])
    third = await console.get("/reported", limit=2, after=second["next"])

    assert ids(first) + ids(second) + ids(third) == [guest_id(n) for n in range(5, -1, -1)]
    assert (third["players"][-1]["reports"], third["next"]) == (3, None)
    assert ids(await console.get("/reported", limit=2)) == [guest_id(0), guest_id(9)]
    assert await console.refused("GET", "/reported?after=1-2") == (400, "invalid_request")


async def test_the_reported_name_is_shown_until_an_erasure(server, console, connect, clock):
    anne, rude, _ = wires = [await connect(server, name=n) for n in ("Anne", "Rude", "Mary")]
    about = {"player": rude.id, "table": await seat_people(wires), "reason": "name"}
    await App(server, anne.token).ok("POST", "/me/reports", json=about)
    await connect(server, token=rude.token, name="Polite")

    async def names():
        [player] = (await console.get("/reported"))["players"]
        return player["name"], player["reported_names"]

    assert await names() == ("Polite", ["Rude"])
    clock.advance(seconds=1)
    await console.ok("POST", f"/players/{rude.id}/erase")
    assert await names() == (None, [])


async def test_bans_are_listed_while_they_last(console, clock):
    ends = [None, clock.now() + 60_000, None]
    for number, until in enumerate(ends):
        await console.ok("POST", f"/players/{guest_id(number)}/ban", json={"until": until})

    first = await console.get("/bans", limit=2)
    second = await console.get("/bans", limit=2, after=first["next"])
    assert [player["until"] for player in first["players"] + second["players"]] == ends
    assert second["next"] is None

    clock.advance(seconds=61)
    await console.ok("POST", f"/players/{guest_id(2)}/unban")
    assert ids(await console.get("/bans")) == [guest_id(0)]


async def test_a_mistyped_id_has_nothing_stored(server, console, connect):
    guest = await connect(server)
    await guest.ok("create_table", seats=3)

    assert (await console.get(f"/players/{guest.id}"))["stored"]
    assert not (await console.get(f"/players/{guest_id(1)}"))["stored"]


async def test_an_emptied_table_keeps_who_left_and_who_was_removed(server, console, connect, clock):
    anne, mary, jack = [await connect(server, name=name) for name in ("Anne", "Mary", "Jack")]
    table = await anne.ok("create_table", seats=4)
    for wire in (mary, jack):
        await wire.ok("join_table", table=table)
    await anne.ok("remove_player", table=table, player=jack.id)
    await mary.ok("leave_table", table=table)
    gone = [("Mary", None, "left"), ("Jack", None, "removed")]
    assert await attendance(console, table) == [("Anne", 0, "came"), *gone]

    await anne.ok("leave_table", table=table)

    async def settled():
        return not (await server.parts.live.tables.read(table)).listed_for

    await eventually(settled)
    assert await attendance(console, table) == [("Anne", None, "left"), *gone]
    clock.advance(seconds=1)
    await console.ok("POST", f"/players/{mary.id}/erase")
    assert (await attendance(console, table))[1] == ("Deleted player", None, "left")


async def test_a_no_show_is_marked(server, console, connect, clock):
    desk = await Desk.add(server)
    made = await desk.open(PAIR, no_show="cancel")
    await sit(connect, server, made, 0)
    clock.advance(seconds=61)
    await desk.notices_to_the_end(made["table"])

    assert await attendance(console, made["table"]) == [("Anne", 0, "came"), ("Mary", 1, "absent")]
