"""`backup` and `restore`, as an operator runs them."""

import asyncio
import stat
from asyncio.subprocess import PIPE

from blackbeard_server.process.embedded import embedded_store
from tests.faults.moves import finish, second_device, three_people
from tests.harness.launch import BLACKBEARD
from tests.harness.redis import as_documented_user, documented_user
from tests.harness.server import eventually, node_in_process
from tests.harness.topologies import Cluster
from tests.harness.wire import play_cards
from tests.lobbies.desk import Desk
from tests.players.app import App, play_solo


async def blackbeard(*words):
    process = await asyncio.create_subprocess_exec(
        *BLACKBEARD, *map(str, words), stdout=PIPE, stderr=PIPE
    )
    out, err = await process.communicate()
    assert process.returncode == 0, err.decode()
    return out.decode(), err.decode()


async def test_games_move_from_a_running_embedded_store_to_a_cluster_of_another_engine(
    tmp_path, connect
):
    file = tmp_path / "games.backup"
    with embedded_store(tmp_path / "data") as url:
        async with node_in_process(url, drain_seconds=0.1) as node:
            wires, table = await three_people(connect, node, public=True)
            await play_cards(wires, table, 4)
            ended = await play_solo(wires[0])
            app = App(node, wires[0].token)
            await eventually(lambda: app.tables(status="ended"))
            desk = await Desk.add(node)
            await desk.cancelled_table()
            record = (await node.get(f"/v1/tables/{ended}/record")).json()
            before = await app.get("/me"), await desk.feed(), record

            out, progress = await blackbeard("backup", file, "--data-dir", tmp_path / "data")

    assert out == f"Saved 3 tables, with the players and lobbies, to {file}.\n"
    assert "Saving: 3 tables" in progress
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    user = "--user", *documented_user("Cluster", "backup")
    with Cluster(tmp_path, "redis", *user, replicas=False) as cluster:
        url = as_documented_user(cluster.url)
        out, progress = await blackbeard("restore", file, "--redis-url", url)
        assert out.startswith("Restored 3 tables")
        assert "PASSWORD" not in out
        assert progress.split()[::3] == ["Checking", "Restoring"]

        async with node_in_process(url, drain_seconds=0.1) as node:
            record = (await node.get(f"/v1/tables/{ended}/record")).json()
            me = await App(node, wires[0].token).get("/me")
            assert (me, await desk.at(node).feed(), record) == before
            listed = await node.get("/v1/tables", params={"status": "playing"})
            assert [found["table"] for found in listed.json()["tables"]] == [table]
            back = [await second_device(connect, wire, node, table) for wire in wires]
            assert [wire.you(table) for wire in back] == [wire.you(table) for wire in wires]
            await finish(back, table)

            out, _ = await blackbeard("backup", file, "--redis-url", url)
            assert out.startswith("Saved 3 tables")
