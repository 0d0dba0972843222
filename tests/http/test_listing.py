import asyncio

import pytest

from blackbeard_server.http import public_list
from blackbeard_server.store.redis import keys
from blackbeard_server.store.tables.listing import Listing
from tests.harness.server import eventually
from tests.lobbies.desk import Desk

PUBLIC = {"public": True}
PUBLIC_LISTS = "*:list:public:*"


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


async def test_games_in_play_are_paged_newest_first(server, connect):
    anne = await connect(server)
    tables = await open_tables(server, anne, 6)
    for table in tables[:5]:
        await anne.ok("start", table=table)
    query = {"status": "playing", "order": "newest", "limit": 3}

    first, cursor = await page(server, **query)
    second, last = await page(server, **query, after=cursor)

    assert (first + second, last) == (tables[4::-1], None)
    assert (await server.get("/v1/tables?order=new")).json()["field"] == "order"


async def test_a_lobby_may_have_its_tables_or_a_users_newest_first(server):
    desk, tables = await Desk.add(server), []
    for _ in range(3):
        server.clock.advance(seconds=0.01)
        tables.insert(0, (await desk.open())["table"])

    for query in ({}, {"user": "user-anne"}):
        query |= {"order": "newest", "limit": 2}
        first = await desk.ok("GET", "/v1/tables", params=query)
        second = await desk.ok("GET", "/v1/tables", params=query | {"after": first["next"]})
        assert [entry["table"] for entry in first["tables"] + second["tables"]] == tables


async def test_deserted_tables_make_way_for_a_live_one_and_return_with_their_people(
    start_node, redis, connect
):
    east, west = await start_node(), await start_node()
    anne, mary = await connect(east), await connect(east)
    deserted = await open_tables(east, anne, 4)
    entries = {name: redis.call("ZRANGE", name, 0, -1) for name in redis.call("KEYS", PUBLIC_LISTS)}
    live = await open_tables(east, mary, 1)

    async def lists(tables):
        return await page(west, status="waiting", limit=2) == (tables, None)

    await anne.close()
    await eventually(lambda: lists(live))
    assert sum(redis.call("ZCARD", name) for name in redis.call("KEYS", PUBLIC_LISTS)) == 1

    for name, stale in entries.items():  # As the first release leaves them.
        redis.call("ZADD", name, *(part for entry in stale for part in (0, entry)))
    west.clock.advance(seconds=1)
    assert await lists(live)
    await (await connect(east, token=anne.token)).ok("watch", table=deserted[2])
    await eventually(lambda: lists([deserted[2], *live]))


async def test_polls_share_a_page_but_whoever_opens_a_table_finds_it(server, connect, monkeypatch):
    anne, reads = await connect(server), []
    monkeypatch.setattr(public_list, "_KEPT_MS", 5000)
    entries = Listing.entries
    monkeypatch.setattr(Listing, "entries", lambda *a: reads.append(a) or entries(*a))
    assert await page(server) == ([], None)
    tables = await open_tables(server, anne, 1)

    assert await asyncio.gather(*(page(server) for _ in range(5))) == [(tables, None)] * 5
    assert len(reads) == 2
    server.clock.advance(seconds=5)
    await page(server)
    assert len(reads) == 3


async def test_a_repeated_poll_still_heeds_a_key_and_the_rate(start_node, connect):
    node = await start_node(http_requests_per_second=1, trusted_proxies=["127.0.0.1"])
    tables = await open_tables(node, await connect(node), 1)
    assert [await page(node) for _ in range(2)] == [(tables, None)] * 2
    assert (await (await Desk.add(node)).ok("GET", "/v1/tables"))["tables"] == []

    far = {"X-Forwarded-For": "192.0.2.1"}
    answers = await asyncio.gather(*(node.get("/v1/tables", headers=far) for _ in range(30)))
    assert {answer.status_code for answer in answers} == {200, 429}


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
    assert sum(redis.call("ZCARD", name) for name in redis.call("KEYS", PUBLIC_LISTS)) == 2


@pytest.mark.parametrize("newest_first", [False, True])
async def test_a_page_is_whole_even_if_one_partition_has_all_of_it(server, redis, newest_first):
    entries = [f"{number:013}-TABLE" for number in range(40)]
    redis.call("ZADD", keys.key(7, "list:crowded"), *(part for e in entries for part in (0, e)))

    page = await Listing(server.parts.context.database).entries(["crowded"], "", 30, newest_first)

    assert page == sorted(entries, reverse=newest_first)[:30]
