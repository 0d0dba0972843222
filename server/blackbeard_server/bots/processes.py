"""The processes that search.

They are started afresh and never forked, so they hold none of the server's sockets or locks.
`ProcessPoolExecutor` would not do: its workers import the whole server and outlive a `kill -9` of
it, one death fails every search, and before Python 3.14 it cannot end a worker that is stuck.
Nor would `anyio.to_process`, which forks in the event loop and imports from the working directory.
"""

import pickle
import subprocess
import sys
from contextlib import suppress
from threading import Lock
from typing import Any

import structlog

_log = structlog.get_logger()


class Worker:
    """One process, started when it is first asked and again after it dies."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = Lock()

    def run(self, call: object) -> Any:
        """Blocks for the result of `call`, a function and its arguments. None if that failed."""
        # A process that died while idle is found out only now, and deserves a second try.
        result = self._ask(call)
        return self._ask(call) if result is None else result

    def _ask(self, call: object) -> Any:
        try:
            with self._lock:
                if self._closed:
                    return None
                process = self._process = self._process or _start()
            assert process.stdin is not None
            assert process.stdout is not None
            process.stdin.write(pickle.dumps(call))
            process.stdin.flush()
            return pickle.load(process.stdout)
        # ValueError is a pipe that `close` has closed.
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            if not self._closed:
                _log.warning("bot_worker_failed", error=type(error).__name__)
            self._stop()
            return None

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process is not None:
            with suppress(OSError), process:
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    # -P keeps the server's working directory off the module path.
    command = [sys.executable, "-P", "-m", "blackbeard_server.bots.worker"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
