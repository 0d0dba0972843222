"""Tournaments and the archive agree with the rest, whatever happened during the backup."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from blackbeard_server.archive.seasons import season_at
from blackbeard_server.store.backup import saving
from blackbeard_tools.cli.backup import backup
from blackbeard_tools.cli.restore import restore
from tests.archive.club import Club
from tests.harness.redis import RedisServer
from tests.harness.server import eventually, node_in_process
from tests.players.app import App, erasures_done, everything_in
from tests.tournaments.club import Entrant, check_standings, counted, make, reaches


@pytest.fixture
async def server(start_node, tmp_path):
    return await start_node(archive_url=f"sqlite:///{tmp_path}/first", drain_seconds=0.1)


@pytest.fixture
def restored(redis, clock, tmp_path, monkeypatch):
    """Gives a node on a backup, during which `meanwhile` ran after the pass for that pattern."""

    @asynccontextmanager
    async def restored(meanwhile, after="*"):
        loop, scan, file = asyncio.get_running_loop(), saving.scan, tmp_path / "backup"

        async def scan_and_wait(database, shards, pattern):
            async for found in scan(database, shards, pattern):
                yield found
            if pattern == after:
                await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(meanwhile(), loop))

        monkeypatch.setattr(saving, "scan", scan_and_wait)
        monkeypatch.setenv("BLACKBEARD_ARCHIVE_URL", f"sqlite:///{tmp_path}/first")
        await asyncio.to_thread(backup, file, redis.url)
        monkeypatch.setenv("BLACKBEARD_ARCHIVE_URL", f"sqlite:///{tmp_path}/second")
        with RedisServer(tmp_path, "redis") as target:
            await asyncio.to_thread(restore, file, target.url)
            settings = {"archive_url": f"sqlite:///{tmp_path}/second", "drain_seconds": 0.1}
            async with node_in_process(target.url, clock, **settings) as node:
                yield node, target

    return restored


@pytest.mark.parametrize("after", ["feed:*:rank:*", "*"])
async def test_a_tournament_that_ends(server, connect, restored, monkeypatch, after):
    monkeypatch.setattr(saving, "_IN_FLIGHT_MS", -1000)  # Its table counts as long ended.
    anne = Entrant(server, await connect(server))
    table = await anne.play_solo(id := await make(anne))
    await counted(anne, id, 1)

    async def end():
        await anne.ok("POST", f"/tournaments/{id}/end")

    async with restored(end, after) as (node, _):

        async def is_unsealed():
            return (await node.get(f"/v1/tables/{table}/record")).status_code == 200

        await eventually(is_unsealed)
        await reaches(anne := App(node, anne.token), id, "ended")
        assert [line["deals"] for line in await check_standings(anne, id)] == [1]


async def test_a_tournament_that_is_made(server, connect, restored):
    anne, made = Entrant(server, await connect(server)), []

    async def make_and_play():
        made.append(await make(anne))
        await anne.play_solo(made[0])

    async with restored(make_and_play) as (node, _):
        await counted(App(node, anne.token), made[0], 1)


async def test_a_tournament_that_goes_on_to_its_next_game(server, connect, restored):
    anne, tables = Entrant(server, await connect(server)), []
    await anne.enter(id := await make(anne, "live", games=2))
    await anne.ok("POST", f"/tournaments/{id}/start")

    async def play_the_first():
        await anne.play_live(id, 1)
        tables.append(await anne.seated(id, 2))

    async with restored(play_the_first) as (node, _):
        anne = Entrant(node, await connect(node, token=anne.token))
        assert [await anne.seated(id, 2)] == tables
        await anne.play(tables[0])
        await reaches(anne, id, "ended")
        assert [line["deals"] for line in await check_standings(anne, id)] == [2]


async def test_a_director_who_is_erased(server, connect, redis, clock, restored):
    anne = Entrant(server, await connect(server))
    id = await make(anne, name="Plunder")
    [key] = redis.call("KEYS", f"*:tournament:{id}")
    state = redis.call("HGET", key, "state")

    async def erase():
        await anne.ok("DELETE", "/me")
        await erasures_done(redis, clock)
        redis.call("HSET", key, "state", state)  # As if it were copied first.

    async with restored(erase, "entered:*") as (_, target):
        await eventually(lambda: "Plunder" not in everything_in(target))


async def test_a_game_that_ends_and_one_that_is_voided(server, restored):
    club = await Club.found(server)
    cheated = await club.game("Anne", "Mary", ago=60_000)

    async def standing(club):
        games = (await club.ok("GET", "/v1/games"))["games"]
        stats = [(await club.user(name))["stats"] for name in ("Anne", "Mary")]
        seasons = await club.season(), await club.season(season_at(cheated.since))
        return [(game["table"], game["voided"]) for game in games], stats, seasons

    async def play_and_void():
        await club.game("Mary", "Anne")
        await club.void(cheated)

    async with restored(play_and_void) as (node, _):
        wanted, club.node = await standing(club), node

        async def agrees():
            return await standing(club) == wanted

        await eventually(agrees)
        assert [voided for _, voided in wanted[0]] == [True, False]
