"""Redis's messages to a node are only hints. Losing the last one must not strand a player."""

import pytest

from tests.faults.moves import FEW_SECONDS, finish, key_of, move_to, three_people, turn
from tests.harness.server import eventually
from tests.harness.wire import level, play_cards


def swallow_messages(node, redis, table):
    for strand in node.cable.subscriptions:
        strand.deaf = True


def drop_the_subscription(node, redis, table):
    assert redis.call("CLIENT", "KILL", "TYPE", "pubsub") == 2


def forget_who_follows(node, redis, table):
    assert redis.call("HDEL", key_of(table), "followers") == 1


@pytest.mark.parametrize("lose", [swallow_messages, drop_the_subscription, forget_who_follows])
async def test_a_player_learns_of_their_turn_though_the_message_is_lost(
    east, west, redis, clock, connect, lose
):
    (anne, mary, jack), table = await three_people(connect, east)
    mary = await move_to(connect, mary, west, table)
    await level([anne, mary, jack], table)

    lose(west, redis, table)
    await anne.ok("play", **await anne.my_turn(table))
    clock.advance(seconds=2)

    await mary.until(lambda: mary.you(table)["legal"], FEW_SECONDS)
    assert mary.view(table) == anne.view(table)


async def test_a_message_lost_among_others_gives_a_resync_and_no_gap(east, west, connect):
    wires, table = await three_people(connect, east)
    spectator = await connect(west, deltas=True)
    await spectator.ok("watch", table=table)
    (subscription,) = west.cable.subscriptions

    subscription.deaf = True
    await play_cards(wires, table, 4)
    subscription.deaf = False
    await play_cards(wires, table, 1)

    await level([*wires, spectator], table)
    assert spectator.view(table) == wires[0].view(table)
    assert sum(update["resync"] for update in spectator.updates(table)) > 1


async def test_a_node_that_missed_a_card_does_not_refuse_the_next(east, west, redis, connect):
    (anne, mary, _), table = await three_people(connect, east)
    lagging = await connect(west, token=mary.token)
    await lagging.ok("watch", table=table)
    swallow_messages(west, redis, table)
    await anne.ok("play", **await anne.my_turn(table))

    await lagging.ok("play", **await mary.my_turn(table))

    assert turn(lagging, table) == 2


async def test_a_subscription_that_has_gone_silent_is_replaced(east, west, connect):
    wires, table = await three_people(connect, east, west)
    (silent,) = west.cable.subscriptions

    silent.stall()

    await eventually(lambda: set(west.cable.subscriptions) - {silent})
    await finish(wires, table)


async def test_a_game_goes_on_after_redis_forgets_its_scripts(east, west, redis, connect):
    wires, table = await three_people(connect, east, west)

    for _ in range(3):
        redis.call("SCRIPT", "FLUSH")
        await play_cards(wires, table, 2)

    assert turn(wires[0], table) == 6
