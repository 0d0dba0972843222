"""Finding a table and playing at it."""

from tests.clients.scenarios.remote import AGAINST_BOTS, QUICK, fails
from tests.harness.server import eventually


async def test_deltas_cross_the_wire_and_whole_views_come_out(app, proxy, server, connect):
    frames = []
    proxy.to_client = lambda frame: frames.append(frame) or [frame]
    table, _ = await app.my_turn()
    spectator = await connect(server)
    await spectator.ok("watch", table=table)

    await app.play_out(table)
    await spectator.until(lambda: spectator.view(table)["result"])
    seen = await app.until(lambda t: str(spectator.latest[table]["seq"]) in t["views"], table)

    assert any("options" not in frame["view"] for frame in frames if frame["type"] == "update")
    assert len(spectator.updates(table)) > 50
    for whole in spectator.updates(table)[1:]:
        assert seen["views"][str(whole["seq"])] == whole["view"]
    assert seen["view"]["turn"] is None, "a null in a delta replaces what was there"
    assert sum((await app.record(table=table))["totals"]) == 25


async def test_a_later_servers_additions_do_no_harm(app, proxy):
    def from_the_future(frame):
        if frame["type"] == "update":
            frame["events"].insert(0, {"type": "kraken_sighted"})
            frame["view"]["weather"] = "foul"
            for seat in frame["view"].get("seats", []):
                seat["bot"] = seat["bot"] and "legendary"
        return [{"type": "tide_turned"}, frame | {"extra": [1]}]

    proxy.to_client = from_the_future
    table, card = await app.my_turn()
    await app.play(table=table, card=card)
    await app.until(lambda t: card not in t["you"]["hand"] and t["you"]["legal"], table)
    assert len(proxy.sent("hello")) == 1

    proxy.refuse_next("quick_match", "mutiny")
    with fails("mutiny"):
        await app.quick_match(seats=4)


async def test_a_refusal_names_its_code_and_field_and_play_goes_on(app):
    table, card = await app.my_turn()
    with fails("invalid_request", "card"):
        await app.play(table=table, card="F7")
    with fails("table_not_found"):
        await app.watch(table="NOWHERE")
    with fails("wrong_status"):
        await app.record(table=table)

    await app.play(table=table, card=card)
    assert card not in (await app.table(table=table))["you"]["hand"]


async def test_a_request_too_large_for_a_frame_fails_alone(app):
    table, card = await app.my_turn()
    too_large, played = app.watch(table="X" * 20_000), app.play(table=table, card=card)

    with fails("invalid_request"):
        await too_large
    await played
    assert card not in (await app.table(table=table))["you"]["hand"]


async def test_a_name_too_large_for_a_frame_is_not_sent_for_ever(device):
    with fails("invalid_request"):
        await device.open(name="X" * 20_000)


async def test_the_countdown_follows_the_servers_clock(server, app):
    server.clock.advance(seconds=-600)
    table, _ = await app.my_turn(turn_seconds=120)
    assert 60 < (await app.table(table=table))["seconds_left"] <= 120


async def test_a_player_on_autopilot_has_the_seat_back_even_if_the_card_is_refused(app):
    table = await app.create_table(**AGAINST_BOTS, options={"bot_delay_ms": 5000})
    await app.autopilot(table=table, on=True)
    with fails("invalid_request"):
        await app.play(table=table, card="F7")
    assert not (await app.table(table=table))["view"]["seats"][0]["autopilot"]


async def test_a_host_removes_a_player_and_starts(app, server, connect):
    table = await app.create_table(seats=3)
    stranger = await connect(server)
    await stranger.ok("join_table", table=table)

    await app.remove_player(table=table, player=stranger.id)
    await app.start(table=table, level="easy")

    seats = (await app.table(table=table))["view"]["seats"]
    assert [seat["bot"] for seat in seats] == [None, "easy", "easy"]


async def test_a_table_is_joined_by_its_id_as_pasted_and_left_again(app, server, connect):
    table = await (await connect(server)).ok("create_table", seats=4)

    assert await app.join_table(table=f" {table[:5]}-{table[5:].lower()}\n", seat=2) == table
    assert (await app.table(table=table))["you"]["seat"] == 2
    await app.leave_table(table=table)
    assert (await app.snapshot(table=table))["view"]["seats"][2]["player"] is None


async def test_every_way_to_a_seat_sends_its_own_entropy(app, proxy):
    table, _ = await app.my_turn()
    await app.autopilot(table=table, on=True)
    await app.until(lambda t: t["view"]["result"], table)
    assert await app.rematch(table=table) != table
    await app.join_table(table=await app.quick_match(seats=5))

    ways = ("create_table", "rematch", "quick_match", "join_table")
    entropy = [proxy.sent(way)[0]["entropy"] for way in ways]
    assert len({text for text in entropy if len(text) == 32}) == 4


async def test_a_lesson_needs_no_sandbox_and_has_hints(app):
    table = await app.create_table(seats=4, bots=["easy"] * 3, preset="joker_lead", options=QUICK)
    legal = (await app.table(table=table))["you"]["legal"]
    assert await app.hint(table=table) in legal


async def test_friends_offer_their_empty_seats_to_quick_match(app, server, connect):
    table = await app.create_table(seats=4)
    await app.find_players(table=table)
    assert await (await connect(server)).ok("quick_match", seats=4) == table


async def test_the_host_hands_over_the_seat_of_someone_long_gone(app, server, connect):
    table = await app.create_table(seats=3, bots=["easy"], options=QUICK)
    mary = await connect(server)
    await mary.ok("join_table", table=table)
    await mary.close()
    await app.until(lambda t: not t["view"]["seats"][1]["connected"], table)
    with fails("forbidden"):
        await app.autopilot(table=table, on=True, seat=1)

    server.clock.advance(seconds=121)
    await app.autopilot(table=table, on=True, seat=1)

    seats = (await app.table(table=table))["view"]["seats"]
    assert [seat["autopilot"] for seat in seats[:2]] == [False, True]


async def test_public_tables_come_in_either_order(app, server):
    opened = []
    for _ in range(2):
        opened.append(await app.create_table(seats=4, options={"public": True}))
        server.clock.advance(seconds=1)

    assert [table["table"] for table in await app.public_tables()] == opened
    assert [table["table"] for table in await app.public_tables(order="newest")] == opened[::-1]


async def test_a_table_given_at_the_start_is_named_to_the_proxy_each_time(device, proxy):
    await device.open()
    await device.open(table=" k7qf2-m9xab&")
    proxy.cut()
    await eventually(lambda: len(proxy.paths) == 3)
    assert proxy.paths == ["/ws", *["/ws?table=K7QF2M9XAB"] * 2]
