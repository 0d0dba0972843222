"""Two changes that reach one table at the same moment, from different nodes."""

import pytest

from tests.faults.moves import (
    PATIENT,
    insist,
    move_to,
    overtake,
    seat_of,
    second_device,
    three_people,
    turn,
)
from tests.harness.wire import level


async def take_back_and_play(wire, move):
    """What a returning client sends. The card may lose the race; the seat may not."""
    assert (await insist(wire, "autopilot", table=move["table"], on=False))["type"] == "ok"
    assert (await insist(wire, "play", **move)).get("code") in (None, "stale_turn")


@pytest.mark.parametrize("winner", ["player", "autopilot"])
async def test_a_returning_player_and_their_autopilot_play_one_card_between_them(
    east, west, connect, winner
):
    (anne, mary, _), table = await three_people(connect, east, bot_delay_ms=0)
    back = await second_device(connect, anne, west, table)
    move = await anne.my_turn(table)
    hand_over = insist(anne, "autopilot", table=table, on=True)

    if winner == "player":
        await overtake(east, "card_played", hand_over, take_back_and_play(back, move))
    else:
        async with east.cable.holding("card_played") as caught:
            await hand_over
            bot = await caught

            async def let_the_bot_play():
                bot.resume()
                await mary.until(lambda: turn(mary, table) == 1)

            await overtake(west, table, take_back_and_play(back, move), let_the_bot_play())

    await mary.ok("watch", table=table)
    assert turn(mary, table) == len(mary.events(table, "card_played")) == 1
    assert not seat_of(anne, table, mary)["autopilot"]


async def test_a_card_alone_takes_the_seat_back_from_an_autopilot_about_to_play(
    east, west, connect
):
    (anne, mary, _), table = await three_people(connect, east, bot_delay_ms=5000)
    move = await anne.my_turn(table)
    back = await second_device(connect, anne, west, table)
    await anne.ok("autopilot", table=table, on=True)

    await back.ok("play", **move)

    (card,) = await mary.until(lambda: mary.events(table, "card_played"))
    assert (card["card"], card["by"]) == (move["card"], "player")
    assert not seat_of(anne, table, mary)["autopilot"]


async def emote(mary, jack, table):
    await jack.ok("emote", table=table, emote="wow")


async def disconnect(mary, jack, table):
    await jack.close()
    await mary.until(lambda: not seat_of(jack, table, mary)["connected"])


async def leave(mary, jack, table):
    await jack.ok("leave_table", table=table)


@pytest.mark.parametrize("interruption", [emote, disconnect, leave])
async def test_a_move_counts_though_another_change_lands_on_its_way(
    east, west, connect, interruption
):
    (anne, mary, jack), table = await three_people(connect, east)
    anne = await move_to(connect, anne, west, table)
    await level([anne, mary, jack], table)
    move, seq = await anne.my_turn(table), anne.latest[table]["seq"]

    reply = await overtake(
        west, "card_played", insist(anne, "play", **move), interruption(mary, jack, table)
    )

    assert reply["type"] == "ok"
    await level([anne, mary], table)
    assert anne.view(table) == mary.view(table)
    assert anne.latest[table]["seq"] == seq + 2
    assert anne.view(table)["trick"]["cards"] == [move["card"]]


async def test_of_two_cards_from_two_devices_one_is_played(east, west, connect):
    (anne, mary, _), table = await three_people(connect, east)
    tablet = await second_device(connect, anne, west, table)
    one, other, *_ = anne.you(table)["legal"]

    reply = await overtake(
        west,
        "card_played",
        insist(tablet, "play", table=table, turn=0, card=one),
        anne.ok("play", table=table, turn=0, card=other),
    )

    assert reply["code"] == "stale_turn"
    await level([tablet, mary], table)
    assert tablet.view(table)["trick"]["cards"] == mary.view(table)["trick"]["cards"] == [other]


async def test_a_spectator_who_sits_down_during_another_change_sees_no_gap(east, west, connect):
    host, mary = await connect(east), await connect(west)
    table = await host.ok("create_table", seats=4, options=PATIENT)
    await mary.ok("watch", table=table)
    onlooker = await connect(west)
    await onlooker.ok("watch", table=table)

    async def answer_her_arrival():
        await host.until(lambda: host.view(table)["seats"][1]["player"])
        await host.ok("emote", table=table, emote="hello")
        await onlooker.request("ping")  # By now the node has heard of the emote.
        await onlooker.request("ping")

    join = insist(mary, "join_table", table=table)
    await overtake(west, "seat_changed", join, answer_her_arrival(), reply=True)

    await level([host, mary, onlooker], table)
    assert mary.view(table) == onlooker.view(table) == host.view(table)
