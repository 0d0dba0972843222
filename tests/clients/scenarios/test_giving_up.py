"""A request that is given up on its way is undone, and nothing else is."""

import pytest

from tests.clients.python.proxy import unchanged
from tests.clients.scenarios.remote import fails
from tests.harness.server import eventually

ON_A_PHONE = True
ON_ANY_SERVER = pytest.mark.parametrize("says", [True, False], ids=["today", "before_1.2"])


async def join_and_give_up(app, proxy, table, *, and_again=False, says=True):
    late = []
    proxy.to_client = lambda frame: late.append(frame) or []
    request = app.join_table(table=table)
    await eventually(lambda: late and late[-1]["type"] == "ok")
    app.cancel(request)
    with fails("cancelled"):
        await request
    second = app.join_table(table=table) if and_again else None
    proxy.to_client = unchanged
    if not says:
        del late[-1]["new_seat"]
    for frame in late:
        await proxy.tell_client(frame)
    # One table's requests keep their order, so any undoing is done by then.
    await (second or app.watch(table=table))
    return await app.table(table=table)


@ON_ANY_SERVER
@pytest.mark.parametrize("and_again", [False, True])
async def test_a_host_keeps_their_own_table(app, proxy, and_again, says):
    table = await app.create_table(seats=4)
    await app.unwatch(table=table)

    state = await join_and_give_up(app, proxy, table, and_again=and_again, says=says)

    assert (state["view"]["status"], state["you"]["seat"]) == ("waiting", 0)
    assert not proxy.sent("leave_table")


async def test_a_seat_that_another_device_took_is_kept(app, proxy, server, connect):
    table = await (await connect(server)).ok("create_table", seats=4)
    tablet = await connect(server, token=await app.stored_token())
    await tablet.ok("join_table", table=table)

    assert (await join_and_give_up(app, proxy, table))["you"]["seat"] == 1


async def test_a_seat_that_another_device_left_is_left_again(app, proxy, server, connect):
    table = await (await connect(server)).ok("create_table", seats=4)
    await app.join_table(table=table)
    await app.unwatch(table=table)
    tablet = await connect(server, token=await app.stored_token())
    await tablet.ok("leave_table", table=table)

    assert (await join_and_give_up(app, proxy, table))["you"] is None


async def test_an_earlier_server_keeps_a_seat_taken_since_the_welcome(app, proxy, server, connect):
    table = await (await connect(server)).ok("create_table", seats=4)
    await app.join_table(table=table)
    await app.unwatch(table=table)

    assert (await join_and_give_up(app, proxy, table, says=False))["you"]["seat"] == 1


async def test_an_earlier_server_frees_a_seat_left_since_the_welcome(app, proxy, server, connect):
    table = await (await connect(server)).ok("create_table", seats=4)
    await app.join_table(table=table)
    await app.stored_token()
    await app.open()
    await app.watch(table=table)
    await app.leave_table(table=table)

    assert (await join_and_give_up(app, proxy, table, says=False))["you"] is None


async def test_a_spectator_is_a_spectator_again(app, proxy, server, connect):
    host = await connect(server)
    table = await host.ok("create_table", seats=4)
    await app.watch(table=table)

    assert (await join_and_give_up(app, proxy, table))["you"] is None
    await host.ok("start", table=table)
    await app.until(lambda t: t["view"]["status"] == "playing", table)
