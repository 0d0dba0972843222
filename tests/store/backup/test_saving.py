"""What a backup holds, what it refuses, and what it does when cut off."""

import asyncio
import gzip
import random
import subprocess
import time
from contextlib import AsyncExitStack

import pytest
from structlog.testing import capture_logs

from blackbeard_server.store.backup import saving as saving_module
from blackbeard_server.store.nodes.preflight import FACTS
from blackbeard_server.store.redis import keys
from blackbeard_server.support.failure import Failure
from blackbeard_tools.cli.backup import backup
from blackbeard_tools.cli.restore import restore
from tests.faults.cable import Cable
from tests.faults.moves import second_device, three_people
from tests.harness.launch import BLACKBEARD
from tests.harness.redis import RedisServer
from tests.harness.server import eventually, node_in_process
from tests.lobbies.desk import Desk, sit
from tests.players.app import App, everything_in, play_solo

MANY = 1234
"""More than is read at once."""


@pytest.fixture
def target(tmp_path):
    with RedisServer(tmp_path, "redis") as server:
        yield server


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.backup"


@pytest.fixture
def saved(redis, file):
    """A backup of large keys of each type, which no release knows."""
    redis.call("HSET", FACTS, "format", 1, "partitions", 64, "secret", "s" * 64)
    luck = random.Random(0)
    with redis.client() as client, client.pipeline(transaction=False) as calls:
        for number in range(MANY):
            value = luck.randbytes(8)
            calls.hset(keys.key(1, "hash"), value, value)
            calls.sadd(keys.key(2, "set"), value)
            calls.zadd(keys.key(3, "zset"), {value: luck.random() * 2**45})
            calls.rpush(keys.key(4, "queue"), value)
            calls.xadd(keys.key(5, "stream"), {"notice": value}, id=f"{number + 1}-7")
        calls.set(keys.key(6, "string"), b"\0\xff", ex=5000).expire(keys.key(1, "hash"), 9000)
        calls.execute()
    backup(file, redis.url)
    return file


def contents(server):
    reads = {
        b"string": lambda client, key: client.get(key),
        b"hash": lambda client, key: client.hgetall(key),
        b"set": lambda client, key: client.smembers(key),
        b"zset": lambda client, key: client.zrange(key, 0, -1, withscores=True),
        b"list": lambda client, key: client.lrange(key, 0, -1),
        b"stream": lambda client, key: client.xrange(key),
    }
    with server.client() as client:
        return {
            key: (reads[client.type(key)](client, key), round(client.ttl(key), -3))
            for key in client.scan_iter()
        }


def test_every_type_comes_back_whole_with_its_time_to_live(saved, redis, target):
    restore(saved, target.url)

    assert contents(target) == contents(redis)
    assert len(contents(target)) == 7


def test_other_programs_keys_are_neither_saved_nor_in_the_way(saved, redis, target):
    redis.call("SET", "theirs", 1)
    target.call("SET", "blackbeard", 2)

    backup(saved, redis.url)
    restore(saved, target.url)

    assert target.call("MGET", "theirs", "blackbeard") == [None, "2"]


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


def repacked(change):
    return lambda data: gzip.compress(change(gzip.decompress(data)))


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: b"REDIS0011", "not made by `blackbeard backup`"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: flipped(data, len(data) // 2), "damaged"),
        (lambda data: flipped(data, len(data) - 6), "damaged"),
        (lambda data: data + data, "damaged"),
        (repacked(lambda plain: plain[:-9]), "damaged"),
        (repacked(lambda plain: plain.replace(b"backup 1", b"backup 3")), "later release"),
        (repacked(lambda plain: plain.replace(b"format\xa11", b"format\xa19")), "later release"),
    ],
)
def test_a_damaged_file_is_refused_before_anything_is_written(saved, tmp_path, damage, said):
    saved.write_bytes(damage(saved.read_bytes()))

    with pytest.raises(Failure, match=said):
        restore(saved, data_dir=str(tmp_path / "new"))

    assert not (tmp_path / "new").exists()


