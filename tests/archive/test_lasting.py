"""A game outlasts Redis."""

import asyncio
from asyncio.subprocess import PIPE

from msgspec.structs import replace

from blackbeard_server.archive import pruning
from blackbeard_server.archive.seasons import season_at
from blackbeard_server.past_games import voiding
from blackbeard_server.players import past_tables
from blackbeard_server.store.players import histories
from blackbeard_server.table.state import Change, Fixture, LobbyTerms, Rig
from tests.archive.club import ADMIN_TOKEN, DAY, Club, expire, game_between, operator, put, settle
from tests.harness.launch import BLACKBEARD
from tests.harness.server import eventually
from tests.lobbies.desk import PAIR, refusal, sit
from tests.players.app import App
from tests.tournaments.club import make


async def test_a_played_game_answers_as_before_to_the_same_callers(club, connect, start_archiving):
    node, other = club.node, await Club.found(club.node, "inn")
    reservation = await club.open(PAIR, rated=True, metadata={"nul": "\0", "é": [1]})
    table = reservation["table"]
    anne, mary = [await sit(connect, node, reservation, seat) for seat in (0, 1)]
    await asyncio.gather(anne.play_out(table), mary.play_out(table))
    await settle(node, await node.parts.live.tables.read(table))
    await anne.close(), await mary.close()  # After it was first archived.
    await eventually(lambda: not node.parts.live.tables.watched)

    async def answers(node):
        callers = [node.request, *(d.at(node).request for d in (club, other, operator(node)))]
        paths = [f"/v1/tables/{table}{part}" for part in ("", "/record", "/timeline")]
        found = [await ask("GET", path) for ask in callers for path in paths]
        return [(answer.status_code, answer.json()) for answer in found]

    before = await answers(node)
    await expire(node, table)

    assert await answers(await start_archiving()) == before
    assert [status for status, _ in before] == [200, 200, 401, *[200] * 5, 403, *[200] * 3]
    [game] = (await club.ok("GET", "/v1/games"))["games"]
    assert game["record"] == before[4][1]
    assert game["metadata"] == {"nul": "\0", "é": [1]}
    assert [seat["player"]["external_id"] for seat in game["seats"]] == [
        "user-anne",
        "user-mary",
        None,
    ]
    assert (await (await club.app("Anne")).get(f"/me/tables/{table}/record")) == before[1][1]
    verify = await asyncio.create_subprocess_exec(
        *BLACKBEARD, "verify", f"{node.http}/v1/tables/{table}/record", stdout=PIPE
    )
    assert (await verify.communicate(), verify.returncode)[1] == 0


async def test_only_games_that_count_for_someone_are_kept(club):
    never_started = await club.cancelled_table()
    rigged = await club.game("Anne", own=False, rig=Rig())
    discarded = await club.game("Anne", own=False, discarded=True)
    discarded_later, kept = await club.game("Anne", own=False), await club.game("Anne", own=False)
    await club.node.parts.live.tables[discarded_later.id].change(
        lambda table, now: Change(replace(table, discarded=True))
    )
    tables = [never_started, rigged.id, discarded.id, discarded_later.id, kept.id]

    await expire(club.node, *tables)

    found = [(await club.node.get(f"/v1/tables/{table}")).status_code for table in tables]
    assert found == [404, 404, 404, 404, 200]
    assert refusal(await club.node.get("/v1/tables/%00%C3%A9"))[:2] == (404, "table_not_found")


async def test_an_id_that_comes_round_again_gives_the_newest_game(club):
    first = await club.game("Anne", table_id="KEYED")
    await expire(club.node, first.id)
    second = await club.game("Mary", table_id="KEYED")
    await expire(club.node, second.id)

    assert await club.games() == ["KEYED", "KEYED"]
    assert (await club.ok("GET", "/v1/tables/KEYED"))["created_at"] == second.created_at


async def test_a_sealed_game_waits_and_then_reaches_only_its_director(club):
    node, other = club.node, await Club.found(club.node, "inn")
    tournament = await make(App(node, club.key))
    fixture = Fixture(tournament, game=1, live=False, latest_end=node.clock.now() + DAY * 1000)
    whole = await club.game("Anne", tournament=fixture)
    cut = await club.game("Anne", tournament=fixture, end_reason="abandoned")
    await other.hear_all_tables()
    undirected = await other.game("Mary", own=False, tournament=fixture)

    assert await club.games() == []
    assert await other.games() == []

    def unseal(table, now):
        return Change(replace(table, tournament=replace(table.tournament, unsealed_at=now)))

    for table in whole, cut, undirected:
        await node.parts.live.tables[table.id].change(unseal)
    await settle(node, whole, cut, undirected)
    assert sorted(await club.games()) == sorted([whole.id, cut.id])
    await expire(node, whole.id, cut.id, undirected.id)
    assert await other.games() == []
    assert (await node.get(f"/v1/tables/{whole.id}/record")).status_code == 200


