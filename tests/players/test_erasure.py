import asyncio

import pytest

from blackbeard_protocol.errors import Refusal
from blackbeard_protocol.record import Record
from blackbeard_server.store.redis import keys
from blackbeard_tools.verify.checking import check_record
from tests.harness.wire import FAST, play_cards, seat_people
from tests.lobbies.desk import BOT, sit, user
from tests.players.app import App, erasures_done, everything_in, hello_refused, open_solo, play_solo

NAME, DELETED = "Grace O'Malley", "Deleted player"


async def test_a_guest_is_gone_from_everything_and_the_others_play_on(
    server, start_node, redis, arrive, connect, clock
):
    grace, mary, jack = wires = [await arrive(name) for name in (NAME, "Mary", "Jack")]
    phone = await connect(await start_node(), token=grace.token)
    ended = await seat_people(wires, **FAST)
    await asyncio.gather(*(wire.play_out(ended) for wire in wires))
    playing = await seat_people(wires, **FAST, turn_seconds=3600)
    await play_cards(wires, playing, 4)
    await mary.ok("join_table", table=(hosted := await grace.ok("create_table", seats=4)))
    await grace.ok("leave_table", table=await open_solo(grace))
    await grace.ok("rematch", table=ended)
    await grace.ok("quick_match")
    code = await grace.app.ok("POST", "/me/recovery")
    for one, other in (grace, mary), (mary, grace):
        await one.app.ok("PUT", f"/me/blocks/{other.id}")
        report = {"player": other.id, "table": ended, "reason": "name"}
        await one.app.ok("POST", "/me/reports", json=report)
    assert "Malley" in everything_in(redis)

    await grace.app.ok("DELETE", "/me")

    assert "Malley" not in everything_in(redis)
    assert await grace.close_code() == await phone.close_code() == 1008
    assert await hello_refused(connect, server, grace.token) == "invalid_token"
    assert await grace.app.refused("POST", "/recover", json=code) == (401, "invalid_token")
    assert (await server.get(f"/v1/players/{grace.id}")).status_code == 404
    await asyncio.gather(mary.play_out(playing), jack.play_out(playing))
    assert mary.view(hosted)["host"] == 1
    for table in ended, playing:
        record = (await server.get(f"/v1/tables/{table}/record")).json()
        check_record(Record.model_validate(record))
        assert record["seats"][0]["player"] == mary.view(table)["seats"][0]["player"]
        assert record["seats"][0]["player"]["name"] == DELETED
    export = await mary.app.get("/me/export")
    assert export["stats"]["games"] == 2
    assert [report["player"]["name"] for report in export["reports"]] == ["Deleted player"]
    assert export["blocks"] == [{"id": grace.id, "name": DELETED, "avatar": None}]
    assert "Malley" not in str(export)
    await erasures_done(redis, clock)
    [tombstone] = redis.call("KEYS", f"*{grace.id}*")
    assert set(redis.call("HGETALL", tombstone)) == {
        "generation",
        "erased",
        "erased_at",
        "erased_from",
        "voids",
    }


async def test_a_lobbys_user_is_gone_from_its_feed_and_may_start_anew(
    server, redis, desk, connect, clock
):
    seats = [{"player": {"id": "outside-17", "name": NAME}}, user("Mary"), BOT]
    made, reserved = await desk.open(seats), await desk.open(seats, join_seconds=3600)
    grace, mary = [await sit(connect, server, made, seat) for seat in (0, 1)]
    await asyncio.gather(*(wire.play_out(made["table"]) for wire in (grace, mary)))
    assert "outside-17" in str(await desk.notices_to_the_end(made["table"]))

    await App(server, grace.token).ok("DELETE", "/me")
    await desk.cancel(reserved["table"])
    notices = await desk.notices_to_the_end(reserved["table"]) + await desk.notices(made["table"])

    gone = {"id": grace.id, "name": DELETED, "avatar": None, "external_id": None}
    assert [notice["seats"][0]["player"] for notice in notices] == [gone] * 3
    assert not any(word in everything_in(redis) for word in ("Malley", "outside-17"))

    again = await desk.open(seats, join_seconds=3600)
    back = await sit(connect, server, again, 0)
    await erasures_done(redis, clock)
    assert back.view(again["table"])["seats"][0]["player"]["name"] == NAME
    assert [each["table"] for each in await App(server, back.token).tables()] == [again["table"]]
    earlier = await App(server, mary.token).tables(status="ended")
    assert [each["seats"][0]["player"]["name"] for each in earlier] == [DELETED] * 2


async def test_a_table_that_no_list_leads_to_is_found(redis, arrive, clock):
    grace = await arrive(NAME)
    await play_solo(grace)
    await grace.app.get("/me")
    partition = keys.partition_of(grace.id)
    redis.call("DEL", *(keys.key(partition, f"{n}:{grace.id}") for n in ("history", "player")))

    await grace.app.ok("DELETE", "/me")
    await erasures_done(redis, clock)

    assert "Malley" not in everything_in(redis)


async def test_another_node_completes_an_erasure_that_a_crash_cut_short(
    server, start_node, redis, arrive, clock
):
    grace = await arrive(NAME)
    await play_solo(grace)
    await grace.ok("create_table", seats=4)

    async def crash(_):
        await server.parts.context.close()
        raise Refusal("unavailable", "The node has died.")

    server.parts.live.tables.read_many = crash
    with pytest.raises(Refusal):
        await server.parts.players.eraser.erase(grace.id)
    assert "Malley" in everything_in(redis)

    await start_node()
    await erasures_done(redis, clock)
    assert "Malley" not in everything_in(redis)
