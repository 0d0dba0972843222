"""The database goes away, and nothing is lost or left behind."""

import asyncio
from contextlib import nullcontext

import pytest
from msgspec.structs import replace
from sqlalchemy import func, insert, select

from blackbeard_server.archive import schema, sql, values, writing
from blackbeard_server.archive.names import Names
from blackbeard_server.archive.seasons import season_at
from blackbeard_server.archive.writing import Entry, Sitter
from blackbeard_server.store.redis import keys
from blackbeard_server.support.status import NodeStatus
from blackbeard_server.table.state import Change
from tests.archive.club import ADMIN_TOKEN, DAY, Club, expire, game_between, operator, settle
from tests.harness.raw import raw_peer
from tests.harness.server import ServerProcess, eventually
from tests.lobbies.desk import refusal, sit


async def test_play_goes_on_and_each_game_is_archived_once(
    impatient, club, database, connect, start_archiving, redis
):
    node = club.node
    earlier = await club.game("Anne")
    await expire(node, earlier.id)
    async with database.down():
        late_starter = await start_archiving()
        reservation = await club.open(rated=True)
        table = reservation["table"]
        wire = await sit(connect, late_starter, reservation, 0)
        await wire.play_out(table)
        assert (await club.notices_to_the_end(table))[-1]["type"] == "table_ended"
        anne = await club.app("Anne")
        assert (await anne.get("/me"))["rating"]["games"] == 2
        assert len(await anne.tables()) == 2
        shown = await operator(node).ok("GET", f"/v1/admin/players/{wire.welcome['player']['id']}")
        assert shown["companions"] is None
        for answer in await asyncio.gather(
            club.request("GET", "/v1/games"),
            club.request("GET", f"/v1/tables/{earlier.id}"),
            club.request("POST", f"/v1/tables/{table}/void"),
            node.get("/v1/seasons/current"),
            anne.request("GET", "/me/export"),
        ):
            assert refusal(answer)[:2] == (503, "unavailable")
            assert "Retry-After" in answer.headers
        assert (await node.get("/readyz")).status_code == 200

        await wire.close()
        await eventually(lambda: not late_starter.parts.live.tables.watched)
        node.clock.advance(seconds=8 * DAY)
        partition = keys.partition_of(table)
        await eventually(lambda: redis.call("HGET", keys.key(partition, f"table:{table}"), "held"))
        # It takes no sweep from the live tables while it waits.
        wake = float(redis.call("ZSCORE", keys.key(partition, "wakes"), table))
        assert wake > node.clock.now() + 3000_000
        assert redis.call("PTTL", keys.key(partition, f"table:{table}")) > 29 * DAY * 1000
        await node.parts.past.intake.measure()
        assert await node.metric("blackbeard_archive_backlog") == 1

    await expire(node, table, days=1)
    assert await club.games() == [earlier.id, table]
    assert await club.at(late_starter).ok("GET", f"/v1/tables/{table}/record")


async def test_a_frozen_database_is_503_soon(start_node, postgres, monkeypatch):
    club = await Club.found(await start_node(archive_url=postgres.new_database()))
    table = await club.game("Anne")
    with monkeypatch.context() as patch:
        patch.setattr(sql, "PATIENCE_SECONDS", 0.2)
        postgres.freeze()
        try:
            assert refusal(await club.request("GET", "/v1/games"))[:2] == (503, "unavailable")
        finally:
            postgres.thaw()
    assert await club.games() == [table.id]


async def test_a_frozen_postgresql_is_left_without_a_complaint(postgres, caplog):
    archive = sql.Sql(postgres.new_database())
    await archive.start()
    postgres.freeze()
    try:
        await archive.close()
    finally:
        postgres.thaw()

    assert not [line for line in caplog.records if line.levelname == "ERROR"]


async def test_a_node_stops_cleanly_while_a_request_waits_for_postgresql(postgres, redis, tmp_path):
    settings = {"archive_url": postgres.new_database(), "admin_token": ADMIN_TOKEN}
    request = f"GET /v1/admin/games HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {ADMIN_TOKEN}"
    async with (
        ServerProcess(tmp_path, redis_url=redis.url, **settings) as node,
        raw_peer(node) as peer,
    ):
        postgres.freeze()
        try:
            peer.write(f"{request}\r\n\r\n".encode())
            await node.get("/readyz")  # By its answer, the node has read the other.
            await node.stop()
            assert (await peer.response())[0] == 503
        finally:
            postgres.thaw()

    assert "Cancel" not in node.log.read_text()


async def test_nodes_that_take_the_same_games_at_once_store_each_once(club, start_archiving):
    nodes = [club.node, await start_archiving(), await start_archiving()]
    tables = [await club.game("Anne", "Mary", settled=False) for _ in range(8)]
    ids = [table.id for table in tables]

    await asyncio.gather(*(node.parts.past.intake.take(ids) for node in nodes))

    assert sorted(await club.games()) == sorted(ids)
    assert await club.season() == [(1, "Anne", 8, 8), (2, "Mary", -8, 8)]


