"""Release 1.1 and this one count games into the same profile and history."""

from tests.harness.launch import launch
from tests.harness.releases import Release
from tests.players.app import App, open_solo, play_solo


async def test_each_reads_the_others_games_and_final_wins_start_from_wins(
    redis, server, connect, tmp_path
):
    before = Release.unpack("b08187a", tmp_path)
    async with launch("--redis-url", redis.url, command=before.blackbeard) as old:
        anne = await connect(server)
        await anne.ok("autopilot", table=(idle := await open_solo(anne)), on=True)
        await anne.until(lambda: anne.view(idle)["result"])
        [forfeit] = await App(server, anne.token).tables()
        assert forfeit["result"]["forfeits"] == [0]
        await anne.close()

        wire = await connect(old, token=anne.token)
        played = await play_solo(wire)
        assert [each["table"] for each in await App(old, anne.token).tables()] == [played, idle]

    app = App(server, anne.token)
    result = (await app.tables())[0]["result"]
    assert result["final_places"] == result["places"]
    assert (await app.get("/me"))["stats"]["final_wins"] == int(0 in result["winners"])
