import asyncio

from tests.harness.server import node_in_process
from tests.harness.topologies import Cluster
from tests.lobbies.desk import Desk
from tests.players.app import App, erasures_done, everything_in
from tests.players.games import earn
from tests.players.test_leaderboard import names


async def test_a_players_whole_life_across_the_shards_of_a_cluster(tmp_path, clock, connect):
    with Cluster(tmp_path, replicas=False) as cluster:
        async with (
            node_in_process(cluster.url, clock, drain_seconds=2) as one,
            node_in_process(cluster.url, clock, drain_seconds=2) as other,
        ):
            grace, mary, _ = wires = [await connect(one, name=n) for n in ("Grace", "Mary", "Jack")]
            phone, app = (
                await connect(other, token=grace.token, inbox=True),
                App(other, grace.token),
            )
            [table] = set(await asyncio.gather(*(w.ok("quick_match", seats=3) for w in wires)))
            await asyncio.gather(*(wire.play_out(table) for wire in wires))
            await phone.until(lambda: phone.frames[-1].get("kind") == "ended")
            assert (await app.get("/me"))["rating"]["games"] == 1
            await earn(one, one.parts.players.tokens.read(grace.token), 1600)
            assert await names(other) == ["Grace"]

            await app.ok("PUT", f"/me/blocks/{mary.id}")
            report = {"player": mary.id, "table": table, "reason": "name"}
            await app.ok("POST", "/me/reports", json=report)
            code = await app.ok("POST", "/me/recovery")
            await app.ok("POST", "/me/sign-out")
            assert await grace.close_code() == await phone.close_code() == 1008
            token = (await app.ok("POST", "/recover", json=code))["token"]
            desk = await Desk.add(one)
            app.token = (await desk.token("Grace", adopt=token))["token"]
            assert (await names(one), await names(one, desk.key)) == ([], ["Grace"])

            await app.ok("DELETE", "/me")
            for shard in cluster.primaries:
                await erasures_done(shard, clock)
                assert "grace" not in everything_in(shard).lower()