async def test_games_that_ended_with_no_archive_are_found(start_node, start_archiving):
    plain = await start_node()
    club = await Club.found(plain)
    tables = [await club.game("Anne", "Mary", settled=False) for _ in range(3)]
    await settle(plain, *tables)

    node = await start_archiving()
    await node.parts.past.intake.find_missed()
    await settle(node)

    club.node = node
    assert sorted(await club.games()) == sorted(table.id for table in tables)
    assert await club.season() == [(1, "Anne", 3, 3), (2, "Mary", -3, 3)]


async def test_a_history_pages_past_what_redis_has_and_the_export_has_it_all(club, monkeypatch):
    for module in histories, past_tables, voiding:
        monkeypatch.setattr(module, "MOST_GAMES", 10)
    monkeypatch.setattr(past_tables, "_AT_ONCE", 4)
    now, pair = club.node.clock.now(), [await club.member(name) for name in ("Anne", "Mary")]
    terms = LobbyTerms(club.lobby.id, "autopilot")
    # In threes that ended together, of which one straddles the edge.
    tables = [game_between(pair, now - 9000 + n // 3, terms=terms) for n in range(18)]
    for table in tables:
        await put(club.node, table)
    await settle(club.node, *tables)
    oldest = min(tables, key=lambda table: (table.since, table.id))
    await club.void(oldest)
    anne, listed, after = await club.app("Anne"), [], ""

    while after is not None:
        page = await anne.get("/me/tables", limit=3, after=after)
        listed, after = listed + page["tables"], page["next"]

    newest_first = sorted(tables, key=lambda table: (table.since, table.id), reverse=True)
    assert [each["table"] for each in listed] == [table.id for table in newest_first]
    assert [each["voided"] for each in listed] == [False] * 17 + [True]
    assert listed[-1]["rating_change"] > 0
    assert listed[-1]["seats"] == listed[0]["seats"]
    export = await anne.get("/me/export")
    assert export["tables"] == listed
    assert export["past_names"] == ["Anne"]
    assert [(each["score"], each["games"]) for each in export["seasons"]] == [(17, 17)]


async def test_old_games_are_pruned_and_not_taken_in_again(start_archiving, database, monkeypatch):
    monkeypatch.setattr(pruning, "_BATCH", 2)
    club = await Club.found(await start_archiving(archive_days=1, retention_seconds=90 * DAY))
    old = [await club.game("Oldman", "Mary") for _ in range(5)]
    month = season_at(old[0].since)
    await club.node.parts.past.naming.pass_on()
    club.node.clock.advance(seconds=40 * DAY)
    young = await club.game("Anne", "Mary")

    await club.node.parts.past.prune()
    await club.node.parts.past.intake.take([table.id for table in old])

    assert await club.games() == [young.id]
    assert await club.season(month) == []
    assert len(await club.season()) == 2
    assert "oldman" not in database.everything().lower()


async def test_zero_days_keeps_games_for_good(start_archiving):
    club = await Club.found(await start_archiving(archive_days=0))
    table = await club.game("Anne")
    await expire(club.node, table.id, days=4000)
    await club.node.parts.past.prune()

    assert await club.games() == [table.id]


async def test_with_no_archive_what_needs_one_says_so(start_node, connect):
    node = await start_node(admin_token=ADMIN_TOKEN, archive_url="NONE")
    club, admin = await Club.found(node), operator(node)
    table = await club.game("Anne")

    for answer in (
        await club.request("GET", "/v1/games"),
        await club.request("POST", f"/v1/tables/{table.id}/void"),
        await node.get("/v1/seasons/current"),
        await admin.request("GET", "/v1/admin/games"),
        await admin.request("GET", "/v1/admin/search?q=Anne"),
    ):
        assert (*refusal(answer)[:2], answer.json()["reason"]) == (404, "not_found", "no_archive")
    assert (await club.user("Anne"))["companions"] is None
    assert len((await admin.ok("GET", "/v1/admin/search?q=user-anne"))["players"]) == 1
    assert "archive" not in (await connect(node)).welcome["features"]
