from structlog import DropEvent

from blackbeard_server.support.logs import OnceAMinute
from tests.faults.moves import key_of
from tests.harness.launch import launch


def test_each_error_of_each_table_is_logged_once_a_minute(clock):
    once_a_minute = OnceAMinute(clock)

    def is_logged(event, **fields):
        try:
            return bool(once_a_minute(None, "error", {"event": event, "level": "error"} | fields))
        except DropEvent:
            return False

    troubles = [("table_failed", "A"), ("table_failed", "B"), ("table_unreadable", "A")]
    for seconds, expected in ((0, True), (0, False), (30, False), (30, True), (0, False)):
        clock.advance(seconds=seconds)
        assert [is_logged(event, table=table) for event, table in troubles] == [expected] * 3
        assert is_logged("redis_away")


async def test_a_damaged_table_does_not_flood_the_log(redis, connect):
    async with launch("--redis-url", redis.url) as node:
        anne = await connect(node)
        table = await anne.ok("create_table", seats=3)
        redis.call("HSET", key_of(table), "revision", "foreign", "state", "{")

        for _ in range(20):
            assert await anne.refused("watch", table=table) == "internal"

        assert [line["table"] for line in node.logged("table_unreadable")] == [table]
