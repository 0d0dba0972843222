"""Links that drop or go silent, and a server that says to try again."""

import asyncio
import time

import pytest

from tests.clients.scenarios.remote import AGAINST_BOTS, fails
from tests.harness.server import eventually, node_in_process


@pytest.mark.parametrize("lost", ["play", "update", "ok"])
async def test_a_card_counts_once_wherever_the_link_drops(app, proxy, lost):
    table, card = await app.my_turn()
    proxy.lose_next(lost, then=proxy.cut)

    await app.play(table=table, card=card)

    assert [request["type"] for request in proxy.requests[-3:]] == ["hello", "watch", "play"]
    assert len((await app.table(table=table))["you"]["hand"]) == 9


async def test_a_table_whose_creation_went_unanswered_is_made_once(app, proxy, server, connect):
    proxy.lose_next("ok", then=proxy.cut)
    table = await app.create_table(seats=4)

    assert len(proxy.sent("create_table")) == 2
    assert (await connect(server, token=await app.stored_token())).welcome["tables"] == [table]


async def test_a_silent_link_is_noticed_with_nothing_to_send(device, proxy, server, connect):
    await device.open(timeout=2)
    table = await device.create_table(seats=4)
    proxy.stall()
    await (await connect(server)).ok("join_table", table=table)

    await device.until(lambda t: t["view"]["seats"][1]["player"], table)
    assert len(proxy.sent("hello")) > 1


async def test_a_withheld_reply_is_asked_for_again(device, proxy):
    await device.open(timeout=2)
    table, card = await device.my_turn()
    proxy.lose_next("ok", then=lambda: None)

    await device.play(table=table, card=card)

    assert len(proxy.sent("play")) > 1
    assert len((await device.table(table=table))["you"]["hand"]) == 9


async def test_a_request_waits_as_long_as_the_server_says_even_on_a_new_link(app, proxy):
    table = await app.create_table(seats=4)
    proxy.refuse_next("start", "a_later_code", retry_after_ms=1000)
    began, started = time.monotonic(), app.start(table=table, level="easy")
    await eventually(lambda: proxy.sent("start"))
    await app.create_table(seats=4)  # By its reply, the refusal has arrived too.
    proxy.cut()
    await started

    assert time.monotonic() - began > 0.99
    first, second = proxy.sent("start")
    assert first == second


@pytest.mark.parametrize(("code", "wait_ms"), [("internal", None), ("rate_limited", 1200)])
async def test_a_refused_hello_is_tried_again_in_good_time(device, proxy, code, wait_ms):
    proxy.refuse_next("hello", code, wait_ms)
    began = time.monotonic()

    await device.open()

    assert time.monotonic() - began > (wait_ms or 0) / 1000
    assert len(proxy.sent("hello")) == 2


async def test_a_retried_autopilot_does_not_undo_a_later_one(app, proxy):
    table = await app.create_table(**AGAINST_BOTS, options={"bot_delay_ms": 5000})
    proxy.refuse_next("autopilot", "unavailable", retry_after_ms=200)

    await asyncio.gather(*(app.autopilot(table=table, on=on) for on in (True, False)))

    assert [request["on"] for request in proxy.sent("autopilot")] == [True, True, False]
    assert not (await app.table(table=table))["view"]["seats"][0]["autopilot"]


@pytest.mark.parametrize("way_back", ["join_table", "quick_match"])
async def test_a_retried_leave_does_not_undo_a_later_return(app, proxy, server, connect, way_back):
    table = await (await connect(server)).ok("quick_match", seats=4)
    await app.quick_match(seats=4)
    proxy.refuse_next("leave_table", "unavailable", retry_after_ms=200)

    await asyncio.gather(
        app.leave_table(table=table),
        app.join_table(table=table.lower())
        if way_back == "join_table"
        else app.quick_match(seats=4),
    )

    assert (await app.snapshot(table=table))["view"]["seats"][1]["player"] == app.player
    assert (await app.table(table=table))["you"]["seat"] == 1


