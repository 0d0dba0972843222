"""The proxies' example configurations, each run in front of two real nodes."""

import asyncio
import os
import subprocess
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path

import httpx
import pytest
import trustme

from blackbeard_client import Client
from tests.harness import needs
from tests.harness.redis import free_port
from tests.harness.server import Addresses, ServerProcess, eventually
from tests.harness.wire import Wire

SERVER = Path(__file__).parents[2] / "server"


def edited(name, changes):
    text = (SERVER / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def caddy(folder, port, nodes):
    on_loopback = {"admin off": "admin off\n\tdefault_bind 127.0.0.1"}
    (folder / "Caddyfile").write_text(edited("Caddyfile", on_loopback))
    env = os.environ | {
        "SITE": f":{port}",
        "NODES": " ".join(f"127.0.0.1:{node.port}" for node in nodes),
        "XDG_CONFIG_HOME": str(folder),
        "XDG_DATA_HOME": str(folder),
    }
    return subprocess.Popen([needs.find("caddy"), "run"], cwd=folder, env=env)


def nginx(folder, port, nodes):
    certificate = trustme.CA().issue_cert("cards.example.org")
    certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    certificate.private_key_pem.write_to_path(folder / "privkey.pem")
    changes = {
        "listen 443 ssl;": f"listen 127.0.0.1:{port}; listen 127.0.0.1:{free_port()} ssl;",
        "/etc/ssl/blackbeard": str(folder),
        ":8001 ": f":{nodes[0].port} ",
        ":8002 ": f":{nodes[1].port} ",
    }
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {scratch}\n{edited('nginx.conf', changes)} }}"
    )
    return subprocess.Popen([needs.find("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"])


@pytest.fixture(
    params=[pytest.param(run, marks=pytest.mark.needs(run.__name__)) for run in (caddy, nginx)]
)
def proxy_before(request, tmp_path):
    @asynccontextmanager
    async def before(nodes):
        proxy = Addresses()
        proxy.port = free_port()

        async def is_ready():
            try:
                return (await proxy.get("/readyz")).status_code == 200
            except httpx.TransportError:
                return False

        with request.param(tmp_path, proxy.port, nodes) as process:
            try:
                await eventually(is_ready)
                yield proxy
            finally:
                process.kill()

    return before


async def test_a_rolling_restart_costs_no_game_and_no_request(proxy_before, tmp_path, redis):
    first, second = nodes = [ServerProcess(tmp_path, redis_url=redis.url) for _ in range(2)]
    statuses = Counter()

    async def ask_often(proxy):
        while True:
            statuses[(await proxy.get("/v1/tables")).status_code] += 1
            await asyncio.sleep(0.05)

    async with first, second, proxy_before(nodes) as proxy, Client(proxy.http) as client:
        asking = asyncio.create_task(ask_often(proxy))
        table = await client.create_table(
            seats=3, bots=["easy", "easy"], rounds=1, bot_delay_ms=0, turn_seconds=0
        )
        for node in nodes:
            await table.until(lambda _: table.you.legal)
            await asyncio.gather(table.play(table.you.legal[0]), node.stop())
            await node.start()
        result = await table.play_with(lambda _, you: you.legal[0])
        assert asking.cancel()

    assert result.reason == "finished"
    assert sum(table.view.totals) == 25
    assert list(statuses) == [200]


async def test_a_tables_seats_meet_on_one_node_and_others_are_spread(proxy_before, start_node):
    nodes = [await start_node(allowed_origins="https://elsewhere.example") for _ in range(2)]

    async def nodes_reached(proxy, queries):
        before = [set(node.parts.gateway._connections) for node in nodes]
        options = {"origin": proxy.http, "additional_headers": {"Cookie": "a" * 9000}}
        wires = [await (await Wire.open(proxy.url + q, **options)).hello() for q in queries]
        gained = [n.parts.gateway._connections - had for n, had in zip(nodes, before, strict=True)]
        await asyncio.gather(*(wire.close() for wire in wires))
        return sum(map(bool, gained))

    async with proxy_before(nodes) as proxy:
        assert (await proxy.get("/metrics")).status_code == 404
        assert await nodes_reached(proxy, ["?table=K7QF2M9XAB"] * 12) == 1
        assert await nodes_reached(proxy, [f"?table=T{n}" for n in range(24)]) == 2
        assert await nodes_reached(proxy, [""] * 24) == 2
