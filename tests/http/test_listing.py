from blackbeard_server.store import keys

PUBLIC = {"public": True}


async def page(server, **query):
    body = (await server.get("/v1/tables", params=query)).json()
    return [entry["table"] for entry in body["tables"]], body["next"]


async def open_tables(server, wire, count):
    tables = []
    for _ in range(count):
        server.clock.advance(seconds=0.01)
        tables.append(await wire.ok("create_table", seats=3, options=PUBLIC))
    return tables


def key_of(table):
    return keys.key(keys.partition_of(table), f"table:{table}")


async def test_only_public_tables_are_listed_each_under_its_status(server, connect):
    anne = await connect(server)
    await anne.ok("create_table", seats=3)
    waiting, playing, ended = tables = await open_tables(server, anne, 3)
    await anne.ok("start", table=playing)
    await anne.ok("leave_table", table=ended)

    assert await page(server) == (tables, None)
    for status, table in [("waiting", waiting), ("playing", playing), ("ended", ended)]:
        assert await page(server, status=status) == ([table], None)
    (entry,) = (await server.get("/v1/tables?status=waiting")).json()["tables"]
    assert entry == (await server.get(f"/v1/tables/{waiting.lower()}")).json()
    assert entry["view"] == anne.view(waiting)


async def test_pages_miss_and_repeat_nothing_while_tables_come_and_go(server, connect):
    anne = await connect(server)
    tables = await open_tables(server, anne, 5)

    first, cursor = await page(server, status="waiting", limit=3)
    await anne.ok("leave_table", table=first[-1])
    tables += await open_tables(server, anne, 1)
    second, last = await page(server, status="waiting", limit=3, after=cursor)

    assert (first + second, last) == (tables, None)


async def test_a_lost_or_damaged_table_is_left_out_and_the_rest_are_listed(redis, server, connect):
    lost, damaged, sound = await open_tables(server, await connect(server), 3)
    redis.call("DEL", key_of(lost))
    redis.call("HSET", key_of(damaged), "state", "{")

    assert await page(server) == ([sound], None)
    assert sum(redis.call("ZCARD", name) for name in redis.call("KEYS", "*:list:public:*")) == 2
