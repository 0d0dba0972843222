"""Crashes, erasure, backups and expiry."""

import asyncio

import pytest

from blackbeard_server.store.backup import restoring, saving
from blackbeard_server.store.redis.database import Database
from blackbeard_server.store.redis.errors import Unavailable
from blackbeard_server.table.clock import DAY
from tests.harness.redis import RedisServer
from tests.harness.server import eventually, node_in_process
from tests.players.app import App, erasures_done, everything_in
from tests.tournaments.club import (
    Entrant,
    check_standings,
    counted,
    make,
    reaches,
    refusal,
    results,
    standings,
    users,
)


async def test_each_stage_may_die_before_its_commit_and_be_done_again(
    server, arrive, desk, lobby, clock, monkeypatch
):
    shelf, died = server.parts.tournaments.shelf, set()
    commit = shelf.commit

    async def dying(before, after, *more, **keywords):
        if before and (step := (after.stage, after.game)) not in died and step != ("pairing", 0):
            died.add(step)
            clock.advance(seconds=5)  # Until its lease has run out.
            raise Unavailable
        return await commit(before, after, *more, **keywords)

    monkeypatch.setattr(shelf, "commit", dying)
    names = "Anne", "Mary", "Jack", "Grace"
    people = [await arrive(name, desk) for name in names]
    options = {"rounds": 1, "turn_seconds": 3600, "bot_delay_ms": 0}
    id = await make(lobby, "live", seats=3, games=2, players=users(*names), options=options)
    await lobby.ok("POST", f"/tournaments/{id}/start")
    await asyncio.gather(*(person.play_live(id, 2) for person in people))

    async def over():
        await reaches(lobby, id, "ended")
        return (await shelf.current(id)).tournament.stage == "over"

    await eventually(over)
    assert len(died) == 9
    assert [line["deals"] for line in await check_standings(lobby, id)] == [2] * 4
    assert [len(await person.tables()) for person in people] == [2] * 4
    told = [notice["type"] for notice in (await desk.feed())["items"]]
    assert (told.count("table_ended"), told.count("tournament_ended")) == (4, 1)


async def test_erasure_leaves_the_result_and_no_name_and_no_second_try(
    arrive, desk, lobby, redis, clock
):
    grace, mary = await arrive("Grace", desk), await arrive("Mary", desk)
    id, own = await make(lobby), await make(grace, "live", name="Grace's birthday")
    table = await grace.play_solo(id)
    [before] = await counted(lobby, id, 1)
    assert (await grace.get("/me/export"))["tournaments"] == [
        {"tournament": id, "name": None, "entry": "entered", "directing": False},
        {"tournament": own, "name": "Grace's birthday", "entry": None, "directing": True},
    ]
    await grace.ok("DELETE", "/me")
    await erasures_done(redis, clock)
    assert "grace" not in everything_in(redis).lower()
    assert (await mary.get(f"/tournaments/{own}"))["status"] == "cancelled"

    back = await arrive("Grace", desk)
    assert await refusal(back, "PUT", f"/tournaments/{id}/entry") == (403, "forbidden")
    assert (await back.get("/me/tournaments"))["tournaments"] == []
    await lobby.ok("POST", f"/tournaments/{id}/end")
    [line] = await standings(lobby, id)
    assert (line["player"]["name"], line["player"]["external_id"]) == ("Deleted player", None)
    assert line["percent"] == before["percent"]
    assert (await results(lobby, id, 1))[-1]["table"] == table


@pytest.mark.parametrize("meanwhile", [False, True])
async def test_it_goes_on_from_a_backup(server, arrive, connect, clock, tmp_path, meanwhile):
    """`meanwhile`, a deal is played after the tournament was copied and before its table was."""
    anne, database = await arrive("Anne"), server.parts.context.database
    id = await make(anne, rounds=2)
    table = await anne.enter(id)

    async def backup():
        pieces, head = [], await saving.head_of(database)
        await saving.save(database, head, pieces.append)
        return head, pieces

    _, early = await backup()
    await anne.play(table, rounds=1)
    before = await counted(anne, id, 1)
    head, pieces = await backup()
    if meanwhile:
        pieces += [piece for piece in early if piece.name.startswith(b"tournament:")]

    (tmp_path / "restored").mkdir()
    with RedisServer(tmp_path / "restored") as restored:
        await restoring.fill(target := Database(restored.url), head, pieces)
        await target.close()
        async with node_in_process(restored.url, clock, drain_seconds=0.1) as node:
            anne = Entrant(node, await connect(node, token=anne.token))
            assert await counted(anne, id, 1) == before
            assert await anne.play_solo(id) == table
            await anne.ok("POST", f"/tournaments/{id}/end")
            assert (await check_standings(anne, id))[0]["deals"] == 2


async def test_retention_starts_at_its_end_and_then_nothing_is_left(
    start_node, connect, redis, clock
):
    node = await start_node(retention_seconds=60, drain_seconds=0.1)
    anne = Entrant(node, await connect(node))
    id = await make(anne)
    table = await anne.play_solo(id)
    await anne.wire.close()
    clock.advance(seconds=DAY / 2000)
    await node.parts.live.tables.sweep()
    await App(node, anne.token).ok("POST", f"/tournaments/{id}/end")
    assert (await node.get(f"/v1/tables/{table}/record")).status_code == 200
    clock.advance(seconds=61)
    await eventually(lambda: not redis.call("KEYS", f"*:{table}") + redis.call("KEYS", f"*{id}*"))
    assert redis.call("KEYS", "*:tournaments:*") == []
    assert await refusal(anne, "GET", f"/tournaments/{id}") == (404, "not_found")
