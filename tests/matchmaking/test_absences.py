"""What becomes of a table when people close the tab, lose their signal or change their minds."""

from tests.harness.server import eventually
from tests.harness.wire import Wire, level, play_cards, seat_people, to_play
from tests.lobbies.desk import PAIR, SOLO, Desk, sit

DAY_MS = 24 * 3600 * 1000


async def drop(wire, table, seen_by):
    seat = wire.you(table)["seat"]
    await wire.close()
    await seen_by.until(lambda: not seen_by.view(table)["seats"][seat]["connected"])
    return seat


def sitters(wire, table):
    return [s["bot"] or (s["player"] or {}).get("name") for s in wire.view(table)["seats"]]


def clock_seconds(wire, table):
    """How long the present turn was given, as its first update showed it."""
    turn = wire.view(table)["turn"]
    first = next(u for u in wire.updates(table) if u["view"]["turn"] == turn)
    return round((turn["deadline"] - first["now"]) / 1000)


async def test_a_removed_player_cannot_sit_down_again_but_may_watch(people):
    anne, mary, jack = people
    table = await anne.ok("create_table", seats=4)
    await mary.ok("join_table", table=table)

    await anne.ok("remove_player", table=table, player=mary.id)

    assert await mary.refused("join_table", table=table) == "forbidden"
    await mary.ok("watch", table=table)
    await jack.ok("join_table", table=table)


async def test_quick_match_starts_with_those_who_are_there(pair, people):
    anne, mary, jack = people
    await anne.ok("quick_match", seats=3)
    table = await mary.ok("quick_match", seats=3)
    await drop(anne, table, seen_by=mary)

    assert await jack.ok("quick_match", seats=3) == table
    assert jack.view(table)["status"] == "waiting"
    await pair.pass_time(6)
    await jack.until(lambda: sitters(jack, table) == [None, "Mary", "Jack"])
    await pair.pass_time(10)

    await jack.until(lambda: jack.view(table)["status"] == "playing")
    assert sitters(jack, table) == ["normal", "Mary", "Jack"]


async def test_a_quick_table_that_its_only_person_dropped_is_cancelled(pair, people):
    anne, mary, _ = people
    await mary.ok("watch", table=(table := await anne.ok("quick_match", seats=3)))
    await drop(anne, table, seen_by=mary)

    await pair.pass_time(6)

    result = await mary.until(lambda: mary.view(table)["result"])
    assert (result["reason"], result["cause"]) == ("cancelled", "everyone_left")
    assert await mary.ok("quick_match", seats=3) != table


async def test_a_vanished_hosts_role_passes_on_and_their_first_deadline_is_longer(pair, people):
    anne, mary, _ = people
    table = await anne.ok("create_table", seats=3, options={"bot_delay_ms": 0})
    await mary.ok("join_table", table=table)
    await drop(anne, table, seen_by=mary)
    assert await mary.refused("start", table=table) == "not_host"

    await pair.pass_time(31)
    await mary.until(lambda: mary.view(table)["host"] == 1)
    await mary.ok("start", table=table)

    clocks = []
    for _ in range(2):
        while await mary.until(lambda: mary.view(table)["turn"]["seat"] != 2):
            if not mary.you(table)["legal"]:
                break
            assert clock_seconds(mary, table) == 30
            await mary.ok("play", **await mary.my_turn(table))
        clocks.append(clock_seconds(mary, table))
        turn = mary.view(table)["turn"]
        await pair.pass_time(clocks[-1] + 1)
        await mary.until(lambda turn=turn: mary.view(table)["turn"] != turn)
    assert clocks == [90, 30]


async def test_the_host_hands_over_a_seat_whose_player_has_been_gone_for_two_minutes(
    pair, people, connect
):
    table = await seat_people(people, turn_seconds=0, bot_delay_ms=0)
    anne, mary, jack = people
    while to_play(people, table) is not mary:
        await play_cards(people, table, 1)
    seat = await drop(mary, table, seen_by=anne)
    await pair.pass_time(100)
    assert await anne.refused("autopilot", table=table, seat=seat) == "forbidden"

    await pair.pass_time(20)
    assert await jack.refused("autopilot", table=table, seat=seat) == "not_host"
    assert await anne.refused("autopilot", table=table, seat=2) == "forbidden"
    await anne.ok("autopilot", table=table, seat=seat)

    await jack.until(lambda: any(e["by"] == "autopilot" for e in jack.events(table, "card_played")))
    mary = await connect(pair.east, token=mary.token)
    await mary.ok("watch", table=table)
    await mary.ok("autopilot", table=table, on=False)
    assert not mary.view(table)["seats"][seat]["autopilot"]


async def test_a_seat_that_keeps_timing_out_gets_a_quarter_of_the_clock_until_it_plays(
    pair, people
):
    table, staller = await seat_people(people, turn_seconds=40), people[1]
    clocks = []
    while len(clocks) < 6:
        if to_play(people, table) is staller:
            clocks.append(clock_seconds(staller, table))
        if to_play(people, table) is not staller or len(clocks) >= 5:
            await play_cards(people, table, 1)
            continue
        turn = staller.view(table)["turn"]
        await pair.pass_time(clocks[-1] + 1)
        await staller.until(lambda turn=turn: staller.view(table)["turn"] != turn)
        await staller.ok("autopilot", table=table, on=False)
        await level(people, table)

    assert clocks == [40, 40, 40, 10, 10, 40]


