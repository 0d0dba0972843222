import asyncio
import json
from collections import Counter

import pytest

from blackbeard_server.store.redis import keys
from blackbeard_server.store.tables.match_pool import MatchPool
from blackbeard_server.table.rating import BOT_RATINGS
from tests.faults.moves import key_of
from tests.harness.server import MovableClock, node_in_process
from tests.harness.topologies import Cluster
from tests.players.app import App


class StoppedClock(MovableClock):
    def __init__(self):
        super().__init__()
        self._stopped_at = super().now()

    def now(self):
        return self._stopped_at + self.skew


@pytest.fixture
def clock():
    """However slow the machine, no table's 15 seconds run out unasked."""
    return StoppedClock()


async def test_a_crowd_on_two_nodes_gets_one_seat_each_and_no_bots(start_node, connect):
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


async def test_it_and_a_rematch_work_across_a_clusters_shards(tmp_path, clock, connect):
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


async def test_bots_complete_the_table_after_fifteen_seconds(server, connect):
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


async def test_asking_again_gives_the_same_seat_until_it_is_left(start_node, connect):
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


async def test_a_seat_given_up_goes_to_the_next_to_ask(server, connect):
    anne, mary, jack = [await connect(server) for _ in range(3)]
    table = await anne.ok("quick_match")
    await mary.ok("quick_match")
    await anne.ok("leave_table", table=table)

    assert (await jack.ok("quick_match"), jack.you(table)["seat"]) == (table, 0)
    for wire in (mary, jack):
        await wire.ok("leave_table", table=table)
    assert await anne.ok("quick_match") != table


def rate(redis, wire, rating):
    redis.call("HSET", keys.key(keys.partition_of(wire.id), f"profile:{wire.id}"), "rating", rating)


async def block(node, wire, other):
    await App(node, wire.token).ok("PUT", f"/me/blocks/{other.id}")


async def started(wire, table):
    await wire.until(lambda: wire.view(table)["status"] == "playing")
    return wire.view(table)


async def test_once_many_are_about_close_ratings_sit_together(server, redis, connect):
    crowd = [await connect(server) for _ in range(30)]
    for wire in crowd[:24]:
        await wire.ok("quick_match", seats=3)
    for wire, rating in zip(crowd[24:], (1100, 1900) * 3, strict=True):
        rate(redis, wire, rating)

    tables = [await wire.ok("quick_match", seats=3) for wire in crowd[24:]]

    assert tables[0] != tables[1]
    assert tables == tables[:2] * 3


async def test_asking_and_leaving_does_not_pass_for_a_crowd(server, redis, connect):
    anne, mary, jack = [await connect(server) for _ in range(3)]
    for _ in range(20):
        await jack.ok("leave_table", table=await jack.ok("quick_match", seats=3))
    rate(redis, anne, 1100)
    rate(redis, mary, 1900)

    assert await anne.ok("quick_match", seats=3) == await mary.ok("quick_match", seats=3)


async def test_the_bots_that_complete_a_table_suit_its_people(server, redis, connect):
    tables = {}
    for seats, (level, rating) in enumerate(BOT_RATINGS.items(), 3):
        for gap in (-300, 340):
            rate(redis, wire := await connect(server), rating + gap)
            tables[level] = wire, await wire.ok("quick_match", seats=seats)

    server.clock.advance(seconds=16)

    for level, (wire, table) in tables.items():
        view = await started(wire, table)
        assert ({seat["bot"] for seat in view["seats"]}, view["rated"]) == ({None, level}, True)


async def test_a_block_keeps_two_apart_whichever_asks_first_and_others_fill_in(server, connect):
    anne, mary, jack, john, kidd = [await connect(server) for _ in range(5)]
    await block(server, anne, mary)
    for seats, first, second in ((3, anne, mary), (4, mary, anne)):
        older = await first.ok("quick_match", seats=seats)
        server.clock.advance(seconds=1)
        assert await second.ok("quick_match", seats=seats) != older
        assert await jack.ok("quick_match", seats=seats) == older
    assert await john.ok("quick_match", seats=3) != await kidd.ok("quick_match", seats=3)


