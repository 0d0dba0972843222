"""`blackbeard serve` as an operator sees it: flags, output, signals and processes."""

import asyncio
import json
import os
import re
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

import psutil

from tests.harness.server import NEVER_OVERLOADED, Addresses, eventually

BLACKBEARD = (sys.executable, "-m", "blackbeard_server")


class Launched(Addresses):
    def __init__(self, process: asyncio.subprocess.Process, stderr: Path):
        self.process = process
        self._stderr = stderr

    @property
    def stderr(self) -> str:
        return self._stderr.read_text()

    def logged(self, event: str) -> list[dict]:
        lines = re.findall(r"^\{.*\}$", self.stderr, re.MULTILINE)
        return [entry for entry in map(json.loads, lines) if entry["event"] == event]

    def descendants(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children(recursive=True)

    async def until_ready(self):
        first_line = (await self.process.stdout.readline()).decode()
        address = re.search(r"http://127\.0\.0\.1:(\d+)", first_line)
        assert address, self.stderr
        self.port = int(address[1])

    async def exit_status(self) -> int:
        return await asyncio.wait_for(self.process.wait(), 60)


@asynccontextmanager
async def launch(*flags, command=BLACKBEARD, env=None, cwd=None, ready=True):
    """Runs `serve` in a process group of its own, on a free port unless the flags name one."""
    inherited = {name: value for name, value in os.environ.items() if "BLACKBEARD_" not in name}
    inherited |= {f"BLACKBEARD_{n.upper()}": str(value) for n, value in NEVER_OVERLOADED.items()}
    with NamedTemporaryFile() as stderr:
        process = await asyncio.create_subprocess_exec(
            *map(str, [*command, "serve", "--port", 0, *flags]),
            env=inherited | {name: str(value) for name, value in (env or {}).items()},
            cwd=cwd,
            stdout=PIPE,
            stderr=stderr,
            start_new_session=True,
        )
        try:
            launched = Launched(process, Path(stderr.name))
            if ready:
                await launched.until_ready()
            yield launched
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def all_gone(processes: list[psutil.Process]):
    assert processes
    await eventually(lambda: not any(map(is_alive, processes)))