async def test_a_seat_may_send_five_emotes_at_once_through_any_nodes(pair, people, connect):
    table = await seat_people(people)
    anne, mary, jack = people
    devices = [anne, await connect(pair.west, token=anne.token)]

    replies = [await devices[n % 2].request("emote", table=table, emote="arr") for n in range(8)]

    assert [reply.get("code") for reply in replies] == [None] * 5 + ["rate_limited"] * 3
    await mary.ok("emote", table=table, emote="wow")
    await pair.pass_time(replies[-1]["retry_after_ms"] / 1000)
    await anne.ok("emote", table=table, emote="oops")
    assert await anne.refused("emote", table=table, emote="oops") == "rate_limited"
    await level(people, table)
    assert [e["emote"] for e in jack.events(table, "emoted")] == ["arr"] * 5 + ["wow", "oops"]


async def test_leaving_can_be_told_from_a_dropped_link_until_the_player_returns(people):
    table = await seat_people(people)
    anne, mary, jack = people

    await mary.ok("leave_table", table=table)
    await drop(jack, table, seen_by=anne)

    await anne.until(lambda: not anne.view(table)["seats"][1]["connected"])
    assert [seat["left"] for seat in anne.view(table)["seats"]] == [False, True, False]
    await mary.ok("join_table", table=table)
    await anne.until(lambda: not anne.view(table)["seats"][1]["left"])


async def test_a_record_says_when_the_game_was_played_and_why_it_ended(pair, people):
    table = await people[0].ok("create_table", seats=3, options={"turn_seconds": 400})
    await pair.pass_time(100)
    for wire in people[1:]:
        await wire.ok("join_table", table=table)
    await level(people, table)
    for _ in range(2):
        await pair.pass_time(200)
        await play_cards(people, table, 1)
    for wire in people:
        await wire.ok("leave_table", table=table)
    snapshot = (await pair.west.get(f"/v1/tables/{table}")).json()
    assert 1190_000 < snapshot["view"]["paused_until"] - pair.clock.now() <= 1200_000
    assert snapshot["ended_at"] is None

    await pair.pass_time(1201)
    await eventually(lambda: _has_ended(pair.west, table))

    record = (await pair.west.get(f"/v1/tables/{table}/record")).json()
    assert (record["result"]["reason"], record["result"]["cause"]) == ("abandoned", "everyone_left")
    plays = [play["at"] for play in record["rounds"][0]["plays"]]
    times = [record["started_at"], *plays[:2], record["ended_at"]]
    assert [round((at - record["created_at"]) / 100_000) for at in times] == [1, 3, 5, 17]
    assert snapshot["started_at"] == record["started_at"]


async def _has_ended(node, table):
    return (await node.get(f"/v1/tables/{table}")).json()["ended_at"]


async def test_a_lobbys_table_waits_for_its_hour_and_then_for_its_players(pair, connect):
    desk = await Desk.add(pair.east)
    at = pair.clock.now() + 3600_000
    punctual, missed = [
        await desk.open(PAIR, not_before=at, join_seconds=60, no_show="cancel") for _ in range(2)
    ]
    anne, _ = [await sit(connect, node, punctual, n) for n, node in enumerate(pair.nodes)]
    alone = await sit(connect, pair.west, missed, 0)
    await anne.until(lambda: anne.view(punctual["table"])["starts_at"] == at)
    assert alone.view(missed["table"])["starts_at"] == at + 60_000

    await pair.pass_time(3601)
    await anne.until(lambda: anne.view(punctual["table"])["status"] == "playing")
    assert alone.view(missed["table"])["status"] == "waiting"
    await pair.pass_time(60)

    assert (await alone.until(lambda: alone.view(missed["table"])["result"]))["cause"] == "no_show"


async def test_a_lobbys_deserted_table_pauses_for_a_day_or_else_bots_finish_it(pair, connect):
    desk = await Desk.add(pair.east)
    paused = await desk.open(SOLO, return_url="https://inn.example/back")
    played = await desk.open(SOLO, when_deserted="play_on")
    for made in (paused, played):
        await (await sit(connect, pair.west, made, 0)).ok("leave_table", table=made["table"])

    ended = (await desk.notices_to_the_end(played["table"]))[-1]
    assert (ended["result"]["reason"], ended["seats"][0]["left"]) == ("finished", True)
    snapshot = (await pair.east.get(f"/v1/tables/{paused['table']}")).json()
    assert round((snapshot["view"]["paused_until"] - pair.clock.now()) / DAY_MS, 2) == 1
    assert snapshot["return_url"] == "https://inn.example/back"


async def test_requests_are_read_as_unity_writes_them_and_as_people_paste_them(pair, connect):
    anne = await connect(pair.east, token="", name="")
    table = await anne.ok("create_table", seats=3, key="", entropy="", preset="")
    assert await anne.ok("create_table", seats=3, key="") != table

    pasted = f"\u200e{table[:5].lower()} \N{EN DASH} {table[5:]}\u200b "
    assert await anne.ok("watch", table=pasted) == table
    assert (await pair.west.get(f"/v1/tables/{pasted}")).json()["table"] == table
    assert (await pair.west.get("/v1/tables/-")).json()["field"] == "table"
    assert await anne.refused("hello", protocol=1, name="\u3164") == "invalid_request"

    hinted = await Wire.open(f"{pair.west.url}?table={table}")
    await (await hinted.hello()).close()
