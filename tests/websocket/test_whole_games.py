import asyncio

import pytest

from tests.harness.wire import FAST, level, seat_people


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
async def test_people_on_two_nodes_play_six_rounds(start_node, connect, seats):
    nodes = [await start_node(), await start_node()]
    wires = [await connect(nodes[seat % 2], deltas=seat == 1) for seat in range(seats)]
    table = await seat_people(wires)
    spectator = await connect(nodes[1])
    await spectator.ok("watch", table=table)

    views = await asyncio.gather(*(wire.play_out(table) for wire in wires))
    await level([*wires, spectator], table)

    view = views[0]
    assert all(other == view for other in [*views, spectator.view(table)])
    assert [sum(row) for row in view["scores"]] == [25] * 6
    assert view["result"]["reason"] == "finished"
    assert {view["totals"][seat] for seat in view["result"]["winners"]} == {min(view["totals"])}
    assert (view["status"], view["turn"], view["trick"]) == ("ended", None, None)
    assert spectator.you(table) is None
    for wire in [*wires, spectator]:
        assert len(wire.events(table, "card_played")) == 360
        assert len(wire.events(table, "trick_taken")) == 360 // seats
        assert len(wire.events(table, "round_ended")) == 6
    assert (await nodes[0].get(f"/v1/tables/{table}")).json()["view"] == view


@pytest.mark.parametrize("bot", ["easy", "normal"])
async def test_one_person_plays_against_bots(server, connect, bot):
    anne = await connect(server)
    table = await anne.ok("create_table", seats=4, bots=[bot] * 3, options=FAST)

    view = await anne.play_out(table)

    assert sum(view["totals"]) == 25
    assert [seat["bot"] for seat in view["seats"]] == [None, bot, bot, bot]
    choosers = {(event["seat"], event["by"]) for event in anne.events(table, "card_played")}
    assert choosers == {(0, "player"), (1, "bot"), (2, "bot"), (3, "bot")}
