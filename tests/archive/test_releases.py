"""The archive beside the code of the release before it."""

import pytest

from tests.archive.club import expire, operator
from tests.harness.launch import launch
from tests.harness.releases import Release
from tests.harness.server import eventually
from tests.players.app import App, play_solo
from tests.store.test_stored_formats import includes


@pytest.mark.parametrize("commit", ["6365274", "b08187a"])
async def test_a_game_that_it_ended_is_taken_in(commit, redis, start_archiving, connect, tmp_path):
    release = Release.unpack(commit, tmp_path / "release")
    async with launch("--redis-url", redis.url, command=release.blackbeard) as old:
        wire = await connect(old, name="Anne")
        table = await play_solo(wire)
        record = (await old.get(f"/v1/tables/{table}/record")).json()
        old.process.terminate()
        await old.exit_status()
    node = await start_archiving()

    async def archived():
        return (await operator(node).ok("GET", "/v1/admin/games"))["games"]

    [game] = await eventually(archived)
    await expire(node, table)

    assert includes(game["record"], record)
    assert includes((await node.get(f"/v1/tables/{table}/record")).json(), record)
    anne = App(node, wire.token)
    assert (await anne.get("/me"))["stats"]["games"] == 1
    await operator(node).ok("POST", f"/v1/tables/{table}/void")
    assert (await anne.get("/me"))["stats"]["games"] == 0
