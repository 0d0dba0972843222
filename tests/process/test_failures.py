"""Whatever keeps the server from starting gets one line that says what to do."""

import asyncio
import socket

import pytest

from blackbeard_server.process.embedded import embedded_store
from tests.harness.launch import launch
from tests.harness.redis import free_port


async def complaint(*flags, **options):
    async with launch(*flags, ready=False, **options) as node:
        assert await node.exit_status() == 1
        assert await node.process.stdout.read() == b""
        [line] = [line for line in node.stderr.splitlines() if not line.startswith("Fetching")]
        assert line.startswith("blackbeard: ")
        return line


async def test_a_busy_port(tmp_path):
    # Held as another server's workers hold it, which the system would let ours share.
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        port = taken.getsockname()[1]
        line = await complaint("--port", port, "--workers", 2, "--data-dir", tmp_path)

    assert f"Port {port} on 127.0.0.1 is in use" in line
    assert "--port" in line


@pytest.mark.parametrize("workers", [1, 2])
async def test_an_unreachable_redis_is_named_without_its_password(workers):
    address = f"127.0.0.1:{free_port()}"

    line = await complaint("--redis-url", f"redis://:hunter2@{address}", "--workers", workers)

    assert f"Cannot use Redis at redis://{address}" in line
    assert "hunter2" not in line


async def test_a_redis_that_is_too_old():
    async def be_redis_6(reader, writer):
        info = b"redis_version:6.2.14\r\nredis_mode:standalone\r\n"
        while line := await reader.readline():
            if line.startswith(b"*"):
                words = [await reader.readline() for _ in range(2 * int(line[1:]))]
                is_info = words[1].strip() == b"INFO"
                writer.write(b"$%d\r\n%s\r\n" % (len(info), info) if is_info else b"+OK\r\n")
        writer.close()

    async with await asyncio.start_server(be_redis_6, "127.0.0.1") as old:
        port = old.sockets[0].getsockname()[1]
        line = await complaint("--redis-url", f"redis://127.0.0.1:{port}")

    assert "is version 6.2.14. Use Redis 7 or later" in line


async def test_a_locked_folder(tmp_path):
    with embedded_store(tmp_path):
        line = await complaint("--data-dir", tmp_path)

    assert f"Another server is using {tmp_path}" in line


async def test_a_failed_fetch(tmp_path):
    dead_proxy = f"http://127.0.0.1:{free_port()}"
    offline = {"HTTPS_PROXY": dead_proxy, "https_proxy": dead_proxy, "NO_PROXY": "", "no_proxy": ""}
    bare = {"PATH": tmp_path / "nothing", "HOME": tmp_path, "XDG_CACHE_HOME": ""}

    line = await complaint("--data-dir", tmp_path / "data", env=offline | bare)

    assert "Could not fetch valkey-server" in line
    assert "or pass --redis-url" in line
    assert not list(tmp_path.glob("**/engines/*"))


async def test_both_a_url_and_a_folder(tmp_path):
    env = {"BLACKBEARD_REDIS_URL": f"redis://127.0.0.1:{free_port()}"}

    line = await complaint("--data-dir", tmp_path, env=env)

    assert "BLACKBEARD_REDIS_URL and --data-dir are both set" in line
