"""While Redis is away nothing is lost or closed, and afterwards all resumes unaided."""

import asyncio

import pytest

from tests.faults.moves import FEW_SECONDS, caught_up, finish, insist, is_ready, three_people, turn
from tests.faults.test_fresh_clock import miss_redis
from tests.harness.redis import RedisServer, wait_for
from tests.harness.server import eventually, node_in_process
from tests.harness.topologies import SYNC_AT_ONCE, is_replica_of
from tests.harness.wire import FAST, level, play_cards, to_play


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path, "valkey", *SYNC_AT_ONCE, durable=True) as server:
        yield server


@pytest.mark.parametrize(
    ("begin", "end"),
    [
        (RedisServer.kill, RedisServer.start),
        (RedisServer.freeze, RedisServer.thaw),
    ],
    ids=["killed", "frozen"],
)
async def test_requests_are_unavailable_in_an_outage_and_the_game_resumes_after_it(
    stack, redis, connect, begin, end
):
    nodes = [
        await stack.enter_async_context(node_in_process(redis.url, drain_seconds=0.1))
        for _ in range(2)
    ]
    wires, table = await three_people(connect, *nodes)
    await play_cards(wires, table, 4)
    mover = to_play(wires, table)
    move = await mover.my_turn(table)
    emoter, creator = (wire for wire in wires if wire is not mover)
    stranger, newcomer = await connect(nodes[0]), await connect(nodes[1], hello=False)

    begin(redis)

    async with asyncio.timeout(FEW_SECONDS):
        ready, page, *replies = await asyncio.gather(
            nodes[0].get("/readyz"),
            nodes[1].get(f"/v1/tables/{table}"),
            mover.request("play", **move),
            emoter.request("emote", table=table, emote="oops"),
            creator.request("create_table", seats=3, key="once"),
            stranger.request("watch", table=table),
            newcomer.request("hello", protocol=1),
        )
    assert [reply.get("code") for reply in replies] == ["unavailable"] * 5
    assert all(reply["retry_after_ms"] for reply in replies)
    assert (ready.status_code, page.status_code) == (503, 503)
    assert (await nodes[0].get("/healthz")).status_code == 200
    assert (await mover.request("ping"))["type"] == "pong"

    await asyncio.to_thread(end, redis)

    assert (await insist(mover, "play", **move))["type"] == "ok"
    assert (await insist(newcomer, "hello", protocol=1))["type"] == "welcome"
    assert turn(mover, table) == 5
    await finish(wires, table)
    for node in nodes:
        await eventually(lambda node=node: is_ready(node))


async def test_a_full_redis_serves_readers_and_games_in_play_but_takes_no_new_table(
    east, west, redis, connect
):
    wires, table = await three_people(connect, east, west, public=True)
    stranger = await connect(west)

    redis.call("CONFIG", "SET", "maxmemory", 1)

    assert await stranger.refused("create_table", seats=3, key="k") == "unavailable"
    await stranger.ok("watch", table=table)
    await wires[0].close()
    wires[0] = await connect(west, token=wires[0].token)
    assert wires[0].welcome["tables"] == [table]
    await wires[0].ok("watch", table=table)
    for path in ("/readyz", "/v1/tables", f"/v1/tables/{table}"):
        assert (await east.get(path)).status_code == 200
    await finish(wires, table)

    redis.call("CONFIG", "SET", "maxmemory", 0)
    await stranger.ok("create_table", seats=3, key="k")


async def test_a_move_that_was_stored_but_never_confirmed_reaches_everyone(east, connect):
    (anne, mary, jack), table = await three_people(connect, east)
    move = await anne.my_turn(table)

    async with east.cable.holding("card_played", reply=True):
        assert await anne.refused("play", **move) == "unavailable"

    await mary.until(lambda: mary.you(table)["legal"], FEW_SECONDS)
    assert (await insist(anne, "play", **move))["type"] == "ok"
    await level([anne, mary, jack], table)
    assert anne.view(table)["trick"]["cards"] == [move["card"]]


async def test_a_player_who_left_in_an_outage_is_shown_as_gone_after_it(east, redis, connect):
    (anne, mary, _), table = await three_people(connect, east)
    seat = anne.you(table)["seat"]

    redis.kill()
    await anne.close()
    assert await mary.refused("emote", table=table, emote="oops") == "unavailable"
    await asyncio.to_thread(redis.start)

    await mary.until(lambda: not mary.view(table)["seats"][seat]["connected"], FEW_SECONDS)


async def test_a_long_outage_costs_no_card_and_disconnects_nobody(
    east, west, redis, clock, connect
):
    wires, table = await three_people(connect, east, west)
    before = len(wires[0].updates(table))

    redis.kill()
    await eventually(lambda: all(node.parts.live.heartbeat._away for node in (east, west)))
    await miss_redis(table, east, west)
    clock.advance(seconds=3 * 3600)
    await asyncio.to_thread(redis.start)

    await wires[0].until(lambda: wires[0].view(table)["turn"]["deadline"] > clock.now())
    await level(wires, table)
    await finish(wires, table)
    assert {card["by"] for card in wires[0].events(table, "card_played")} == {"player"}
    views = [update["view"] for update in wires[0].updates(table)[before:]]
    assert all(seat["connected"] for view in views for seat in view["seats"])


async def test_players_are_told_when_redis_comes_back_empty(east, redis, clock, connect):
    wires, table = await three_people(connect, east)

    redis.call("FLUSHALL")
    clock.advance(seconds=2)

    for wire in wires:
        told = await wire.until(lambda w=wire: [f for f in w.frames if f["type"] == "error"])
        assert (told[0]["code"], told[0]["table"]) == ("table_not_found", table)
    anne = await connect(east, token=wires[0].token)
    assert (anne.id, anne.welcome["tables"]) == (wires[0].id, [])
    await finish([anne], await anne.ok("create_table", seats=3, bots=["easy"] * 2, options=FAST))


async def test_nodes_agree_on_a_secret_that_a_newcomer_made_in_an_empty_redis(
    east, start_node, redis, connect
):
    async with east.cable.holding(":nodes") as heartbeat:
        await asyncio.wait_for(heartbeat, 60)
        redis.call("FLUSHALL")
        west = await start_node()
    anne = await connect(west)

    async def east_knows_anne():
        device = await connect(east, hello=False)
        reply = await device.request("hello", protocol=1, token=anne.token)
        return reply["type"] == "welcome" and device

    device = await eventually(east_knows_anne, FEW_SECONDS)
    table = await anne.ok("create_table", seats=3, key="k")
    assert await device.ok("create_table", seats=3, key="k") == table


async def test_a_node_follows_a_primary_that_moves_behind_one_address(
    east, redis, connect, tmp_path
):
    """A managed Redis fails over like this: the name moves, and old connections stay open."""
    follow = ("--replicaof", "127.0.0.1", str(redis.port))
    with RedisServer(tmp_path, "valkey", *SYNC_AT_ONCE, *follow) as heir:
        wires, table = await three_people(connect, east)
        await play_cards(wires, table, 4)
        await asyncio.to_thread(wait_for, lambda: is_replica_of(heir, redis), "the replica")
        # A link is up before the writes made during its first sync have crossed it.
        await caught_up(heir, redis)

        heir.call("REPLICAOF", "NO", "ONE")
        redis.call("REPLICAOF", "127.0.0.1", heir.port)
        east.cable.target = heir.port

        await asyncio.wait_for(finish(wires, table), 2 * FEW_SECONDS)
