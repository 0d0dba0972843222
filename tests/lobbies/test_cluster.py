import asyncio

from tests.harness.server import eventually, node_in_process
from tests.harness.topologies import Cluster
from tests.http.admin.console import TOKEN, Console
from tests.lobbies.desk import PAIR, Desk, sit


async def test_a_lobby_works_across_the_shards_of_a_cluster(tmp_path, clock, connect, receiver):
    with Cluster(tmp_path, replicas=False) as cluster:
        async with (
            node_in_process(cluster.url, clock, drain_seconds=2, admin_token=TOKEN) as one,
            node_in_process(cluster.url, clock, drain_seconds=2) as other,
        ):
            desk = await Desk.add(one, webhook=receiver.url)
            made = await desk.open(PAIR, key="k")
            assert (await desk.at(other).open(PAIR, key="k"))["table"] == made["table"]
            wires = [await sit(connect, one, made, 0), await sit(connect, other, made, 1)]
            await asyncio.gather(*(wire.play_out(made["table"]) for wire in wires))
            await desk.notices_to_the_end(made["table"])
            tables = [made["table"], *[await desk.cancelled_table() for _ in range(12)]]

            notices = (await desk.at(other).feed())["items"]
            assert [n["table"] for n in notices if n["type"] == "table_ended"] == tables
            page = await desk.at(other).ok("GET", "/v1/tables", params={"status": "ended"})
            assert [entry["table"] for entry in page["tables"]] == tables
            await eventually(lambda: all(notice in receiver.taken for notice in notices))

            overview = await Console(one).get("/overview")
            assert (len(overview["nodes"]), overview["tables"]["ended"]) == (2, 13)
            assert len((await Console(one).get("/tables"))["tables"]) == 13
            page = await desk.ok("GET", "/v1/tables", params={"user": "user-anne"})
            assert [entry["table"] for entry in page["tables"]] == tables

            guest = await connect(one)
            jack = await connect(
                other, token=(await desk.token("Jack", adopt=guest.token))["token"]
            )
            await desk.ok("POST", "/v1/users/ban", json={"id": "user-jack"})
            assert (jack.id, await jack.close_code()) == (guest.id, 1008)
            await desk.ok("POST", "/v1/users/erase", json={"id": "user-anne"})
            assert "Anne" not in str([await desk.feed(), await desk.ok("GET", "/v1/tables")])
