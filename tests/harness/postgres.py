"""A PostgreSQL server of the tests' own, on loopback. It is fetched once if there is none."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from fcntl import LOCK_EX, flock
from functools import cache
from pathlib import Path

import psutil
from platformdirs import site_cache_path, user_cache_path

from tests.harness.redis import free_port

IS_ROOT = os.geteuid() == 0
# PostgreSQL refuses to run as root.
AS_NOBODY = {"user": 65534, "group": 65534, "extra_groups": []} if IS_ROOT else {}


@cache
def programs() -> Path:
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    if debians := sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        return debians[-1].parent
    return fetched()


def fetched() -> Path:
    # Root's own cache would be closed to the user who runs it.
    home = (site_cache_path if IS_ROOT else user_cache_path)("blackbeard") / "postgresql"
    home.mkdir(parents=True, exist_ok=True)
    with (home / "lock").open("w") as lock:
        flock(lock, LOCK_EX)
        if not (home / "whole").exists():
            fetch = "blackbeard_server.process.embedded.fetch"
            subprocess.run([sys.executable, "-m", fetch, "postgresql>=15", home], check=True)
            (home / "whole").touch()
    return home / "prefix/bin"


class PostgresServer:
    """It keeps its port and its data across `kill` and `start`."""

    def __init__(self, durable=False):
        self.port = free_port()
        self.password = secrets.token_hex(8)
        self._durable = durable
        self._process = None

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="blackbeard-postgres-"))
        (self._folder / "password").write_text(self.password)
        if IS_ROOT:
            os.chown(self._folder, AS_NOBODY["user"], AS_NOBODY["group"])
        options = (
            "-D data -U blackbeard -E UTF8 --no-locale --no-sync -A password --pwfile password"
        )
        initdb = [programs() / "initdb", *options.split()]
        subprocess.run(initdb, cwd=self._folder, check=True, stdout=subprocess.DEVNULL, **AS_NOBODY)
        self.start()
        return self

    def __exit__(self, *_):
        if self._process:
            self.thaw()
            self._process.send_signal(signal.SIGQUIT)  # This also frees its shared memory.
            self._process.wait()
        shutil.rmtree(self._folder)

    def url(self, database):
        return f"postgresql://blackbeard:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """Gives its URL."""
        name = f"archive_{secrets.token_hex(4)}"
        self.run("psql", self.url("postgres"), "-c", f"CREATE DATABASE {name}")
        return self.url(name)

    def run(self, program, *arguments):
        done = subprocess.run([programs() / program, *arguments], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self):
        options = f"-D data -p {self.port} -h 127.0.0.1 -c unix_socket_directories="
        command = [programs() / "postgres", *options.split(), *([] if self._durable else ["-F"])]
        log = self._folder / "log"
        with log.open("a") as file:
            self._process = subprocess.Popen(command, cwd=self._folder, stderr=file, **AS_NOBODY)
        ready = [programs() / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        while subprocess.run(ready).returncode:
            assert self._process.poll() is None, log.read_text()
            time.sleep(0.05)

    def kill(self):
        self._process.send_signal(signal.SIGSTOP)  # Or it would replace each child that dies.
        children = self._signal(signal.SIGKILL)
        self._process.wait()
        self._process = None
        for child in children:
            with suppress(psutil.NoSuchProcess):
                while child.status() != psutil.STATUS_ZOMBIE:
                    time.sleep(0.01)

    def freeze(self):
        self._signal(signal.SIGSTOP)

    def thaw(self):
        self._signal(signal.SIGCONT)

    def _signal(self, number):
        main = psutil.Process(self._process.pid)
        children = main.children()
        for process in (*children, main):
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)
        return children
