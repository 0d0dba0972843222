"""After a failover to a replica that is behind, two histories can share a `seq` and a turn."""

import asyncio

from tests.faults.moves import errors, finish, insist, key_of, move_to, three_people, turn
from tests.harness.wire import level


class Backup:
    """Puts a table back as it was, which is what such a failover does to it."""

    def __init__(self, redis, table):
        self._redis, self._key = redis, key_of(table)
        with redis.client() as client:
            self._dump = client.dump(self._key)

    def restore(self):
        self._redis.call("RESTORE", self._key, 3_600_000, self._dump, "REPLACE")


async def test_a_node_on_the_lost_history_cannot_overwrite_the_other(east, west, redis, connect):
    (anne, mary, jack), table = await three_people(connect, east)
    mary = await move_to(connect, mary, west, table)
    lost, kept = anne.you(table)["legal"][:2]
    backup = Backup(redis, table)
    await anne.ok("play", table=table, turn=0, card=lost)
    move = await mary.my_turn(table)

    backup.restore()
    west.cable.subscriptions[0].deaf = True
    await anne.ok("play", table=table, turn=0, card=kept)
    await insist(mary, "play", **move)

    assert mary.view(table)["trick"]["cards"][0] == kept
    west.cable.cut()
    await level([anne, mary, jack], table)
    await finish([anne, mary, jack], table)


async def test_a_move_that_the_failover_lost_is_played_again_when_sent_again(east, redis, connect):
    (anne, mary, _), table = await three_people(connect, east)
    backup, move = Backup(redis, table), await anne.my_turn(table)
    await anne.ok("play", **move)

    backup.restore()
    await anne.ok("play", **move)

    await mary.ok("watch", table=table)
    assert mary.view(table)["trick"]["cards"] == [move["card"]]


async def test_a_card_that_a_bot_chose_on_the_lost_history_is_dropped_quietly(
    east, west, redis, connect
):
    (anne, mary, jack), table = await three_people(connect, east, bot_delay_ms=0)
    # Mary must follow either lead, so that her bot's card for one is illegal after the other.
    nations = {card[0] for card in mary.you(table)["hand"]} & set("BFS")
    leads = {card[0]: card for card in anne.you(table)["hand"] if card[0] in nations}
    lost, kept, *_ = leads.values()
    backup = Backup(redis, table)
    await anne.ok("play", table=table, turn=0, card=lost)

    async with east.cable.holding("card_played") as caught:
        await mary.ok("autopilot", table=table, on=True)
        await asyncio.wait_for(caught, 60)
        backup.restore()
        async with west.cable.holding('"autopilot"}'):
            await (await connect(west, token=anne.token)).ok("play", table=table, turn=0, card=kept)
            await (await connect(west, token=mary.token)).ok("autopilot", table=table, on=True)
            east.cable.resume()
            await jack.until(lambda: turn(jack, table) == 2)

    assert jack.view(table)["trick"]["cards"][0] == kept
    assert errors(jack) == []
