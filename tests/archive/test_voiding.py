import asyncio

import pytest
from msgspec.structs import replace

from blackbeard_protocol.errors import Refusal
from blackbeard_server.archive import voids
from blackbeard_server.archive.seasons import season_at
from blackbeard_server.table.state import Change, Fixture
from tests.archive.club import DAY, Club, expire, game_between, operator, put, settle
from tests.lobbies.desk import refusal
from tests.players.app import App
from tests.tournaments.club import make


async def standing(club, month="current"):
    users = [await club.user(name) for name in ("Anne", "Mary")]
    return [(user["stats"], user["rating"]) for user in users], await club.season(month)


async def voids_heard(club, table):
    return [n["metadata"] for n in await club.notices(table.id) if n["type"] == "table_voided"]


@pytest.mark.parametrize("expired", [False, True])
async def test_a_void_takes_a_game_back_once(club, start_archiving, expired):
    other = await start_archiving()
    month = season_at((await club.game("Mary", "Anne")).since)
    before = await standing(club, month)
    cheated = await club.game("Anne", "Mary")
    assert await standing(club, month) != before
    if expired:
        await expire(club.node, cheated.id)
    path = f"/v1/tables/{cheated.id}"

    askers = club, club.at(other), operator(other)
    answers = await asyncio.gather(*(each.ok("POST", f"{path}/void") for each in askers))
    await club.void(cheated)

    assert [answer["voided"] for answer in answers] == [True] * 3
    assert await standing(club, month) == before
    assert (await other.get(path)).json()["voided"] is True
    assert (await other.get(f"{path}/record")).json()["seed"] == cheated.seed
    assert [t["voided"] for t in await (await club.app("Mary")).tables()] == [True, False]
    assert [g["voided"] for g in (await club.ok("GET", "/v1/games"))["games"]] == [False, True]
    assert await voids_heard(club, cheated) == [{"a": 1}]


async def test_what_is_taken_back_is_what_overlapping_games_really_did(club):
    players = [await club.member(name) for name in ("Anne", "Mary")]
    tables = [game_between(players, club.node.clock.now() + n) for n in range(3)]
    for table in tables:
        await settle(club.node, await put(club.node, table))
    anne = await club.app("Anne")
    newest = (await anne.tables())[0]
    assert newest["rating_change"] != newest["result"]["rating_changes"][newest["seat"]]
    before = (await anne.get("/me"))["rating"]["value"]

    await operator(club.node).ok("POST", f"/v1/tables/{newest['table']}/void")

    assert (await anne.get("/me"))["rating"]["value"] == before - newest["rating_change"]


async def test_a_voided_game_keeps_nobody_on_the_leaderboard(club):
    for days in range(91, 101):
        await club.game("Anne", "Mary", ago=days * DAY)
    first, second = await club.game("Anne", "Mary", ago=DAY), await club.game("Anne", "Mary")

    await club.void(second)
    assert (await club.user("Anne"))["rank"] is not None
    await club.void(first)

    assert (await club.user("Anne"))["rank"] is None
    assert (await club.ok("GET", "/v1/leaderboard"))["players"] == []


async def test_a_void_that_stops_halfway_is_finished_by_another_node(club, start_archiving):
    await club.game("Mary", "Anne")
    before = await standing(club)
    table, heard = await club.game("Anne", "Mary"), []

    async def crash(table):
        raise Refusal("unavailable", "This node dies here.")

    club.node.parts.past.voiding.listeners.append(crash)
    assert (await club.request("POST", f"/v1/tables/{table.id}/void")).status_code == 503
    assert await voids_heard(club, table) == []
    other = await start_archiving()

    async def listen(table):
        heard.append((table.id, table.voided))

    other.parts.past.voiding.listeners.append(listen)
    await other.parts.past.voiding.finish_all()

    assert heard == [(table.id, True)]
    assert await standing(club) == before
    assert len(await voids_heard(club, table)) == 1
    assert await voids.unfinished(other.parts.live.archive.sql) == []


async def test_a_sealed_games_void_that_stops_halfway_is_finished_once_it_is_archived(
    club, monkeypatch
):
    node, voiding = club.node, club.node.parts.past.voiding
    await club.game("Mary", "Anne")
    before = await standing(club)
    fixture = Fixture(await make(App(node, club.key)), 1, False, node.clock.now() + DAY * 1000)
    table = await club.game("Anne", "Mary", tournament=fixture)

    async def crash(*_):
        raise Refusal("unavailable", "This node dies here.")

    with monkeypatch.context() as patch:
        patch.setattr(node.parts.players.voided, "take_back", crash)
        assert (await club.request("POST", f"/v1/tables/{table.id}/void")).status_code == 503
    await node.parts.live.tables[table.id].change(
        lambda t, now: Change(replace(t, tournament=replace(t.tournament, unsealed_at=now)))
    )
    await settle(node, table)
    await voiding.finish_all()

    assert await standing(club) == before
    assert len(await voids_heard(club, table)) == 1


async def test_a_void_that_only_redis_has_reaches_the_archive(club):
    """As when a game is unsealed during its void, or the archive is an older copy."""
    table = await club.game("Anne", "Mary")
    await club.node.parts.live.tables[table.id].change(
        lambda table, now: Change(replace(table, voided=True))
    )

    await expire(club.node, table.id)
    await club.node.parts.past.voiding.finish_all()

    assert (await club.ok("GET", f"/v1/tables/{table.id}"))["voided"] is True
    assert await club.season(season_at(table.since)) == []
    assert (await club.user("Anne"))["rating"] is None


async def test_a_game_can_be_voided_the_moment_that_it_ends(club):
    table = await club.game("Anne", "Mary", settled=False)
    await club.void(table)
    await settle(club.node, table)

    anne = await club.user("Anne")
    assert (anne["stats"]["games"], anne["stats"]["final_wins"], anne["rating"]) == (0, 0, None)
    assert await club.season() == []
    assert [n["type"] for n in await club.notices(table.id)] == ["table_ended", "table_voided"]


async def test_a_void_spares_a_user_who_came_back_after_an_erasure(club):
    old = await club.game("Anne", "Mary")
    await club.erase("Anne")
    club.node.clock.advance(seconds=1)
    await club.game("Anne")
    before = await club.user("Anne")

    await club.void(old)

    assert await club.user("Anne") == before
    assert await club.season() == [(1, "Anne", 0, 1)]


async def test_only_its_lobby_voids_a_game_and_only_one_that_was_played(club):
    other = await Club.found(club.node, "inn")
    await club.hear_all_tables()
    own, casual = await club.game("Anne"), await club.game("Anne", own=False)

    async def refused(asker, table):
        return refusal(await asker.request("POST", f"/v1/tables/{table}/void"))[:2]

    assert await refused(other, own.id) == (403, "forbidden")
    assert await refused(club, casual.id) == (403, "forbidden")
    assert await refused(club.node, own.id) == (401, "invalid_token")
    assert await refused(club, (await club.open())["table"]) == (409, "wrong_status")
    assert await refused(club, await club.cancelled_table()) == (409, "wrong_status")
    assert await refused(club, "NOSUCHTABLE") == (404, "table_not_found")
    assert (await club.user("Anne"))["stats"]["games"] == 2
