import asyncio
from functools import partial

from tests.harness.server import eventually
from tests.harness.wire import play_cards, seat_people, to_play
from tests.players.app import play_solo


def news(wire, table):
    return [f["kind"] for f in wire.frames if f["type"] == "inbox" and f["table"] == table]


async def told(wire, table, kind):
    await wire.until(lambda: kind in news(wire, table))


async def subscribed(redis, nodes):
    channel = "blackbeard:{63}:inbox"
    await eventually(lambda: redis.call("PUBSUB", "SHARDNUMSUB", channel)[1] == nodes)


async def test_a_device_on_another_node_hears_a_tables_whole_life(
    start_node, redis, arrive, connect
):
    other, anne = await start_node(), await arrive("Anne", inbox=True)
    phone = await connect(other, token=anne.token, inbox=True)
    old_app, stranger = await connect(other, token=anne.token), await connect(other, inbox=True)
    await subscribed(redis, 2)

    table = await play_solo(anne)
    await anne.ok("rematch", table=table)

    await told(phone, table, "rematch_offered")
    assert news(phone, table) == ["seated", "started", "ended", "rematch_offered"]
    assert news(anne, table) == []
    assert len(old_app.frames) == len(stranger.frames) == 1


async def test_one_who_is_removed_is_told_and_one_who_leaves_is_not(redis, arrive):
    anne, mary = await arrive("Anne"), await arrive("Mary", inbox=True)
    await subscribed(redis, 1)
    left, removed = [await anne.ok("create_table", seats=3) for _ in range(2)]
    for table, request in (left, "leave_table"), (removed, "unwatch"):
        await mary.ok("join_table", table=table)
        await mary.ok(request, table=table)

    await anne.ok("remove_player", table=removed, player=mary.id)

    await told(mary, removed, "removed")
    assert set(news(mary, left)) <= {"seated"}  # That news may come after she has left.


async def test_one_socket_follows_50_slow_games_without_watching_any(start_node, redis, connect):
    node = await start_node(request_burst=1000)
    anne, mary, jack = wires = [await connect(node, inbox=True) for _ in range(3)]
    await subscribed(redis, 1)
    tables = [await seat_people(wires, turn_seconds=86_400) for _ in range(50)]
    for table in tables:
        await play_cards(wires, table, 1 if to_play(wires, table) is anne else 0)
        await anne.ok("unwatch", table=table)

    async def come_round_to_anne(table):
        while mary.view(table)["turn"]["seat"] != 0:
            await play_cards([mary, jack], table, 1)
        await told(anne, table, "your_turn")

    await asyncio.gather(*map(come_round_to_anne, tables))
    assert list(map(partial(news, anne), tables)) == [["your_turn"]] * 50


async def test_a_card_among_watchers_is_one_call_to_redis(server, connect):
    wires = [await connect(server, inbox=True) for _ in range(3)]
    table = await seat_people(wires)
    await play_cards(wires, table, 1)
    database, calls = server.parts.context.database, []
    send = database.send_script

    def noting(partition, script, names, args, answer):
        if any(word in str((names, args)) for word in (table, *(wire.id for wire in wires))):
            calls.append(script.source)
        send(partition, script, names, args, answer)

    database.send_script = noting
    await play_cards(wires, table, 70)

    # A table that a busy machine leaves quiet for 2 s is also checked, by a read.
    assert len([source for source in calls if "no-writes" not in source]) == 70
