import asyncio

from msgspec.structs import replace

from blackbeard_server.table.state import Notice
from tests.lobbies.desk import Desk, refusal, sit

DAY = 24 * 3600


async def test_paging_gives_each_notice_once_and_then_waits_for_more(desk):
    start = await desk.feed()
    assert start["items"] == []
    tables = [await desk.cancelled_table() for _ in range(3)]

    first = await desk.feed(after=start["next"], limit=2)
    second = await desk.feed(after=first["next"], limit=2)

    assert [notice["table"] for notice in first["items"] + second["items"]] == tables
    assert await desk.feed(after=second["next"]) == {"items": [], "next": second["next"]}
    later = await desk.cancelled_table()
    assert [n["table"] for n in (await desk.feed(after=second["next"]))["items"]] == [later]
    assert await desk.feed(after="") == await desk.feed()


async def test_notices_handed_over_twice_by_two_nodes_appear_once_in_order(
    start_node, server, desk
):
    table = await server.parts.live.tables.read((await desk.open())["table"])
    table = replace(table, status="ended", end_reason="cancelled")
    calls = [Notice("turn_waiting", turn, 0) for turn in (0, 3, 12)]
    notices = (Notice("table_started"), *calls, Notice("table_ended"))
    nodes = [server, await start_node()]

    await asyncio.gather(
        *(
            node.parts.lobby.lobbies.deliver(replace(table, notices=notices[:count]))
            for count in (1, 3, 2, 5, 4, 5)
            for node in nodes
        )
    )

    found = await desk.notices(table.id)
    assert [(n["type"], n.get("turn")) for n in found] == [(n.type, n.turn) for n in notices]
    assert len({notice["id"] for notice in found}) == 5


async def test_a_node_whose_clock_is_behind_appends_after_every_cursor_given(desk, clock):
    await desk.cancelled_table()
    cursor = (await desk.feed())["next"]
    clock.advance(seconds=-30)

    table = await desk.cancelled_table()

    assert [notice["table"] for notice in (await desk.feed(after=cursor))["items"]] == [table]


async def test_a_cursor_expires_only_when_a_notice_after_it_has(desk, clock):
    behind = (await desk.feed())["next"]
    await desk.cancelled_table()
    caught_up = (await desk.feed())["next"]
    clock.advance(seconds=7 * DAY - 60)
    assert len((await desk.feed(after=behind))["items"]) == 1
    clock.advance(seconds=120)

    response = await desk.request("GET", "/v1/feed", params={"after": behind})

    assert refusal(response) == (400, "cursor_expired", "after")
    assert "7 days" in response.json()["message"]
    assert await desk.feed(after=caught_up) == await desk.feed() == {"items": [], "next": caught_up}


async def test_notices_outlast_tables_that_are_kept_only_briefly(start_node, clock):
    desk = await Desk.add(await start_node(retention_seconds=60))
    table = await desk.cancelled_table()
    clock.advance(seconds=2 * DAY - 60)

    assert len(await desk.notices(table)) == 1


async def test_a_cursor_that_was_never_given_is_refused(desk):
    for after in ("abc", "12", "-1-0", "1-2-3", "$", "999999999999999-0", "９-９"):  # noqa: RUF001
        response = await desk.request("GET", "/v1/feed", params={"after": after})
        assert refusal(response) == (400, "invalid_request", "after"), after


async def test_metadata_comes_back_as_it_was_given(desk):
    for metadata in [None, "", 0, False, [], {"a": None, "n": 2**70, "é\n\x00": [1.5, "🏴‍☠️"]}]:
        (notice,) = await desk.notices(await desk.cancelled_table(metadata=metadata))
        assert (notice["metadata"], type(notice["metadata"])) == (metadata, type(metadata))


async def test_all_that_a_feed_keeps_in_redis_expires(redis, server, connect, receiver):
    receiver.answer = lambda _: 500
    desk = await Desk.add(server, webhook=receiver.url)
    made = await desk.open()
    await (await sit(connect, server, made, 0)).play_out(made["table"])
    await desk.notices_to_the_end(made["table"])

    lifetimes = [redis.call("PTTL", name) for name in redis.call("KEYS", "*:feed:*")]

    assert len(lifetimes) == 7
    assert min(lifetimes) > 6 * DAY * 1000