async def test_a_store_that_is_in_use_or_has_data_is_left_as_it_is(file, server, redis, target):
    await asyncio.to_thread(backup, file, redis.url)
    async with node_in_process(target.url):
        with pytest.raises(Failure, match="A server is running on"):
            await asyncio.to_thread(restore, file, target.url)

    target.call("SET", keys.key(9, "table:A"), "")
    before = contents(target)
    with pytest.raises(Failure, match="already has data"):
        await asyncio.to_thread(restore, file, target.url)
    assert contents(target) == before

    target.call("DEL", keys.key(9, "table:A"))
    await asyncio.to_thread(restore, file, target.url)
    assert target.call("HGET", FACTS, "secret") == redis.call("HGET", FACTS, "secret")


async def test_a_restore_that_was_cut_off_holds_servers_back_until_it_is_run_again(
    saved, redis, target, tmp_path
):
    async with Cable(target.port) as cable, cable.holding("XADD", reply=True) as caught:
        url = f"redis://127.0.0.1:{cable.port}"
        restoring = asyncio.create_task(asyncio.to_thread(restore, saved, url))
        (await caught).cut()
        with pytest.raises(Failure, match="The connection was lost"):
            await restoring

    with pytest.raises(Failure, match="holds part of a backup"):
        async with node_in_process(target.url):
            pass
    redis.call("SET", keys.key(9, "later"), "")
    await asyncio.to_thread(backup, tmp_path / "other", redis.url)
    with pytest.raises(Failure, match="holds part of another backup"):
        await asyncio.to_thread(restore, tmp_path / "other", target.url)
    with pytest.raises(Failure, match="holds part of a backup"):
        await asyncio.to_thread(backup, tmp_path / "part", target.url)

    await asyncio.to_thread(restore, saved, target.url)
    redis.call("DEL", keys.key(9, "later"))
    assert contents(target) == contents(redis)


def test_only_a_backup_of_the_same_store_is_replaced(saved, redis, target, tmp_path):
    with pytest.raises(Failure, match="No server has used the store"):
        backup(saved, target.url)
    target.call("HSET", FACTS, "format", 1, "secret", "another")
    (notes := tmp_path / "notes.txt").write_text("Mine")

    for path in (saved, notes):
        before = path.read_bytes()
        with pytest.raises(Failure, match="is not a backup of this store"):
            backup(path, target.url)
        assert path.read_bytes() == before


def test_a_backup_is_set_aside_when_the_next_is_much_smaller(saved, redis, target, capsys):
    whole = contents(redis)
    backup(saved, redis.url)
    assert not list(saved.parent.glob("games.backup.*"))

    redis.call("DEL", keys.key(3, "zset"))
    backup(saved, redis.url)

    [kept] = saved.parent.glob("games.backup.*")
    assert f"kept as {kept}" in capsys.readouterr().err
    restore(kept, target.url)
    assert contents(target) == whole


def test_a_file_named_with_a_dash_is_reached_by_its_path(saved, redis, target, monkeypatch):
    monkeypatch.chdir(saved.parent)
    saved.rename("-")

    restore("./-", target.url)

    assert contents(target) == contents(redis)


def test_a_path_that_will_not_do_is_named(saved, redis, tmp_path):
    with pytest.raises(Failure, match=r"Cannot write .*nowhere/file: No such file"):
        backup(tmp_path / "nowhere/file", redis.url)
    for command in (backup, restore):
        with pytest.raises(Failure, match=f"{tmp_path} is not a file"):
            command(tmp_path, redis.url)
    with pytest.raises(Failure, match="nowhere has no store"):
        backup(saved, data_dir=str(tmp_path / "nowhere"))


def test_a_stopped_embedded_store_is_saved_and_restored(saved, redis, target, tmp_path):
    restore(saved, data_dir=str(tmp_path / "data"))
    backup(tmp_path / "again", data_dir=str(tmp_path / "data"))
    restore(tmp_path / "again", target.url)

    assert contents(target) == contents(redis)


