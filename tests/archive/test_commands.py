"""The embedded archive, and `backup` and `restore`, as an operator runs them."""

import asyncio
import os
import stat
from asyncio.subprocess import PIPE

from blackbeard_server.archive.seasons import season_at
from blackbeard_server.process.embedded import embedded_store
from blackbeard_server.process.embedded.archive import archive_url_for
from blackbeard_server.process.embedded.folder import Folder
from blackbeard_server.support.settings import Settings
from tests.archive.club import DAY, Club, expire
from tests.archive.databases import Postgres
from tests.harness.launch import BLACKBEARD, launch
from tests.harness.server import eventually, node_in_process
from tests.players.app import play_solo


async def blackbeard(*words, archive=""):
    """Gives the exit status and the last line."""
    env = os.environ | {"BLACKBEARD_ARCHIVE_URL": archive}
    process = await asyncio.create_subprocess_exec(
        *BLACKBEARD, *map(str, words), stdout=PIPE, stderr=PIPE, env=env
    )
    out, err = await process.communicate()
    return process.returncode, (err if process.returncode else out).decode().splitlines()[-1]


async def test_a_new_embedded_store_archives_with_no_setting(tmp_path, connect):
    async with launch("--data-dir", tmp_path, "--workers", 2) as node:
        wire = await connect(node)
        table = await play_solo(wire)
        file = Folder(tmp_path).archive

        await eventually(lambda: table.encode() in file.read_bytes())

        assert "archive" in wire.welcome["features"]
        assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_an_upgrade_keeps_nothing_longer_than_it_did(tmp_path):
    new, old = Folder(tmp_path / "new"), Folder(tmp_path / "old")
    old.path.mkdir(parents=True)
    (old.path / "engine.txt").write_text("valkey 9.1")
    for folder in new, old, new:
        with folder.locked():
            pass

    def chosen(folder, **settings):
        return archive_url_for(Settings(data_dir=folder.data_dir, **settings))

    assert chosen(new) == f"sqlite:///{new.archive}"
    assert chosen(new, retention_seconds=Settings().retention_seconds) == "none"
    assert chosen(new, archive_url="none") == "none"
    assert chosen(old) == "none"
    assert chosen(old, archive_url=f"sqlite:///{old.archive}") == f"sqlite:///{old.archive}"
    assert archive_url_for(Settings(redis_url="redis://127.0.0.1:1")) == "none"


async def test_a_backup_carries_the_archive_to_a_folder_and_to_postgresql(
    tmp_path, postgres, redis, start_node
):
    file, first, second = tmp_path / "games.backup", tmp_path / "first", tmp_path / "second"

    async def answers(club):
        anne = await club.app("Anne")
        games = await club.ok("GET", "/v1/games")
        return games, await club.season(month), await anne.get("/me/export")

    with embedded_store(first) as url:
        archive = archive_url_for(Settings(data_dir=first))
        async with node_in_process(url, drain_seconds=0.1, archive_url=archive) as node:
            club = await Club.found(node)
            tables = [await club.game("Anne", "Mary", ago=8 * DAY) for _ in range(3)]
            month = season_at(tables[0].since)
            await club.void(tables[0])
            await expire(node, *(table.id for table in tables), days=0)
            before = await answers(club)
            status, said = await blackbeard("backup", file, "--data-dir", first)
    assert (status, said.partition(". ")[2]) == (0, "It has the archive too, of 3 games.")

    assert (await blackbeard("restore", file, "--data-dir", second))[0] == 0
    with embedded_store(second) as url:
        archive = archive_url_for(Settings(data_dir=second))
        async with node_in_process(url, drain_seconds=0.1, archive_url=archive) as club.node:
            await club.void(tables[0])
            assert await answers(club) == before
            await club.game("Anne")

    status, said = await blackbeard("restore", file, "--redis-url", redis.url, archive=archive)
    assert (status, "already has games" in said, redis.call("DBSIZE")) == (1, True, 0)
    status, said = await blackbeard("restore", file, "--redis-url", redis.url)
    assert (status, "archive was left out" in said) == (0, True)
    archive = Postgres(postgres).url
    restored = await blackbeard("restore", file, "--only-archive", archive=archive)
    assert restored == (0, "Restored the archive.")
    club.node = await start_node(archive_url=archive)
    assert await answers(club) == before
