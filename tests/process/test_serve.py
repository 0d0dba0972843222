import os
import resource
import signal

import psutil
import pytest
from redis import Redis

from blackbeard_server.process.embedded import running_url
from tests.harness.launch import BLACKBEARD, all_gone, launch
from tests.harness.server import eventually
from tests.harness.wire import FAST, play_cards, seat_people


async def rejoin(connect, node, wires, table):
    """The same players on new connections."""
    wires = [await connect(node, token=wire.token) for wire in wires]
    for wire in wires:
        await wire.ok("watch", table=table)
    return wires


def cards_at(wires, table):
    view = wires[0].view(table)
    return [wire.you(table)["hand"] for wire in wires], view["tricks"], view["trick"]


async def test_with_no_redis_on_the_machine_it_says_what_it_fetches_and_hosts_a_game(
    tmp_path, connect
):
    bare = {
        "PATH": tmp_path / "nothing",
        "HOME": tmp_path,
        "XDG_CACHE_HOME": "",
        "XDG_DATA_HOME": "",
    }
    async with launch(env=bare) as node:
        anne = await connect(node)
        table = await anne.ok("create_table", seats=3, bots=["easy"] * 2, options=FAST)

        assert sum((await anne.play_out(table))["totals"]) == 25
        assert f"Fetching valkey-server>=7.0 from conda-forge into {tmp_path}" in node.stderr
        assert node.logged("store_started")[0]["data_dir"].startswith(str(tmp_path))

    async with launch(env=bare) as node:
        assert "Fetching" not in node.stderr
        assert (await node.get(f"/v1/tables/{table}")).json()["view"]["status"] == "ended"


async def test_kill_9_and_an_immediate_restart_lose_no_card_and_leave_no_orphan(tmp_path, connect):
    async with launch("--data-dir", tmp_path) as first:
        wires = [await connect(first) for _ in range(3)]
        table = await seat_people(wires, turn_seconds=0)
        dealt, orphans = cards_at(wires, table), first.descendants()

    async with launch("--data-dir", tmp_path, "--port", first.port) as second:
        await all_gone(orphans)
        wires = await rejoin(connect, second, wires, table)
        assert cards_at(wires, table) == dealt
        await play_cards(wires, table, 7)
        mid_trick, orphans = cards_at(wires, table), second.descendants()

    async with launch("--data-dir", tmp_path, "--port", first.port) as third:
        await all_gone(orphans)
        wires = await rejoin(connect, third, wires, table)
        assert cards_at(wires, table) == mid_trick
        await play_cards(wires, table, 53)
        assert sum(wires[0].view(table)["totals"]) == 25


async def test_a_killed_embedded_store_comes_back_and_the_game_goes_on(tmp_path, connect):
    async with launch("--data-dir", tmp_path) as node:
        wires = [await connect(node) for _ in range(3)]
        table = await seat_people(wires, turn_seconds=0)
        await play_cards(wires, table, 4)
        with Redis.from_url(running_url(tmp_path)) as store:
            engine = psutil.Process(store.info()["process_id"])
        doomed = [engine, *engine.children()]

        engine.kill()

        async def is_ready():
            return (await node.get("/readyz")).status_code == 200

        await all_gone(doomed)
        await eventually(is_ready)
        wire = next(wire for wire in wires if wire.you(table)["legal"])
        move = await wire.my_turn(table)

        async def is_played():
            return (await wire.request("play", **move))["type"] == "ok"

        await eventually(is_played)
        assert wire.view(table)["turn"]["number"] == 5
        assert [entry["status"] for entry in node.logged("store_died")] == [-signal.SIGKILL]


@pytest.mark.parametrize("workers", [1, 2])
async def test_ctrl_c_drains_the_node_before_it_stops_the_store(tmp_path, connect, workers):
    async with launch("--data-dir", tmp_path, "--workers", workers) as node:
        wires = [await connect(node) for _ in range(3)]
        table = await seat_people(wires)
        family = node.descendants()

        os.killpg(node.process.pid, signal.SIGINT)  # As a terminal does.

        assert [await wire.close_code() for wire in wires] == [1012] * 3
        assert await node.exit_status() == 0
        assert "Traceback" not in node.stderr
        assert not node.logged("store_died")
        await all_gone(family)

    # Only a drain that still had its store could have recorded that the players left.
    async with launch("--data-dir", tmp_path) as node:
        seats = (await node.get(f"/v1/tables/{table}")).json()["view"]["seats"]
        assert [seat["connected"] for seat in seats] == [False] * 3


async def test_it_takes_variables_and_flags_and_says_where_to_connect(redis, connect):
    env = {"BLACKBEARD_REDIS_URL": redis.url, "BLACKBEARD_WORKER": 2}
    few_files = ("/bin/sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", *BLACKBEARD)
    async with launch("--sandbox", env=env, command=few_files) as node:
        assert (await node.get("/readyz")).status_code == 200
        assert "sandbox" in (await connect(node)).welcome["features"]
        assert not node.descendants()
        assert node.logged("unknown_setting")[0]["did_you_mean"] == "BLACKBEARD_WORKERS"
        if psutil.LINUX:
            soft, hard = psutil.Process(node.process.pid).rlimit(resource.RLIMIT_NOFILE)
            assert soft == hard

        node.process.terminate()

        assert await node.exit_status() == 0
        assert node.url in (await node.process.stdout.read()).decode()
