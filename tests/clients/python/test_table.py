import asyncio
import time

import pytest

from blackbeard_client import Client, errors
from blackbeard_protocol.cards import DECK
from blackbeard_protocol.events import UnknownEvent
from tests.clients.python.players import QUICK, against_bots, first_legal, my_turn
from tests.clients.python.proxy import unchanged
from tests.harness.server import eventually


async def test_updates_give_the_table_as_it_stands_then_each_change_once(client):
    table = await against_bots(client)
    updates = table.updates()
    seen = [await anext(updates)]
    await table.play_with(first_legal)
    await table.unwatch()
    seen += [update async for update in updates]

    assert (seen[0].resync, seen[0].events) == (True, [])
    assert [update.seq - seen[0].seq for update in seen] == list(range(len(seen)))
    assert seen[-1].view.result.reason == "finished"


async def test_a_wrong_card_is_refused_and_a_bot_that_picks_one_is_told(client):
    table = await against_bots(client)
    absent = next(card for card in DECK if card not in table.you.hand)

    with pytest.raises(errors.IllegalCard):
        await table.play(absent)
    with pytest.raises(errors.StaleTurn):
        await table.play(table.you.legal[0], turn=table.view.turn.number + 1)
    with pytest.raises(ValueError, match=f"The bot chose '{absent}'"):
        await table.play_with(lambda view, you: absent)


async def test_a_player_has_the_seat_back_even_if_autopilot_wins_the_card(open_client):
    anne, mary = await open_client(), await open_client()
    hosted = await anne.create_table(3, bots=["easy"], **QUICK)
    tables = [hosted, await mary.join_table(hosted.id)]
    await eventually(lambda: any(table.you.legal for table in tables))
    table = next(table for table in tables if table.you.legal)
    turn, hand = table.view.turn.number, table.you.hand

    await table.autopilot(True)
    await table.until(lambda view: view.turn.number > turn)
    with pytest.raises(errors.StaleTurn):
        await table.play(next(card for card in hand if card in table.you.hand), turn=turn)

    assert not table.view.seats[table.you.seat].autopilot


@pytest.mark.parametrize("minutes", [-10, 10])
async def test_the_countdown_is_right_when_the_devices_clock_is_off(start_node, clock, minutes):
    clock.advance(seconds=minutes * 60)
    async with Client((await start_node()).http) as client:
        table = await client.create_table(6, turn_seconds=120, bot_delay_ms=0)
        assert table.seconds_left is None
        began = time.monotonic()
        await table.start("easy")
        await my_turn(table)

        first = table.seconds_left
        assert 119.9 - (time.monotonic() - began) <= first <= 120.1
        assert abs(table.view.turn.deadline / 1000 - time.time() - first) > 9 * 60
        await eventually(lambda: table.seconds_left < first)


async def test_a_later_servers_additions_do_not_stop_the_game(client, proxy):
    def from_the_future(message):
        message["mood"] = "stormy"
        if message["type"] == "update":
            for event in message["events"]:
                event["by"] = "parrot"
            message["events"].append({"type": "kraken_sighted", "arms": 8})
            message["view"]["weather"] = {"wind": 9}
            for seat in message["view"].get("seats", []):
                seat["bot"] = seat["bot"] and "legendary"
            if trick := message["view"].get("trick"):
                trick["nation"] = "dutch"
        return [{"type": "gossip", "re": message.get("re"), "table": 7}, message]

    proxy.to_client = from_the_future
    table = await against_bots(client)
    updates = table.updates()
    await anext(updates)

    assert (await table.play_with(first_legal)).reason == "finished"
    assert isinstance((await anext(updates)).events[-1], UnknownEvent)
    assert table.view.seats[1].bot == "legendary"


async def test_an_unknown_error_code_is_raised_as_it_is_and_does_not_stop_a_bot(client, proxy):
    table = await against_bots(client)
    proxy.refuse_next("play", "becalmed")
    assert (await table.play_with(first_legal)).reason == "finished"
    assert len(proxy.sent("play")) == 11

    proxy.refuse_next("create_table", "harbour_closed")
    with pytest.raises(errors.Refused) as refusal:
        await client.create_table()
    assert (type(refusal.value), refusal.value.code) == (errors.Refused, "harbour_closed")


async def test_after_a_resync_to_an_earlier_turn_that_turn_is_played_again(client, proxy):
    table = await against_bots(client)
    earlier = (await anext(table.updates())).model_dump()
    turn, card = table.view.turn.number, table.you.legal[0]
    game = asyncio.create_task(table.play_with(first_legal))

    def roll_back(reply):
        """As a promoted replica would, if it had never heard of the first card."""
        if reply["type"] != "ok":
            return [reply]
        proxy.to_client = lambda later: [later] if later["type"] == "ok" else []
        return [earlier, reply]

    proxy.to_client = roll_back
    await eventually(lambda: len(proxy.sent("play")) == 2)
    assert [(play["turn"], play["card"]) for play in proxy.sent("play")] == [(turn, card)] * 2

    proxy.to_client = unchanged
    proxy.cut()
    assert (await game).reason == "finished"


async def test_trouble_at_a_table_shows_until_play_goes_on(client, proxy):
    table = await against_bots(client)
    trouble = {"type": "error", "re": None, "table": table.id, "code": "internal", "message": "Ow."}

    await proxy.tell_client(trouble)
    await eventually(lambda: proxy.sent("watch"))
    assert str(table.trouble) == "Ow."
    await table.play_with(first_legal)
    assert table.trouble is None


async def test_a_table_that_is_lost_raises_and_the_others_play_on(client, proxy):
    lost, other = await client.create_table(), await against_bots(client)
    proxy.refuse_next("watch", "table_not_found")
    trouble = {"type": "error", "re": None, "table": lost.id, "code": "internal", "message": "Ow."}
    await proxy.tell_client(trouble)

    with pytest.raises(errors.TableNotFound):
        await lost.until(lambda view: view.status == "playing")
    assert (await other.play_with(first_legal)).reason == "finished"