def test_a_redis_that_takes_no_writes_can_be_saved(saved, redis, target):
    redis.call("CONFIG", "SET", "min-replicas-to-write", 1, "maxmemory", 1)

    backup(saved, redis.url)
    restore(saved, target.url)

    assert contents(target) == contents(redis)


async def test_a_backup_that_fails_leaves_the_last_one_and_no_litter(saved, redis):
    before = saved.read_bytes()
    async with Cable(redis.port) as cable, cable.holding(":rank:") as caught:
        url = f"redis://127.0.0.1:{cable.port}"
        saving = asyncio.create_task(asyncio.to_thread(backup, saved, url))
        (await caught).cut()
        with pytest.raises(Failure, match="The connection was lost"):
            await saving

    assert saved.read_bytes() == before
    assert not list(saved.parent.glob(".*"))


async def test_what_happens_during_a_backup_is_whole_after_a_restore(
    server, redis, target, file, connect
):
    desk = await Desk.add(server)
    reserved = await desk.open()
    anne, earlier = await sit(connect, server, reserved, 0), reserved["table"]
    await anne.my_turn(earlier)

    async with Cable(redis.port) as cable:
        async with cable.holding(":rank:") as caught:
            url = f"redis://127.0.0.1:{cable.port}"
            saving = asyncio.create_task(asyncio.to_thread(backup, file, url))
            await caught
            await desk.cancel(earlier)
            later = await desk.cancelled_table()
            await desk.notices_to_the_end(earlier)
        await saving
    await asyncio.to_thread(restore, file, target.url)

    await check_ended_once(target, desk, anne, earlier, later)


async def test_a_game_that_ends_after_its_players_were_copied_is_counted_and_told(
    server, redis, target, file, connect
):
    desk = await Desk.add(server)
    reserved = await desk.open()
    anne, table = await sit(connect, server, reserved, 0), reserved["table"]

    async def is_settled():
        return not server.parts.live.outbox.owes(await server.parts.live.tables.read(table))

    async with Cable(redis.port) as cable:
        async with cable.holding(":rank:") as first:
            url = f"redis://127.0.0.1:{cable.port}"
            saving = asyncio.create_task(asyncio.to_thread(backup, file, url))
            await first
        async with cable.holding("{*}:table:*") as only_tables_are_left:
            await only_tables_are_left
            await desk.cancel(table)
            await eventually(is_settled)
        await saving
    await asyncio.to_thread(restore, file, target.url)

    await check_ended_once(target, desk, anne, table)


@pytest.mark.parametrize("after_profiles", [False, True])
async def test_an_erasure_during_a_backup_is_completed_after_a_restore(
    server, redis, target, file, connect, monkeypatch, after_profiles
):
    monkeypatch.setattr(saving_module, "_IN_FLIGHT_MS", 1000)
    grace = await connect(server, name="Grace")
    await play_solo(grace)
    app, ended_by = App(server, grace.token), time.time()
    await eventually(lambda: app.tables(status="ended") if time.time() > ended_by + 2 else None)

    async with Cable(redis.port) as cable:
        async with cable.holding(":rank:") as caught, AsyncExitStack() as later:
            url = f"redis://127.0.0.1:{cable.port}"
            saving = asyncio.create_task(asyncio.to_thread(backup, file, url))
            await caught
            if after_profiles:
                cable.resume()
                await (await later.enter_async_context(cable.holding("{*}:table:*")))
            await app.ok("DELETE", "/me")
            redis.call("DEL", keys.key(keys.partition_of(grace.id), "erasures"))  # As once done.
        await saving
    await asyncio.to_thread(restore, file, target.url)

    assert "Grace" in everything_in(target)
    async with node_in_process(target.url, drain_seconds=0.1) as node:
        await eventually(lambda: "Grace" not in everything_in(target))
        assert (await node.get(f"/v1/players/{grace.id}")).status_code == 404
        assert not target.call("KEYS", f"*:history:{grace.id}")