async def test_a_long_write_is_no_outage_and_shuts_no_reader_out(impatient, database, monkeypatch):
    archive = sql.Sql(database.url)
    await archive.start()
    rows = [{"tournament": "T", "field": str(n), "value": bytes(50_000)} for n in range(100)]

    async with archive.writing(sql.BACKGROUND_SECONDS) as connection:
        await connection.execute(insert(schema.tournament_fields), rows)
        async with archive.reading() as reader:
            count = select(func.count()).select_from(schema.tournament_fields)
            assert await reader.scalar(count) == 0
        monkeypatch.setattr(sql, "PATIENCE_SECONDS", 0.01)
        with pytest.raises(sql.ArchiveAway):
            async with archive.writing():
                pass
        assert not archive.is_away

    await archive.close()


async def test_intake_yields_to_an_overloaded_node_and_outlasts_a_slow_one(club, monkeypatch):
    intake = club.node.parts.past.intake
    monkeypatch.setattr(intake, "_status", status := NodeStatus(overloaded=True))
    table = await club.game("Anne", settled=False)
    await eventually(club.node.parts.live.archive.backlog.size)
    await intake.drain()
    assert await club.games() == []

    with monkeypatch.context() as patch:
        patch.setattr(sql, "PATIENCE_SECONDS", 1e-6)
        await intake.take([table.id])
    status.overloaded = False

    assert await club.games() == [table.id]
    await settle(club.node, table)


@pytest.mark.parametrize("away", [False, True])
async def test_an_erasure_leaves_no_name_in_the_archive(
    impatient, club, database, monkeypatch, away
):
    monkeypatch.setattr("blackbeard_server.archive.people._SEATS_AT_ONCE", 2)
    table, *more = await club.game("Grace", "Mary"), *[await club.game("Grace") for _ in range(2)]
    await expire(club.node, table.id, *(each.id for each in more))
    assert "user-grace" in database.everything()

    async with database.down() if away else nullcontext():
        await club.erase("Grace")
    await club.node.parts.past.personal.erase_owed()

    await eventually(lambda: "grace" not in database.everything().lower())
    seats = (await club.ok("GET", f"/v1/tables/{table.id}/record"))["seats"]
    people = {(s["player"]["name"], s["player"]["external_id"]) for s in seats if not s["bot"]}
    assert people == {("Deleted player", None), ("Mary", "user-mary")}
    assert await club.season(season_at(table.since)) == [(1, "Mary", -1, 1)]
    assert (await club.user("Mary"))["companions"] == []
    assert await club.games(user="user-grace") == []
    assert (await (await club.app("Grace")).get("/me/export"))["tables"] == []


async def test_what_was_read_before_an_erasure_brings_no_name_back(club, database):
    grace, now = await club.member("Grace"), club.node.clock.now()
    table = game_between([grace], now)
    entry = Entry(table, values.pack(table, b""), [Sitter(0, grace, "Grace", None, 0)], {})
    profile = await club.node.parts.players.profiles.read(grace.id)
    await club.erase("Grace")

    await writing.store(club.node.parts.live.archive.sql, [entry], now)
    await Names(club.node.parts.live.archive.sql).note([profile], now)

    assert "grace" not in database.everything().lower()
    assert "grace" not in (await club.node.get(f"/v1/tables/{table.id}")).text.lower()
    assert await club.season() == []


async def test_a_history_stops_at_what_redis_has_and_says_that_there_is_more(
    impatient, club, database
):
    old = await club.game("Anne")
    await expire(club.node, old.id, days=370)
    new = await club.game("Anne")
    anne = await club.app("Anne")

    async with database.down():
        page = await anne.get("/me/tables")
        assert [each["table"] for each in page["tables"]] == [new.id]
        after = {"after": page["next"]}
        assert await anne.refused("GET", "/me/tables", params=after) == (503, "unavailable")

    assert [each["table"] for each in await anne.tables(**after)] == [old.id]


async def test_a_game_that_ends_again_after_redis_went_back_replaces_its_first_ending(club):
    first = await club.game("Anne", "Mary")
    players = [await club.member(name) for name in ("Mary", "Anne")]
    again = game_between(players, first.since + 1, first.id, created_at=first.created_at)
    again = replace(again, terms=first.terms)
    await club.node.parts.live.tables[first.id].change(lambda *_: Change(again))
    await settle(club.node, again)

    [game] = (await club.ok("GET", "/v1/games"))["games"]
    assert game["record"]["ended_at"] == again.since
    assert await club.season() == [(1, "Mary", 1, 1), (2, "Anne", -1, 1)]
