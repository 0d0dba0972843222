import asyncio
import shutil
import sys

import psutil

from tests.harness.launch import all_gone, launch
from tests.harness.server import eventually
from tests.harness.wire import FAST, seat_people


def workers_of(node):
    children = psutil.Process(node.process.pid).children()
    return [child for child in children if "blackbeard_server.process.worker" in child.cmdline()]


def holds(worker, wire):
    return any(each.raddr == wire.socket.local_address for each in worker.net_connections())


def worker_of(node, wire):
    return next(worker for worker in workers_of(node) if holds(worker, wire))


async def connect_to_both(node, connect):
    """Three connections or more, which between them reach two workers."""
    wires = []
    while len(wires) < 3 or len({worker_of(node, wire) for wire in wires}) < 2:
        assert len(wires) < 60, "one worker takes every connection"
        wires.append(await connect(node))
    return wires


async def test_workers_share_a_game_and_their_metrics_and_a_dead_one_is_replaced(tmp_path, connect):
    async with launch("--data-dir", tmp_path, "--workers", 2) as node:
        wires = await connect_to_both(node, connect)
        table = await seat_people(wires[-3:], **FAST)
        await asyncio.gather(*(wire.play_out(table) for wire in wires[-3:]))
        for _ in range(5):  # Whichever worker answers.
            assert await node.metric("blackbeard_moves_total") == 60
            assert await node.metric("blackbeard_connections") == len(wires)

        victim = worker_of(node, wires[0])
        survivors = [wire for wire in wires if worker_of(node, wire) != victim]
        victim.kill()

        await eventually(lambda: node.logged("worker_died"))
        assert await node.metric("blackbeard_connections") == len(survivors)
        assert await node.metric("blackbeard_moves_total") == 60
        await eventually(lambda: len(node.logged("node_started")) == 3, seconds=90)
        wires = survivors + await connect_to_both(node, connect)

        family = node.descendants()
        node.process.terminate()

        assert {await wire.close_code() for wire in wires} == {1012}
        assert await node.exit_status() == 0
        await all_gone(family)


async def test_a_tables_players_end_up_on_one_worker_with_no_frame_lost(redis, connect):
    async with launch("--redis-url", redis.url, "--workers", 2) as node:
        wires = (await connect_to_both(node, connect))[-3:]

        async def a_game_gathers_them():
            """On a busy machine a worker may answer too late, and then a socket stays."""
            table = await seat_people(wires, **FAST)
            await asyncio.gather(*(wire.play_out(table) for wire in wires))
            for wire in wires:
                assert len(wire.events(table, "card_played")) == 60
                await wire.ok("unwatch", table=table)
            return any(all(holds(worker, wire) for wire in wires) for worker in workers_of(node))

        assert len({worker_of(node, wire) for wire in wires}) == 2
        await eventually(a_game_gathers_them, seconds=90)


async def test_workers_die_with_their_parent_and_free_its_port_at_once(tmp_path):
    scratch = tmp_path / "tmp"
    scratch.mkdir()
    async with launch("--data-dir", tmp_path, "--workers", 2, env={"TMPDIR": scratch}) as first:
        family = first.descendants()
        assert len(workers_of(first)) == 2
        assert list(scratch.iterdir())

    async with launch("--data-dir", tmp_path, "--port", first.port) as second:
        await all_gone(family)
        assert (await second.get("/readyz")).status_code == 200
        assert not list(scratch.iterdir())


async def test_a_worker_that_dies_while_redis_is_away_is_replaced_once_it_is_back(redis):
    async with launch("--redis-url", redis.url, "--workers", 2) as node:
        redis.kill()
        workers_of(node)[0].kill()
        [failure, *_] = await eventually(lambda: node.logged("worker_not_replaced"), seconds=90)
        assert "Cannot use Redis" in failure["reason"]

        redis.start()

        await eventually(lambda: len(node.logged("node_started")) == 3, seconds=90)
        assert len(workers_of(node)) == 2


async def test_a_hung_worker_is_replaced_and_the_metrics_outlive_their_folder(
    redis, tmp_path, connect
):
    (scratch := tmp_path / "tmp").mkdir()
    impatient = (
        "from blackbeard_server.process import workers; workers.HUNG_BEATS = 6;"
        "from blackbeard_tools.cli.main import main; main()"
    )
    flags = ("--redis-url", redis.url, "--workers", 2)
    command = (sys.executable, "-c", impatient)
    async with launch(*flags, command=command, env={"TMPDIR": scratch}) as node:
        wires = await connect_to_both(node, connect)

        async def all_are_counted():
            return await node.metric("blackbeard_connections") == len(wires)

        [folder] = scratch.iterdir()
        shutil.rmtree(folder, ignore_errors=True)
        assert (await node.get("/metrics")).status_code == 200
        await eventually(all_are_counted)

        hung = worker_of(node, wires[0])
        wires = [wire for wire in wires if worker_of(node, wire) != hung]
        hung.suspend()

        await all_gone([hung])
        await eventually(lambda: len(node.logged("node_started")) == 3, seconds=90)
        assert [line["worker"] for line in node.logged("worker_hung")] == [hung.pid]
        await eventually(all_are_counted)
