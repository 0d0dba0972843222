"""An app may be upgraded before its server is."""

import pytest

from tests.harness.launch import launch
from tests.harness.releases import RELEASES, Release


@pytest.fixture
async def server(redis, tmp_path):
    release = Release.unpack(RELEASES[-1], tmp_path / "release")
    async with launch("--redis-url", redis.url, command=release.blackbeard) as server:
        yield server


async def test_todays_library_plays_on_the_release_before(device):
    await device.open(name="Anne", avatar=3, client="ios/1.4.0", inbox=True)
    await device.find_players(table=await device.create_table(seats=4))
    table, _ = await device.my_turn()
    await device.sign_out()

    assert sum((await device.play_out(table))["view"]["totals"]) == 25
    assert (await device.me())["player"]["name"] == "Anne"
