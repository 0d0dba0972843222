"""No Docker engine is needed: the proxy's own configuration runs in front of two real nodes."""

import asyncio
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
import yaml

from blackbeard_client import Client
from blackbeard_server.support.settings import Settings
from tests.harness import needs
from tests.harness.redis import free_port
from tests.harness.server import Addresses, ServerProcess, eventually

SERVER = Path(__file__).parents[2] / "server"


class Proxy(Addresses):
    def __init__(self):
        self.port = free_port()

    @contextmanager
    def before(self, nodes, folder):
        on_loopback = "admin off\n\tdefault_bind 127.0.0.1"
        config = (SERVER / "Caddyfile").read_text()
        assert "admin off" in config
        (folder / "Caddyfile").write_text(config.replace("admin off", on_loopback))
        env = os.environ | {
            "SITE": f":{self.port}",
            "NODES": " ".join(f"127.0.0.1:{node.port}" for node in nodes),
            "XDG_CONFIG_HOME": str(folder),
            "XDG_DATA_HOME": str(folder),
        }
        with subprocess.Popen([needs.find("caddy"), "run"], cwd=folder, env=env) as caddy:
            try:
                yield
            finally:
                caddy.kill()

    async def is_ready(self):
        try:
            return (await self.get("/readyz")).status_code == 200
        except httpx.TransportError:
            return False


@pytest.mark.needs("caddy")
async def test_a_game_behind_the_proxy_outlasts_a_rolling_restart(tmp_path, redis):
    first, second = nodes = [ServerProcess(tmp_path, redis_url=redis.url) for _ in range(2)]
    proxy = Proxy()
    async with first, second:
        with proxy.before(nodes, tmp_path):
            await eventually(proxy.is_ready)
            assert (await proxy.get("/metrics")).status_code == 404
            async with Client(proxy.http) as client:
                table = await client.create_table(
                    seats=3, bots=["easy", "easy"], rounds=1, bot_delay_ms=0, turn_seconds=0
                )
                for node in nodes:
                    await table.until(lambda _: table.you.legal)
                    await asyncio.gather(table.play(table.you.legal[0]), node.stop())
                    await node.start()

                result = await table.play_with(lambda _, you: you.legal[0])

    assert result.reason == "finished"
    assert sum(table.view.totals) == 25


def test_the_compose_file_gives_its_nodes_real_settings_and_time_to_drain(monkeypatch):
    compose = yaml.safe_load((SERVER / "compose.yaml").read_text())
    services = compose["services"]
    for address in services["proxy"]["environment"]["NODES"].split():
        name, port = address.split(":")
        for variable, value in services[name]["environment"].items():
            assert variable.removeprefix("BLACKBEARD_").lower() in Settings.model_fields
            monkeypatch.setenv(variable, "" if value.startswith("${") else value)
        settings = Settings()

        assert settings.port == int(port)
        assert settings.drain_seconds < int(services[name]["stop_grace_period"].rstrip("s"))
        [front] = compose["networks"]["front"]["ipam"]["config"]
        assert list(map(str, settings.trusted_proxies)) == [front["subnet"]]