async def test_erasing_again_after_a_restore_voids_the_tokens_given_since_the_backup(
    server, redis, target, file, connect
):
    grace = await connect(server)
    await play_solo(grace)
    await asyncio.to_thread(backup, file, redis.url)
    players = server.parts.players
    newest = players.tokens.issue(await players.accounts.sign_out(players.tokens.read(grace.token)))
    await players.eraser.erase(grace.id)
    await asyncio.to_thread(restore, file, target.url)

    async with node_in_process(target.url, drain_seconds=0.1) as node:
        await node.parts.players.eraser.erase(grace.id)
        answer = await node.get("/v1/me", headers={"Authorization": f"Bearer {newest}"})
        assert answer.status_code == 401


async def check_ended_once(target, desk, player, *tables):
    async with node_in_process(target.url, drain_seconds=0.1) as node:
        for table in tables:
            assert (await node.get(f"/v1/tables/{table}")).json()["view"]["status"] == "ended"
        notices = await desk.at(node).notices_to_the_end(tables[0])
        assert len({n["id"] for n in notices if n["type"] == "table_ended"}) == 1
        ended = await eventually(lambda: App(node, player.token).tables(status="ended"))
        assert [found["table"] for found in ended].count(tables[0]) == 1


async def test_a_store_that_came_back_empty_is_reported_and_replaces_no_backup(server, redis, file):
    await asyncio.to_thread(backup, file, redis.url)
    good, before = file.read_bytes(), await server.metric("blackbeard_store_emptied_total")

    with capture_logs() as lines:
        redis.call("FLUSHALL")
        await eventually(lambda: [line for line in lines if line["event"] == "redis_emptied"])

    assert await server.metric("blackbeard_store_emptied_total") == before + 1
    with pytest.raises(Failure, match="lost its data after"):
        await asyncio.to_thread(backup, file, redis.url)
    assert file.read_bytes() == good
    for _ in range(2):
        await asyncio.to_thread(backup, file.with_name("afresh"), redis.url)


def test_a_dash_is_standard_output_and_input(saved, redis, target, tmp_path):
    def run(command, url, **options):
        words = *BLACKBEARD, command, "-", "--redis-url", url
        return subprocess.run(words, capture_output=True, cwd=tmp_path, **options)

    piped = run("backup", redis.url, check=True)
    assert b"to standard output" in piped.stderr
    assert b"cut short" in run("restore", target.url, input=piped.stdout[:-1]).stderr
    run("restore", target.url, input=piped.stdout, check=True)

    assert contents(target) == contents(redis)
    assert not (tmp_path / "-").exists()


async def test_a_restored_table_wakes_and_shows_who_has_not_come_back(
    server, redis, target, file, connect
):
    (anne, mary, _), table = await three_people(connect, server)
    await asyncio.to_thread(backup, file, redis.url)
    await asyncio.to_thread(restore, file, target.url)
    wakes = keys.key(keys.partition_of(table), "wakes")
    assert target.call("ZSCORE", wakes, table) == redis.call("ZSCORE", wakes, table)

    async with node_in_process(target.url, drain_seconds=0.1) as node:
        mary = await second_device(connect, mary, node, table)
        seat = anne.you(table)["seat"]
        await mary.until(lambda: not mary.view(table)["seats"][seat]["connected"])


async def test_once_an_emptied_store_is_restored_its_backup_is_replaced_again(redis, file):
    async with node_in_process(redis.url, drain_seconds=0.1):
        await asyncio.to_thread(backup, file, redis.url)
        redis.call("FLUSHALL")
        await eventually(lambda: redis.call("HGET", FACTS, "emptied_at"))
    await asyncio.to_thread(restore, file, redis.url)
    before = file.stat().st_ino

    await asyncio.to_thread(backup, file, redis.url)

    assert file.stat().st_ino != before
