import asyncio
from collections import Counter

import pytest

from tests.harness.server import MovableClock, node_in_process
from tests.harness.topologies import Cluster
from tests.harness.wire import FAST, level


class StoppedClock(MovableClock):
    def __init__(self):
        super().__init__()
        self._stopped_at = super().now()

    def now(self):
        return self._stopped_at + self.skew


class TestQuickMatch:
    @pytest.fixture
    def clock(self):
        """However slow the machine, no table's 15 seconds run out unasked."""
        return StoppedClock()

    async def test_a_crowd_on_two_nodes_gets_one_seat_each_and_no_bots(self, start_node, connect):
        nodes = [await start_node(), await start_node()]
        crowd = [await connect(nodes[n % 2]) for n in range(200)]

        tables = await asyncio.gather(*(wire.ok("quick_match") for wire in crowd))

        assert set(Counter(tables).values()) == {4}
        seated = []
        for wire, table in zip(crowd, tables, strict=True):
            await wire.until(lambda w=wire, t=table: w.view(t)["status"] == "playing")
            seated.append(wire.view(table)["seats"][wire.you(table)["seat"]]["player"]["id"])
            assert (await wire.hello()).welcome["tables"] == [table]
        assert seated == [wire.id for wire in crowd]

    async def test_it_and_a_rematch_work_across_a_clusters_shards(self, tmp_path, clock, connect):
        with Cluster(tmp_path, replicas=False) as cluster:
            async with (
                node_in_process(cluster.url, clock, drain_seconds=2) as one,
                node_in_process(cluster.url, clock, drain_seconds=2) as other,
            ):
                crowd = [await connect(node) for node in (one, other) * 12]
                tables = await asyncio.gather(*(wire.ok("quick_match") for wire in crowd))
                assert set(Counter(tables).values()) == {4}

                ended = await crowd[0].ok("create_table", seats=3)
                await crowd[1].ok("join_table", table=ended)
                clock.advance(seconds=25 * 3600)
                await crowd[0].until(lambda: crowd[0].view(ended)["result"])
                asked = await asyncio.gather(*(w.ok("rematch", table=ended) for w in crowd[:2]))
                assert len(set(asked)) == 1

    async def test_bots_complete_the_table_after_fifteen_seconds(self, server, connect):
        anne, mary = await connect(server), await connect(server)
        table = await anne.ok("quick_match", seats=5)
        view = anne.view(table)
        assert (view["host"], view["starts_at"]) == (None, server.clock.now() + 15_000)
        assert await mary.ok("quick_match", seats=3) != table
        assert await mary.ok("quick_match", seats=5) == table
        assert await anne.refused("start", table=table) == "not_host"

        server.clock.advance(seconds=16)

        await anne.until(lambda: anne.view(table)["status"] == "playing")
        assert [seat["bot"] for seat in anne.view(table)["seats"]] == [None] * 2 + ["normal"] * 3
        assert await (await connect(server)).ok("quick_match", seats=5) != table

    async def test_asking_again_gives_the_same_seat_until_it_is_left(self, start_node, connect):
        nodes = [await start_node(), await start_node()]
        others = [await connect(nodes[0]) for _ in range(2)]
        anne = await connect(nodes[0])
        devices = [await connect(nodes[n % 2], token=anne.token) for n in range(4)]
        [table] = {await other.ok("quick_match", seats=3) for other in others}

        asked = await asyncio.gather(*(device.ok("quick_match", seats=3) for device in devices))

        assert set(asked) == {table}
        assert await anne.ok("quick_match", seats=3) == table
        await anne.ok("leave_table", table=table)
        assert await anne.ok("quick_match", seats=3) != table

    async def test_a_seat_given_up_goes_to_the_next_to_ask(self, server, connect):
        anne, mary, jack = [await connect(server) for _ in range(3)]
        table = await anne.ok("quick_match")
        await mary.ok("quick_match")
        await anne.ok("leave_table", table=table)

        assert (await jack.ok("quick_match"), jack.you(table)["seat"]) == (table, 0)
        for wire in (mary, jack):
            await wire.ok("leave_table", table=table)
        assert await anne.ok("quick_match") != table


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