async def test_a_request_that_waits_holds_up_no_other_table(app, proxy):
    waiting = await app.create_table(seats=4)
    table, card = await app.my_turn()
    proxy.refuse_next("start", "unavailable", retry_after_ms=600_000)
    started = app.start(table=waiting, level="easy")

    await app.play(table=table, card=card)

    await app.close()
    with fails("closed"):
        await started


async def test_an_emote_whose_fate_is_unknown_is_not_sent_again(app, proxy):
    table = await app.create_table(seats=4)
    proxy.lose_next("ok", then=proxy.cut)

    await app.emote(table=table, emote="wow")
    await app.start(table=table, level="easy")

    assert len(proxy.sent("emote")) == 1


async def test_a_cancelled_request_is_never_sent_and_its_table_goes_on(app, proxy):
    table = await app.create_table(seats=4)
    proxy.refusing = True
    proxy.cut()
    await app.until(lambda state: not state["online"])
    proxy.requests.clear()

    for request in (app.leave_table(table=table), app.quick_match(seats=4)):
        await app.state()
        app.cancel(request)
        with fails("cancelled"):
            await request
    proxy.refusing = False
    await app.start(table=table, level="easy")

    assert [request["type"] for request in proxy.requests] == ["hello", "watch", "start"]
    assert (await app.table(table=table))["view"]["status"] == "playing"


async def test_a_missed_update_is_made_good_by_a_resync(app, proxy):
    table, card = await app.my_turn()
    proxy.lose_next("update", then=lambda: None)
    await app.emote(table=table, emote="hello")
    await app.play(table=table, card=card)

    state = await app.until(lambda t: card not in t["you"]["hand"] and t["you"]["legal"], table)
    assert state["view"] == (await app.snapshot(table=table))["view"]
    assert len(proxy.sent("watch")) == 1


async def test_a_resync_replaces_everything_even_with_a_lower_seq(app, proxy):
    frames = []
    proxy.to_client = lambda frame: frames.append(frame) or [frame]
    table = await app.create_table(seats=4)
    await app.start(table=table, level="easy")
    proxy.to_client = lambda frame: []

    await proxy.tell_client(frames[0])

    state = await app.until(lambda t: t["view"]["status"] == "waiting", table)
    assert (state["view"], state["you"]) == (frames[0]["view"], frames[0]["you"])


async def test_a_game_goes_on_at_another_node_when_its_own_stops(device, proxy, server, redis):
    async with node_in_process(redis.url, server.clock) as leaving:
        proxy.server_url = leaving.http
        await device.open()
        table, card = await device.my_turn()
        proxy.server_url = server.http

    await device.play(table=table, card=card)

    assert len((await device.table(table=table))["you"]["hand"]) == 9
    assert len(proxy.sent("hello")) == 2


def trouble(table, code):
    return {"type": "error", "re": None, "table": table, "code": code, "message": "Broken."}


async def test_a_tables_error_is_told_and_answered_with_a_new_watch(app, proxy, server, connect):
    table = await app.create_table(seats=4)
    proxy.lose_next("update", then=lambda: None)
    mary = await connect(server)
    await mary.ok("join_table", table=table)

    await proxy.tell_client(trouble(table, "internal"))

    state = await app.until(lambda t: t["view"]["seats"][1]["player"], table)
    assert state["troubles"] == ["internal"]
    assert len(proxy.sent("watch")) == 1


async def test_a_table_that_is_gone_or_unwatched_is_not_watched_again(app, proxy):
    gone, unwatched, kept = [await app.create_table(seats=4) for _ in range(3)]
    await app.unwatch(table=unwatched)
    proxy.refuse_next("watch", "table_not_found")
    await proxy.tell_client(trouble(gone, "internal"))
    await app.until(lambda t: "table_not_found" in t["troubles"], gone)

    proxy.requests.clear()
    proxy.cut()
    await app.start(table=kept, level="easy")

    assert [request["table"] for request in proxy.sent("watch")] == [kept]
