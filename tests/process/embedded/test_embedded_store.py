import os
import re
import stat
import subprocess
from pathlib import Path

import pytest
from redis import Redis, RedisError
from structlog.testing import capture_logs

from blackbeard_server.process.embedded import embedded_store, running_url
from blackbeard_server.process.embedded.folder import Folder
from blackbeard_server.support.failure import Failure
from tests.harness.redis import program, wait_for


def open_store(url):
    return Redis.from_url(url, decode_responses=True)


def put_on_path(monkeypatch, *engines):
    monkeypatch.setenv("PATH", os.pathsep.join([str(program(name).parent) for name in engines]))


@pytest.mark.parametrize("name", ["short", 'a "b" 50%20#?é', "long" * 50])
def test_the_store_is_durable_and_private_wherever_its_folder_is(tmp_path_factory, name):
    data_dir = tmp_path_factory.mktemp("d") / name
    with embedded_store(data_dir) as url, open_store(url) as store:
        config = store.config_get("port", "unixsocket", "append*")
        socket = Path(config["unixsocket"])
        store.set("card", "P9")

        assert running_url(data_dir) == url
        assert (config["port"], config["appendonly"], config["appendfsync"]) == (
            "0",
            "yes",
            "always",
        )
        for private in (socket.parent, data_dir / "store"):
            assert stat.S_IMODE(private.stat().st_mode) == 0o700

    assert not socket.exists()
    with embedded_store(data_dir) as url, open_store(url) as store:
        assert store.get("card") == "P9"


def test_a_folder_where_no_server_runs_has_no_url(tmp_path):
    with embedded_store(tmp_path / "stopped"):
        pass

    for name in ("stopped", "missing"):
        with pytest.raises(Failure, match=f"No server of yours is running on {tmp_path / name}"):
            running_url(tmp_path / name)
    assert not (tmp_path / "missing").exists()


def test_a_folder_stays_with_the_engine_that_wrote_it(tmp_path, monkeypatch):
    put_on_path(monkeypatch, "redis")
    with embedded_store(tmp_path / "old") as url, open_store(url) as store:
        store.set("card", "P9")

    put_on_path(monkeypatch, "valkey", "redis")
    with embedded_store(tmp_path / "old") as url, open_store(url) as store:
        assert "valkey_version" not in store.info()
        assert store.get("card") == "P9"
    with embedded_store(tmp_path / "new") as url, open_store(url) as store:
        assert "valkey_version" in store.info()


def test_a_write_torn_by_a_crash_costs_only_itself(tmp_path):
    with embedded_store(tmp_path) as url, open_store(url) as store:
        store.set("card", "P9")
    [journal] = tmp_path.glob("store/appendonlydir/*.incr.aof")
    with journal.open("ab") as file:
        file.write(b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSET\r\n$4\r\ncard\r\n$2\r\nB")

    with embedded_store(tmp_path) as url, open_store(url) as store:
        assert store.get("card") == "P9"


def stored_card(data_dir):
    with embedded_store(data_dir) as url, open_store(url) as store:
        store.set("card", "P9")
    [journal] = data_dir.glob("store/appendonlydir/*.incr.aof")
    return journal


@pytest.mark.parametrize("tail", [bytes(512), b"*3\r\n$3\r\nSE" + bytes(10_000)], ids=len)
def test_a_tail_of_zeros_is_mended_with_a_copy_kept_and_leftovers_go(tmp_path, tail):
    journal = stored_card(tmp_path)
    journal.write_bytes(damaged := journal.read_bytes() + tail)
    (leftover := tmp_path / "store/temp-rewriteaof-bg-7.aof").touch()

    with embedded_store(tmp_path) as url, open_store(url) as store:
        assert store.get("card") == "P9"

    assert (tmp_path / "store/before-mending.aof").read_bytes() == damaged
    assert not leftover.exists()


@pytest.mark.parametrize("engine", ["valkey", "redis"])
@pytest.mark.parametrize(("kind", "kept"), [("incr.aof", "P9"), ("manifest", None)])
def test_other_damage_is_left_as_it_is_with_steps_that_work(tmp_path, engine, kind, kept):
    data_dir = tmp_path / "Anne's games"
    with pytest.MonkeyPatch.context() as patch:
        put_on_path(patch, engine)
        [file] = stored_card(data_dir).parent.glob(f"*.{kind}")
    file.write_bytes(damaged := file.read_bytes() + b"damage\r\n")

    with pytest.raises(Failure, match=r"did not start: .*engine\.log") as failure:
        embedded_store(data_dir).__enter__()
    assert file.read_bytes() == damaged
    subprocess.run(re.search("`(.*?)`", str(failure.value))[1], shell=True, check=True)

    with embedded_store(data_dir) as url, open_store(url) as store:
        assert store.get("card") == kept
    [copy] = data_dir.glob(f"store.damaged-*/appendonlydir/{file.name}")
    assert copy.read_bytes() == damaged


def test_a_damaged_note_of_the_engine_is_reported(tmp_path):
    (tmp_path / "store").mkdir()
    (tmp_path / "store" / "engine.txt").write_bytes(b"\xff")

    with pytest.raises(Failure, match=r"engine\.txt is damaged"):
        embedded_store(tmp_path).__enter__()


def test_a_file_is_refused_as_a_folder(tmp_path):
    (tmp_path / "file").touch()

    with pytest.raises(Failure, match=r"Cannot keep games in .*pass another --data-dir"):
        embedded_store(tmp_path / "file").__enter__()


def test_a_socket_folder_that_others_can_enter_is_not_used(tmp_path):
    data_dir = tmp_path / ("long" * 50)
    shared = Folder(data_dir).socket.parent
    shared.mkdir()
    shared.chmod(0o755)
    try:
        with pytest.raises(Failure, match="is not private to this user"):
            embedded_store(data_dir).__enter__()
    finally:
        shared.rmdir()


def test_a_full_disk_is_named(tmp_path):
    with embedded_store(tmp_path):
        pass
    (journal,) = tmp_path.glob("store/*/*.incr.aof")
    journal.unlink()
    journal.symlink_to("/dev/full")

    def write(url):
        with open_store(url) as store, pytest.raises(RedisError):
            store.set("card", "P9")

    with capture_logs() as lines, embedded_store(tmp_path) as url:
        write(url)
        errors = wait_for(
            lambda: [line for line in lines if line["log_level"] == "error"], "a line"
        )
    assert (errors[0]["event"], errors[0]["data_dir"]) == ("disk_full", str(tmp_path))

    def start_a_node():
        with embedded_store(tmp_path) as url:
            write(url)
            raise Failure("Cannot use Redis")

    with pytest.raises(Failure, match=f"The disk of {tmp_path} is full"):
        start_a_node()
