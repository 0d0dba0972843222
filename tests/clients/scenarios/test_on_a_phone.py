"""What the libraries for apps do besides: keep the token, sleep, and step back when cancelled."""

import asyncio

import pytest

from tests.clients.python.proxy import unchanged
from tests.clients.scenarios.remote import fails
from tests.faults.moves import key_of
from tests.harness.server import eventually

ON_A_PHONE = True


async def test_the_identity_survives_a_storage_that_fails_once(app):
    await app.stored_token()
    await app.device(failing_reads=1)
    assert await app.open() == app.player


async def test_a_launch_with_the_storage_locked_overwrites_nothing(app, proxy):
    token = await app.stored_token()
    await app.device(failing_reads=1000)
    assert await app.open() != app.player

    await app.device(failing_reads=0)
    await app.rename(name="Stowaway")  # Its welcome brings another token to store.

    assert await app.stored_token() == token
    assert await app.open() == app.player


async def test_locked_storage_is_told_of_and_resuming_returns_to_the_real_guest(app):
    token = await app.stored_token()
    await app.device(failing_reads=1000)
    stand_in = await app.open()
    assert (await app.state())["storage_errors"] == 1
    await app.resume()
    state = await app.until(lambda state: state["storage_errors"] == 2 and state["online"])
    assert state["player"] == stand_in != app.player
    await app.sign_out()
    assert await app.stored_token() == token

    await app.device(failing_reads=0)
    await app.resume()

    assert (await app.me())["player"] == app.player
    assert (await app.until(lambda state: state["online"]))["player"] == app.player


async def test_a_first_launch_with_the_storage_locked_keeps_its_guest_once_it_opens(device):
    await device.device(failing_reads=1000)
    player = await device.open()
    await device.device(failing_reads=0)
    await device.resume()

    await device.stored_token()
    assert await device.open() == player


async def test_an_app_that_requires_its_storage_makes_no_guest_and_waits(app, proxy):
    token = await app.stored_token()
    await app.device(failing_reads=1000)
    with fails("storage_error"):
        await app.open(require_storage=True)
    with fails("storage_error"):
        await app.me()
    waiting = app.create_table(seats=4)

    await app.device(failing_reads=0)
    await app.resume()

    assert (await app.table(table=await waiting))["view"]["seats"][0]["player"] == app.player
    assert [hello.get("token") for hello in proxy.sent("hello")] == [None, token]


async def test_a_key_of_the_apps_own_keeps_the_identity_when_the_server_moves(app, server):
    await app.stored_token()
    assert await app.open(storage_key="my-token") == app.player
    await app.until(lambda state: "my-token" in state["stored"])

    assert await app.open(url=server.http, storage_key="my-token") == app.player


async def test_a_token_is_not_shown_to_another_server_unasked(app, server):
    await app.stored_token()
    assert await app.open(url=server.http) != app.player


async def test_a_token_that_another_client_stored_is_tried_before_giving_up(app, server, connect):
    (key,) = (await app.until(lambda state: state["stored"]))["stored"]
    other_tab = {"Authorization": f"Bearer {await app.stored_token()}"}
    await app.suspend()
    signed_out = await server.request("POST", "/v1/me/sign-out", headers=other_tab)
    await app.device(items={key: signed_out.json()["token"]})

    await app.resume()

    assert (await app.until(lambda state: state["online"]))["player"] == app.player


async def test_deletion_leaves_no_token_on_the_device(app):
    await app.stored_token()
    await app.delete()

    assert not any((await app.state())["stored"].values())
    assert await app.open() != app.player


async def test_deletion_whose_answers_are_all_lost_leaves_no_token_either(app, proxy):
    await app.stored_token()
    proxy.answers_to_lose = 3
    with fails("unreachable"):
        await app.delete()

    await app.until(lambda state: state["closed"] and not any(state["stored"].values()))


async def test_a_suspended_app_is_away_and_its_requests_wait_for_it(app, server, connect):
    table, card = await app.my_turn()
    spectator = await connect(server)
    await spectator.ok("watch", table=table)

    await app.suspend()
    played = app.play(table=table, card=card)
    await spectator.until(lambda: not spectator.view(table)["seats"][0]["connected"])
    assert [(t["table"], t["your_turn"]) for t in await app.my_tables()] == [(table, True)]
    assert not played.done()

    await app.resume()
    await played
    await spectator.until(lambda: spectator.view(table)["seats"][0]["connected"])


async def test_sleep_may_come_at_any_moment_of_connecting(app):
    for _ in range(20):
        await asyncio.gather(app.suspend(), app.resume())
    assert (await app.until(lambda state: state["online"]))["player"] == app.player
    assert await app.create_table(seats=4)


async def test_a_damaged_table_comes_back_by_itself_once_it_is_mended(app, proxy, redis):
    table, card = await app.my_turn()
    sound = redis.call("HGET", key_of(table), "state")
    redis.call("HSET", key_of(table), "revision", "damaged", "state", sound[:-40])
    with fails("internal"):
        await app.play(table=table, card=card)
    await app.until(lambda t: t["troubles"] == ["internal"] * 2, table)  # The second is of `watch`.

    redis.call("HSET", key_of(table), "revision", "mended", "state", sound)
    await eventually(lambda: len(proxy.sent("watch")) == 2)

    await app.play(table=table, card=card)
    await app.until(lambda t: card not in t["you"]["hand"] and t["you"]["legal"], table)


async def test_a_guest_is_renamed(app):
    with fails("invalid_request", "name"):
        await app.rename(name="\u202e")
    await app.rename(name="Mary")
    assert (await app.state())["player"] == app.player | {"name": "Mary"}


@pytest.mark.parametrize("way", ["quick_match", "create_table"])
async def test_a_seat_that_came_after_its_request_was_cancelled_is_given_up(app, proxy, way):
    late = []
    proxy.to_client = lambda frame: late.append(frame) or []
    request = getattr(app, way)(seats=4)
    await eventually(lambda: late and late[-1]["type"] == "ok")
    app.cancel(request)
    with fails("cancelled"):
        await request
    second_press = app.quick_match(seats=4)

    proxy.to_client = unchanged
    for frame in late:
        await proxy.tell_client(frame)

    async def given_up():
        return (await app.snapshot(table=late[-1]["table"]))["view"]["result"]

    assert (await eventually(given_up))["reason"] == "cancelled"
    assert (await app.snapshot(table=await second_press))["view"]["status"] == "waiting"


async def test_eight_hours_of_sleep_are_made_good_by_the_welcome(app, server):
    await app.suspend()
    server.clock.advance(seconds=8 * 3600)
    await app.resume()

    state = await app.until(lambda state: state["online"])
    assert state["now"] == pytest.approx(server.clock.now(), abs=60_000)


async def test_the_app_hears_that_the_background_cost_it_a_quick_match(app, server, connect):
    table, rival = await app.quick_match(seats=4), await connect(server)
    await rival.ok("quick_match", seats=4)
    await app.suspend()
    await rival.until(lambda: not rival.view(table)["seats"][0]["connected"])
    server.clock.advance(seconds=7)
    await rival.until(lambda: rival.view(table)["seats"][0]["player"] is None)

    await app.resume()

    assert (await app.until(lambda state: state["seats_lost"]))["seats_lost"] == [table]
    assert (await app.table(table=table))["you"] is None
