"""A lasting error of Redis's is logged for what it is, once."""

import shutil

import pytest
from structlog.testing import capture_logs

from blackbeard_server.store.redis import keys
from tests.faults.moves import finish, insist, is_unready, three_people
from tests.harness.server import eventually
from tests.lobbies.desk import Desk, refusal


def refusals(lines):
    return [line for line in lines if line["event"] == "redis_refused"]


async def test_a_feed_of_the_wrong_type_is_a_fault_and_not_an_outage(server, redis):
    desk = await Desk.add(server)
    (lobby,) = redis.call("HKEYS", keys.key(keys.SHARED, "lobbies"))
    feed = keys.key(keys.partition_of(lobby), f"feed:{lobby}")
    redis.call("SET", feed, "something else")

    with capture_logs() as lines:
        replies = [await desk.request("GET", "/v1/feed") for _ in range(3)]

    assert [refusal(reply) for reply in replies] == [(500, "internal", None)] * 3
    (line,) = refusals(lines)
    assert line["cause"].startswith("WRONGTYPE")
    assert feed in line["keys"]
    redis.call("DEL", feed)
    assert (await desk.feed())["items"] == []


def lose_the_disk(redis):
    redis.call("CONFIG", "SET", "save", "3600 1")
    shutil.rmtree(redis.folder)
    redis.call("BGSAVE")


def demand_a_replica(redis):
    redis.call("CONFIG", "SET", "min-replicas-to-write", 1)


@pytest.mark.parametrize(
    ("fault", "code", "advice"),
    [(lose_the_disk, "MISCONF", "its disk"), (demand_a_replica, "NOREPLICAS", "few replicas")],
)
async def test_play_waits_while_redis_takes_no_writes_and_the_log_says_why(
    server, redis, connect, fault, code, advice
):
    wires, table = await three_people(connect, server)
    move = await wires[0].my_turn(table)

    with capture_logs() as lines:
        fault(redis)
        await eventually(lambda: is_unready(server))
        assert await wires[0].refused("play", **move) == "unavailable"

    (line,) = refusals(lines)
    assert line["cause"].startswith(code)
    assert advice in line["advice"]
    redis.call("CONFIG", "SET", "save", "", "min-replicas-to-write", 0)
    assert (await insist(wires[0], "play", **move))["type"] == "ok"
    await finish(wires, table)
