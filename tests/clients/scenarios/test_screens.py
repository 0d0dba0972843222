"""What an app's screens lean on: holds, links, a lost seat, and waking up."""

import asyncio

import pytest

from tests.clients.python.proxy import unchanged
from tests.clients.scenarios.remote import fails
from tests.harness.server import eventually


async def test_a_table_is_watched_until_its_last_hold_is_released(app, proxy, server, connect):
    table, card = await app.my_turn()
    spectator = await connect(server)
    await spectator.ok("watch", table=table)
    first, second = await app.retain(table=table), await app.retain(table=table)

    await app.release(hold=first)
    await app.release(hold=first)
    await app.play(table=table, card=card)
    await app.until(lambda t: card not in t["you"]["hand"], table)
    assert not proxy.sent("unwatch")

    await app.release(hold=second)
    await spectator.until(lambda: not spectator.view(table)["seats"][0]["connected"])


@pytest.mark.parametrize("offline", [False, True])
async def test_a_released_table_is_watched_again_by_a_new_hold(app, proxy, offline):
    table, card = await app.my_turn()
    hold = await app.retain(table=table)
    if offline:
        proxy.refusing = True
        proxy.cut()
        await app.until(lambda state: not state["online"])
    await app.release(hold=hold)
    await eventually(lambda: offline or proxy.sent("unwatch"))

    await app.retain(table=table)
    proxy.refusing = False
    await app.resume()

    await app.play(table=table, card=card)
    state = await app.until(lambda t: card not in t["you"]["hand"], table)
    assert state["view"]["seats"][0]["connected"]


async def test_one_screens_release_does_not_freeze_another_that_is_just_arriving(app, proxy):
    table, card = await app.my_turn()
    hold, late = await app.retain(table=table), []
    proxy.to_client = lambda frame: late.append(frame) or []
    arriving = app.watch(table=table)
    await eventually(lambda: late and late[-1]["type"] == "ok")
    await app.release(hold=hold)
    await app.state()
    proxy.to_client = unchanged
    for frame in late:
        await proxy.tell_client(frame)
    await arriving
    await eventually(lambda: proxy.sent("unwatch") and proxy.requests[-1]["type"] == "watch")

    await app.play(table=table, card=card)
    await app.until(lambda t: card not in t["you"]["hand"] and t["you"]["legal"], table)


async def test_the_app_hears_of_a_seat_that_it_lost_but_not_of_one_it_left(app, server, connect):
    host = await connect(server)
    left, lost = [await host.ok("create_table", seats=4) for _ in range(2)]
    await asyncio.gather(app.join_table(table=left), app.join_table(table=lost))

    await app.leave_table(table=left)
    await host.ok("remove_player", table=lost, player=app.player["id"])

    assert (await app.until(lambda state: state["seats_lost"]))["seats_lost"] == [lost]
    with fails("forbidden", reason="removed"):
        await app.join_table(table=lost)


async def test_the_app_hears_of_a_seat_whose_table_has_gone(app, proxy):
    table = await app.quick_match(seats=4)
    proxy.refuse_next("watch", "table_not_found")
    proxy.cut()
    assert (await app.until(lambda state: state["seats_lost"]))["seats_lost"] == [table]


async def test_resuming_replaces_a_link_that_the_network_has_left_behind(app, proxy):
    """Nothing else would: this app waits ten minutes for a reply."""
    table, card = await app.my_turn()
    proxy.stall()

    await app.resume()

    await asyncio.wait_for(app.play(table=table, card=card), 30)


async def test_resuming_replaces_an_attempt_that_the_network_has_left_behind(app, proxy):
    table, card = await app.my_turn()
    proxy.unanswered_dials = 1
    proxy.cut()
    await eventually(lambda: not proxy.unanswered_dials)

    await app.resume()

    await asyncio.wait_for(app.play(table=table, card=card), 30)


async def test_the_clock_is_set_by_the_welcome(device, proxy):
    proxy.to_client = lambda frame: [frame | {"now": 10**12} if "token" in frame else frame]
    await device.open()
    assert (await device.state())["now"] == pytest.approx(10**12, abs=60_000)


@pytest.mark.parametrize(
    "form",
    ["Join me: {link}?from=chat.", "https://old.example/cards/#table={table}", "{url}/t/{grouped}"],
)
async def test_a_link_will_do_for_an_id(app, proxy, form):
    table = await app.create_table(seats=4)
    link = (await app.table(table=table))["link"]
    assert link == f"{proxy.url}/t/{table}"
    parts = {"link": link, "url": proxy.url, "grouped": f"{table[:5]}-{table[5:]}"}
    assert await app.join_table(table=form.format(table=table.lower(), **parts)) == table


async def test_a_table_takes_the_newer_options(app):
    chosen = {"next_leader": "rotate", "spectators": False}
    table = await app.create_table(seats=4, options=chosen)
    assert chosen.items() <= (await app.table(table=table))["view"]["options"].items()
