"""A real Valkey or Redis on a loopback port, to be killed, frozen and started again."""

import functools
import os
import random
import re
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self
from urllib.parse import quote, urlencode

import redis
import trustme
from redis.backoff import NoBackoff
from redis.retry import Retry

from blackbeard_server.process.embedded.engines import find_engine

# Below the range that the system gives to outgoing connections, so that none of them takes the
# port of a killed server before it is started again.
PORTS = range(12_000, 32_000)
_claims: list[socket.socket] = []


def free_port() -> int:
    """A loopback port that no other test process will be given while this one lives."""
    while True:
        port = random.SystemRandom().choice(PORTS)
        claim = socket.socket(type=socket.SOCK_DGRAM)  # the UDP port of that number is the lock
        try:
            claim.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            claim.close()
        else:
            _claims.append(claim)
            return port


def wait_for(condition: Callable[[], object], what: str, seconds: float = 60):
    """Polls until `condition` is true, and returns its value. A Redis error counts as not yet."""
    deadline = time.monotonic() + seconds
    error = None
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except redis.RedisError as caught:
            error = caught
        time.sleep(0.02)
    raise TimeoutError(f"Waited {seconds} s for {what}") from error


@functools.cache
def program(engine: str) -> Path:
    return find_engine(engine).program


class RedisServer:
    """Keeps its port and its folder across `kill` and `start`.

    Only a `durable` one keeps its data too; the other kind is faster and comes back empty.
    """

    def __init__(
        self,
        folder: Path,
        engine: str = "valkey",
        *extra_args: str,
        durable: bool = False,
        password: str | None = None,
        tls: "Certificates | None" = None,
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = Path(tempfile.mkdtemp(prefix=f"{engine}-", dir=folder))
        self.engine = engine
        self.extra_args = extra_args
        self.durable = durable
        self.password = password
        self.tls = tls
        self.port = free_port()
        self.process: subprocess.Popen | None = None

    @property
    def url(self) -> str:
        return url_of([self])

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def client(self, **options) -> redis.Redis:
        """A plain client for looking inside, which never retries."""
        defaults = {"socket_timeout": 10, "retry": Retry(NoBackoff(), 0), "protocol": 2}
        return redis.Redis.from_url(self.url, **defaults | options)

    def call(self, *command):
        with self.client(decode_responses=True) as client:
            return client.execute_command(*command)

    def start(self) -> Self:
        """Starts the server unless it runs, and waits until it answers."""
        if not self.running:
            with (self.folder / "log").open("a") as log:
                self.process = subprocess.Popen(
                    self._command(), cwd=self.folder, stdout=log, stderr=log
                )
        wait_for(self._answers, f"{self.engine} on port {self.port}")
        return self

    def kill(self) -> None:
        self._end(signal.SIGKILL)

    def stop(self) -> None:
        self._end(signal.SIGTERM)

    def freeze(self) -> None:
        self.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.process.pid, os.WUNTRACED)

    def thaw(self) -> None:
        self.process.send_signal(signal.SIGCONT)

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_) -> None:
        self.kill()

    def _command(self) -> list[str]:
        command = [str(program(self.engine)), *self._leading_args(), "--bind", "127.0.0.1"]
        command += self.tls.server_args(self.port) if self.tls else ["--port", str(self.port)]
        if self.password:
            command += ["--requirepass", self.password]
        return [*command, *self.extra_args]

    def _leading_args(self) -> list[str]:
        args = ["--save", ""]
        if self.durable:
            args += ["--appendonly", "yes", "--appendfsync", "always"]
        if self.password:
            args += ["--masterauth", self.password]
        return args

    def _answers(self) -> bool:
        if not self.running:
            raise RuntimeError(f"{self.engine} exited:\n{(self.folder / 'log').read_text()}")
        try:
            return self.call("PING")
        except redis.AuthenticationError:
            return True  # `extra_args` set a password

    def _end(self, how: signal.Signals) -> None:
        if self.running:
            self.process.send_signal(how)
            self.thaw()
            self.process.wait()


class Certificates:
    """A private authority, and its certificate for loopback."""

    def __init__(self, folder: Path, names=("127.0.0.1", "localhost")) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.authority, self.identity = folder / "authority.pem", folder / "loopback.pem"
        issuer = trustme.CA()
        issuer.cert_pem.write_to_path(self.authority)
        issued = issuer.issue_cert(*names)
        issued.private_key_and_cert_chain_pem.write_to_path(self.identity)

    def server_args(self, port: int) -> list[str]:
        return [
            *("--port", "0", "--tls-port", str(port), "--tls-auth-clients", "no"),
            *("--tls-cert-file", str(self.identity), "--tls-key-file", str(self.identity)),
            *("--tls-ca-cert-file", str(self.authority)),
            *("--tls-replication", "yes", "--tls-cluster", "yes"),
        ]


def url_of(
    servers: list[RedisServer], kind: str = "", path: str = "", password: str | None = None, **query
) -> str:
    """The URL that `blackbeard serve` takes for these servers."""
    tls, password = servers[0].tls, password or servers[0].password
    if tls:
        query["ssl_ca_certs"] = tls.authority
    scheme = ("rediss" if tls else "redis") + kind
    login = f":{quote(password, safe='')}@" if password else ""
    hosts = ",".join(f"127.0.0.1:{server.port}" for server in servers)
    return f"{scheme}://{login}{hosts}{path}" + (f"?{urlencode(query)}" if query else "")


def documented_user(*needs: str) -> list[str]:
    """The docs' least rights, as ACL SETUSER takes them, with the extras of the rows named."""
    page = (Path(__file__).parents[2] / "docs/operators/redis.md").read_text()
    words = re.search(r"^ACL SETUSER (.*)", page, re.MULTILINE)[1].split()
    for need in needs:
        words += re.search(rf"^\| .*{need}.* \| `(\+.*)` \|$", page, re.MULTILINE)[1].split()
    return [word.replace("\\|", "|") for word in words]


def as_documented_user(url: str) -> str:
    return url.replace("://", "://blackbeard:PASSWORD@")
