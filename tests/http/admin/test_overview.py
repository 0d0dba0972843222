from blackbeard_server.http.admin import tables as admin_tables
from blackbeard_server.store.redis import keys
from blackbeard_server.support.version import VERSION
from tests.harness.server import eventually
from tests.lobbies.desk import Desk, Receiver, sit


async def one_of_each(server, connect, clock):
    desk, tables = await Desk.add(server), {}
    for status in ("ended", "playing", "waiting"):
        made = await desk.open(options={"turn_seconds": 0})
        tables[status] = made["table"]
        clock.advance(seconds=1)
        if status == "playing":
            await sit(connect, server, made, 0)
    await desk.cancel(tables["ended"])
    return tables


async def listed(console, **query):
    return [table["table"] for table in (await console.get("/tables", **query))["tables"]]


async def test_each_node_is_shown_even_if_redis_is_full(redis, server, console, start_node, clock):
    redis.call("ZADD", keys.key(keys.SHARED, "nodes"), clock.now(), "released")
    redis.call("CONFIG", "SET", "maxmemory", 1)  # When an operator looks hardest.
    other = await start_node()

    nodes = {node["id"]: node for node in (await console.get("/overview"))["nodes"]}

    versions = {node_id: node["version"] for node_id, node in nodes.items()}
    assert versions == {
        server.parts.context.node: VERSION,
        other.parts.context.node: VERSION,
        "released": None,
    }
    assert all(node["alive"] for node in nodes.values())


async def test_a_lobby_is_shown_with_its_backlog_and_no_secret(server, console):
    async with Receiver() as receiver:
        receiver.answer = lambda _: 503
        await (await Desk.add(server, webhook=f"{receiver.url}?secret=1")).cancelled_table()

        async def failing():
            [lobby] = (await console.get("/overview"))["lobbies"]
            return lobby["error"] and lobby

        lobby = await eventually(failing)

    assert (lobby["unsent"], lobby["error"]) == (1, "status 503")
    assert lobby["webhook"] == f"127.0.0.1:{receiver.port}"


async def test_tables_are_listed_and_counted_by_status(server, console, connect, clock):
    tables = await one_of_each(server, connect, clock)

    for status, table in tables.items():
        assert await listed(console, status=status) == [table]
    first = await console.get("/tables", limit=2)
    assert [table["table"] for table in first["tables"]] == [tables["waiting"], tables["playing"]]
    assert await listed(console, after=first["next"]) == [tables["ended"]]
    assert (await console.get("/overview"))["tables"] == dict.fromkeys(tables, 1)


async def test_what_the_first_release_stored_moved_or_deleted_is_caught_up_with(
    redis, server, console, connect, clock, monkeypatch
):
    tables = await one_of_each(server, connect, clock)
    monkeypatch.setattr(admin_tables, "_MENDED_AT_ONCE", 2)
    [ended] = redis.call("KEYS", "*:list:all:ended")
    redis.call("DEL", *redis.call("KEYS", "*:list:all:*"))

    assert sum((await console.get("/overview"))["tables"].values()) == 2
    assert (await console.get("/overview"))["tables"] == dict.fromkeys(tables, 1)

    waiting = ended.replace("ended", "waiting")
    redis.call("ZUNIONSTORE", waiting, 2, waiting, ended)
    redis.call("DEL", ended)
    redis.call("ZADD", waiting, 0, "0000000000001-GONE")
    assert await listed(console, status="waiting") == [tables["waiting"]]
    assert (await console.get("/overview"))["tables"] == dict.fromkeys(tables, 1)