async def test_blocks_hold_when_all_ask_at_once_on_two_nodes(start_node, connect):
    nodes = [await start_node(), await start_node()]
    crowd = [await connect(nodes[n % 2]) for n in range(12)]
    for blocker in crowd[:3]:
        for other in crowd[3:]:
            await block(nodes[0], blocker, other)

    tables = await asyncio.gather(*(wire.ok("quick_match", seats=6) for wire in crowd))

    assert not set(tables[:3]) & set(tables[3:])


async def test_a_block_holds_against_someone_who_joined_by_the_tables_id(server, connect):
    anne, mary, jack = [await connect(server) for _ in range(3)]
    await block(server, mary, jack)
    await mary.ok("join_table", table=(table := await anne.ok("quick_match")))

    assert await jack.ok("quick_match") != table


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda state: "[1, {", id="unreadable"),
        pytest.param(lambda state: json.dumps([1, state | {"host": 9}]), id="failing"),
    ],
)
async def test_a_damaged_table_is_passed_over(server, redis, connect, damage):
    anne, mary, jack = [await connect(server) for _ in range(3)]
    broken = await anne.ok("quick_match")
    _, state = json.loads(redis.call("HGET", key_of(broken), "state"))
    redis.call("HSET", key_of(broken), "revision", "foreign", "state", damage(state))

    tables = {await wire.ok("quick_match") for wire in (mary, jack)}

    assert len(tables) == 1
    assert broken not in tables


async def test_places_kept_for_people_who_never_came_are_given_out_again(server, connect):
    anne, mary, jack = [await connect(server) for _ in range(3)]
    table = await anne.ok("quick_match", seats=3)
    dead_node = MatchPool(server.parts.context.database, server.clock)
    for ghost in ("p_one", "p_two"):
        assert (await dead_node.claim(3, ghost, 1500, (), "FRESH"))[0] == table

    server.clock.advance(seconds=2)

    assert [await wire.ok("quick_match", seats=3) for wire in (mary, jack)] == [table] * 2


class TestFindPlayers:
    async def test_strangers_on_any_node_join_the_friends_and_it_is_not_rated(
        self, start_node, connect
    ):
        nodes = [await start_node(), await start_node()]
        anne, mary, jack, john = [await connect(nodes[n % 2]) for n in range(4)]
        table = await anne.ok("create_table", seats=4, bots=["easy"])
        await mary.ok("join_table", table=table)
        assert await mary.refused("find_players", table=table) == "not_host"

        for _ in range(2):
            await anne.ok("find_players", table=table)

        assert anne.view(table)["starts_at"] == nodes[0].clock.now() + 15_000
        assert await john.ok("quick_match") == table
        assert not (await started(anne, table))["rated"]
        assert await anne.ok("find_players", table=table) == table
        assert await jack.ok("quick_match") != table

    async def test_bots_that_suit_the_friends_complete_it(self, server, redis, connect):
        rate(redis, anne := await connect(server), BOT_RATINGS["easy"])
        await anne.ok("find_players", table=(table := await anne.ok("create_table", seats=3)))

        server.clock.advance(seconds=16)

        bots = [seat["bot"] for seat in (await started(anne, table))["seats"]]
        assert bots == [None, "easy", "easy"]

    async def test_someone_whom_the_host_removed_is_seated_elsewhere(self, server, connect):
        anne, mary, jack = [await connect(server) for _ in range(3)]
        await anne.ok("find_players", table=(table := await anne.ok("create_table", seats=4)))
        assert await mary.ok("quick_match") == table
        await anne.ok("remove_player", table=table, player=mary.id)
        server.clock.advance(seconds=1)

        assert await mary.ok("quick_match") != table
        assert await jack.ok("quick_match") == table

    async def test_it_needs_a_waiting_table_with_the_usual_options(self, server, connect):
        anne = await connect(server)
        short = await anne.ok("create_table", seats=4, options={"rounds": 2})
        playing = await anne.ok("create_table", seats=3, bots=["easy"] * 2)

        reply = await anne.request("find_players", table=short)

        assert reply["message"].startswith("Quick match needs `rounds` to be 6")
        assert await anne.refused("find_players", table=playing) == "wrong_status"
        assert await anne.refused("find_players", table="NOSUCHCODE") == "table_not_found"
        assert await anne.refused("find_players", table=await anne.ok("quick_match")) == "not_host"
