"""Blackbeard nodes for tests: in this process, or as the real command."""

import asyncio
import os
import signal
import socket
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from blackbeard_server.process.node import run_node
from blackbeard_server.process.parts import Parts
from blackbeard_server.support.clock import Clock
from blackbeard_server.support.settings import Settings
from tests.harness.redis import free_port

CHECKED_FRAMES = Path(__file__).with_name("checked_frames.py")
NEVER_OVERLOADED = {"overload_lag_seconds": 3600}
"""Tests share their cores, and a node shares its loop with its test."""


class MovableClock(Clock):
    """Runs like the real one, and can be put forward."""

    skew = 0

    def now(self):
        return super().now() + self.skew

    def advance(self, *, seconds):
        self.skew += int(seconds * 1000)


class Addresses:
    port: int

    @property
    def http(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    async def get(self, path, **options):
        return await self.request("GET", path, **options)

    async def request(self, method, path, **options):
        async with httpx.AsyncClient(base_url=self.http, verify=False, timeout=30) as client:
            return await client.request(method, path, **options)

    async def metric(self, name):
        """Nodes in this process share their counts. One with a label appears at its first use."""
        lines = (line.rpartition(" ") for line in (await self.get("/metrics")).text.splitlines())
        return next((float(value) for found, _, value in lines if found == name), 0)


@dataclass
class Node(Addresses):
    port: int
    parts: Parts
    clock: MovableClock


@asynccontextmanager
async def node_in_process(redis_url, clock=None, port=0, channels=None, **settings):
    clock, settings = clock or MovableClock(), NEVER_OVERLOADED | settings
    with socket.create_server(("127.0.0.1", port)) as listener:
        async with run_node(Settings(**settings), redis_url, listener, clock, channels) as parts:
            yield Node(listener.getsockname()[1], parts, clock)


class ServerProcess(Addresses):
    """`blackbeard serve`, which keeps its port across `kill` and `start`.

    Each keyword is a setting. Its output is appended to `log`.
    """

    command = (sys.executable, "-P", str(CHECKED_FRAMES), "blackbeard_server", "serve")

    def __init__(self, folder: Path, **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.log = folder / f"node-{self.port}.log"
        self.settings = NEVER_OVERLOADED | settings | {"port": self.port}
        self.process = None

    async def start(self):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("BLACKBEARD_")}
        settings = {f"BLACKBEARD_{k.upper()}": str(v) for k, v in self.settings.items()}
        with self.log.open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.command, env=inherited | settings, stdout=log, stderr=log
            )
        await eventually(self._is_ready, seconds=90)
        return self

    async def kill(self):
        await self._end(signal.SIGKILL)

    async def stop(self):
        await self._end(signal.SIGTERM)

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.kill()

    async def _is_ready(self):
        assert self.process.returncode is None, self.log.read_text()
        try:
            return (await self.get("/readyz")).status_code == 200
        except httpx.TransportError:
            return False

    async def _end(self, how):
        if self.process is not None and self.process.returncode is None:
            self.process.send_signal(how)
            await self.process.wait()


async def eventually(condition, seconds=30):
    """Polls a plain or async function until its value is true, and gives that value."""
    async with asyncio.timeout(seconds):
        while True:
            value = condition()
            if value := (await value if asyncio.iscoroutine(value) else value):
                return value
            await asyncio.sleep(0.02)
