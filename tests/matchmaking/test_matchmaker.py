import asyncio

from tests.harness.wire import FAST, level


async def test_everyone_who_asks_for_a_rematch_sits_at_one_successor(start_node, connect):
    nodes = [await start_node(), await start_node()]
    people = anne, mary, jack = [await connect(nodes[n % 2]) for n in range(3)]
    stranger = await connect(nodes[0])
    table = await anne.ok("create_table", seats=4, bots=["easy"], options=FAST)
    for wire in (mary, jack):
        await wire.ok("join_table", table=table)
    assert await anne.refused("rematch", table=table) == "wrong_status"
    [ended, *_] = await asyncio.gather(*(wire.play_out(table) for wire in people))

    successor = await mary.ok("rematch", table=table)

    assert mary.view(successor)["host"] == mary.you(successor)["seat"]
    assert await stranger.refused("rematch", table=table) == "not_seated"
    assert await stranger.refused("join_table", table=successor) == "forbidden"
    asked = await asyncio.gather(*(wire.ok("rematch", table=table) for wire in people * 2))
    assert set(asked) == {successor}
    await level(people, successor)
    await level(people, table)
    view = anne.view(successor)
    assert (view["status"], view["options"]) == ("playing", ended["options"])
    assert [seat["bot"] for seat in view["seats"]] == [None, None, None, "easy"]
    assert view["seed_hash"] != ended["seed_hash"]
    assert anne.view(table)["rematch"] == successor
    assert len(anne.events(table, "rematch_offered")) == 1
