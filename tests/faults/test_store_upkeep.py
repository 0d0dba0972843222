"""What a node leaves in Redis, and what it says of a Redis that will not do."""

import asyncio

import pytest
from structlog.testing import capture_logs

from blackbeard_server.store.nodes.preflight import FACTS
from blackbeard_server.store.tables.codec import FORMAT
from blackbeard_server.support.failure import Failure
from tests.faults.cable import Cable
from tests.faults.moves import crash, finish, insist, three_people
from tests.harness.server import eventually, node_in_process
from tests.harness.wire import FAST

DAY = 24 * 3600


def kinds_of_key(redis, where=lambda key: True):
    return {key.split(":")[2] for key in redis.call("KEYS", "*") if where(key)}


async def use_everything(connect, east, west):
    """Leaves a table of every kind and in every state. Gives the connections."""
    wires, finished = await three_people(connect, east, west, public=True)
    anne, mary, jack = wires
    await finish(wires, finished)
    await anne.ok("rematch", table=finished)
    await mary.ok("quick_match")
    waiting = await jack.ok("create_table", seats=4, options={"public": True}, key="k")
    await mary.ok("join_table", table=waiting)
    await jack.ok("remove_player", table=waiting, player=mary.id)
    await anne.ok("leave_table", table=await anne.ok("create_table", seats=3))
    solo = await anne.ok("create_table", seats=3, bots=["easy"] * 2, options=FAST)
    await anne.ok("leave_table", table=solo)
    assert await mary.refused("join_table", table=solo) == "table_full"
    assert await mary.refused("watch", table="NOSUCHCODE") == "table_not_found"
    more, _ = await three_people(connect, west, east, turn_seconds=0)
    return wires + more


async def test_every_key_expires_or_is_bounded_and_all_go_after_retention(
    east, west, redis, clock, connect
):
    baseline = set(redis.call("KEYS", "*"))
    wires = await use_everything(connect, east, west)

    # Besides the baseline, these hold only tables, and lose each one as it goes.
    lasting = kinds_of_key(redis, lambda key: key not in baseline and redis.call("TTL", key) < 0)
    assert lasting == {"wakes", "list", "followed"}
    assert kinds_of_key(redis, baseline.__contains__) == {"store", "nodes", "node"}

    await crash(west)
    for wire in wires:
        wire.socket.transport.abort()
    await eventually(lambda: east.parts.live.tables.watched == 0)

    players_own = {"profile", "history", "left", "rated", "invitations", "invited"}

    def only_short_lived_keys_are_left():
        clock.advance(seconds=DAY)
        left = kinds_of_key(
            redis, lambda k: k not in baseline and not 0 <= redis.call("TTL", k) < 60
        )
        return left | {"rated"} == players_own  # A background check may have emptied that one.

    await eventually(only_short_lived_keys_are_left, 60)
    others = kinds_of_key(redis, lambda key: key not in baseline)
    assert others <= {"filling", "match"} | players_own
    await eventually(lambda: redis.call("ZCARD", "blackbeard:{0}:nodes") == 1)


async def test_an_ended_table_is_readable_until_its_retention_ends(start_node, clock, connect):
    node = await start_node(retention_seconds=3600)
    anne = await connect(node)
    table = await anne.ok("create_table", seats=3)
    await anne.ok("leave_table", table=table)

    clock.advance(seconds=3300)
    await node.parts.live.tables.sweep()
    assert (await insist(anne, "watch", table=table))["type"] == "ok"
    clock.advance(seconds=300)

    (told,) = await anne.until(lambda: [f for f in anne.frames if f["type"] == "error"])
    assert (told["code"], told["table"]) == ("table_not_found", table)
    assert (await node.get(f"/v1/tables/{table}")).status_code == 404


async def test_a_store_in_a_newer_format_is_refused_and_left_as_it_is(start_node, redis):
    facts = {"format": str(FORMAT + 1), "partitions": "64", "secret": "s" * 64}
    redis.call("HSET", FACTS, *(part for pair in facts.items() for part in pair))

    with pytest.raises(Failure, match=rf"format {FORMAT + 1}.* up to {FORMAT}\. Upgrade"):
        await start_node()

    assert (redis.call("KEYS", "*"), redis.call("HGETALL", FACTS)) == ([FACTS], facts)


async def test_a_redis_that_goes_away_after_its_check_gets_the_same_one_line(stack, redis):
    async with Cable(redis.port) as cable, cable.holding(":nodes") as first_heartbeat:
        node = node_in_process(f"redis://127.0.0.1:{cable.port}")
        starting = asyncio.create_task(stack.enter_async_context(node))
        await first_heartbeat
        redis.kill()
        cable.cut()

        with pytest.raises(Failure, match="Cannot use Redis at"):
            await starting


@pytest.mark.parametrize(
    ("config", "warnings"),
    [
        ("appendonly yes", []),
        ("appendonly no", ["redis_keeps_no_log"]),
        ("appendonly yes maxmemory 1gb maxmemory-policy volatile-lru", ["redis_may_evict"]),
        ("appendonly yes maxmemory 1gb maxmemory-policy allkeys-lfu", ["redis_may_evict"]),
        ("appendonly yes maxmemory 1gb maxmemory-policy noeviction", []),
        ("appendonly yes maxmemory 0 maxmemory-policy allkeys-lru", []),
    ],
)
async def test_a_redis_that_may_lose_games_gets_a_warning(start_node, redis, config, warnings):
    redis.call("CONFIG", "SET", *config.split())

    with capture_logs() as lines:
        await start_node()

    assert [line["event"] for line in lines if line["log_level"] == "warning"] == warnings
