"""Two cores, the programs that run on them, and what those programs use."""

import asyncio
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

from blackbeard_server.support.failure import Failure
from tests.bench.wire import HOST
from tests.harness.redis import free_port

ROOT = Path(__file__).parents[2]
SERVERS = ROOT / "tests/bench/servers"
_TOOLS = ROOT / ".tools/bench"

_CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, LOAD_CORE = _CORES[0], _CORES[-1]


class Program:
    """A server, on the server's core. `{port}` in its command stands for its port."""

    def __init__(self, folder, *command, **variables):
        self.port = free_port()
        self._command = [str(part).replace("{port}", str(self.port)) for part in command]
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("BLACKBEARD_")}
        self._environment = inherited | variables
        self.log = folder / f"server-{self.port}.log"

    @property
    def pid(self):
        return self.process.pid

    @property
    def pids(self):
        """With those of its workers."""
        return [self.pid, *(child.pid for child in psutil.Process(self.pid).children())]

    async def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                ["taskset", "--cpu-list", str(SERVER_CORE), *self._command],
                env=self._environment,
                cwd=ROOT,
                stdout=log,
                stderr=log,
            )
        while self.process.poll() is None:
            if await self._answers():
                return
            await asyncio.sleep(0.02)
        raise Failure("The server exited as it started.")

    async def stop(self):
        self.process.terminate()
        await asyncio.to_thread(self.process.wait)

    def kill(self):
        if self.process.poll():
            print(f"{self._command} died:\n{self.log.read_text()[-2000:]}", file=sys.stderr)
        self.process.kill()
        self.process.wait()

    async def _answers(self):
        """A port may accept connections before anything serves it."""
        with suppress(OSError):
            reader, writer = await asyncio.open_connection(HOST, self.port)
            writer.write(b"GET /readyz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            answer = await reader.read(1)
            writer.close()
            return bool(answer)
        return False


def cpu_seconds(pid):
    """User and system time, with that of children that have ended, as Redis's rewriters do."""
    # The process's CPU clock, since psutil counts in ticks of 10 ms.
    return time.clock_gettime(~pid << 3 | 2) + sum(psutil.Process(pid).cpu_times()[2:4])


def busy_seconds():
    """All that the two cores have done, for anyone."""
    cores = [psutil.cpu_times(percpu=True)[core] for core in (SERVER_CORE, LOAD_CORE)]
    return sum(core.user + core.nice + core.system + core.softirq + core.steal for core in cores)


def resident_bytes(pid):
    return psutil.Process(pid).memory_info().rss


@cache
def node():
    """Node 22 and the peers' packages, which are fetched the first time."""
    programs = _TOOLS / "prefix/bin"
    if not (programs / "node").exists():
        print("Fetching Node 22 from conda-forge", file=sys.stderr)
        fetch = [sys.executable, "-m", "blackbeard_server.process.embedded.fetch"]
        if subprocess.run([*fetch, "nodejs 22.*", _TOOLS]).returncode:
            shutil.rmtree(_TOOLS, ignore_errors=True)
            raise Failure("Could not fetch Node 22.")
    installed = SERVERS / "node_modules/.package-lock.json"
    if (
        not installed.exists()
        or installed.stat().st_mtime < (SERVERS / "package.json").stat().st_mtime
    ):
        print("Installing the peers from npm", file=sys.stderr)
        npm = [programs / "npm", "install", "--no-package-lock", "--no-audit", "--no-fund"]
        path = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
        if subprocess.run(npm, cwd=SERVERS, env=os.environ | path, stdout=sys.stderr).returncode:
            raise Failure("Could not install the peers.")
        installed.touch()
    return programs / "node"
