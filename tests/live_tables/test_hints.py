from blackbeard_protocol.view import View, You
from blackbeard_server.bots.levels import LEVELS
from tests.harness.wire import FAST, seat_people, to_play


async def test_a_hint_is_a_bots_card_from_what_the_seat_sees(start_node, connect):
    anne = await connect(await start_node(request_burst=200))
    elsewhere = await connect(await start_node(request_burst=200), token=anne.token)
    table = await anne.ok("create_table", seats=6, bots=["easy"] * 5, options=FAST)

    while move := await anne.my_turn(table):
        card = LEVELS["normal"](View(**anne.view(table)), You(**anne.you(table)), 0)
        for wire in (anne, elsewhere):
            assert (await wire.request("hint", table=table))["card"] == card
        played = await anne.request("play", **move | {"card": card})
        assert played.keys() == {"type", "re", "table"}

    assert await anne.refused("hint", table=table) == "wrong_status"


async def test_there_is_no_hint_against_people_or_for_a_spectator(server, connect):
    people = [await connect(server) for _ in range(3)]
    table = await seat_people(people)

    assert await to_play(people, table).refused("hint", table=table) == "forbidden"
    assert await (await connect(server)).refused("hint", table=table) == "not_seated"


async def test_there_is_no_hint_at_a_rated_table_of_bots(server, connect):
    anne = await connect(server)
    table = await anne.ok("quick_match")
    server.clock.advance(seconds=16)
    await anne.until(lambda: anne.view(table)["status"] == "playing")

    assert await anne.refused("hint", table=table) == "forbidden"


async def test_a_hint_waits_for_the_seats_turn_and_counts_against_the_rate(start_node, connect):
    anne = await connect(await start_node(sandbox=True, request_burst=50))
    slow = {"bot_delay_ms": 5000}
    table = await anne.ok("create_table", seats=6, bots=["easy"] * 5, options=slow, leader=1)

    codes = [await anne.refused("hint", table=table) for _ in range(120)]

    assert codes[0] == "not_your_turn"
    assert "rate_limited" in codes
